//! One evening's state and its threads. Knows nothing of egui.

mod feed;
mod saver;

pub use feed::*;
pub use saver::*;

/// Asks the window to look for news. It may be called from any thread.
pub type Wake = std::sync::Arc<dyn Fn() + Send + Sync>;
