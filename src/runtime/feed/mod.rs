//! Pictures and sightings from a webcam, files or memory, through one interface that never waits.
//!
//! ```text
//! capture thread -> newest frame -> vision thread -> looks -> Feed::poll
//! ```
//!
//! Only a camera's frames are ever dropped. Every sighting that is made is delivered, in order.

mod desk;
mod looker;
mod reel;

use std::path::PathBuf;
use std::sync::Arc;

use desk::{Desk, News, Order};
pub use looker::Pace;

use super::Wake;
use crate::camera::{CameraChoice, CameraInfo, Driver, Mode, Patience, SystemDriver, Webcams};
use crate::geometry::View;
use crate::picture::{Frame, Picture};
use crate::sighting::Sighting;
use crate::vision::{Reading, StagePicture, Table};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Camera(CameraChoice),
    /// Pictures, and folders that stand for the pictures in them.
    Files(Vec<PathBuf>),
    /// The bytes of picture files.
    Memory(Vec<&'static [u8]>),
}

/// One picture, and what was seen in it.
#[derive(Clone)]
pub struct Look {
    pub picture: Arc<Picture>,
    /// The picture as it arrived, which is what a recording keeps.
    pub frame: Arc<Frame>,
    /// Its place in a recorded source, or `None` from a camera.
    pub index: Option<usize>,
    /// `None` while there is no table, and for the camera's frames between two readings.
    pub sighting: Option<Sighting>,
    /// How this picture sees the table, after any realignment. `None` while there is no table, or it is lost.
    pub view: Option<View>,
    /// What lay behind the last sighting, or why the table could not be found. `None` while there is no table.
    pub reading: Option<Result<Arc<Reading>, String>>,
    /// The stages of the last reading. Empty unless [`Feed::want_stages`] has asked for them.
    pub stages: Arc<[StagePicture]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FeedState {
    Off,
    Starting,
    Live {
        camera: String,
        mode: Mode,
    },
    Recorded {
        index: usize,
        count: usize,
        name: String,
    },
    /// Why there is no picture. A camera reconnects unaided, and a recorded source can step past a bad picture.
    Trouble(String),
}

pub struct Feed {
    desk: Arc<Desk>,
    webcams: Webcams,
    state: FeedState,
    latest: Option<Look>,
    picture_serial: u64,
    cameras: Option<Vec<CameraInfo>>,
}

impl Feed {
    /// A feed with no source. `wake` is called, from any thread, whenever [`Self::poll`] has something new.
    pub fn new(wake: Wake) -> Self {
        Self::with_driver(SystemDriver, Patience::default(), Pace::default(), wake)
    }

    /// A feed whose cameras come from `driver`.
    pub fn with_driver(driver: impl Driver, patience: Patience, pace: Pace, wake: Wake) -> Self {
        let desk = Arc::new(Desk::new(wake));
        looker::spawn(desk.clone(), pace);
        let for_camera = desk.clone();
        let webcams = Webcams::start(driver, patience, move |report| for_camera.take_report(report));
        Self { desk, webcams, state: FeedState::Off, latest: None, picture_serial: 0, cameras: None }
    }

    /// Changes to another source. A recorded one shows its first picture.
    pub fn open(&mut self, source: Source) {
        self.close();
        self.state = FeedState::Starting;
        self.desk.order(Order::Open(source.clone()));
        if let Source::Camera(choice) = source {
            self.webcams.choose(Some(choice));
        }
    }

    /// Lets the source go. Nothing more from it is delivered.
    pub fn close(&mut self) {
        self.webcams.choose(None);
        self.desk.forget_source();
        (self.state, self.latest) = (FeedState::Off, None);
        self.picture_serial += 1;
    }

    /// With a table, looks carry sightings. A recorded source shows its current picture again.
    pub fn set_table(&mut self, table: Option<Table>) {
        self.desk.order(Order::Table(table.map(Box::new)));
    }

    /// Whether looks carry pictures of the detector's stages, which take time to draw.
    pub fn want_stages(&mut self, wanted: bool) {
        self.desk.order(Order::Stages(wanted));
    }

    /// Asks a recorded source for one of its pictures. One past its end is ignored.
    pub fn show(&mut self, index: usize) {
        self.desk.order(Order::Show(index));
    }

    /// Asks for [`Self::cameras`] to be brought up to date.
    pub fn list_cameras(&mut self) {
        self.webcams.list();
    }

    /// Holds the camera's focus, exposure and white balance, on systems where that is safe.
    pub fn hold_settings(&mut self, hold: bool) {
        self.webcams.hold_settings(hold);
    }

    /// The looks since the last call, oldest first. Also brings everything else here up to date.
    pub fn poll(&mut self) -> Vec<Look> {
        let mut looks = Vec::new();
        for news in self.desk.collect() {
            match news {
                News::Look(look) => looks.push(*look),
                News::State(state) => self.state = state,
                News::Cameras(cameras) => self.cameras = Some(cameras),
            }
        }
        if let Some(newest) = looks.last() {
            self.latest = Some(newest.clone());
            self.picture_serial += 1;
        }
        looks
    }

    /// Waits until the recorded pictures asked for are ready to be polled, or as many as can be held.
    pub fn settle(&self) {
        self.desk.wait_until_idle();
    }

    pub fn state(&self) -> &FeedState {
        &self.state
    }

    /// The last look from this source. It stays while a camera is in trouble.
    pub fn latest(&self) -> Option<&Look> {
        self.latest.as_ref()
    }

    pub fn picture(&self) -> Option<&Arc<Picture>> {
        self.latest.as_ref().map(|look| &look.picture)
    }

    /// Changes whenever [`Self::picture`] does. Buffers are reused, so a picture's address says nothing.
    pub fn picture_serial(&self) -> u64 {
        self.picture_serial
    }

    /// `None` until the first list has arrived.
    pub fn cameras(&self) -> Option<&[CameraInfo]> {
        self.cameras.as_deref()
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.desk.end();
    }
}
