//! From sightings to moves and questions. Sees no pixels.
//!
//! At each look the [`Follower`] lists every pose that each ship may be in, prices them all in one assignment of the
//! table's pieces, and acts on a ship only if every other outcome for it costs much more:
//!
//! ```text
//! scene     the pieces, from look to look
//! poses     what each ship may be doing (course: its geometry; evidence: its pieces)
//! belief    the price of changing pose
//! assign    the best reading of the whole table, and the margin to every other
//! verdict   a command, a question or nothing
//! ```

mod adopt;
mod assign;
mod belief;
mod check;
mod course;
mod deploy;
mod evidence;
mod follower;
mod guidance;
mod odds;
mod pairing;
mod pose;
mod poses;
mod question;
mod scene;
mod status;
mod track;
mod verdict;

pub use check::{Mend, TableCheck};
pub use deploy::{Berth, berths, deployment};
pub use follower::{Follower, Proposal};
pub use guidance::{CLOSE_ENOUGH_MM, Guide, Part, Preview, Progress};
pub use question::{Choice, Effect, Question, Topic};
pub use status::Watch;
