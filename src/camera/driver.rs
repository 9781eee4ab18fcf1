//! What capture needs from the system, so that its handling of faults can be tested without a camera.

use serde::{Deserialize, Serialize};

use super::{Mode, Trouble};
use crate::picture::Frame;

/// A camera that is plugged in.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// The cameras of one system. Any call may block for good.
pub trait Driver: Send + Sync + 'static {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble>;

    /// Why `camera` lists no modes.
    fn why_no_modes(&self, _camera: &CameraInfo) -> Trouble {
        Trouble::NoMode
    }

    fn open(&self, camera: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble>;

    /// Called on the capture thread. The result, called from any other, tries to end a call that blocks it.
    fn interrupter(&self) -> Box<dyn Fn() + Send> {
        Box::new(|| ())
    }
}

/// An open camera. It stays on the thread that opened it, and dropping it lets the camera go.
pub trait Stream {
    /// Waits for the next frame.
    fn frame(&mut self) -> Result<Frame, Trouble>;

    /// Stops the automatics of these settings, and gives all others back to the camera. Returns whether any stopped.
    fn hold(&mut self, settings: &[Setting]) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Focus,
    Exposure,
    WhiteBalance,
}
