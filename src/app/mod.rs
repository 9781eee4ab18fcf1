//! One evening at one computer, as a client of the engine. Knows nothing of egui.
//!
//! [`App`] holds an [`Activity`] and a few parts that each own their state. Only the files in `state/` know of `App`.

mod activity;
mod demo;
mod documents;
mod fleets;
mod game;
mod intent;
mod lesson;
mod new_game;
mod offer;
mod preferences;
mod prompt;
mod second_screen;
mod setup;
mod state;

pub use activity::Activity;
pub use demo::DemoIntent;
pub use documents::{FileRequest, Finding, Purpose, Wanted, browse, example_scenarios};
pub use fleets::FleetIntent;
pub use intent::Intent;
pub use new_game::{FleetChoice, NewGame, Scenery, side_name};
pub use preferences::{ClickerKeys, Preferences, Theme, ViewMode};
pub use prompt::Prompt;
pub use second_screen::{Projection, SecondScreenChoices, SecondScreenIntent, SecondScreenKind, alignment_in_words};
pub use setup::{CounterCheck, Draft, Marking, Nudge, SetupIntent, Wizard, WizardStep};
pub use state::App;
