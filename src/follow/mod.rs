//! From sightings to moves and questions. Sees no pixels.
//!
//! Each ship has a few trails, which are its possible pasts. At each sighting the [`Follower`] grows them, weighs them
//! all in one assignment of the table's pieces, and brings the game's recent turns into line with the likeliest:
//!
//! ```text
//! observe   the pieces and the ground, from one sighting to the next
//! trail     each ship's possible pasts, and how well the pieces fit (movement: the geometry of a move)
//! solve     the best reading of the whole table and of its turn, and the margin to every other
//! decide    commands, their doubts, questions and guidance
//! layout    deploying and checking, while no move is read
//! ```
//!
//! `entries` takes the players' word. The numbers that it all goes by are in `priors`.

mod belief;
mod decide;
mod entries;
mod follower;
mod layout;
mod lengths;
mod movement;
mod observe;
mod priors;
mod probability;
mod question;
mod solve;
mod track;
mod trail;

pub use decide::fit::{Concern, Warning, listed};
pub use decide::guidance::{Certainty, Guide, Part, Preview, Progress};
pub use entries::Direction;
pub use follower::{Follower, Proposal};
pub use layout::check::TableCheck;
pub use layout::deployment::{Deployment, DeploymentDoubts};
pub use layout::editing::DeploymentEdit;
pub use lengths::CLOSE_ENOUGH_MM;
pub use observe::status::Watch;
pub use priors::Priors;
pub use question::{Choice, Question, Topic};
