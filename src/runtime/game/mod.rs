//! The engine on a thread of its own, with the recorder beside it.

mod handle;
mod journal_replay;
mod looks;
mod recorder;
mod recording_writer;
mod worker;

pub use handle::{EngineHandle, EngineThread};
pub use journal_replay::{ReplayFrom, replay_journal};
pub use looks::{GivenTurns, event_of};
pub use recording_writer::{RecordingNews, RecordingWriter};
