//! What the handle and the capture thread tell each other.

use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::driver::{CameraChoice, CameraInfo};
use super::mode::Mode;
use super::trouble::Trouble;
use crate::picture::Frame;

/// What the capture thread has to say.
#[derive(Debug)]
pub enum CaptureNews {
    Cameras(Result<Vec<CameraInfo>, Trouble>),
    /// A whole frame has arrived in this mode, and more will follow.
    Streaming {
        camera: String,
        mode: Mode,
    },
    Frame(Frame),
    /// No frames are coming. The camera is tried again until it is closed.
    Trouble(Trouble),
}

#[derive(Default)]
pub(super) struct CaptureLink {
    state: Mutex<CaptureState>,
    changed: Condvar,
}

#[derive(Default)]
pub(super) struct CaptureState {
    pub choice: Option<CameraChoice>,
    pub choice_serial: u64,
    pub list_wanted: bool,
    pub hold: bool,
    pub ending: bool,
    /// Whether the capture thread may have a camera open.
    pub streaming: bool,
}

impl CaptureLink {
    pub fn state(&self) -> MutexGuard<'_, CaptureState> {
        self.state.lock()
    }

    pub fn change(&self, edit: impl FnOnce(&mut CaptureState)) {
        edit(&mut self.state());
        self.changed.notify_all();
    }

    pub fn wait_while(&self, at_most: Duration, condition: impl FnMut(&mut CaptureState) -> bool) {
        self.changed.wait_while_for(&mut self.state(), condition, at_most);
    }
}
