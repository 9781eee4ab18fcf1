//! What nokhwa gets wrong or leaves out on Linux, asked of V4L2 itself.

use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, Once, PoisonError};

use v4l::capability::Flags;
use v4l::control::{Control, Value};
use v4l::format::{Colorspace, Quantization};
use v4l::frameinterval::FrameIntervalEnum;
use v4l::framesize::FrameSizeEnum;
use v4l::v4l_sys::{V4L2_CID_AUTO_WHITE_BALANCE, V4L2_CID_EXPOSURE_AUTO, V4L2_CID_FOCUS_AUTO};
use v4l::video::Capture;
use v4l::video::capture::Parameters;
use v4l::{Device, Format, FourCC, Fraction};

use super::mode::COMMON_SIZES;
use super::{Mode, PixelFormat, Setting, Trouble};
use crate::picture::{Colorimetry, Matrix, Range, RawLayout};

/// A device's permissions are those of its file, which are met on opening it.
pub(super) fn ask_permission() -> Result<(), Trouble> {
    Ok(())
}

/// The modes that nokhwa can open, or `None` for a node that is no camera, such as one for metadata.
pub(super) fn modes(number: u32) -> Option<Vec<Mode>> {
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
            let intervals = device.enum_frameintervals(fourcc(format), width, height).unwrap_or_default();
            let rates = intervals.iter().flat_map(|each| whole_rates(&each.interval));
            modes.extend(rates.map(|fps| Mode { width, height, fps, format }));
        }
    }
    Some(modes)
}

pub(super) fn probe(number: u32) -> Result<(), Trouble> {
    Ok(Device::new(number as usize).map(drop)?)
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

/// Asking for any other rate can leave the camera at a fraction, after which nokhwa cannot open it at all.
fn whole_rates(intervals: &FrameIntervalEnum) -> Vec<u32> {
    let fps = |interval: &Fraction| f64::from(interval.denominator) / f64::from(interval.numerator);
    match intervals {
        FrameIntervalEnum::Discrete(interval) => {
            (interval.numerator == 1).then_some(interval.denominator).into_iter().collect()
        }
        FrameIntervalEnum::Stepwise(range) => {
            let allowed = fps(&range.max)..=fps(&range.min);
            [15, 30].into_iter().filter(|rate| allowed.contains(&f64::from(*rate))).collect()
        }
    }
}

/// A second handle on an open camera. It puts back what it changed, since settings outlive the process.
pub(super) struct Controls {
    device: Device,
    format: Format,
    before_holding: Vec<Control>,
}

impl Controls {
    /// Sets the mode ahead of nokhwa, which gives up on a camera left at a rate or in a format that it does not know.
    pub(super) fn prepare(number: u32, mode: Mode) -> Result<Self, Trouble> {
        let device = Device::new(number as usize)?;
        let is_wanted =
            |it: &Format| (it.width, it.height, it.fourcc) == (mode.width, mode.height, fourcc(mode.format));
        let mut format = device.format()?;
        if !is_wanted(&format) {
            format = device.set_format(&Format::new(mode.width, mode.height, fourcc(mode.format)))?;
        }
        if !is_wanted(&format) {
            return Err(Trouble::Failed(format!("it would not change to {mode}")));
        }
        // A camera with a single rate may refuse, and nokhwa reports it if that matters.
        device.set_params(&Parameters::with_fps(mode.fps)).ok();
        Ok(Self { device, format, before_holding: Vec::new() })
    }

    /// The layout as the driver states it. The length of a buffer here says nothing about its rows.
    pub(super) fn corrected(&self, guess: RawLayout) -> RawLayout {
        let stride = if self.format.stride == 0 { guess.stride } else { self.format.stride as usize };
        let is_full = matches!(self.format.quantization, Quantization::FullRange);
        let is_hd = matches!(self.format.colorspace, Colorspace::Rec709);
        let colorimetry = Colorimetry {
            matrix: if is_hd { Matrix::Bt709 } else { Matrix::Bt601 },
            range: if is_full { Range::Full } else { Range::Limited },
        };
        RawLayout { stride, colorimetry, ..guess }
    }

    /// A control that the camera lacks or refuses is left alone.
    pub(super) fn hold(&mut self, settings: &[Setting]) -> bool {
        for control in self.before_holding.drain(..) {
            self.device.set_control(control).ok();
        }
        for (id, value) in settings.iter().copied().map(manual_control) {
            if let Ok(before) = self.device.control(id)
                && self.device.set_control(Control { id, value: Value::Integer(value) }).is_ok()
            {
                self.before_holding.push(before);
            }
        }
        !self.before_holding.is_empty()
    }
}

/// The control of a setting's automatics, and the value that stops them. nokhwa's names lead to other controls.
fn manual_control(setting: Setting) -> (u32, i64) {
    match setting {
        Setting::Focus => (V4L2_CID_FOCUS_AUTO, 0),
        Setting::Exposure => (V4L2_CID_EXPOSURE_AUTO, 1),
        Setting::WhiteBalance => (V4L2_CID_AUTO_WHITE_BALANCE, 0),
    }
}

impl Drop for Controls {
    fn drop(&mut self) {
        self.hold(&[]);
    }
}

/// nokhwa waits for a frame with no time limit, and keeps the camera meanwhile. Only a signal ends that wait.
pub(super) fn interrupter() -> Box<dyn Fn() + Send> {
    /// Forgets the thread when it ends, after which its id must not be used.
    struct Living(Arc<Mutex<Option<usize>>>);
    impl Drop for Living {
        fn drop(&mut self) {
            *self.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
        }
    }
    thread_local! {
        // SAFETY: `pthread_self` has no conditions.
        static THIS_THREAD: Living = Living(Arc::new(Mutex::new(Some(unsafe { libc::pthread_self() } as usize))));
    }
    extern "C" fn do_nothing(_signal: libc::c_int) {}
    static HANDLER: Once = Once::new();
    // SAFETY: a handler that does nothing is safe at any moment. SIGURG is otherwise ignored, and nothing here uses it.
    HANDLER.call_once(|| unsafe {
        libc::signal(libc::SIGURG, do_nothing as *const () as libc::sighandler_t);
    });
    let thread = THIS_THREAD.with(|living| living.0.clone());
    Box::new(move || {
        let thread = thread.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(id) = *thread {
            // SAFETY: the thread cannot finish while this lock is held.
            unsafe { libc::pthread_kill(id as libc::pthread_t, libc::SIGURG) };
        }
    })
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::from_complaint(&error.to_string())
    }
}
