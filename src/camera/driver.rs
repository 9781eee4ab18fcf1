//! What capture needs from the system, so that its handling of faults can be tested without a camera.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::mode::Mode;
use super::trouble::Trouble;
use crate::picture::Frame;

/// A camera that is plugged in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CameraInfo {
    pub name: String,
    /// The system's number for it, which changes when it is plugged in again.
    pub number: u32,
    /// The best first. Empty if the camera could not be asked.
    pub modes: Vec<Mode>,
}

/// Which camera to use, and how. What is left open is chosen for the player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CameraChoice {
    pub name: Option<String>,
    pub mode: Option<Mode>,
}

impl CameraChoice {
    /// The camera of exactly that name, or else the first whose name contains it in any letter case.
    pub(super) fn among<'a>(&self, cameras: &'a [CameraInfo]) -> Result<&'a CameraInfo, Trouble> {
        let Some(name) = &self.name else {
            // A laptop's infrared sensor is a camera too, but has no mode of use.
            return cameras.iter().min_by_key(|camera| camera.modes.is_empty()).ok_or(Trouble::NoCamera);
        };
        let exact = cameras.iter().find(|camera| camera.name == *name);
        let partial = || cameras.iter().find(|camera| camera.name.to_lowercase().contains(&name.to_lowercase()));
        exact.or_else(partial).ok_or_else(|| Trouble::Missing(name.clone()))
    }
}

/// How long things may take.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// For a camera to open, and to send its first frame. Raising it delays the try of the next mode.
    pub opening: Duration,
    /// For each later frame. Lowering it mistakes a long exposure for a stall.
    pub frame: Duration,
    /// Between tries to reconnect.
    pub retry: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self { opening: Duration::from_secs(6), frame: Duration::from_secs(2), retry: Duration::from_secs(1) }
    }
}

/// The cameras of one system. A driver whose calls may block for good belongs in a capture process.
pub trait Driver: Send + Sync + 'static {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble>;

    /// Like [`Self::cameras`], but the modes of those that are `known` need not be asked for again.
    fn cameras_besides(&self, _known: &[CameraInfo]) -> Result<Vec<CameraInfo>, Trouble> {
        self.cameras()
    }

    /// Why `camera` lists no modes.
    fn why_no_modes(&self, _camera: &CameraInfo) -> Trouble {
        Trouble::NoMode
    }

    fn open(&self, camera: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble>;

    /// Undoes every change to the open camera's settings. It may be called while another thread hangs in a call.
    fn restore_settings(&self) {}
}

/// An open camera. It stays on the thread that opened it, and dropping it lets the camera go.
pub trait Stream {
    /// Waits for the next frame.
    fn frame(&mut self) -> Result<Frame, Trouble>;

    /// Stops the automatics of these settings, and gives all others back to the camera. Returns whether any stopped.
    fn hold(&mut self, settings: &[Setting]) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setting {
    Focus,
    Exposure,
    WhiteBalance,
}
