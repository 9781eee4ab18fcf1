//! The handle on the capture thread.

use std::sync::Arc;
use std::time::Duration;

use super::capture_thread::CaptureThread;
use super::driver::{CameraChoice, Driver, Patience};
use super::shared::{CaptureLink, CaptureNews};

/// How long the end of the program waits for the camera's settings to be put back.
const CLOSING_PATIENCE: Duration = Duration::from_secs(1);

/// The system's cameras, one open at a time. No method waits for a camera.
pub struct Webcams(Arc<CaptureLink>);

impl Webcams {
    /// `report` is called on another thread, and must neither block nor call back into this handle.
    pub fn start(driver: impl Driver, patience: Patience, report: impl Fn(CaptureNews) + Send + 'static) -> Self {
        let shared = Arc::new(CaptureLink::default());
        CaptureThread::spawn(shared.clone(), Box::new(driver), patience, Box::new(report));
        Self(shared)
    }

    /// Asks for a [`CaptureNews::Cameras`].
    pub fn list(&self) {
        self.0.change(|state| state.list_wanted = true);
    }

    /// Opens a camera, or with `None` lets it go. Once this returns, nothing more is reported of the one before.
    pub fn choose(&self, choice: Option<CameraChoice>) {
        self.0.change(|state| {
            state.choice = choice;
            state.choice_serial += 1;
        });
    }

    /// Holds focus, exposure and white balance, where that is safe, from when the picture has settled.
    pub fn hold_settings(&self, hold: bool) {
        self.0.change(|state| state.hold = hold);
    }
}

impl Drop for Webcams {
    fn drop(&mut self) {
        self.choose(None);
        self.0.change(|state| state.ending = true);
        self.0.wait_while(CLOSING_PATIENCE, |state| state.streaming);
    }
}
