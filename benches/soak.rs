//! 100,000 camera frames through capture, vision and the game, with torn frames and reconnections among them.
//! Prints the resident memory as it goes, and fails if that grows. Linux only, since it reads `/proc`.

#[path = "common/memory.rs"]
mod memory;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

use driftwink::unstable::app::App;
use driftwink::unstable::camera::{CameraChoice, CameraInfo, Driver, Mode, Patience, Setting, Stream, Trouble};
use driftwink::unstable::files::{DataFolder, read_picture};
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::geometry::TableSize;
use driftwink::unstable::picture::{Frame, Picture, encode_jpeg};
use driftwink::unstable::runtime::{Feed, Pace, Source, Wake};
use driftwink::unstable::vision::{Setup, calibrate};
use image::imageops::{FilterType, resize};
use memory::resident_mb;

const FRAMES: u64 = 100_000;
const FRAMES_A_ROW: u64 = 10_000;
const FRAMES_A_SCENE: usize = 300;
const FRAMES_BETWEEN_UNPLUGGINGS: usize = 5_000;
const FRAMES_BETWEEN_TEARS: usize = 97;

/// A leak of 60 bytes a frame would exceed this.
const MOST_GROWTH_MB: f64 = 4.0;

const SCENARIO: &str = r#"{"ships": [
    {"name": "R1", "side": "red", "colour": "red", "at": [0, 0], "velocity": [2, 0]},
    {"name": "B1", "side": "blue", "colour": "blue", "at": [5, 5], "velocity": [0, -2]}]}"#;

/// Shows its scenes in turn, about a thousand frames a second.
#[derive(Clone)]
struct Webcam {
    scenes: Arc<Vec<Vec<u8>>>,
    sent: usize,
}

impl Driver for Webcam {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        Ok(vec![CameraInfo { name: "Soak".into(), number: 0, modes: vec!["640x360@30:MJPEG".parse().unwrap()] }])
    }

    fn open(&self, _: &CameraInfo, _: Mode) -> Result<Box<dyn Stream>, Trouble> {
        Ok(Box::new(self.clone()))
    }
}

impl Stream for Webcam {
    fn frame(&mut self) -> Result<Frame, Trouble> {
        std::thread::sleep(Duration::from_millis(1));
        self.sent += 1;
        let jpeg = &self.scenes[self.sent / FRAMES_A_SCENE % self.scenes.len()];
        match self.sent {
            FRAMES_BETWEEN_UNPLUGGINGS => Err(Trouble::Unplugged),
            sent if sent % FRAMES_BETWEEN_TEARS == 0 => Ok(Frame::from_mjpeg(&jpeg[..jpeg.len() / 2])),
            _ => Ok(Frame::from_mjpeg(jpeg)),
        }
    }

    fn hold(&mut self, _: &[Setting]) -> bool {
        true
    }
}

fn desk(name: &str) -> Picture {
    read_picture(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stills/wood-desk-lamp").join(name)).unwrap()
}

fn playing_under_the_webcam(data: &Path, wake: Wake) -> App {
    let small = |name| encode_jpeg(&resize(&desk(name), 640, 360, FilterType::Triangle), 85).unwrap();
    let scenes = Arc::new(["play-1.jpg", "play-3.jpg", "empty.jpg", "bumped.jpg"].map(small).to_vec());
    let setup = Setup { bare: true, ..Setup::new(TableSize::new(900.0, 600.0)) };
    let patience = Patience { retry: Duration::from_millis(10), ..Patience::default() };
    let pace = Pace { watching: Duration::ZERO, dozing: Duration::ZERO };

    let mut app = App::new(DataFolder::at(data), wake.clone());
    app.set_feed(Feed::with_driver(Webcam { scenes, sent: 0 }, patience, pace, wake));
    app.set_table(Some(calibrate(Arc::new(desk("empty.jpg")), &setup).unwrap().table));
    app.begin(read_scenario(SCENARIO.as_bytes(), Some(app.camera.mat())).unwrap(), "Soak".into());
    app.use_source(Source::Camera(CameraChoice::default()));
    app
}

fn main() {
    let data = tempfile::tempdir().unwrap();
    let (sender, wakes) = sync_channel(1);
    let mut app = playing_under_the_webcam(data.path(), Arc::new(move || sender.try_send(()).unwrap_or_default()));
    let (start, mut rows_mb) = (Instant::now(), Vec::new());
    println!(" frames  seconds  resident MB");
    for frames in (FRAMES_A_ROW..=FRAMES).step_by(FRAMES_A_ROW as usize) {
        while app.camera.feed.picture_serial() < frames {
            wakes.recv_timeout(Duration::from_secs(30)).expect("the frames have stopped");
            app.poll();
        }
        rows_mb.push(resident_mb());
        println!("{frames:7}  {:7.0}  {:11.1}", start.elapsed().as_secs_f64(), resident_mb());
    }
    // The first row is left out, while buffers are still growing to their working size.
    let mean = |rows: &[f64]| rows.iter().sum::<f64>() / rows.len() as f64;
    let growth_mb = mean(&rows_mb[rows_mb.len() - 2..]) - mean(&rows_mb[1..3]);
    println!("growth: {growth_mb:+.1} MB");
    assert!(growth_mb < MOST_GROWTH_MB);
}
