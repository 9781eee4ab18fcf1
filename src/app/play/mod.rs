//! Beginning a game or the demo, and playing it through the engine.

mod client;
mod demo;
mod new_game;
mod prompt;

pub(super) use client::{HAS_TABLE, Told};
pub(super) use demo::Demo;
pub use demo::DemoIntent;
pub use new_game::{FleetChoice, NewGame, Scenery, side_name};
pub use prompt::Prompt;
