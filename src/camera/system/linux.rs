//! Linux. nokhwa lists the cameras and reads MJPEG, and what it gets wrong or leaves out is asked of V4L2 itself.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use v4l::buffer::{Flags as BufferFlags, Type};
use v4l::capability::Flags;
use v4l::format::{Colorspace, Quantization};
use v4l::frameinterval::FrameIntervalEnum;
use v4l::framesize::FrameSizeEnum;
use v4l::io::traits::CaptureStream;
use v4l::prelude::MmapStream;
use v4l::video::Capture;
use v4l::video::capture::Parameters;
use v4l::{Device, Format, FourCC, Fraction};

use super::linux_controls::Controls;
use super::nokhwa_capture;
use crate::camera::driver::{CameraInfo, Driver, Setting, Stream};
use crate::camera::mode::{COMMON_SIZES, Mode, PixelFormat};
use crate::camera::trouble::Trouble;
use crate::picture::{Colorimetry, Encoding, Frame, Matrix, Range, RawFormat, RawLayout};

#[derive(Default)]
pub struct SystemDriver {
    controls: Arc<Controls>,
}

impl Driver for SystemDriver {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        nokhwa_capture::list(|_, number| modes(number))
    }

    /// A device's permissions are those of its file, which are met on opening it.
    fn why_no_modes(&self, camera: &CameraInfo) -> Trouble {
        Device::new(camera.number as usize).err().map_or(Trouble::NoMode, Trouble::from)
    }

    fn open(&self, camera: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble> {
        let device = Device::new(camera.number as usize)?;
        let (format, interval) = set_mode(&device, mode)?;
        let reader = match mode.format.raw() {
            None if interval.numerator == 1 => Reader::Nokhwa(Box::new(nokhwa_capture::open(camera.number, mode)?)),
            raw => {
                let encoding = raw.map_or(Encoding::Mjpeg, |raw| Encoding::Raw(layout_of(raw, &format)));
                Reader::V4l(MmapStream::new(&device, Type::VideoCapture)?, encoding)
            }
        };
        self.controls.take_charge_of(device);
        Ok(Box::new(LinuxStream { reader, controls: self.controls.clone() }))
    }

    fn restore_settings(&self) {
        self.controls.restore();
    }
}

struct LinuxStream {
    reader: Reader,
    controls: Arc<Controls>,
}

enum Reader {
    Nokhwa(Box<nokhwa::Camera>),
    /// nokhwa cannot open a rate such as 29.97, and drops the flag that is all that marks a raw frame as torn.
    V4l(MmapStream<'static>, Encoding),
}

impl Stream for LinuxStream {
    fn frame(&mut self) -> Result<Frame, Trouble> {
        let (stream, encoding) = match &mut self.reader {
            Reader::Nokhwa(camera) => return Ok(Frame::from_mjpeg(camera.frame()?.buffer())),
            Reader::V4l(stream, encoding) => (stream, *encoding),
        };
        let (buffer, facts) = stream.next()?;
        // With no bytes, a torn frame is dropped and counted like any other that cannot be decoded.
        let length = if facts.flags.contains(BufferFlags::ERROR) { 0 } else { facts.bytesused as usize };
        Ok(Frame { encoding, bytes: buffer[..length.min(buffer.len())].to_vec() })
    }

    fn hold(&mut self, settings: &[Setting]) -> bool {
        self.controls.hold(settings)
    }
}

/// `None` for a node that is no camera, such as one for metadata.
fn modes(number: u32) -> Option<Vec<Mode>> {
    let device = match Device::new(number as usize) {
        Ok(device) => device,
        // It stays in the list, so that choosing it explains what is wrong.
        Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy) => {
            return Some(Vec::new());
        }
        Err(_) => return None,
    };
    if !device.query_caps().ok()?.capabilities.contains(Flags::VIDEO_CAPTURE) {
        return None;
    }
    let offered: Vec<_> = device.enum_formats().unwrap_or_default().iter().map(|format| format.fourcc).collect();
    let mut modes = Vec::new();
    for format in PixelFormat::ALL.into_iter().filter(|format| offered.contains(&fourcc(*format))) {
        for [width, height] in sizes(&device, format) {
            let rates = intervals(&device, format, [width, height]).into_iter().map(rounded_fps);
            modes.extend(rates.filter(|fps| *fps > 0).map(|fps| Mode { width, height, fps, format }));
        }
    }
    Some(modes)
}

/// This goes ahead of nokhwa, which gives up on a camera left at a rate or in a format that it does not know.
fn set_mode(device: &Device, mode: Mode) -> Result<(Format, Fraction), Trouble> {
    let is_wanted = |it: &Format| (it.width, it.height, it.fourcc) == (mode.width, mode.height, fourcc(mode.format));
    let mut format = device.format()?;
    if !is_wanted(&format) {
        format = device.set_format(&Format::new(mode.width, mode.height, fourcc(mode.format)))?;
    }
    if !is_wanted(&format) {
        return Err(Trouble::Failed(format!("it would not change to {mode}")));
    }
    let offered = intervals(device, mode.format, [mode.width, mode.height]).into_iter();
    let interval =
        offered.filter(|interval| rounded_fps(*interval) == mode.fps).min_by_key(|interval| interval.numerator);
    let interval = interval.ok_or(Trouble::NoSuchMode(mode))?;
    // A camera with a single rate may refuse.
    device.set_params(&Parameters::new(interval)).ok();
    Ok((format, interval))
}

/// The layout as the driver states it. The length of a buffer here says nothing about its rows.
fn layout_of(raw: RawFormat, format: &Format) -> RawLayout {
    let colorimetry = Colorimetry {
        hdr: None,
        matrix: if matches!(format.colorspace, Colorspace::Rec709) { Matrix::Bt709 } else { Matrix::Bt601 },
        range: if matches!(format.quantization, Quantization::FullRange) { Range::Full } else { Range::Limited },
    };
    let unpadded = RawLayout::unpadded(raw, format.width, format.height);
    RawLayout { stride: unpadded.stride.max(format.stride as usize), colorimetry, ..unpadded }
}

fn fourcc(format: PixelFormat) -> FourCC {
    FourCC::new(match format {
        PixelFormat::Mjpeg => b"MJPG",
        PixelFormat::Yuyv => b"YUYV",
        PixelFormat::Nv12 => b"NV12",
    })
}

fn sizes(device: &Device, format: PixelFormat) -> Vec<[u32; 2]> {
    let each = |size: FrameSizeEnum| match size {
        FrameSizeEnum::Discrete(size) => vec![[size.width, size.height]],
        FrameSizeEnum::Stepwise(range) => {
            let (widths, heights) = (range.min_width..=range.max_width, range.min_height..=range.max_height);
            let common = COMMON_SIZES.into_iter().filter(|[w, h]| widths.contains(w) && heights.contains(h));
            common.chain([[range.max_width, range.max_height]]).collect()
        }
    };
    device.enum_framesizes(fourcc(format)).unwrap_or_default().into_iter().flat_map(|size| each(size.size)).collect()
}

/// The times between frames that the camera offers at this size.
fn intervals(device: &Device, format: PixelFormat, [width, height]: [u32; 2]) -> Vec<Fraction> {
    let each = |offered: FrameIntervalEnum| match offered {
        FrameIntervalEnum::Discrete(interval) => vec![interval],
        FrameIntervalEnum::Stepwise(range) => {
            let allowed = fps(range.max)..=fps(range.min);
            [15, 30]
                .into_iter()
                .filter(|rate| allowed.contains(&f64::from(*rate)))
                .map(|rate| Fraction::new(1, rate))
                .collect()
        }
    };
    let offered = device.enum_frameintervals(fourcc(format), width, height).unwrap_or_default();
    offered.into_iter().flat_map(|offered| each(offered.interval)).collect()
}

fn fps(interval: Fraction) -> f64 {
    f64::from(interval.denominator) / f64::from(interval.numerator)
}

fn rounded_fps(interval: Fraction) -> u32 {
    fps(interval).round() as u32
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::from_complaint(&error.to_string())
    }
}
