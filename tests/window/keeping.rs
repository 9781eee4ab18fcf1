//! Nothing is lost: continuing, saving elsewhere, exporting, and files that are damaged, in use or out of reach.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use driftwink::unstable::app::Intent;
use driftwink::unstable::formats::{Report, read_save};
use driftwink::unstable::runtime::SaveState;
use egui::{Color32, ColorImage, Key, Modifiers, ViewportCommand};
use tempfile::TempDir;

use crate::player::Player;

/// Two ships have coasted, and a third coast has been undone.
fn player_in_mid_game(data: &Path) -> Player {
    let mut player = Player::with_data(data);
    player.click("New game");
    player.click("Start game");
    for _ in 0..3 {
        player.press(Key::N);
        player.press(Key::C);
    }
    player.click("Undo");
    player
}

fn saved_game(data: &Path) -> PathBuf {
    player_in_mid_game(data).app().host.saver.path().unwrap().to_owned()
}

fn open(player: &mut Player, path: &Path) {
    player.click("Open…");
    player.give_path(path);
    player.wait_until(|player| {
        let app = player.app();
        app.activity.in_play().is_some() || app.wants.offer.is_some() || app.notices.shown().next().is_some()
    });
}

#[test]
fn continue_restores_the_game_with_its_undo_history_and_the_preferences() {
    let data = TempDir::new().unwrap();
    let mut first = player_in_mid_game(data.path());
    first.choose("View › Text and theme", "Light theme");
    let history = first.session().history.clone();
    drop(first);

    let mut player = Player::with_data(data.path());
    player.click("Continue");
    player.wait_until(|player| player.app().activity.in_play().is_some());
    assert_eq!(player.session().history, history);
    assert_eq!(player.harness.ctx.theme(), egui::Theme::Light);
    player.click("Redo");
    assert!(player.ship("R3").has_moved());
}

#[test]
fn after_save_as_every_change_goes_to_the_new_file() {
    let data = TempDir::new().unwrap();
    let mut player = player_in_mid_game(data.path());
    player.choose("Game", "Save as…");
    player.give_path(&data.path().join("Битва 2"));
    player.click("Coast the rest");
    let saved = read_save(&fs::read(data.path().join("Битва 2.driftwink")).unwrap()).unwrap();
    assert_eq!(saved.history, *player.session().history);
    assert_eq!(player.session().title, "Битва 2");
}

#[test]
fn the_chooser_asks_before_it_replaces_a_file() {
    let data = TempDir::new().unwrap();
    let path = data.path().join("old.json");
    fs::write(&path, "precious").unwrap();
    let mut player = player_in_mid_game(data.path());
    player.choose("Game › Export", "Export as a scenario…");
    player.give_path(&path);
    player.expect("is already there");
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    player.click("Replace it");
    assert!(fs::read_to_string(&path).unwrap().contains("\"ships\""));
}

#[test]
fn an_exported_scenario_resolves_to_the_same_report() {
    let data = TempDir::new().unwrap();
    let mut player = player_in_mid_game(data.path());
    for key in [Key::N, Key::ArrowUp, Key::Enter, Key::E, Key::E, Key::E, Key::E] {
        player.press(key);
    }
    let path = data.path().join("battle.json");
    player.choose("Game › Export", "Export as a scenario…");
    player.give_path(&path);

    let mut resolve = std::process::Command::new(env!("CARGO_BIN_EXE_driftwink"));
    let output = resolve.arg("resolve").arg(&path).arg("--json").output().unwrap();
    let resolved: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let session = player.session();
    assert_eq!(resolved["turns"].as_array().unwrap().len(), 2);
    assert_eq!(resolved, serde_json::to_value(Report::of(session.history.game(), &session.mat)).unwrap());
}

#[test]
fn the_exported_view_is_the_table_without_the_panels() {
    let data = TempDir::new().unwrap();
    let mut player = player_in_mid_game(data.path());
    let path = data.path().join("view.png");
    player.harness.state_mut().app.apply(Intent::Chosen(driftwink::unstable::app::Purpose::ExportView, path.clone()));
    player.harness.step();

    // There is no graphics card here, so the test answers for it with a screen that is red only over the table.
    let table = player.harness.state().mapping().unwrap().rect;
    let tint = |at: usize| {
        let inside = table.contains(egui::pos2((at % 1280) as f32 + 0.5, (at / 1280) as f32 + 0.5));
        if inside { Color32::RED } else { Color32::BLUE }
    };
    let screen = Arc::new(ColorImage::new([1280, 720], (0..1280 * 720).map(tint).collect()));
    for command in player.harness.output().viewport_output.values().flat_map(|viewport| &viewport.commands) {
        if let ViewportCommand::Screenshot(callback) = command {
            callback.clone().complete(screen.clone());
        }
    }
    player.settle();
    let view = image::open(&path).unwrap().to_rgb8();
    assert_eq!(view.dimensions(), (table.width() as u32, table.height() as u32));
    assert!(view.pixels().all(|pixel| pixel.0 == [255, 0, 0]));
}

#[test]
fn a_damaged_game_is_recovered_into_a_new_file_and_left_as_it_was() {
    let data = TempDir::new().unwrap();
    let path = saved_game(data.path());
    let whole = fs::read(&path).unwrap();
    let cut_short = &whole[..whole.len() - 30];
    fs::write(&path, cut_short).unwrap();

    let mut player = Player::with_data(data.path());
    open(&mut player, &path);
    player.expect("This game is damaged");
    player.click("Recover it");
    assert!(player.ship("R2").has_moved());
    player.click("Coast the rest");
    assert_eq!(player.app().host.saver.state(), SaveState::Saved);
    assert_eq!(fs::read(&path).unwrap(), cut_short);
}

#[test]
fn a_game_that_another_window_has_open_is_played_in_a_copy() {
    let data = TempDir::new().unwrap();
    let first = player_in_mid_game(data.path());
    let path = first.app().host.saver.path().unwrap();
    let before = fs::read(path).unwrap();

    let mut second = Player::with_data(data.path());
    open(&mut second, path);
    second.click("Play a copy");
    second.click("Coast the rest");
    assert_ne!(second.app().host.saver.path(), Some(path));
    assert_eq!(fs::read(path).unwrap(), before);
}

#[test]
fn files_that_cannot_be_used_are_named_with_the_cause() {
    let data = TempDir::new().unwrap();
    let newer = fs::read_to_string(saved_game(data.path())).unwrap().replacen("\"version\":", "\"version\":99", 1);
    for (name, text, cause) in [
        ("newer.driftwink", newer.as_str(), "newer"),
        ("typo.json", r#"{"ships": [], "obstacels": []}"#, "obstacles"),
        ("empty.driftwink", "", "empty.driftwink"),
    ] {
        let path = data.path().join(name);
        fs::write(&path, text).unwrap();
        let mut player = Player::with_data(data.path());
        open(&mut player, &path);
        let notice = &player.app().notices.shown().last().unwrap().text;
        let (_, after_name) = notice.split_once(name).unwrap_or_else(|| panic!("{notice}"));
        assert!(after_name.contains(cause) || cause == name, "{notice}");
        assert!(player.app().activity.session().is_none());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_while_play_goes_on() {
    let data = TempDir::new().unwrap();
    // A file in the folder's place stops even a superuser, which permissions would not.
    fs::write(data.path().join("games"), "").unwrap();
    let mut player = player_in_mid_game(data.path());
    player.expect("Not saved.");
    assert!(player.ship("R2").has_moved());

    player.press_with(Modifiers::COMMAND, Key::Q);
    player.expect("This game is not saved");
    assert!(!player.app().wants.to_quit);
    player.click("Close");

    let rescue = data.path().join("rescue.driftwink");
    player.click("Save elsewhere…");
    player.give_path(&rescue);
    assert!(!player.sees("Not saved"));
    assert_eq!(read_save(&fs::read(rescue).unwrap()).unwrap().history, *player.session().history);
}

#[test]
fn quitting_with_unsaved_changes_offers_to_save_them_elsewhere() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join("games"), "").unwrap();
    let mut player = player_in_mid_game(data.path());
    player.press_with(Modifiers::COMMAND, Key::Q);

    let rescue = data.path().join("rescue.driftwink");
    player.click("Save them elsewhere…");
    player.give_path(&rescue);
    assert!(!player.app().wants.to_quit);
    assert_eq!(read_save(&fs::read(rescue).unwrap()).unwrap().history, *player.session().history);
}

#[test]
fn a_dropped_scenario_is_played_and_never_written_to() {
    #[derive(Debug)]
    struct Dropped(PathBuf);

    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|error| error.to_string())
        }
    }

    let data = TempDir::new().unwrap();
    let (path, text) = (data.path().join("duel.json"), r#"{"ships": [{"name": "Ида", "side": "red", "at": [0, 0]}]}"#);
    fs::write(&path, text).unwrap();
    let mut player = Player::with_data(data.path());
    player.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.clone())));
    player.wait_until(|player| player.app().activity.in_play().is_some());
    player.click("Coast the rest");
    assert!(player.ship("Ида").has_moved());
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_demo_that_is_saved_becomes_the_players_own_game() {
    let (folder, mut player) = (TempDir::new().unwrap(), Player::new());
    player.click("Watch the demo");
    player.wait_until(|player| player.sees("Six ships"));
    player.expect("Not kept");
    player.choose("Game", "Save as…");
    player.give_path(&folder.path().join("mine"));
    player.press(Key::N);
    player.press(Key::C);
    player.choose("Game", "Start screen");
    player.click("Continue");
    let saved = read_save(&fs::read(folder.path().join("mine.driftwink")).unwrap()).unwrap();
    assert!(saved.history.cursor() > 0 && saved.history == *player.session().history);
    assert!(folder.path().join("mine.driftwink.table").exists());
}
