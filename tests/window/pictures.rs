//! A game over pictures: the three views, a folder, what the camera sees, and the table coming back with its game.

use std::fs;
use std::path::{Path, PathBuf};

use driftwink::unstable::app::{Activity, Intent, ViewMode};
use driftwink::unstable::geometry::{Hex, HexVector};
use egui::Key;
use tempfile::TempDir;

use crate::player::Player;

fn still(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stills/wood-desk-lamp").join(name)
}

/// A new game on a 900×600 mm table, over a folder of the bare mat, a broken picture and a game in progress.
fn player_over_a_folder(data: &Path) -> Player {
    let (table, folder) = (data.join("desk.table"), data.join("pictures"));
    let mut calibrate = std::process::Command::new(env!("CARGO_BIN_EXE_driftwink"));
    calibrate.arg("calibrate").arg(still("empty.jpg")).args(["--size", "900x600", "--empty", "--out"]).arg(&table);
    assert!(calibrate.output().unwrap().status.success());
    fs::create_dir(&folder).unwrap();
    fs::copy(still("empty.jpg"), folder.join("1.jpg")).unwrap();
    fs::write(folder.join("2.jpg"), "not a picture").unwrap();
    fs::copy(still("play-1.jpg"), folder.join("10.jpg")).unwrap();

    let mut player = Player::with_data(data);
    player.apply(Intent::Open(vec![table]));
    player.wait_until(|player| matches!(player.app().activity, Activity::NewGame(_)));
    player.click("In line");
    player.click("Start game");
    player.choose("Camera › Pictures and videos", "Open a folder of pictures…");
    player.give_path(&folder);
    player.wait_until(|player| player.sees("Picture 1 of 3"));
    player
}

#[test]
fn a_ship_is_moved_by_hand_in_each_view_of_the_table() {
    let data = TempDir::new().unwrap();
    let mut player = player_over_a_folder(data.path());
    let mut origins = Vec::new();
    for (key, view, name) in
        [(Key::Num1, ViewMode::Camera, "R1"), (Key::Num2, ViewMode::TopDown, "R2"), (Key::Num3, ViewMode::Map, "R3")]
    {
        player.press(key);
        assert_eq!(player.app().view_mode(), view);
        origins.push(player.pos_of_hex(Hex::new(-10, 0)));
        let to = player.ship(name).marker().hex() + HexVector::new(1, 0);
        player.click_ship(name);
        player.click_hex(to);
        assert_eq!(player.ship(name).hex(), to);
    }
    assert_ne!(origins[0], origins[1], "the camera's view has its own perspective");
    assert_eq!(origins[1], origins[2], "the straightened view lies where the map does");
}

#[test]
fn a_folder_is_stepped_through_past_a_broken_picture_and_inspected() {
    let data = TempDir::new().unwrap();
    let mut player = player_over_a_folder(data.path());
    player.choose("More › Advanced", "What the camera sees");
    player.expect("0 counters and 0 stands in sight");
    player.press(Key::Space);
    player.expect("2.jpg");
    player.press(Key::Space);
    player.expect("Picture 3 of 3");

    let truth: serde_json::Value = serde_json::from_slice(&fs::read(still("truth.json")).unwrap()).unwrap();
    let counters = truth["pictures"]["play-1.jpg"].as_array().unwrap().len();
    let reading = player.app().camera.feed.latest().unwrap().reading.clone().unwrap().unwrap();
    let found = reading.sure_counters().count();
    assert!(found > counters / 2, "{found} of {counters}");
    player.expect(&format!("{found} counters and"));
    let stage = player.app().camera.feed.latest().unwrap().stages[0].clone();
    player.click(&format!("Stage 1: {}", stage.name));
    player.expect(stage.meaning);

    player.press(Key::Num3);
    assert!(!player.sees("in sight"), "another view takes its place");
    assert!(player.app().camera.feed.latest().unwrap().sighting.is_none(), "and the picture is not read a second time");
}

#[test]
fn continue_brings_back_the_games_own_table() {
    let data = TempDir::new().unwrap();
    let mut player = player_over_a_folder(data.path());
    player.click_ship("R1");
    player.press(Key::C);
    player.choose("Game", "New game…");
    player.click("No camera");
    assert!(player.app().camera.table().is_none());
    player.click("Back");
    player.click("Continue");
    player.wait_until(|player| player.app().activity.in_play().is_some());
    assert!(player.ship("R1").has_moved());
    assert_eq!(player.app().camera.table().map(|table| table.size.width_mm), Some(900.0));
}

#[test]
fn a_new_game_takes_its_fleets_from_the_picture() {
    let data = TempDir::new().unwrap();
    let mut player = player_over_a_folder(data.path());
    player.choose("Game", "New game…");
    player.click("As the camera finds them");
    player.click("Start game");
    assert!(player.session().now().terrain().is_empty());
    player.apply(Intent::ShowPicture(2));
    let seen = player.session().deployment().unwrap().ships.len();
    player.click("Use these ships");
    assert!(seen > 6 && player.session().now().ships().count() == seen, "{seen}");
}
