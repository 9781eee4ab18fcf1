//! One evening at one computer: its screens, files and camera, as a client of the engine. Knows nothing of egui.

mod camera;
mod documents;
mod intent;
mod phones;
mod play;
mod preferences;
mod second_screen;
mod setup;
mod state;

pub use documents::{FileRequest, Finding, FleetIntent, Offer, Purpose, Wanted, browse, example_scenarios};
pub use intent::Intent;
pub use phones::PhonesIntent;
pub use play::{DemoIntent, FleetChoice, NewGame, Prompt, Scenery, side_name};
pub use preferences::{ClickerKeys, Preferences, Theme, ViewMode};
pub use second_screen::{Projection, SecondScreenIntent, SecondScreenKind, alignment_in_words};
pub use setup::{CounterCheck, Draft, Nudge, SetupIntent, Step, Wizard};
pub use state::{App, Screen};
