//! The capture process: answers calls with a driver until its standard input closes.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

use super::protocol::{self, Call, DriverReply};
use crate::camera::driver::{Driver, Stream};
use crate::camera::trouble::Trouble;
use crate::threads;

/// No more than 16 frames a second are looked at, so those that come sooner than this are not worth their copying.
const BETWEEN_FRAMES: Duration = Duration::from_millis(50);

/// How long a driver gets to close by itself once nobody is listening.
const CLOSING_PATIENCE: Duration = Duration::from_millis(200);

/// Runs every call on this thread, because on Windows nokhwa works only on the thread that used it first.
pub fn serve(driver: impl Driver) -> io::Result<()> {
    let (driver, (sender, calls)) = (Arc::new(driver), channel());
    let for_ending = driver.clone();
    // A driver that hangs must not outlive the window and keep the camera.
    threads::spawn("capture calls", move || {
        let mut input = io::stdin().lock();
        while protocol::read_line(&mut input).is_ok_and(|call: Call| sender.send(call).is_ok()) {}
        drop(sender);
        for_ending.restore_settings();
        thread::sleep(CLOSING_PATIENCE);
        std::process::exit(0);
    });
    let mut server = Server { driver: driver.as_ref(), stream: None, last_frame: None };
    let served = calls
        .iter()
        .try_for_each(|call| server.answer(call).unwrap_or_else(DriverReply::Trouble).write(&mut io::stdout().lock()));
    driver.restore_settings();
    served
}

struct Server<'a> {
    driver: &'a dyn Driver,
    stream: Option<Box<dyn Stream>>,
    last_frame: Option<Instant>,
}

impl Server<'_> {
    fn answer(&mut self, call: Call) -> Result<DriverReply, Trouble> {
        match call {
            Call::Cameras { known } => self.driver.cameras_besides(&known).map(DriverReply::Cameras),
            Call::WhyNoModes(camera) => Err(self.driver.why_no_modes(&camera)),
            Call::Open(camera, mode) => {
                self.stream = Some(self.driver.open(&camera, mode)?);
                Ok(DriverReply::Opened)
            }
            Call::Frame => self.frame(),
            Call::Hold(settings) => {
                Ok(DriverReply::Held(self.stream.as_mut().is_some_and(|stream| stream.hold(&settings))))
            }
        }
    }

    fn frame(&mut self) -> Result<DriverReply, Trouble> {
        // With no stream, this process has taken the place of one that crashed.
        let stream = self.stream.as_mut().ok_or(Trouble::Crashed)?;
        let mut frame = stream.frame()?;
        while self.last_frame.is_some_and(|last| last.elapsed() < BETWEEN_FRAMES) {
            frame = stream.frame()?;
        }
        self.last_frame = Some(Instant::now());
        Ok(DriverReply::Frame { encoding: frame.encoding, length: frame.bytes.len() as u64, bytes: frame.bytes })
    }
}
