//! From sightings to moves and questions. Sees no pixels.
//!
//! At each sighting the [`Follower`] lists every hypothesis of what each ship is doing, prices them all in one
//! assignment of the table's pieces, and acts on a ship only if every other outcome for it costs much more:
//!
//! ```text
//! observe      the pieces and the ground, from one sighting to the next
//! hypotheses   what each ship may be doing, and how well the pieces fit (movement: the geometry of a move)
//! solve        the best reading of the whole table, and the margin to every other
//! decide       a command, a question, guidance or nothing
//! layout       deploying and checking, while no move is read
//! ```
//!
//! The numbers that it goes by are in `priors`.

mod adopt;
mod decide;
mod follower;
mod hypotheses;
mod layout;
mod movement;
mod observe;
mod priors;
mod probability;
mod question;
mod solve;
mod timer;
mod track;
mod warning;

pub use decide::guidance::{Certainty, Guide, Part, Preview, Progress};
pub use follower::{Follower, Proposal};
pub use layout::check::TableCheck;
pub use layout::deployment::{Deployment, DeploymentDoubts, DeploymentEdit, ProposedShip};
pub use observe::status::Watch;
pub use question::{Choice, Effect, Question, Topic};
pub use warning::{Concern, Warning};

/// A piece this near its target is in its place.
pub const CLOSE_ENOUGH_MM: f64 = priors::DEFAULTS.close_enough_mm;
