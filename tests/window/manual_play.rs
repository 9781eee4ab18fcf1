//! Playing with no camera, by mouse and by keys.

use driftwink::unstable::geometry::{Hex, HexVector, TablePoint};
use egui::{Key, Modifiers};

use crate::player::Player;

const DUEL: &str = r#"{"ships": [{"name": "R1", "side": "red", "at": [0, 0], "velocity": [2, 0]},
                                 {"name": "B1", "side": "blue", "at": [10, 0], "velocity": [-1, 0]}],
                       "obstacles": [[6, 0]]}"#;

/// In both games R1 thrusts two to the right, then one, then coasts; B1 brakes by one; and the rest only coast.
fn check_three_turns(player: &Player, [red, blue, idle]: [Hex; 3]) {
    let right = |hexes| HexVector::new(hexes, 0);
    assert_eq!(player.session().now().number(), 4);
    assert_eq!(player.ship("R1").hex(), red + right(5 + 6 + 6));
    assert_eq!(player.ship("R1").marker().hex(), red + right(5 + 6 + 6 + 6));
    assert_eq!(player.ship("B1").hex(), blue + right(-3 - 3 - 2));
    assert_eq!(player.ship("R2").hex(), idle + right(9));
}

fn starts(player: &Player) -> [Hex; 3] {
    ["R1", "B1", "R2"].map(|name| player.ship(name).hex())
}

#[test]
fn three_turns_are_played_from_the_start_screen_by_mouse() {
    let mut player = Player::in_usual_game();
    let starts = starts(&player);
    for (name, thrust) in [("R1", 2), ("R1", 1), ("B1", 1)] {
        player.click_ship(name);
        player.expect(&format!("Click where {name} moves"));
        player.click_hex(player.ship(name).marker().hex() + HexVector::new(thrust, 0));
        player.click("Coast the rest");
        player.click("End turn");
    }
    check_three_turns(&player, starts);
}

#[test]
fn three_turns_are_played_from_the_start_screen_by_keys() {
    let mut player = Player::new();
    player.press_with(Modifiers::COMMAND, Key::N);
    player.press(Key::Enter);
    let starts = starts(&player);
    for (nexts, thrust) in [(1, 2), (1, 1), (4, 1)] {
        (0..nexts).for_each(|_| player.press(Key::N));
        (0..thrust).for_each(|_| player.press(Key::ArrowRight));
        player.press(Key::Enter);
        player.press_with(Modifiers::SHIFT, Key::C);
        player.press(Key::E);
    }
    check_three_turns(&player, starts);
}

#[test]
fn arrow_keys_follow_the_screen_when_the_view_is_turned() {
    let mut player = Player::in_scenario(DUEL);
    for key in [Key::Q, Key::N, Key::ArrowDown, Key::ArrowDown, Key::Enter] {
        player.press(key);
    }
    assert_eq!(player.ship("R1").hex(), Hex::new(4, 0));
    player.expect("R1, speed 4 towards 6 o’clock, moved");
}

#[test]
fn going_up_by_keys_zigzags_in_a_straight_line() {
    let mut player = Player::in_scenario(DUEL);
    for key in [Key::N, Key::ArrowUp, Key::ArrowUp, Key::Enter] {
        player.press(key);
    }
    assert_eq!(player.ship("R1").hex(), Hex::new(3, -2));
}

#[test]
fn a_move_comes_with_a_tape_instruction_and_its_shots() {
    let mut player = Player::in_scenario(DUEL);
    player.click_ship("R1");
    player.click_hex(Hex::new(4, 0));
    player.expect("R1’s marker: from the old counter through the ship, and 4 in on");
    player
        .expect("blocked by a rock at 30 in from right, 24 in from far edge, 2 from the shooter and 4 from the target");
}

#[test]
fn too_much_thrust_is_refused_until_the_players_overrule_by_clicker() {
    let mut player = Player::in_scenario(DUEL);
    player.click_ship("R1");
    player.click_hex(Hex::new(2, 5));
    player.expect("R1 has 3 thrust but this move needs 5");
    assert!(!player.ship("R1").has_moved());
    player.press(Key::PageUp);
    player.press(Key::PageDown);
    assert_eq!(player.ship("R1").hex(), Hex::new(2, 5));
}

#[test]
fn ending_a_turn_lists_the_ships_that_have_not_moved() {
    let mut player = Player::in_scenario(DUEL);
    player.press(Key::E);
    player.expect("Will coast: R1, B1.");
    assert_eq!(player.session().now().number(), 1);
    player.click("Confirm and end turn");
    assert_eq!((player.session().now().number(), player.ship("B1").hex()), (2, Hex::new(9, 0)));
}

#[test]
fn a_ship_and_a_marker_are_dragged_to_the_truth_one_undo_each() {
    let mut player = Player::in_scenario(DUEL);
    player.drag(player.pos_of_ship("R1"), player.pos_of_hex(Hex::new(-8, 6)));
    player.drag(player.pos_of_hex(Hex::new(-6, 6)), player.pos_of_hex(Hex::new(-8, 1)));
    let places = |player: &Player| (player.ship("R1").hex(), player.ship("R1").marker().hex());
    assert_eq!(places(&player), (Hex::new(-8, 6), Hex::new(-8, 1)));
    player.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(places(&player), (Hex::new(-8, 6), Hex::new(-6, 6)));
    player.click("Undo");
    assert_eq!(places(&player), (Hex::new(0, 0), Hex::new(2, 0)));
    player.click("Redo");
    assert_eq!(player.ship("R1").hex(), Hex::new(-8, 6));
}

#[test]
fn dragging_bare_mat_pans_and_changes_nothing() {
    let mut player = Player::in_scenario(DUEL);
    let (before, by) = (player.pos_of_ship("R1"), egui::vec2(120.0, 40.0));
    let bare = player.pos_of_hex(Hex::new(0, 12));
    player.drag(bare, bare + by);
    assert!(player.pos_of_ship("R1").distance(before + by) < 1.0);
    assert_eq!(player.session().history.cursor(), 0);
    player.press(Key::Num0);
    assert!(player.pos_of_ship("R1").distance(before) < 1.0);
}

#[test]
fn a_place_is_typed_in_any_form() {
    for place in ["40, 24", "81.3 cm from right, 61 cm from top", "[4, 0]", "[5, 1, 1]"] {
        let mut player = Player::in_scenario(DUEL);
        player.press(Key::N);
        player.press(Key::P);
        player.fill("Place", place);
        player.press(Key::Enter);
        assert_eq!(player.ship("R1").hex(), Hex::new(4, 0), "{place}");
        assert!(player.ship("R1").has_moved());
    }
}

#[test]
fn a_gridless_move_ends_where_it_is_clicked() {
    let mut player = Player::new();
    for control in ["New game", "Gridless, by tape", "Start game"] {
        player.click(control);
    }
    let grid = player.session().mat.grid;
    let from = grid.point_of(player.ship("R1").at());
    let to = TablePoint::new(from.x + 133.0, from.y + 9.0);
    player.click_ship("R1");
    player.click_at(player.pos_of(to));
    assert!(grid.point_of(player.ship("R1").at()).distance(to) < 0.1);
    assert!(grid.point_of(player.ship("R1").marker()).distance(from.towards(to, 2.0)) < 0.2);
    player.expect("and 5¼ in on");
}

#[test]
fn the_timeline_looks_back_without_changing_the_game() {
    let mut player = Player::in_scenario(DUEL);
    for key in [Key::N, Key::C, Key::N, Key::C, Key::E, Key::H] {
        player.press(key);
    }
    player.click("R1 coasted, speed 2");
    player.expect("Looking back at turn 1");
    assert!(!player.session().shown().ship_named("B1").unwrap().has_moved());
    player.press_with(Modifiers::SHIFT, Key::C);
    player.drag(player.pos_of_ship("R1"), player.pos_of_hex(Hex::new(5, 5)));
    assert_eq!(player.session().history.cursor(), 3);
    player.click("Back to now");
    assert_eq!(player.session().shown().number(), 2);
}

#[test]
fn the_ruler_needs_no_game() {
    let mut player = Player::new();
    player.click("Ruler");
    player.click_hex(Hex::new(0, 0));
    player.click_hex(Hex::new(8, 0));
    player.expect("8 hexes, 8 in: clear");
    player.click("Clicks mark obstacles");
    player.click_hex(Hex::new(3, 0));
    player.click("Clicks mark obstacles");
    player.expect("blocked by a rock at 33 in from right, 24 in from far edge");
    player.fill("Point C", "[5, -4]");
    player.fill("Point D", "[5, 4]");
    player.expect("They cross at 31 in from right, 24 in from far edge");
    player.fill("Point D", "[5, -1]");
    player.expect("do not cross");
    assert!(player.app().host.saver.recent().is_empty());
}

#[test]
fn a_key_that_is_held_down_does_not_answer_its_own_question() {
    let mut player = Player::in_scenario(DUEL);
    for _ in 0..4 {
        player.harness.key_down(Key::E);
    }
    player.settle();
    player.expect("2 ships have not moved");
    player.press(Key::ArrowRight);
    player.press(Key::Enter);
    assert!(!player.sees("have not moved"));
    assert_eq!(player.session().history.cursor(), 0);
}

#[test]
fn picking_a_ship_that_is_out_of_sight_brings_it_into_view() {
    let mut player = Player::in_usual_game();
    (0..4).for_each(|_| player.press(Key::Plus));
    let in_view = |player: &Player| player.harness.state().mapping().unwrap().rect.contains(player.pos_of_ship("R1"));
    assert!(!in_view(&player));
    player.press(Key::N);
    assert!(in_view(&player));
}

#[test]
fn escape_leaves_a_text_field_before_it_leaves_the_ruler() {
    let mut player = Player::new();
    player.click("Ruler");
    player.fill("Point A", "3, 4");
    player.press(Key::Escape);
    player.expect("Click the point to measure to");
    player.press(Key::Escape);
    player.expect("New game");
}
