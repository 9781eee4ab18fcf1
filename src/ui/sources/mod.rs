//! Where pictures come from: choosing a source, saying how it stands, and steering one that is recorded.

mod picker;
mod status;
mod transport;

pub(super) use picker::CameraDialog;
pub use picker::SourcePicker;
pub use status::describe;
pub(super) use transport::{video_bar, video_effect};
