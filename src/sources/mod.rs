//! Where pictures come from. Every source gives timed frames through [`FrameSource`], and none knows of the table.
//!
//! ```text
//! stills     files, folders, a game's turns, a watched folder
//! video      a file, through ffmpeg
//! network    MJPEG over HTTP, and RTSP through ffmpeg, each on a thread that pushes
//! pushed     whatever another thread sends: a webcam, a network camera, a phone
//! ```

mod choice;
mod ffmpeg;
mod interface;
mod network;
mod pushed;
mod stills;
mod video;
mod watched;

pub use choice::Source;
pub use interface::{Control, FeedState, FrameSource, FrameTime, Next, Playback, TimedFrame};
pub use network::{CameraUrl, UrlError};
pub use pushed::FrameSender;
pub use video::{VIDEO_EXTENSIONS, VideoFile, is_video, picture_at};
