//! Assaults as they happen, the list of fights, ships' records, and the report.

use std::fs;

use driftwink::unstable::formats::read_save;
use driftwink::unstable::overlay::{self, Layers, Rank};
use egui::Key;
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

use crate::player::Player;

/// By coasting, R1 runs B1 down and M1 strikes B2.
const MELEE: &str = r#"{"ships": [
    {"name": "R1", "side": "red", "at": [0, 0], "velocity": [4, 0], "hit_boxes": 6},
    {"name": "M1", "side": "red", "at": [0, 6], "velocity": [3, 0], "kind": "missile"},
    {"name": "B1", "side": "blue", "at": [2, 0]}, {"name": "B2", "side": "blue", "at": [2, 6]}]}"#;

#[test]
fn a_new_assault_takes_the_large_line_and_the_loudest_label() {
    let mut player = Player::in_scenario(MELEE);
    player.click_ship("R1");
    player.press(Key::C);
    assert_eq!(player.line(), "Assault: R1 × B1");
    let drawn = overlay::battle(player.session().now(), &player.session().mat, None, &Layers::default());
    let loudest = drawn.labels.iter().max_by_key(|label| label.rank).unwrap();
    assert_eq!((loudest.text.as_str(), loudest.rank), ("Assault: R1 × B1", Rank::Alarm));
}

#[test]
fn once_all_have_moved_the_fights_are_worked_through_and_all_of_it_is_saved() {
    let mut player = Player::in_scenario(MELEE);
    player.click("Coast the rest");
    player.expect("Fights (2)");
    for control in ["More damage to R1", "More damage to R1", "Tick off Assault: R1 × B1", "Destroy B2"] {
        player.click(control);
    }
    player.expect("2 of 6");
    player.expect("B2 was destroyed");
    assert_eq!(player.line(), "Missile strike: M1 → B2");
    player.press(Key::PageDown);
    let saved = read_save(&fs::read(player.app().host.saver.path().unwrap()).unwrap()).unwrap().history;
    let turn = saved.game().now();
    assert!(turn.fights().iter().all(|fight| fight.done) && turn.ship_named("R1").unwrap().record.damage == 2);
    player.click("End turn");
    player.expect("R1, speed 4 towards 3 o’clock, to move, damage 2 of 6");
}

#[test]
fn a_note_is_one_step_and_stays_with_its_ship() {
    let mut player = Player::in_scenario(MELEE);
    player.click_ship("R1");
    player.click("Has fired");
    player.fill("Note", "Drive hit");
    player.click_ship("B2");
    let record = &player.ship("R1").record;
    assert_eq!((&*record.note, record.has_fired, &*player.ship("B2").record.note), ("Drive hit", true, ""));
    assert_eq!(player.session().history.cursor(), 2);
}

#[test]
fn destroying_a_ship_moves_no_row_of_the_roster() {
    let mut player = Player::in_usual_game();
    player.click("Coast the rest");
    player.press(Key::E);
    let row = |player: &Player| player.harness.get_by_label_contains("B3, speed").rect();
    let before = row(&player);
    player.click_ship("R2");
    player.press(Key::Delete);
    player.expect("R2 was destroyed");
    assert_eq!(row(&player), before);
}

#[test]
fn the_game_menu_saves_the_report_and_its_picture() {
    let (folder, mut player) = (tempdir().unwrap(), Player::in_scenario(MELEE));
    player.click("Coast the rest");
    player.choose("Game", "Battle report…");
    player.give_path(&folder.path().join("battle"));
    let page = fs::read_to_string(folder.path().join("battle.html")).unwrap();
    assert!(page.contains("Missile strike") && page.contains("from right"), "{page}");
    player.choose("Game › Export", "Picture of the whole battle…");
    player.give_path(&folder.path().join("battle"));
    assert_eq!(image::image_dimensions(folder.path().join("battle.png")).unwrap(), (1600, 1200));
}
