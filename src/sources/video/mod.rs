//! Video files: their frames one after another, and a player that gives them out at their own pace.

mod file;
mod player;

pub use file::{VIDEO_EXTENSIONS, VideoFile, is_video, picture_at};
pub(super) use player::VideoPlayer;
