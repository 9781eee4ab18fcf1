//! One evening at one computer: its screens, files and camera, as a client of the engine. Knows nothing of egui.

mod browsing;
mod demo;
mod examples;
mod intent;
mod new_game;
mod offer;
mod opening;
mod playing;
mod preferences;
mod problem;
mod prompt;
mod purpose;
mod recording;
mod setup;
mod state;
mod viewing;

pub use browsing::{Finding, browse};
pub use demo::DemoIntent;
pub use examples::example_scenarios;
pub use intent::Intent;
pub use new_game::{Fleet, NewGame, Scenery, side_name};
pub use offer::Offer;
pub use preferences::{Preferences, Theme, ViewMode};
pub use prompt::Prompt;
pub use purpose::{FileRequest, Purpose, Wanted};
pub use setup::*;
pub use state::{App, Screen};
