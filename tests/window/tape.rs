//! Gridless play in the tape's language, and mats with numbered hexes.

use driftwink::unstable::geometry::{Hex, TableVector};
use driftwink::unstable::overlay::{self, Shape};
use egui::Key;

use crate::player::Player;

fn by_tape() -> Player {
    let mut player = Player::new();
    for control in ["New game", "Gridless, by tape", "Add a fleet", "Start game"] {
        player.click(control);
    }
    player
}

fn thrust_of(player: &Player, name: &str) -> TableVector {
    player.session().mat.grid.vector_of(player.ship(name).thrust().unwrap())
}

#[test]
fn ships_start_at_the_speed_asked_for_on_a_mat_without_hexes() {
    let mut player = by_tape();
    let session = player.session();
    for ship in session.now().ships() {
        assert!((session.mat.grid.vector_of(ship.state().velocity).length() - 76.2).abs() < 0.01, "{}", ship.name());
    }
    let shows_hexes = |player: &Player| {
        let drawn =
            overlay::battle(player.session().now(), &player.session().mat, None, &player.app().preferences.layers);
        drawn.shapes.iter().any(|shape| matches!(shape, Shape::Grid { .. }))
    };
    assert!(!shows_hexes(&player));
    player.choose("View › Show", "Hex grid");
    assert!(shows_hexes(&player));
}

#[test]
fn a_click_just_outside_the_circle_is_full_thrust_and_a_thrust_can_be_typed() {
    let mut player = by_tape();
    player.press(Key::N);
    player.expect("Up to 3 in from its drift marker");
    let marker = player.session().mat.grid.point_of(player.ship("R1").marker());
    player.click_at(player.pos_of(marker + TableVector::new(88.0, 0.0)));
    assert!((thrust_of(&player, "R1").length() - 76.2).abs() < 0.01);

    player.click_ship("B1");
    player.press(Key::P);
    player.fill("Place", "3 in left");
    player.press(Key::Enter);
    assert!((thrust_of(&player, "B1") - TableVector::new(-76.2, 0.0)).length() < 0.01);
}

#[test]
fn ranges_notices_and_the_history_use_the_players_unit() {
    let ships = r#"[{"name": "R1", "side": "r", "at": [0, 0]}, {"name": "B1", "side": "b", "at": [10, 10]}]"#;
    let mut player = Player::in_scenario(&format!(r#"{{"rules": {{"grid": false}}, "ships": {ships}}}"#));
    player.click_ship("R1");
    player.expect("range 17⅜ in");
    player.press(Key::C);
    player.press(Key::H);
    player.choose("View › Show", "Centimetres");
    player.press(Key::Escape);
    player.expect("R1 stayed at rest");
    player.click("Undo");
    player.expect("Undone: R1 stayed at rest");
}

#[test]
fn two_typed_numbers_name_every_place_on_a_numbered_mat() {
    let mut player =
        Player::in_scenario(r#"{"table": {"flat_top": true}, "ships": [{"name": "R1", "side": "r", "at": [2, 1]}]}"#);
    player.choose("More › Advanced", "Number the hexes…");
    for (hex, field, number) in [(Hex::new(0, 0), "first", "2010"), (Hex::new(7, 2), "second", "2715")] {
        player.click_hex(hex);
        player.fill(&format!("Number of the {field} hex"), number);
    }
    player.click("Use these numbers");
    player.click_ship("R1");
    player.expect("2212");
    player.press(Key::P);
    player.fill("Place", "2213");
    player.press(Key::Enter);
    assert_eq!(player.ship("R1").hex(), Hex::new(2, 2));
}
