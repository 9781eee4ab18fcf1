//! A camera's sizes, rates and formats, and which of them is best for reading a table.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::picture::RawFormat;

/// Below this, half a second from the hand leaving to the overlay cannot be met.
const LEAST_FPS: u32 = 10;

/// More frames than this only warm the processor.
const IDEAL_FPS: u32 = 15;

/// Larger frames cost battery, so they are for the player to choose.
const IDEAL_PIXELS: u64 = 1920 * 1080;

/// Sizes to try on a camera that takes a range of them, or will not say.
pub(super) const COMMON_SIZES: [[u32; 2]; 5] = [[3840, 2160], [1920, 1080], [1280, 720], [960, 540], [640, 480]];

/// In order of preference. USB carries compressed frames at full rate, and a torn one can be told from a whole one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PixelFormat {
    Mjpeg,
    Yuyv,
    Nv12,
}

impl PixelFormat {
    pub const ALL: [Self; 3] = [Self::Mjpeg, Self::Yuyv, Self::Nv12];

    /// `None` for a format that is compressed.
    pub(super) fn raw(self) -> Option<RawFormat> {
        match self {
            Self::Mjpeg => None,
            Self::Yuyv => Some(RawFormat::Yuyv),
            Self::Nv12 => Some(RawFormat::Nv12),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Mjpeg => "MJPEG",
            Self::Yuyv => "YUYV",
            Self::Nv12 => "NV12",
        }
    }
}

/// One way that a camera can run, written like `1920x1080@30:MJPEG`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Mode {
    pub width: u32,
    pub height: u32,
    /// Rounded, so 29.97 is 30.
    pub fps: u32,
    pub format: PixelFormat,
}

/// Puts the best mode first, and drops repeats.
pub fn rank_modes(modes: &mut Vec<Mode>) {
    modes.sort_by_key(|mode| {
        let pixels = u64::from(mode.width) * u64::from(mode.height);
        let size = (Reverse(pixels.min(IDEAL_PIXELS)), pixels, Reverse(mode.width));
        (Reverse(mode.fps.min(LEAST_FPS)), size, mode.format, Reverse(mode.fps.min(IDEAL_FPS)), mode.fps)
    });
    modes.dedup();
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}@{}:{}", self.width, self.height, self.fps, self.format.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a camera mode. Write it like 1920x1080@30:MJPEG, as `driftwink cameras` lists them")]
pub struct NotAMode(String);

impl FromStr for Mode {
    type Err = NotAMode;

    fn from_str(text: &str) -> Result<Self, NotAMode> {
        let parse = || {
            let (width, rest) = text.split_once(['x', 'X', '×'])?;
            let (height, rest) = rest.split_once('@')?;
            let (fps, format) = rest.split_once(':')?;
            let number = |text: &str| text.trim().parse::<u16>().ok().filter(|n| *n > 0).map(u32::from);
            let format = PixelFormat::ALL.into_iter().find(|each| each.name().eq_ignore_ascii_case(format.trim()))?;
            Some(Self { width: number(width)?, height: number(height)?, fps: number(fps)?, format })
        };
        parse().ok_or_else(|| NotAMode(text.to_owned()))
    }
}

impl TryFrom<String> for Mode {
    type Error = NotAMode;

    fn try_from(text: String) -> Result<Self, NotAMode> {
        text.parse()
    }
}

impl From<Mode> for String {
    fn from(mode: Mode) -> Self {
        mode.to_string()
    }
}
