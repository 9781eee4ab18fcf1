//! Undo, the log, and mending what was read wrongly.

use driftwink::unstable::geometry::{HexVector, Mat};
use driftwink::unstable::rules::{Command, History, Order, Profile, Refusal};
use serde_json::json;

use crate::common::*;

fn two_ships() -> History {
    history(json!({"ships": [ship("R1", [0, 0], [2, 0]), ship("B1", [0, 5], [1, 0])], "obstacles": [[9, 9]]}))
}

fn place_and_marker(history: &History, name: &str) -> [[i32; 2]; 2] {
    let ship = named(history, name);
    [ship.at(), ship.marker()].map(|position| [position.hex().q, position.hex().r])
}

#[test]
fn the_log_tells_of_each_gesture_in_one_line() {
    let mut history = two_ships();
    let red = named(&history, "R1").id;
    move_to(&mut history, "R1", at(3, 1));
    history.apply(&Command::EndTurn).unwrap();
    history
        .apply_all(&[Command::Edit { ship: red, profile: Profile::new("Kestrel", "R") }, Command::Coast { ship: red }])
        .unwrap();
    let log: Vec<(u32, &str)> = history.steps().iter().map(|step| (step.turn, step.text.as_str())).collect();
    let wanted = [
        (1, "R1: thrust 2, speed 4"),
        (1, "1 ship coasted, and turn 1 ended"),
        (2, "R1 was renamed Kestrel. Kestrel coasted, speed 4"),
    ];
    assert_eq!(log, wanted);
    history.undo();
    assert_eq!(place_and_marker(&history, "R1"), [[3, 1], [6, 2]]);
}

#[test]
fn a_refusal_leaves_the_game_and_what_could_be_redone_untouched() {
    let mut history = two_ships();
    let coast = Command::Coast { ship: named(&history, "R1").id };
    history.apply(&Command::EndTurn).unwrap();
    history.undo();
    let before = history.clone();
    assert_eq!(history.apply_all(&[coast.clone(), coast.clone()]), Err(Refusal::AlreadyMoved { ship: "R1".into() }));
    assert_eq!(history, before);
    history.apply(&coast).unwrap();
    assert!(history.redo().is_none());
}

#[test]
fn taking_back_one_move_leaves_later_ones() {
    let mut history = two_ships();
    move_to(&mut history, "R1", at(3, 0));
    move_to(&mut history, "B1", at(1, 6));
    history.apply(&Command::TakeBack { ship: named(&history, "R1").id }).unwrap();
    assert_eq!(
        [place_and_marker(&history, "R1"), place_and_marker(&history, "B1")],
        [[[0, 0], [2, 0]], [[1, 6], [2, 7]]]
    );
}

#[test]
fn a_late_correction_mends_one_ship_and_keeps_where_it_has_gone_since() {
    let mut history = two_ships();
    let red = named(&history, "R1").id;
    history.apply(&Command::Move { ship: red, order: Order { doubts: true.into(), ..Order::to(at(3, 0)) } }).unwrap();
    history.apply(&Command::EndTurn).unwrap();
    move_to(&mut history, "R1", at(6, 1));
    history.apply(&Command::EndTurn).unwrap();
    let blue_before = named(&history, "B1").clone();

    history.apply(&Command::Correct { turn: 1, ship: red, order: Order::to(at(2, 1)) }).unwrap();
    let report = report_of(history.game(), &Mat::default());
    assert_has(&report["turns"][0]["ships"][0], json!({"at": [2, 1], "unsure": null}));
    assert_has(
        &report["turns"][1]["ships"][0],
        json!({"at": [6, 1], "velocity": [4, 0], "path": [[1, 0], [1, 0], [1, 0], [1, 0]]}),
    );
    assert_eq!(place_and_marker(&history, "R1"), [[6, 1], [10, 1]]);
    assert_eq!(named(&history, "B1"), &blue_before);
}

#[test]
fn a_late_correction_does_not_undo_a_drag_to_the_truth() {
    let mut history = two_ships();
    let red = named(&history, "R1").id;
    history.apply_all(&[Command::EndTurn, Command::Place { ship: red, at: Some(at(7, 7)), marker: None }]).unwrap();
    history.apply(&Command::Correct { turn: 1, ship: red, order: Order::to(at(2, 1)) }).unwrap();
    assert_eq!(place_and_marker(&history, "R1"), [[7, 7], [9, 7]]);
}

#[test]
fn dragging_a_ship_that_has_moved_mends_its_move_whatever_the_thrust() {
    let mut history = two_ships();
    let red = named(&history, "R1").id;
    move_to(&mut history, "R1", at(2, 0));
    history.apply(&Command::Place { ship: red, at: Some(at(2, 5)), marker: None }).unwrap();
    assert_eq!(place_and_marker(&history, "R1"), [[2, 5], [4, 10]]);
    history.apply(&Command::Place { ship: red, at: None, marker: Some(at(4, 9)) }).unwrap();
    assert_eq!(place_and_marker(&history, "R1"), [[2, 5], [4, 9]]);
}

#[test]
fn a_shift_in_mid_turn_moves_everything_but_the_turns_that_are_over() {
    let mut history = two_ships();
    history.apply(&Command::EndTurn).unwrap();
    move_to(&mut history, "R1", at(4, 0));
    history.apply_all(&[Command::Shift(HexVector::new(-10, 1)), Command::EndTurn]).unwrap();
    let before = json!({"shift": null, "ships": [{"at": [2, 0]}, {"at": [1, 5]}]});
    let after = json!({"shift": [-10, 1], "ships": [{"at": [-6, 1], "velocity": [2, 0]}, {"at": [-8, 6]}]});
    assert_has(&report_of(history.game(), &Mat::default())["turns"], json!([before, after]));
    assert!(history.game().now().terrain().feature_at(at(-1, 10).hex()).is_some());
}
