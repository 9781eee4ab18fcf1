//! The capture thread: find the camera, try its modes, pass on its frames, and start again when it fails.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::driver::{CameraChoice, CameraInfo, Driver, Patience, Stream};
use super::holder::SettingsHolder;
use super::mode::{Mode, rank_modes};
use super::mode_search::ModeSearch;
use super::shared::{CaptureLink, CaptureNews};
use super::trouble::Trouble;
use crate::picture::{FrameDecoder, Picture};
use crate::threads;

/// The first frames of a stream are often torn. A mode with no whole frame among this many does not work.
const FRAMES_TO_PROVE: usize = 20;

pub(super) struct CaptureThread {
    shared: Arc<CaptureLink>,
    driver: Box<dyn Driver>,
    patience: Patience,
    report: Box<dyn Fn(CaptureNews) + Send>,
    serving: Serving,
}

/// What has been learnt while serving one choice.
#[derive(Default)]
struct Serving {
    choice_serial: u64,
    /// The camera and mode that worked. A reconnection returns to them, so the calibration still fits.
    proven: Option<(String, Mode)>,
    search: ModeSearch,
    /// What has been logged. A camera that is tried every second would otherwise fill the log with one line.
    logged: HashSet<String>,
}

impl Serving {
    fn log(&mut self, line: String) {
        if !self.logged.contains(&line) {
            log::info!("{line}");
            self.logged.insert(line);
        }
    }
}

impl CaptureThread {
    pub fn spawn(
        shared: Arc<CaptureLink>,
        driver: Box<dyn Driver>,
        patience: Patience,
        report: Box<dyn Fn(CaptureNews) + Send>,
    ) {
        threads::spawn("capture", move || Self { shared, driver, patience, report, serving: Serving::default() }.run());
    }

    fn run(mut self) {
        loop {
            self.shared
                .wait_while(Duration::MAX, |state| !state.ending && !state.list_wanted && state.choice.is_none());
            self.list_if_wanted();
            let mut state = self.shared.state();
            if state.ending {
                return;
            }
            let Some(choice) = state.choice.clone() else { continue };
            if state.choice_serial != self.serving.choice_serial {
                self.serving = Serving { choice_serial: state.choice_serial, ..Serving::default() };
            }
            state.streaming = true;
            drop(state);
            let outcome = surviving_panics(|| self.stream(&choice));
            self.shared.change(|state| state.streaming = false);
            if let Err(trouble) = outcome {
                self.serving.log(format!("the webcam gives no picture: {trouble:?}"));
                self.tell(CaptureNews::Trouble(trouble));
                let serial = self.serving.choice_serial;
                self.shared
                    .wait_while(self.patience.retry, |state| state.choice_serial == serial && !state.list_wanted);
            }
        }
    }

    /// Passes on frames until the choice changes or the camera fails. The camera is let go before this returns,
    /// because it cannot be opened again while the old handle lives.
    fn stream(&mut self, choice: &CameraChoice) -> Result<(), Trouble> {
        let camera = self.find(choice)?;
        let Some((mut stream, mode)) = self.open_best(&camera, choice)? else { return Ok(()) };
        self.serving.proven = Some((camera.name.clone(), mode));
        self.serving.logged.clear();
        let mut holder = SettingsHolder::new(self.patience.frame);
        let mut report = CaptureNews::Streaming { camera: camera.name.clone(), mode };
        while self.tell(report) {
            self.list_if_wanted();
            // Frames are read as fast as they come, or the driver would hand over stale ones.
            let frame = stream.frame()?;
            let hold_wanted = self.shared.state().hold;
            holder.tend(stream.as_mut(), &frame, hold_wanted);
            report = CaptureNews::Frame(frame);
        }
        Ok(())
    }

    fn find(&mut self, choice: &CameraChoice) -> Result<CameraInfo, Trouble> {
        let cameras = self.cameras()?;
        for camera in &cameras {
            let modes: Vec<String> = camera.modes.iter().map(Mode::to_string).collect();
            self.serving.log(format!("{:?} offers {}", camera.name, modes.join(" ")));
        }
        match &self.serving.proven {
            // With the webcam unplugged, the laptop's own camera must not quietly take its place.
            Some((name, _)) => cameras.into_iter().find(|each| each.name == *name).ok_or(Trouble::Unplugged),
            None => choice.among(&cameras).cloned(),
        }
    }

    /// The first mode that gives a whole frame, or `None` if the choice changed meanwhile.
    fn open_best(&mut self, camera: &CameraInfo, choice: &CameraChoice) -> Result<Option<Opened>, Trouble> {
        if camera.modes.is_empty() {
            return Err(self.driver.why_no_modes(camera));
        }
        let proven = self.serving.proven.as_ref().map(|(_, mode)| *mode).filter(|mode| camera.modes.contains(mode));
        match choice.mode.or(proven) {
            Some(mode) if camera.modes.contains(&mode) => return Ok(Some((self.prove(camera, mode)?, mode))),
            Some(mode) => return Err(Trouble::NoSuchMode(mode)),
            None => {}
        }
        let mut first_trouble = None;
        while let Some(mode) = self.serving.search.next(&camera.modes) {
            if self.shared.state().choice_serial != self.serving.choice_serial {
                return Ok(None);
            }
            match self.prove(camera, mode) {
                Ok(stream) => return Ok(Some((stream, mode))),
                Err(trouble) if self.serving.search.note_failure(mode, &trouble) => {
                    first_trouble.get_or_insert(trouble)
                }
                Err(trouble) => return Err(trouble),
            };
        }
        Err(first_trouble.unwrap_or(Trouble::NoMode))
    }

    fn prove(&mut self, camera: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble> {
        let outcome = self.open_and_decode(camera, mode);
        let answer = outcome.as_ref().map_or_else(|trouble| format!("{trouble:?}"), |_| "a whole frame".to_owned());
        self.serving.log(format!("tried {:?} at {mode}: {answer}", camera.name));
        outcome
    }

    /// A busy camera, or a mode that the cable cannot carry, may open without complaint. Only a frame is proof.
    fn open_and_decode(&self, camera: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble> {
        let mut stream = self.driver.open(camera, mode)?;
        let (mut decoder, mut picture) = (FrameDecoder::default(), Picture::default());
        for _ in 0..FRAMES_TO_PROVE {
            if decoder.decode_into(&stream.frame()?, &mut picture).is_ok() {
                return Ok(stream);
            }
        }
        Err(Trouble::Garbled)
    }

    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        let mut cameras = self.driver.cameras()?;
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

    fn list_if_wanted(&self) {
        if std::mem::take(&mut self.shared.state().list_wanted) {
            (self.report)(CaptureNews::Cameras(surviving_panics(|| self.cameras())));
        }
    }

    /// Reports on the choice being served, and returns whether it still stands. The lock keeps it from changing half way.
    fn tell(&self, report: CaptureNews) -> bool {
        let state = self.shared.state();
        let is_wanted = state.choice_serial == self.serving.choice_serial;
        if is_wanted {
            (self.report)(report);
        }
        is_wanted
    }
}

type Opened = (Box<dyn Stream>, Mode);

fn surviving_panics<T>(call: impl FnOnce() -> Result<T, Trouble>) -> Result<T, Trouble> {
    threads::guarded(call).unwrap_or(Err(Trouble::Crashed))
}
