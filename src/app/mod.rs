//! One evening's state and its threads. Knows nothing of egui.

mod browsing;
mod demo;
mod examples;
mod feed;
mod floating_map;
mod following;
mod hazards;
mod intent;
mod manual;
mod new_game;
mod offer;
mod opening;
mod other_paths;
mod playing;
mod preferences;
mod problem;
mod prompt;
mod purpose;
mod recorder;
mod replay;
mod saver;
mod session;
mod setup;
mod state;
mod task;
mod viewing;

pub use browsing::*;
pub use demo::DemoIntent;
pub use examples::*;
pub use feed::*;
pub use floating_map::*;
pub use following::*;
pub use intent::*;
pub use manual::*;
pub use new_game::*;
pub use offer::*;
pub use other_paths::*;
pub use preferences::*;
pub use prompt::*;
pub use purpose::*;
pub use replay::*;
pub use saver::*;
pub use session::*;
pub use setup::*;
pub use state::*;
pub use task::*;

/// Asks the window to look for news. It may be called from any thread.
pub type Wake = std::sync::Arc<dyn Fn() + Send + Sync>;
