//! The game, exact and in integers. Sees no clock, file, camera or float.
//!
//! A [`Scenario`] is checked into a [`Game`], which is a list of [`Turn`]s. A [`Command`] is judged into [`Fact`]s or a
//! [`Refusal`], and only facts change a game. A [`History`] keeps them, one gesture to a [`Step`].

mod assault;
mod command;
mod decide;
mod fact;
mod game;
mod history;
mod house;
pub mod limits;
mod log;
mod movement;
mod names;
mod path;
mod planning;
mod refusal;
mod ship;
mod shot;
mod terrain;
mod turn;
mod wording;

pub use assault::*;
pub use command::*;
pub use fact::*;
pub use game::*;
pub use history::*;
pub use house::*;
pub use path::*;
pub use planning::*;
pub use refusal::*;
pub use ship::*;
pub use shot::*;
pub use terrain::*;
pub use turn::*;
