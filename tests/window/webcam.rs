//! A webcam that shows whichever picture it is pointed at.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use driftwink::unstable::camera::{CameraInfo, Driver, Mode, Patience, Setting, Stream, Trouble};
use driftwink::unstable::picture::Frame;
use driftwink::unstable::runtime::{Feed, Pace};

use crate::player::Player;

#[derive(Clone)]
pub struct Webcam(Arc<Mutex<PathBuf>>);

impl Webcam {
    pub fn plug_into(player: &mut Player, picture: PathBuf) -> Self {
        let (webcam, app) = (Self(Arc::new(Mutex::new(picture))), &mut player.harness.state_mut().app);
        app.set_feed(Feed::with_driver(webcam.clone(), Patience::default(), Pace::default(), app.host.wake.clone()));
        webcam
    }

    pub fn show(&self, picture: PathBuf) {
        *self.0.lock().unwrap() = picture;
    }
}

impl Driver for Webcam {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        Ok(vec![CameraInfo { name: "Table cam".into(), number: 0, modes: vec!["1280x720@10:MJPEG".parse().unwrap()] }])
    }

    fn open(&self, _: &CameraInfo, _: Mode) -> Result<Box<dyn Stream>, Trouble> {
        Ok(Box::new(self.clone()))
    }
}

impl Stream for Webcam {
    fn frame(&mut self) -> Result<Frame, Trouble> {
        std::thread::sleep(Duration::from_millis(100));
        Ok(Frame::from_mjpeg(&std::fs::read(&*self.0.lock().unwrap()).unwrap()))
    }

    fn hold(&mut self, _: &[Setting]) -> bool {
        false
    }
}
