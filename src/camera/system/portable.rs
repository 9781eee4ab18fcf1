//! Windows and macOS, where nokhwa is all there is.

use std::sync::{Once, OnceLock};

use nokhwa::Camera;
use nokhwa::utils::{CameraIndex, RequestedFormat, RequestedFormatType};

use super::nokhwa_capture::{self, frame_format};
use crate::camera::driver::{CameraInfo, Driver, Setting, Stream};
use crate::camera::mode::{COMMON_SIZES, Mode, PixelFormat};
use crate::camera::trouble::Trouble;
use crate::picture::{Colorimetry, Encoding, Frame, Matrix, Range, RawLayout};

/// The rates that webcams offer. One that a camera lacks is refused at once.
const LIKELY_RATES: [u32; 6] = [5, 10, 15, 24, 30, 60];

/// From this height up, a Mac's frames are BT.709.
const HD_HEIGHT: u32 = 720;

#[derive(Default)]
pub struct SystemDriver {}

impl Driver for SystemDriver {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        self.cameras_besides(&[])
    }

    /// Windows has to open a camera to list its modes, which is slow, lights its lamp and fails if it is running.
    fn cameras_besides(&self, known: &[CameraInfo]) -> Result<Vec<CameraInfo>, Trouble> {
        ask_permission()?;
        nokhwa_capture::list(|name, number| {
            Some(match known.iter().find(|camera| camera.name == name) {
                Some(camera) => camera.modes.clone(),
                None if cfg!(target_os = "macos") => likely_modes(),
                None => listed_modes(number).unwrap_or_default(),
            })
        })
    }

    fn why_no_modes(&self, camera: &CameraInfo) -> Trouble {
        listed_modes(camera.number).err().unwrap_or(Trouble::NoMode)
    }

    fn open(&self, camera: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble> {
        let camera = nokhwa_capture::open(camera.number, mode)?;
        Ok(Box::new(PortableStream { camera, format: mode.format, range: Range::Limited }))
    }
}

/// Has macOS put its question, once. Windows never asks, and refuses when the camera is opened.
fn ask_permission() -> Result<(), Trouble> {
    static ASKED: Once = Once::new();
    static ANSWERED: OnceLock<()> = OnceLock::new();
    if nokhwa::nokhwa_check() {
        return Ok(());
    }
    ASKED.call_once(|| {
        nokhwa::nokhwa_initialize(|_| *ANSWERED.get_or_init(|| ()));
        // A refusal that was made before is answered at once, and must not pass for a question.
        std::thread::sleep(std::time::Duration::from_millis(300));
    });
    match ANSWERED.get() {
        None => Err(Trouble::AwaitingPermission),
        Some(()) if nokhwa::nokhwa_check() => Ok(()),
        Some(()) => Err(Trouble::Refused),
    }
}

/// On macOS nokhwa's list is wrong, and any format but YUYV is mislabelled. It may also pair a rate with the wrong
/// format, which aborts the process, so the search for a mode needs other rates to go on to.
fn likely_modes() -> Vec<Mode> {
    let at_each_rate =
        |[width, height]: [u32; 2]| LIKELY_RATES.map(|fps| Mode { width, height, fps, format: PixelFormat::Yuyv });
    COMMON_SIZES.into_iter().flat_map(at_each_rate).collect()
}

fn listed_modes(number: u32) -> Result<Vec<Mode>, Trouble> {
    let formats = PixelFormat::ALL.map(frame_format);
    let any = RequestedFormat::with_formats(RequestedFormatType::None, &formats);
    let mut camera = Camera::new(CameraIndex::Index(number), any)?;
    let mut modes = Vec::new();
    // Each format is asked for by name, because nokhwa's own list of them stops at two.
    for format in PixelFormat::ALL {
        for (size, rates) in camera.compatible_list_by_resolution(frame_format(format)).unwrap_or_default() {
            let whole_rates = rates.into_iter().filter(|fps| *fps > 0);
            modes.extend(whole_rates.map(|fps| Mode { width: size.width(), height: size.height(), fps, format }));
        }
    }
    Ok(modes)
}

struct PortableStream {
    camera: Camera,
    format: PixelFormat,
    range: Range,
}

impl Stream for PortableStream {
    fn frame(&mut self) -> Result<Frame, Trouble> {
        let buffer = self.camera.frame()?;
        let (size, bytes) = (buffer.resolution(), buffer.buffer());
        let Some(format) = self.format.raw() else { return Ok(Frame::from_mjpeg(bytes)) };
        // nokhwa states the size that was asked for, which need not be the buffer's.
        let layout = RawLayout::guess(format, size.width(), size.height(), bytes.len()).ok_or(Trouble::Garbled)?;
        let is_hd = cfg!(target_os = "macos") && size.height() >= HD_HEIGHT;
        // Windows does not say which range it uses. One frame that shows the full range settles it for the stream.
        if cfg!(windows) && self.range == Range::Limited && layout.shows_full_range(bytes) {
            self.range = Range::Full;
        }
        let colorimetry =
            Colorimetry { matrix: if is_hd { Matrix::Bt709 } else { Matrix::Bt601 }, range: self.range, hdr: None };
        Ok(Frame { encoding: Encoding::Raw(RawLayout { colorimetry, ..layout }), bytes: bytes.to_vec() })
    }

    /// Setting a control through nokhwa does nothing on Windows and is likely to crash on macOS, so none is touched.
    fn hold(&mut self, _settings: &[Setting]) -> bool {
        false
    }
}
