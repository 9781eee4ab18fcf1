//! The system's cameras, through nokhwa.

use nokhwa::utils::{ApiBackend, CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType};
use nokhwa::{Camera, NokhwaError};

use super::{CameraInfo, Driver, Mode, PixelFormat, Setting, Stream, Trouble, platform};
use crate::picture::{Encoding, Frame, RawFormat, RawLayout};

pub struct SystemDriver;

impl Driver for SystemDriver {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        platform::ask_permission()?;
        let describe = |found: &nokhwa::utils::CameraInfo| {
            let number = found.index().as_index().ok()?;
            Some(CameraInfo { name: found.human_name().trim().to_owned(), number, modes: platform::modes(number)? })
        };
        let mut cameras: Vec<_> = nokhwa::query(ApiBackend::Auto)?.iter().filter_map(describe).collect();
        cameras.sort_by_key(|camera| camera.number);
        Ok(cameras)
    }

    fn why_no_modes(&self, camera: &CameraInfo) -> Trouble {
        platform::probe(camera.number).err().unwrap_or(Trouble::NoMode)
    }

    fn open(&self, camera: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble> {
        let controls = platform::Controls::prepare(camera.number, mode)?;
        let format = frame_format(mode.format);
        let wanted = RequestedFormatType::Exact(CameraFormat::new_from(mode.width, mode.height, format, mode.fps));
        let mut camera =
            Camera::new(CameraIndex::Index(camera.number), RequestedFormat::with_formats(wanted, &[format]))?;
        camera.open_stream()?;
        Ok(Box::new(SystemStream { controls, camera, format: mode.format }))
    }

    fn interrupter(&self) -> Box<dyn Fn() + Send> {
        platform::interrupter()
    }
}

struct SystemStream {
    controls: platform::Controls,
    camera: Camera,
    format: PixelFormat,
}

impl Stream for SystemStream {
    fn frame(&mut self) -> Result<Frame, Trouble> {
        // `frame_raw` would save a copy, but on macOS it works through a queue of ever older frames.
        let buffer = self.camera.frame()?;
        let (size, bytes) = (buffer.resolution(), buffer.buffer());
        let format = match self.format {
            PixelFormat::Mjpeg => return Ok(Frame::from_mjpeg(bytes)),
            PixelFormat::Yuyv => RawFormat::Yuyv,
            PixelFormat::Nv12 => RawFormat::Nv12,
        };
        let layout = self.controls.corrected(RawLayout::guess(format, size.width(), size.height(), bytes.len()));
        Ok(Frame { encoding: Encoding::Raw(layout), bytes: bytes[..layout.length().min(bytes.len())].to_vec() })
    }

    fn hold(&mut self, settings: &[Setting]) -> bool {
        self.controls.hold(settings)
    }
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
