//! The grid of shots, weapons, and the end of a game.

use std::fs;

use driftwink::unstable::rules::Command;
use egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use serde_json::json;

use crate::every_screen::{painted, painted_on_the_wall};
use crate::player::Player;

/// Once all have coasted, a rock blocks Kestrel's shot at Owl.
const ARMED: &str = r#"{"rules": {"facing": true}, "obstacles": [[1, 3]], "ships": [
    {"name": "Kestrel", "side": "Red", "at": [0, 0], "velocity": [1, 0], "weapons": [
        {"name": "Lance", "bands": [4, 8], "arc": [-30, 30]}, {"name": "Beam", "bands": [6]}]},
    {"name": "Osprey", "side": "Blue", "at": [8, 0], "hit_boxes": 9}, {"name": "Owl", "side": "Blue", "at": [1, 6]}]}"#;

fn is_painted(player: &Player, words: &str) -> bool {
    painted(player).iter().any(|text| text == words)
}

fn fire(player: &mut Player, cell: &str, damage: &str) {
    player.click(cell);
    player.harness.event(Event::Text(damage.to_owned()));
    player.press(Key::Enter);
}

#[test]
fn the_grid_comes_up_when_all_have_moved_and_a_cell_draws_its_one_shot() {
    let mut player = Player::in_scenario(ARMED);
    assert!(!player.sees("Kestrel at Osprey"));
    player.click("Coast the rest");
    assert!(is_painted(&player, "band 2"));
    player.harness.get_by_label("Kestrel at Owl: blocked").hover();
    player.settle();
    player.expect("Beam band 1; blocked by a rock");
    assert!(is_painted(&player, "6 · blocked") && is_painted(&player, "Beam 1") && !is_painted(&player, "7 · clear"));
    player.click("Kestrel at Owl: blocked");
    player.click("Lance: 4/8 arc -30 to 30");
    assert!(is_painted(&player, "Lance 2") && !is_painted(&player, "Beam 1"));
}

#[test]
fn twelve_ships_fire_in_three_actions_each_and_one_undo_takes_a_shot_back() {
    let line = |side: &str, q: i32| {
        (1..=12).map(|n| json!({"name": format!("{side}{n}"), "side": side, "at": [q, n]})).collect::<Vec<_>>()
    };
    let mut player = Player::in_scenario(&json!({"ships": ([line("R", 0), line("B", 5)].concat())}).to_string());
    player.harness.set_size([1280.0, 900.0].into());
    player.click("Coast the rest");
    player.click("Shots");
    for number in 1..=12 {
        fire(&mut player, &format!("R{number} at B2: clear"), &number.to_string());
    }
    assert_eq!(player.session().history.done().last().unwrap().text, "R12 fires at B2 for 12");
    assert_eq!((player.ship("B2").record.damage, player.session().history.cursor()), (78, 13));
    player.click("Undo");
    assert!(
        player.ship("B2").record.damage == 66
            && player.ship("R11").record.has_fired
            && !player.ship("R12").record.has_fired
    );
}

#[test]
fn picking_a_shooter_arms_no_move_and_a_hidden_shot_waits_to_be_declared() {
    let mut player = Player::in_scenario(&ARMED.replace("\"facing\"", "\"hidden_shots\""));
    player.click("Shots");
    player.click("Shots of Kestrel");
    assert!(player.session().selected().is_some() && player.session().mover().is_none());
    player.click("Kestrel at Osprey: hidden");
    assert!(!player.sees("range 8"));
    player.click("Declare a shot at Osprey");
    player.expect("range 8");
    player.expect("Kestrel at Owl: hidden");
}

#[test]
fn weapons_are_typed_in_the_fleet_editor_and_a_house_rule_switches_assaults_off() {
    let mut player = Player::in_scenario(ARMED);
    player.choose("Game", "Fleets…");
    player.fill("Weapons of ship 1", "Lance: 8/4");
    player.expect("Row 1, under \"Weapons\"");
    player.fill("Weapons of ship 1", "Torpedo: 10 arc 150 to 210");
    player.click("Apply");
    assert_eq!(player.ship("Kestrel").profile.weapons[0].bands, [10]);
    player.choose("Game", "House rules…");
    player.click("Enemies whose paths cross fight an assault");
    player.click("Apply");
    assert!(!player.session().now().rules().assaults);
}

#[test]
fn the_last_loss_brings_the_result_the_report_and_next_weeks_fleet() {
    let mut player = Player::in_scenario(ARMED);
    player.click("Coast the rest");
    fire(&mut player, "Kestrel at Osprey: clear", "7");
    assert!(painted_on_the_wall(&mut player).iter().any(|text| text == "7 of 9"));
    player.apply(Command::Remove { ship: player.ship("Kestrel").id });
    player.expect("How did the battle end?");
    player.click("Blue wins");
    player.harness.state_mut().app.show_file = |path| fs::copy(path, path.with_extension("shown")).map(drop);
    player.click("Open the report");
    let page = fs::read_to_string(player.app().host.saver.data().battle_reports().join("Test.shown")).unwrap();
    assert!(["Blue wins", " fires at ", " for 7", "Dealt"].iter().all(|words| page.contains(words)), "{page}");

    player.click("Save the survivors");
    player.choose("Game", "New game…");
    for control in ["Saved fleets for fleet 2", "Blue survivors (2)", "Start game"] {
        player.click(control);
    }
    assert_eq!((player.ship("Osprey").record.damage, player.ship("Owl").record.damage), (7, 0));
}

#[test]
fn finish_asks_for_the_result_at_any_time_and_the_game_can_go_on() {
    let mut player = Player::in_scenario(ARMED);
    player.choose("Game", "Finish the game…");
    player.click("A draw");
    assert_eq!(player.session().now().result(), Some("A draw"));
    player.click("Play on");
    player.expect("Click a ship to move it");
}
