//! The threads round the engine: pictures in, saves out. Knows nothing of windows or pages.

mod feed;
mod game;
mod log_file;
mod projector;
mod saver;
mod task;

pub use feed::{BETWEEN_STILLS_SECS, Feed, Look, Pace, Timing, VideoLooks};
pub use game::{EngineHandle, EngineThread, RecordingNews, RecordingWriter, event_of, replay_journal};
pub use log_file::{read_log, start_log};
pub use projector::ProjectorLink;
pub use saver::{OpenedFile, SaveState, Saver, SaverEvent};
pub use task::Task;

pub use crate::sources::{Control, FeedState, Playback, Source};

/// Asks a client to look for news. It may be called from any thread.
pub type Wake = std::sync::Arc<dyn Fn() + Send + Sync>;
