//! The threads round the engine: pictures in, saves out. Knows nothing of windows or pages.

mod documents;
mod feed;
mod game;
mod host;
mod log_file;
mod projector;
mod saver;
mod table_camera;
mod task;

pub use documents::{Brought, Document, OnlyACopy, SavedGame, mismatch, title_of};
pub use feed::{Feed, FrameReader, Look, Pace, Timing, VideoLooks};
pub use game::{EngineHandle, GivenTurns, ReplayFrom, event_of, replay_journal};
pub use host::{GameHost, Keeping, SaveWatch, ShowFile, report_of};
pub use log_file::{read_log, start_log};
pub use projector::ProjectorLink;
pub use saver::{OpenedFile, SaveState, Saver};
pub use table_camera::TableCamera;
pub use task::Task;

pub use crate::sources::{Control, FeedState, Playback, Source};

/// Asks a client to look for news. It may be called from any thread.
pub type Wake = std::sync::Arc<dyn Fn() + Send + Sync>;
