//! A capture process that really aborts and really hangs, while a game goes on.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use driftwink::unstable::app::App;
use driftwink::unstable::camera::{
    CameraChoice, CameraInfo, Driver, Mode, Patience, ProcessDriver, Setting, Stream, Trouble, serve,
};
use driftwink::unstable::picture::{Frame, encode_jpeg};
use driftwink::unstable::rules;
use driftwink::unstable::runtime::{Feed, FeedState, Pace, Source};
use tempfile::tempdir;

use crate::recording::{act, at_the_plain_table, plain_game};
use crate::{QUARTERS, assert_quarters, eventually, no_wake, quarters};

const FOLDER_VARIABLE: &str = "DRIFTWINK_TEST_FAULTS";
const MODES: [&str; 5] =
    ["1920x1080@15:YUYV", "1920x1080@30:YUYV", "1920x1080@60:YUYV", "1280x720@15:YUYV", "1280x720@30:YUYV"];

/// A camera that fails as the files in a folder tell it to, and that only one process can have open.
struct Faulty(PathBuf);

impl Faulty {
    fn misbehave(&self, when: &str) {
        if self.0.join(format!("abort {when}")).exists() {
            std::process::abort();
        }
        if self.0.join(format!("hang {when}")).exists() {
            std::thread::sleep(Duration::MAX);
        }
    }
}

impl Driver for Faulty {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        print!("Some drivers chatter");
        self.misbehave("listing");
        if self.0.join("asking").exists() {
            return Err(Trouble::AwaitingPermission);
        }
        Ok(vec![CameraInfo { name: "Webcam".into(), number: 0, modes: MODES.map(|it| it.parse().unwrap()).into() }])
    }

    fn open(&self, _: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble> {
        let lock = fs::File::create(self.0.join("lock")).unwrap();
        lock.try_lock().map_err(|_| Trouble::Busy)?;
        let when = format!("at {} {}", mode.height, mode.fps);
        fs::write(self.0.join(format!("tried {when}")), "").unwrap();
        self.misbehave(&when);
        Ok(Box::new(FaultyStream { faults: Self(self.0.clone()), _lock: lock }))
    }

    fn restore_settings(&self) {
        fs::remove_file(self.0.join("held")).ok();
    }
}

struct FaultyStream {
    faults: Faulty,
    _lock: fs::File,
}

impl Stream for FaultyStream {
    fn frame(&mut self) -> Result<Frame, Trouble> {
        std::thread::sleep(Duration::from_millis(20));
        self.faults.misbehave("reading");
        let on_the_table = fs::read(self.faults.0.join("picture.jpg"));
        Ok(Frame::from_mjpeg(&on_the_table.unwrap_or_else(|_| encode_jpeg(&quarters(64, 48), 90).unwrap())))
    }

    fn hold(&mut self, _: &[Setting]) -> bool {
        fs::write(self.faults.0.join("held"), "").is_ok()
    }
}

#[test]
#[ignore = "this is the capture process of the tests beside it"]
fn faulty_camera() {
    if let Some(folder) = std::env::var_os(FOLDER_VARIABLE) {
        serve(Faulty(folder.into())).unwrap();
    }
}

fn feed_with_faults_in(folder: &Path) -> Feed {
    let [opening, frame, retry] = [5000, 1000, 50].map(Duration::from_millis);
    let (patience, folder) = (Patience { opening, frame, retry }, folder.to_owned());
    let driver = ProcessDriver::new(patience, move || {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["--exact", "capture_process::faulty_camera", "--ignored", "--nocapture"]);
        command.env(FOLDER_VARIABLE, &folder).current_dir(&folder);
        Ok(command)
    });
    Feed::with_driver(driver, patience, Pace::default(), no_wake())
}

/// Returns the mode.
fn await_picture(feed: &mut Feed) -> String {
    eventually("a picture", || feed.poll().is_some() && matches!(feed.state(), FeedState::Live { .. }));
    assert_quarters(feed.picture().unwrap(), QUARTERS, "the live picture");
    let FeedState::Live { mode: Some(mode), .. } = feed.state() else { unreachable!() };
    mode.to_string()
}

#[test]
fn a_game_goes_on_through_an_abort_and_a_hang() {
    let (folder, data) = (tempdir().unwrap(), tempdir().unwrap());
    let file = |name| folder.path().join(name);
    let lay_out = |picture| {
        fs::copy(plain_game(picture), file("next.jpg")).unwrap();
        fs::rename(file("next.jpg"), file("picture.jpg")).unwrap();
    };
    let until = |app: &mut App, what: &str, holds: &dyn Fn(&App) -> bool| {
        eventually(what, || {
            app.poll();
            holds(app)
        })
    };
    let await_a_still_table = |app: &mut App| {
        let since_secs = app.camera.feed.latest().map_or(0.0, |look| look.time_secs);
        until(app, "a picture", &|app| app.camera.feed.latest().is_some_and(|look| look.time_secs > since_secs));
        let back_secs = app.camera.feed.latest().unwrap().time_secs;
        until(app, "a still table", &|app| {
            app.camera.feed.latest().is_some_and(|look| look.time_secs > back_secs + 2.0)
        });
    };
    let has = |trouble: Trouble| move |app: &App| *app.camera.feed.state() == FeedState::Trouble(trouble.to_string());
    let turn_and_movers = |app: &App| app.activity.session().map(|it| (it.now().number(), it.now().movers().count()));

    lay_out("turn-1/1.jpg");
    let mut app = at_the_plain_table(data.path(), |app| {
        app.set_feed(feed_with_faults_in(folder.path()));
        app.camera.feed.open(Source::Camera(CameraChoice::default()));
    });
    await_a_still_table(&mut app);

    fs::write(file("abort reading"), "").unwrap();
    until(&mut app, "the abort is reported", &has(Trouble::Crashed));
    fs::remove_file(file("abort reading")).unwrap();
    await_a_still_table(&mut app);
    lay_out("turn-1/6.jpg");
    until(&mut app, "two moves are read", &|app| turn_and_movers(app) == Some((1, 2)));

    fs::write(file("hang reading"), "").unwrap();
    until(&mut app, "the hang is reported", &has(Trouble::Stalled));
    act(&mut app, rules::Command::CoastTheRest);
    assert_eq!(turn_and_movers(&app), Some((1, 6)), "ships are moved by hand meanwhile");
    fs::remove_file(file("hang reading")).unwrap();
    until(&mut app, "the camera is back", &|app| matches!(app.camera.feed.state(), FeedState::Live { .. }));
}

#[test]
fn a_mode_that_aborts_yields_to_another_rate_and_one_that_hangs_to_another_size() {
    let folder = tempdir().unwrap();
    for fault in ["abort at 1080 15", "hang at 1080 30", "abort at 720 15"] {
        fs::write(folder.path().join(fault), "").unwrap();
    }
    let mut feed = feed_with_faults_in(folder.path());
    feed.open(Source::Camera(CameraChoice::default()));
    assert_eq!(await_picture(&mut feed), "1280x720@30:YUYV");
    assert!(folder.path().join("tried at 1080 30").exists() && !folder.path().join("tried at 1080 60").exists());
}

#[test]
fn a_listing_that_fails_gives_its_cause() {
    let folder = tempdir().unwrap();
    let mut feed = feed_with_faults_in(folder.path());
    for (fault, trouble) in [("asking", Trouble::AwaitingPermission), ("abort listing", Trouble::Crashed)] {
        fs::write(folder.path().join(fault), "").unwrap();
        feed.list_cameras();
        eventually(fault, || {
            feed.poll();
            feed.listing_trouble() == Some(&trouble)
        });
    }
}

#[test]
fn held_settings_are_put_back_even_by_a_capture_that_hangs() {
    let folder = tempdir().unwrap();
    let mut feed = feed_with_faults_in(folder.path());
    feed.open(Source::Camera(CameraChoice::default()));
    feed.hold_settings(true);
    eventually("holding", || folder.path().join("held").exists());
    fs::write(folder.path().join("hang reading"), "").unwrap();
    eventually("letting go", || !folder.path().join("held").exists());
}
