//! The handle on the capture thread, and the watchdog that notices when that thread hangs.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::worker::Worker;
use super::{CameraChoice, CameraInfo, Driver, Mode, Trouble};
use crate::picture::Frame;

/// Each hung thread keeps a stack and perhaps a camera, so there must be an end to starting new ones.
const MOST_THREADS: usize = 32;

/// What the capture thread has to say. The same trouble is not reported twice in a row.
#[derive(Debug)]
pub enum Report {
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

/// How long things may take.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// For a camera to open and send its first frame. Raising it delays the try of the next mode.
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

/// The system's cameras, one open at a time. No method waits for a camera.
///
/// Listing and capture share one thread, because on Windows nokhwa works only on the thread that used it first.
pub struct Webcams(Arc<Shared>);

impl Webcams {
    /// `report` is called on other threads, and must neither block nor call back into this handle.
    pub fn start(driver: impl Driver, patience: Patience, report: impl Fn(Report) + Send + Sync + 'static) -> Self {
        let (driver, report) = (Box::new(driver), Box::new(report));
        let shared = Arc::new(Shared { driver, patience, report, board: Mutex::default(), changed: Condvar::new() });
        Worker::spawn(&shared, &mut shared.board());
        let watched = shared.clone();
        thread::spawn(move || watched.watch());
        Self(shared)
    }

    /// Asks for a [`Report::Cameras`].
    pub fn list(&self) {
        self.0.change(|board| board.list_wanted = true);
    }

    /// Opens a camera, or with `None` lets it go. Once this returns, nothing more is reported of the one before.
    pub fn choose(&self, choice: Option<CameraChoice>) {
        self.0.change(|board| {
            board.choice = choice;
            board.choice_serial += 1;
            (board.trouble, board.proven) = (None, None);
        });
    }

    /// Holds focus, exposure and white balance, where that is safe, from when the picture has settled.
    pub fn hold_settings(&self, hold: bool) {
        self.0.change(|board| board.hold = hold);
    }
}

impl Drop for Webcams {
    /// Gives the thread a moment to put the camera's settings back, but never joins it, since it may hang.
    fn drop(&mut self) {
        self.choose(None);
        self.0.change(|board| board.ending = true);
        drop(self.0.changed.wait_timeout_while(self.0.board(), self.0.patience.retry, |board| board.streaming));
    }
}

pub(super) struct Shared {
    pub driver: Box<dyn Driver>,
    pub patience: Patience,
    pub report: Box<dyn Fn(Report) + Send + Sync>,
    board: Mutex<Board>,
    pub changed: Condvar,
}

/// What the handle, the capture thread and the watchdog tell each other.
#[derive(Default)]
pub(super) struct Board {
    pub choice: Option<CameraChoice>,
    pub choice_serial: u64,
    /// The camera and mode that worked for this choice. A reconnection returns to them, so the calibration still fits.
    pub proven: Option<(String, Mode)>,
    pub list_wanted: bool,
    pub hold: bool,
    pub ending: bool,
    /// The trouble last reported.
    pub trouble: Option<Trouble>,
    /// Whether the capture thread has a camera open.
    pub streaming: bool,
    /// The number of the one capture thread that counts. Any other ends when it wakes.
    pub worker: u64,
    pub threads: usize,
    /// When the call that the capture thread is in should have returned.
    pub deadline: Option<Instant>,
    pub interrupt: Option<Box<dyn Fn() + Send>>,
}

impl Shared {
    pub fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change(&self, edit: impl FnOnce(&mut Board)) {
        edit(&mut self.board());
        self.changed.notify_all();
    }

    pub fn report_trouble(&self, board: &mut Board, trouble: Trouble) {
        if board.choice.is_some() && board.trouble.as_ref() != Some(&trouble) {
            board.trouble = Some(trouble.clone());
            (self.report)(Report::Trouble(trouble));
        }
    }

    /// Interrupts a call that is overdue, and if that does not end it, carries on with a new thread.
    fn watch(self: Arc<Self>) {
        let mut board = self.board();
        while !(board.ending && board.deadline.is_none()) {
            let overdue = board.deadline.and_then(|deadline| Instant::now().checked_duration_since(deadline));
            if let Some(overdue) = overdue {
                self.report_trouble(&mut board, Trouble::Stalled);
                board.interrupt.iter().for_each(|interrupt| interrupt());
                if overdue > self.patience.frame && board.ending {
                    return;
                } else if overdue > self.patience.frame && board.threads < MOST_THREADS {
                    Worker::spawn(&self, &mut board);
                }
            }
            board = if board.deadline.is_none() {
                self.changed.wait(board).unwrap_or_else(PoisonError::into_inner)
            } else {
                self.changed.wait_timeout(board, self.patience.frame / 4).unwrap_or_else(PoisonError::into_inner).0
            };
        }
    }
}
