//! The threads round the engine: pictures in, saves out. Knows nothing of windows or pages.

mod feed;
mod saver;
mod task;

pub use feed::{Feed, Look, Pace, Timing, VideoLooks};
pub use saver::{OpenedFile, SaveState, Saver, SaverEvent};
pub use task::Task;

pub use crate::sources::{Control, FeedState, Playback, Source};

/// Asks a client to look for news. It may be called from any thread.
pub type Wake = std::sync::Arc<dyn Fn() + Send + Sync>;
