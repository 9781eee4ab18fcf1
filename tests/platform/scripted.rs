//! A camera driver whose faults the test switches on and off.

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::sleep;
use std::time::Duration;

use driftwink::unstable::camera::{CameraChoice, CameraInfo, Driver, Mode, Patience, Setting, Stream, Trouble};
use driftwink::unstable::picture::{Frame, Picture, encode_jpeg};
use driftwink::unstable::runtime::{Feed, Pace, Source};

use crate::{no_wake, quarters};

#[derive(Default)]
pub struct Script {
    pub cameras: Vec<CameraInfo>,
    /// Opening or reading any camera fails like this.
    pub trouble: Option<Trouble>,
    /// These open, but send only torn frames.
    pub garbled_modes: Vec<Mode>,
    pub panic_once: bool,
    /// Sent in place of the usual picture.
    pub jpeg: Option<Vec<u8>>,
    pub opened: Vec<(String, Mode)>,
    pub open_streams: usize,
    pub frames_sent: usize,
    pub held: Vec<Setting>,
    /// Holding this setting turns the picture black.
    pub spoilt_by: Option<Setting>,
}

#[derive(Clone, Default)]
pub struct Scripted(Arc<Mutex<Script>>);

impl Scripted {
    /// Cameras by name, each with its modes.
    pub fn with(cameras: &[(&str, &[&str])]) -> Self {
        let driver = Self::default();
        for (number, (name, modes)) in (0..).zip(cameras) {
            let modes = modes.iter().map(|mode| mode.parse().unwrap()).collect();
            driver.script().cameras.push(CameraInfo { name: (*name).into(), number, modes });
        }
        driver
    }

    pub fn script(&self) -> MutexGuard<'_, Script> {
        self.0.lock().unwrap()
    }

    /// A feed that is quick to notice faults and to try again.
    pub fn idle_feed(&self) -> Feed {
        let [opening, frame, retry] = [2000, 500, 20].map(Duration::from_millis);
        Feed::with_driver(self.clone(), Patience { opening, frame, retry }, Pace::default(), no_wake())
    }

    pub fn feed(&self, choice: CameraChoice) -> Feed {
        let mut feed = self.idle_feed();
        feed.open(Source::Camera(choice));
        feed
    }
}

impl Driver for Scripted {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        Ok(self.script().cameras.clone())
    }

    fn open(&self, camera: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble> {
        let mut script = self.script();
        script.trouble.clone().map_or(Ok(()), Err)?;
        script.opened.push((camera.name.clone(), mode));
        script.open_streams += 1;
        let jpeg = encode_jpeg(&quarters(64, 48), 90).unwrap();
        Ok(Box::new(ScriptedStream { driver: self.clone(), camera: camera.number, mode, jpeg }))
    }
}

pub fn black_jpeg() -> Vec<u8> {
    encode_jpeg(&Picture::new(16, 16), 90).unwrap()
}

struct ScriptedStream {
    driver: Scripted,
    camera: u32,
    mode: Mode,
    jpeg: Vec<u8>,
}

impl Stream for ScriptedStream {
    fn frame(&mut self) -> Result<Frame, Trouble> {
        sleep(Duration::from_millis(3));
        let panics = std::mem::take(&mut self.driver.script().panic_once);
        assert!(!panics, "a scripted panic in the driver");
        let mut script = self.driver.script();
        script.trouble.clone().map_or(Ok(()), Err)?;
        script.cameras.iter().find(|camera| camera.number == self.camera).ok_or(Trouble::Unplugged)?;
        script.frames_sent += 1;
        let jpeg = script.jpeg.as_ref().unwrap_or(&self.jpeg);
        let lost = if script.garbled_modes.contains(&self.mode) { 40 } else { 0 };
        Ok(Frame::from_mjpeg(&jpeg[..jpeg.len() - lost]))
    }

    fn hold(&mut self, settings: &[Setting]) -> bool {
        let mut script = self.driver.script();
        script.held = settings.to_vec();
        if let Some(setting) = script.spoilt_by {
            script.jpeg = settings.contains(&setting).then(black_jpeg);
        }
        true
    }
}

impl Drop for ScriptedStream {
    fn drop(&mut self) {
        let mut script = self.driver.script();
        script.open_streams -= 1;
        script.held.clear();
    }
}
