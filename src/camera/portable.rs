//! Windows and macOS, where nokhwa is all there is.

use std::sync::{Once, OnceLock};

use nokhwa::Camera;
use nokhwa::utils::{CameraIndex, RequestedFormat, RequestedFormatType};

use super::mode::COMMON_SIZES;
use super::system::frame_format;
use super::{Mode, PixelFormat, Setting, Trouble};
use crate::picture::RawLayout;

/// Has macOS put its question, once. Windows never asks, and refuses when the camera is opened.
pub(super) fn ask_permission() -> Result<(), Trouble> {
    static ASKED: Once = Once::new();
    static ANSWERED: OnceLock<()> = OnceLock::new();
    if nokhwa::nokhwa_check() {
        return Ok(());
    }
    ASKED.call_once(|| nokhwa::nokhwa_initialize(|_| *ANSWERED.get_or_init(|| ())));
    match ANSWERED.get() {
        None => Err(Trouble::AwaitingPermission),
        Some(()) if nokhwa::nokhwa_check() => Ok(()),
        Some(()) => Err(Trouble::Refused),
    }
}

/// The modes worth trying. Everything that these systems list is a camera, so this is never `None`.
pub(super) fn modes(number: u32) -> Option<Vec<Mode>> {
    Some(if cfg!(target_os = "macos") { likely_modes() } else { listed_modes(number).unwrap_or_default() })
}

pub(super) fn probe(number: u32) -> Result<(), Trouble> {
    listed_modes(number).map(drop)
}

/// On macOS nokhwa's list is wrong, and any format but YUYV is mislabelled. A rate other than 30 can be paired with
/// the wrong format, which raises an exception that cannot be caught.
fn likely_modes() -> Vec<Mode> {
    COMMON_SIZES.map(|[width, height]| Mode { width, height, fps: 30, format: PixelFormat::Yuyv }).to_vec()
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

/// Nothing can end a blocked call here, so the watchdog leaves the thread behind.
pub(super) fn interrupter() -> Box<dyn Fn() + Send> {
    Box::new(|| ())
}

/// Setting a control through nokhwa does nothing on Windows and is likely to crash on macOS, so none is touched.
pub(super) struct Controls;

impl Controls {
    pub(super) fn prepare(_number: u32, _mode: Mode) -> Result<Self, Trouble> {
        Ok(Self)
    }

    pub(super) fn corrected(&self, guess: RawLayout) -> RawLayout {
        guess
    }

    pub(super) fn hold(&mut self, _settings: &[Setting]) -> bool {
        false
    }
}
