//! The computer's end: the app, serving a game on loopback.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use driftwink::unstable::app::App;
use driftwink::unstable::files::DataFolder;
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::rules::{Ship, Turn};
use driftwink::unstable::web::PhonesIntent;
use driftwink::unstable::web::{Limits, PhoneServer, Role};
use tempfile::TempDir;

use crate::client::{PATIENCE, Phone};

pub const SCENARIO: &str = r#"{"ships": [
    {"name": "R1", "side": "red", "at": [-10, 0], "velocity": [2, 0]},
    {"name": "R2", "side": "red", "at": [-12, 4], "velocity": [1, 0]},
    {"name": "B1", "side": "blue", "at": [10, 0], "velocity": [-2, 0]}],
    "obstacles": [[0, 0]]}"#;

pub fn secret_scenario() -> String {
    SCENARIO.replacen('{', r#"{"rules": {"order": "secret"},"#, 1)
}

pub struct Host {
    pub app: App,
    pub data: TempDir,
}

impl Host {
    pub fn new() -> Self {
        Self::with(SCENARIO, unhurried())
    }

    pub fn with(scenario: &str, limits: Limits) -> Self {
        let data = TempDir::new().unwrap();
        let mut app = App::new(DataFolder::at(data.path()), Arc::new(|| {}));
        app.begin(read_scenario(scenario.as_bytes(), None).unwrap(), "Test".into());
        app.phones.limits = limits;
        app.apply(PhonesIntent::Start.into());
        Self { app, data }
    }

    pub fn server(&self) -> &PhoneServer {
        self.app.phones.server().unwrap()
    }

    pub fn certificate(&self) -> PathBuf {
        DataFolder::at(self.data.path()).phone_certificate()
    }

    pub fn phone(&self, role: Role) -> Phone {
        Phone::scanning(&self.server().url(role), &self.certificate())
    }

    pub fn player(&self, side: &'static str) -> Phone {
        let mut phone = self.phone(Role::Player);
        phone.side = Some(side);
        phone.look();
        phone
    }

    pub fn turn(&self) -> Turn {
        self.app.host.engine.snapshot().unwrap().history.game().now().clone()
    }

    pub fn ship(&self, name: &str) -> Ship {
        self.turn().ship_named(name).unwrap().clone()
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut done: impl FnMut(&App) -> bool) {
        wait_until(|| {
            self.app.poll();
            done(&self.app)
        });
    }
}

/// The usual limits, but with no clock that a loaded machine could run into.
pub fn unhurried() -> Limits {
    let long = 2 * PATIENCE;
    Limits {
        greeting: long,
        exchange: long,
        upload_silence: long,
        poll: long,
        screen_silence: long,
        camera_silence: long,
        ..Limits::default()
    }
}

#[track_caller]
pub fn wait_until(mut done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// One of the plain game's rendered pictures.
pub fn plain_picture(name: &str) -> Vec<u8> {
    std::fs::read(in_project(&format!("tests/data/games/plain-ships/{name}.jpg"))).unwrap()
}
