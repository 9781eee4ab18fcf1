//! The threads round the engine: pictures in, saves out. Knows nothing of windows or pages.

mod feed;
mod saver;
mod task;

pub use feed::{Feed, FeedState, Look, Pace, Source};
pub use saver::{OpenedFile, SaveState, Saver, SaverEvent};
pub use task::Task;

/// Asks a client to look for news. It may be called from any thread.
pub type Wake = std::sync::Arc<dyn Fn() + Send + Sync>;
