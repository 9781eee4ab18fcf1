//! What every source has in common.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::ffmpeg::FfmpegError;
use crate::camera::Mode;
use crate::files::FileError;
use crate::picture::Frame;

/// Tells the reader of a source to ask it again. It may be called from any thread.
pub type Notify = Arc<dyn Fn() + Send + Sync>;

pub trait FrameSource {
    /// The next frame, if one is ready. Moving pictures from before `from_secs` are passed over.
    fn next(&mut self, from_secs: f64) -> Next;

    /// As of the last call of either other method.
    fn state(&self) -> FeedState;

    /// A source ignores the controls that it does not have.
    fn control(&mut self, _control: Control) {}
}

pub enum Next {
    Frame(TimedFrame),
    /// Ask again after this long, or when notified.
    After(Duration),
    /// Ask again when notified, or after a control.
    Idle,
}

#[derive(Clone)]
pub struct TimedFrame {
    pub frame: Arc<Frame>,
    pub moment: FrameTime,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FrameTime {
    /// One of a run of moving pictures, this long after the source began.
    Live { secs: f64 },
    /// A photograph, which stands for a moment when the view was still.
    Still {
        index: usize,
        turn: Option<u32>,
        /// What to call it if it cannot be read.
        name: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// One of a list of photographs. An index past its end is ignored.
    Show(usize),
    Play,
    /// Plays a video as fast as it can be followed.
    PlayUnpaced,
    Pause,
    /// Plays one second of a video, and pauses.
    Step,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FeedState {
    Off,
    Starting,
    /// A webcam, which has a mode, or a network camera or phone.
    Live {
        camera: String,
        mode: Option<Mode>,
    },
    /// The times are in whole seconds of the video.
    Video {
        name: String,
        playback: Playback,
        position_secs: u32,
        length_secs: Option<u32>,
    },
    Recorded {
        index: usize,
        count: usize,
        name: String,
    },
    /// A watched folder or a hand-held phone, with no photograph to step through.
    AwaitingPhotograph {
        from: String,
    },
    /// Why there is no picture. A camera reconnects unaided, and a recorded source can step past a bad picture.
    Trouble(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    Paused,
    Playing,
    Ended,
}

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {problem}", path.display())]
    Video { path: PathBuf, problem: FfmpegError },
}
