//! The capture thread: find the camera, try its modes, pass on its frames, and start again when it fails.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::holder::Holder;
use super::webcams::{Board, Shared};
use super::{CameraChoice, CameraInfo, Mode, Report, Stream, Trouble, rank_modes};
use crate::picture::{Frame, FrameDecoder, Picture};

/// A camera whose every mode hangs would otherwise take minutes to be tried again in its best one.
const MOST_MODES_TRIED: usize = 8;

/// The first frames of a stream are often torn. A mode with no whole frame among this many does not work.
const FRAMES_TO_PROVE: usize = 20;

pub(super) struct Worker {
    shared: Arc<Shared>,
    number: u64,
    /// The choice being served.
    choice_serial: u64,
}

impl Worker {
    /// Starts a capture thread, which takes over from any other.
    pub fn spawn(shared: &Arc<Shared>, board: &mut Board) {
        board.worker += 1;
        board.threads += 1;
        (board.deadline, board.interrupt, board.streaming) = (None, None, false);
        let worker = Self { shared: shared.clone(), number: board.worker, choice_serial: 0 };
        thread::spawn(move || worker.run());
    }

    fn run(mut self) {
        let interrupt = self.shared.driver.interrupter();
        self.note(|board| board.interrupt = Some(interrupt));
        while let Some(choice) = self.next_job() {
            self.list_if_wanted(None);
            let Some(choice) = choice else { continue };
            let outcome = surviving_panics(|| self.stream(&choice));
            self.note(|board| (board.streaming, board.deadline) = (false, None));
            if let Err(trouble) = outcome {
                self.rest_after(trouble);
            }
        }
        self.shared.change(|board| board.threads -= 1);
    }

    /// Waits until there is something to do, and returns the camera wanted, if any. `None` ends the thread.
    fn next_job(&mut self) -> Option<Option<CameraChoice>> {
        let is_over = |board: &Board| board.ending || board.worker != self.number;
        let idle = |board: &mut Board| !is_over(board) && !board.list_wanted && board.choice.is_none();
        let board = self.shared.changed.wait_while(self.shared.board(), idle).unwrap_or_else(PoisonError::into_inner);
        self.choice_serial = board.choice_serial;
        (!is_over(&board)).then(|| board.choice.clone())
    }

    fn rest_after(&self, trouble: Trouble) {
        let mut board = self.shared.board();
        if self.is_wanted(&board) {
            self.shared.report_trouble(&mut board, trouble);
            let unchanged = |board: &mut Board| self.is_wanted(board) && !board.list_wanted;
            drop(self.shared.changed.wait_timeout_while(board, self.shared.patience.retry, unchanged));
        }
    }

    /// Passes on frames until the choice changes or the camera fails. The camera is let go before this returns,
    /// because it cannot be opened again while the old handle lives.
    fn stream(&self, choice: &CameraChoice) -> Result<(), Trouble> {
        let camera = self.find(choice)?;
        let Some((mut stream, mode)) = self.open_best(&camera, choice)? else { return Ok(()) };
        let mut holder = Holder::new(self.shared.patience.frame);
        let mut frame = None;
        while self.pass_on(&camera, mode, frame.take()) {
            self.list_if_wanted(Some(&camera));
            self.allow(self.shared.patience.frame);
            // Frames are read as fast as they come, or the driver would hand over stale ones.
            let frame = frame.insert(stream.frame()?);
            let hold_wanted = self.shared.board().hold;
            holder.tend(stream.as_mut(), frame, hold_wanted);
        }
        Ok(())
    }

    fn find(&self, choice: &CameraChoice) -> Result<CameraInfo, Trouble> {
        let cameras = self.cameras()?;
        match &self.shared.board().proven {
            // With the webcam unplugged, the laptop's own camera must not quietly take its place.
            Some((name, _)) => cameras.into_iter().find(|each| each.name == *name).ok_or(Trouble::Unplugged),
            None => choice.among(&cameras).cloned(),
        }
    }

    /// The first mode that gives a whole frame, or `None` if the choice changed meanwhile.
    fn open_best(&self, camera: &CameraInfo, choice: &CameraChoice) -> Result<Option<Opened>, Trouble> {
        if camera.modes.is_empty() {
            return Err(self.shared.driver.why_no_modes(camera));
        }
        let proven =
            self.shared.board().proven.as_ref().map(|(_, mode)| *mode).filter(|mode| camera.modes.contains(mode));
        let modes = match choice.mode.or(proven) {
            Some(mode) if camera.modes.contains(&mode) => vec![mode],
            Some(mode) => return Err(Trouble::NoSuchMode(mode)),
            None => varied(&camera.modes),
        };
        let mut first_trouble = None;
        for mode in modes {
            if !self.is_wanted(&self.shared.board()) {
                return Ok(None);
            }
            match self.prove(camera, mode) {
                Ok(stream) => return Ok(Some((stream, mode))),
                Err(trouble) if trouble.may_be_the_mode() => first_trouble.get_or_insert(trouble),
                Err(trouble) => return Err(trouble),
            };
        }
        Err(first_trouble.unwrap_or(Trouble::NoMode))
    }

    /// A busy camera, or a mode that the cable cannot carry, may open without complaint. Only a frame is proof.
    fn prove(&self, camera: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble> {
        self.allow(self.shared.patience.opening);
        self.note(|board| board.streaming = true);
        let mut stream = self.shared.driver.open(camera, mode)?;
        let (mut decoder, mut picture) = (FrameDecoder::default(), Picture::default());
        for _ in 0..FRAMES_TO_PROVE {
            if decoder.decode_into(&stream.frame()?, &mut picture).is_ok() {
                return Ok(stream);
            }
            self.allow(self.shared.patience.frame);
        }
        Err(Trouble::Garbled)
    }

    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        self.allow(self.shared.patience.opening);
        let mut cameras = self.shared.driver.cameras()?;
        let names: Vec<_> = cameras.iter().map(|camera| camera.name.clone()).collect();
        for (index, camera) in cameras.iter_mut().enumerate() {
            rank_modes(&mut camera.modes);
            // The choice is remembered by name, so two cameras of one make need different ones.
            let twins_before = names[..index].iter().filter(|name| **name == camera.name).count();
            if twins_before > 0 {
                camera.name = format!("{} ({})", camera.name, twins_before + 1);
            }
        }
        Ok(cameras)
    }

    fn list_if_wanted(&self, open: Option<&CameraInfo>) {
        if !std::mem::take(&mut self.shared.board().list_wanted) {
            return;
        }
        let mut cameras = surviving_panics(|| self.cameras());
        // Windows will not list the modes of a camera that is running.
        for camera in cameras.iter_mut().flatten().filter(|camera| camera.modes.is_empty()) {
            camera.modes =
                open.filter(|open| open.name == camera.name).map_or_else(Vec::new, |open| open.modes.clone());
        }
        self.note(|board| board.deadline = None);
        (self.shared.report)(Report::Cameras(cameras));
    }

    /// Reports a frame, or with `None` the start of a stream, and returns whether more are wanted.
    /// The lock is held throughout, so that the choice cannot change half way.
    fn pass_on(&self, camera: &CameraInfo, mode: Mode, frame: Option<Frame>) -> bool {
        let mut board = self.shared.board();
        if !self.is_wanted(&board) {
            return false;
        }
        // A frame that comes late ends the stall that the watchdog has announced.
        if board.trouble.take().is_some() || frame.is_none() {
            board.proven = Some((camera.name.clone(), mode));
            (self.shared.report)(Report::Streaming { camera: camera.name.clone(), mode });
        }
        if let Some(frame) = frame {
            (self.shared.report)(Report::Frame(frame));
        }
        true
    }

    fn is_wanted(&self, board: &Board) -> bool {
        board.worker == self.number && board.choice_serial == self.choice_serial
    }

    /// Tells the watchdog how long the coming calls may take.
    fn allow(&self, time: Duration) {
        self.note(|board| board.deadline = Some(Instant::now() + time));
    }

    fn note(&self, edit: impl FnOnce(&mut Board)) {
        self.shared.change(|board| {
            if board.worker == self.number {
                edit(board);
            }
        });
    }
}

type Opened = (Box<dyn Stream>, Mode);

/// The best rate of each size and format: where one rate fails, the others usually do too.
fn varied(ranked: &[Mode]) -> Vec<Mode> {
    let mut modes: Vec<Mode> = Vec::new();
    for mode in ranked {
        if !modes.iter().any(|other| Mode { fps: mode.fps, ..*other } == *mode) {
            modes.push(*mode);
        }
    }
    modes.truncate(MOST_MODES_TRIED);
    modes
}

/// nokhwa and v4l panic when closing a camera fails.
fn surviving_panics<T>(call: impl FnOnce() -> Result<T, Trouble>) -> Result<T, Trouble> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| Err(Trouble::Failed("its driver gave up".into())))
}
