//! Listing, opening and reading through nokhwa, which is the same on every system.

use nokhwa::utils::{ApiBackend, CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType};
use nokhwa::{Camera, NokhwaError};

use crate::camera::driver::CameraInfo;
use crate::camera::mode::{Mode, PixelFormat};
use crate::camera::trouble::Trouble;

/// The devices that `modes` does not turn down, given the name and number of each.
pub(super) fn list(modes: impl Fn(&str, u32) -> Option<Vec<Mode>>) -> Result<Vec<CameraInfo>, Trouble> {
    let describe = |found: &nokhwa::utils::CameraInfo| {
        let (name, number) = (found.human_name().trim().to_owned(), found.index().as_index().ok()?);
        Some(CameraInfo { modes: modes(&name, number)?, name, number })
    };
    let mut cameras: Vec<_> = nokhwa::query(ApiBackend::Auto)?.iter().filter_map(describe).collect();
    cameras.sort_by_key(|camera| camera.number);
    Ok(cameras)
}

/// Read it with `frame`. `frame_raw` would save a copy, but on macOS it works through a queue of ever older frames.
pub(super) fn open(number: u32, mode: Mode) -> Result<Camera, Trouble> {
    let format = frame_format(mode.format);
    let wanted = RequestedFormatType::Exact(CameraFormat::new_from(mode.width, mode.height, format, mode.fps));
    let mut camera = Camera::new(CameraIndex::Index(number), RequestedFormat::with_formats(wanted, &[format]))?;
    camera.open_stream()?;
    Ok(camera)
}

pub(super) fn frame_format(format: PixelFormat) -> FrameFormat {
    match format {
        PixelFormat::Mjpeg => FrameFormat::MJPEG,
        PixelFormat::Yuyv => FrameFormat::YUYV,
        PixelFormat::Nv12 => FrameFormat::NV12,
    }
}

impl From<NokhwaError> for Trouble {
    fn from(error: NokhwaError) -> Self {
        Self::from_complaint(&error.to_string())
    }
}
