//! A game that the window has recorded is replayed, by the real binary, to the window's own report.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use driftwink::unstable::app::{App, Intent};
use driftwink::unstable::camera::CameraChoice;
use driftwink::unstable::engine::PlayIntent;
use driftwink::unstable::files::{self, DataFolder};
use driftwink::unstable::formats::{Report, read_scenario};
use driftwink::unstable::geometry::TableSize;
use driftwink::unstable::rules::Command;
use driftwink::unstable::runtime::Source;
use driftwink::unstable::sighting::Ground;
use driftwink::unstable::vision::{Setup, calibrate};
use serde_json::Value;
use tempfile::tempdir;

use crate::scripted::Scripted;
use crate::{driftwink, eventually, no_wake};

pub fn plain_game(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/games/plain-ships").join(name)
}

pub fn at_the_plain_table(data: &Path, prepare: impl FnOnce(&mut App)) -> App {
    let mut app = App::new(DataFolder::at(data), no_wake());
    prepare(&mut app);
    let setup = Setup { bare: true, ..Setup::new(TableSize::new(1220.0, 915.0)) };
    app.set_table(Some(
        calibrate(Arc::new(files::read_picture(&plain_game("empty.jpg")).unwrap()), &setup).unwrap().table,
    ));
    let game = read_scenario(&fs::read(plain_game("scenario.json")).unwrap(), Some(app.camera.mat())).unwrap();
    app.begin(game, "Duel".into());
    app
}

pub fn act(app: &mut App, intent: impl Into<Intent>) {
    app.apply(intent.into());
    app.settle();
}

/// Steps through the plain game's pictures from the one on show, whose second turn begins with no button pressed.
fn show_pictures(app: &mut App, indices: std::ops::Range<usize>) {
    for index in indices {
        act(app, Intent::ShowPicture(index));
    }
}

fn following_the_plain_folders(data: &Path) -> App {
    let mut app = at_the_plain_table(data, |_| ());
    app.use_source(Source::Files(vec![plain_game("turn-1"), plain_game("turn-2")]));
    app.settle();
    app
}

fn replayed(app: &mut App) -> Value {
    act(app, Intent::Record(false));
    let folder = app.host.saver.data().recordings().join("Duel");
    let mut turns = files::entries_of(&folder).unwrap();
    turns.retain(|path| path.file_name().unwrap().to_string_lossy().starts_with("turn-"));
    let mut call = driftwink();
    call.args(["replay", "scenario.json"]).args(turns).args(["--table", "recording.table", "--json"]);
    let output = call.current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["turns"].take()
}

/// The window's own report, which must show that the camera read some thrust in each of two turns.
fn reported(app: &App) -> Vec<Value> {
    let session = app.activity.session().unwrap();
    let game = session.history.game();
    let thrust = game.finished().map(|turn| turn.ships().any(|ship| ship.at() != ship.start.marker()));
    assert_eq!(thrust.collect::<Vec<_>>(), [true, true]);
    serde_json::to_value(Report::of(game, &session.mat)).unwrap()["turns"].as_array().unwrap().clone()
}

#[test]
fn stills_replay_to_the_same_report_though_a_turn_was_ended_too_soon_and_undone() {
    let data = tempdir().unwrap();
    let mut app = following_the_plain_folders(data.path());
    act(&mut app, Intent::Record(true));
    show_pictures(&mut app, 1..6);
    act(&mut app, Command::EndTurn);
    act(&mut app, PlayIntent::Undo);
    show_pictures(&mut app, 6..17);
    act(&mut app, Command::EndTurn);
    assert_eq!(replayed(&mut app), Value::from(reported(&app)));
}

#[test]
fn a_recording_may_begin_in_a_later_turn() {
    let data = tempdir().unwrap();
    let mut app = following_the_plain_folders(data.path());
    show_pictures(&mut app, 1..12);
    act(&mut app, Intent::Record(true));
    show_pictures(&mut app, 12..17);
    act(&mut app, Command::EndTurn);
    assert_eq!(replayed(&mut app), Value::from(&reported(&app)[1..]));
}

#[test]
fn a_live_camera_replays_to_the_same_report() {
    let data = tempdir().unwrap();
    let driver = Scripted::with(&[("Webcam", &["1280x720@30:MJPEG"])]);
    driver.script().jpeg = Some(fs::read(plain_game("turn-1/1.jpg")).unwrap());
    let mut app = at_the_plain_table(data.path(), |app| app.set_feed(driver.feed(CameraChoice::default())));
    act(&mut app, Intent::Record(true));
    for (name, turn, moved) in
        [("turn-1/1", 1, 0), ("turn-1/6", 1, 2), ("turn-1/10", 1, 6), ("turn-2/2", 2, 1), ("turn-2/7", 2, 6)]
    {
        let jpeg = fs::read(plain_game(name).with_extension("jpg")).unwrap();
        driver.script().jpeg = Some(jpeg.clone());
        let mut still = false;
        eventually(name, || {
            app.poll();
            let sighting = app
                .camera
                .feed
                .latest()
                .filter(|look| look.frame.bytes == jpeg)
                .and_then(|look| look.sighting.as_ref());
            still |= sighting.is_some_and(|sighting| sighting.ground.share(Ground::Moving) == 0.0);
            let now = app.activity.session().unwrap().now();
            still && (now.number(), now.movers().count()) == (turn, moved)
        });
    }
    act(&mut app, Command::EndTurn);
    assert_eq!(replayed(&mut app), Value::from(reported(&app)));
}

#[test]
fn a_game_that_opens_under_a_live_camera_reads_no_move_from_ships_that_are_out_of_place() {
    let data = tempdir().unwrap();
    let driver = Scripted::with(&[("Webcam", &["1280x720@30:MJPEG"])]);
    driver.script().jpeg = Some(fs::read(plain_game("turn-1/6.jpg")).unwrap());
    let mut app = at_the_plain_table(data.path(), |app| app.set_feed(driver.feed(CameraChoice::default())));
    eventually("the check begins", || {
        app.poll();
        app.activity.session().unwrap().following().is_some_and(|following| !following.is_playing())
    });
    assert_eq!(app.activity.session().unwrap().now().movers().count(), 0);
}

#[test]
fn a_recording_that_cannot_be_written_is_reported_and_play_goes_on() {
    let data = tempdir().unwrap();
    fs::write(data.path().join("recordings"), "in the way").unwrap();
    let mut app = following_the_plain_folders(data.path());
    act(&mut app, Intent::Record(true));
    eventually("the recording ends", || {
        app.poll();
        !app.host.is_recording()
    });
    assert!(app.notices.shown().last().unwrap().text.contains("cannot be recorded"));
    show_pictures(&mut app, 1..4);
    assert_eq!(app.activity.session().unwrap().now().movers().count(), 1);
}

#[test]
fn a_released_recording_with_no_journal_replays_from_its_pictures_and_says_how() {
    let folder = crate::data("recordings/pictures-only");
    let advice = String::from_utf8(driftwink().arg("replay").arg(&folder).output().unwrap().stderr).unwrap();
    assert!(advice.contains("driftwink replay scenario.json turn-* --table recording.table"), "{advice}");
    let arguments = ["replay", "scenario.json", "turn-001", "--table", "recording.table", "--json"];
    let report: Value =
        serde_json::from_slice(&driftwink().args(arguments).current_dir(folder).output().unwrap().stdout).unwrap();
    let hexes: Value = report["turns"][0]["ships"].as_array().unwrap().iter().map(|ship| ship["at"].clone()).collect();
    assert_eq!(hexes, serde_json::json!([[-12, 8], [2, 7], [1, -4], [2, -7], [4, -10], [11, -8]]));
}

/// What a kept journal replays to, and the report that the version which recorded it gave.
fn replayed_and_played(version: &str) -> (Value, Value) {
    let folder = crate::data("recordings").join(version);
    let output = driftwink().arg("replay").arg(&folder).arg("--json").output().unwrap();
    let played = fs::read(folder.join("report.json")).unwrap();
    (serde_json::from_slice(&output.stdout).unwrap(), serde_json::from_slice(&played).unwrap())
}

#[test]
fn a_version_1_journal_is_followed_again_to_the_same_moves_assaults_and_shots() {
    let (mut replayed, played) = replayed_and_played("version-1");
    // It holds only what the camera saw, so the doubts are those of today's follower.
    for ship in replayed["turns"][0]["ships"].as_array_mut().unwrap() {
        ship.as_object_mut().unwrap().retain(|key, _| key != "unsure" && key != "doubts");
    }
    assert_eq!(replayed, played);
}

#[test]
fn a_version_2_journal_replays_to_the_game_that_was_played() {
    let (replayed, played) = replayed_and_played("version-2");
    assert_eq!(replayed, played);
}
