//! From sightings to moves and questions. Sees no pixels.
//!
//! At each look the [`Follower`] lists every pose that each ship may be in, prices them all in one assignment of the
//! table's pieces, and acts on a ship only if every other outcome for it costs much more:
//!
//! ```text
//! scene     the pieces, from look to look (cover: the price of not seeing one)
//! listing   what each ship may be doing (poses, places; course, landing, snapping: geometry; evidence, markers: pieces)
//! belief    the price of changing pose
//! reading   the best reading of the whole table, and the margin to every other (assign)
//! verdict   a command, a question or nothing (closing: when the turn ends)
//! ```

mod adopt;
mod answers;
mod assign;
mod belief;
mod check;
mod closing;
mod course;
mod cover;
mod deploy;
mod evidence;
mod follower;
mod guidance;
mod landing;
mod listing;
mod markers;
mod odds;
mod pairing;
mod patience;
mod piece;
mod places;
mod pose;
mod poses;
mod question;
mod reading;
mod scene;
mod snapping;
mod status;
mod track;
mod verdict;

pub use check::{Mend, TableCheck};
pub use deploy::{Berth, berths, deployment};
pub use follower::{Follower, Proposal};
pub use guidance::{CLOSE_ENOUGH_MM, Guide, Part, Preview, Progress};
pub use question::{Choice, Effect, Question, Topic};
pub use status::Watch;
