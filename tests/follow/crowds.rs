//! Moves whose counters are covered, stacked or close to another ship's.

use driftwink::unstable::colour::Colour::{Blue, Red};
use driftwink::unstable::geometry::{TablePoint, TableVector};
use driftwink::unstable::rules::Command;

use crate::pieces::{at, grid};
use crate::stage::{DUEL, Stage};

/// R1 wants the hex on which B1 stands, and B2 stands where R1's new marker then goes.
const CROWD: &str = r#"[
    {"name": "R1", "side": "red", "colour": "red", "at": [-8, 0], "velocity": [4, 0]},
    {"name": "B1", "side": "blue", "colour": "blue", "at": [-3, 0], "velocity": [0, 5]},
    {"name": "B2", "side": "blue", "colour": "blue", "at": [2, 0], "velocity": [0, -5]}]"#;

const BY_TAPE: &str = r#"[{"name": "R1", "side": "red", "colour": "red", "at_mm": [200, 400], "drift_mm": [330, 400]},
                          {"name": "R2", "side": "red", "colour": "red", "at_mm": [700, 500], "drift_mm": [600, 450]}]"#;

fn mm(x: f64, y: f64) -> TablePoint {
    TablePoint::new(x, y)
}

fn is_unsure(stage: &Stage, name: &str) -> bool {
    stage.ship(name).is_unsure()
}

fn r1_stands_aside_with_its_marker_covered() -> Stage {
    let mut stage = Stage::new("", CROWD);
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(at(-3, 0) + TableVector::new(0.0, -31.0));
    stage.look(12);
    stage
}

#[test]
fn a_doubt_that_another_ships_move_settles_is_never_asked_about() {
    let mut stage = r1_stands_aside_with_its_marker_covered();
    assert!(is_unsure(&stage, "R1"));
    stage.expect_quiet();
    stage.pieces.take(&[at(2, 0), at(2, -5)]).stand(at(2, -5)).counter(Blue, at(2, -10)).counter(Red, at(2, 0));
    for _ in 0..6 {
        stage.look(1);
        stage.expect_quiet();
    }
    assert_eq!((stage.moved("R1"), is_unsure(&stage, "R1")), (Some([-3, 0]), false));
}

#[test]
fn a_doubt_that_was_kept_back_is_put_when_the_turn_ends() {
    let mut stage = r1_stands_aside_with_its_marker_covered();
    stage.follower.offer_to_end_turn();
    stage.answer("End the turn");
    assert_eq!(stage.question().line, "In turn 1: Where did R1 go?");
}

#[test]
fn by_tape_a_move_measured_from_its_stand_alone_is_unsure_until_it_is_confirmed() {
    let ship = r#"[{"name": "R1", "side": "red", "colour": "red", "at_mm": [200, 400], "drift_mm": [260, 400]}]"#;
    let mut stage = Stage::new(r#""grid": false"#, ship);
    stage.pieces.take(&[mm(200.0, 400.0), mm(260.0, 400.0)]).stand(mm(219.0, 400.0));
    stage.look(20);
    assert!(is_unsure(&stage, "R1"));
    stage.by_hand(Command::SetUnsure { turn: 1, ship: stage.ship("R1").id, doubts: false.into() });
    stage.look(5);
    assert!(!is_unsure(&stage, "R1"));
    stage.expect_quiet();
}

#[test]
fn a_move_of_one_hex_is_read_though_the_ship_hides_its_new_marker() {
    let mut stage = Stage::new("", &DUEL.replace("[4, 0]", "[2, 0]"));
    stage.pieces.take(&[at(-8, 0), at(-6, 0)]).stand(at(-7, 0));
    stage.look(6);
    assert_eq!(stage.moved("R1"), Some([-7, 0]));
    stage.expect_quiet();
}

#[test]
fn a_stop_holds_when_another_ship_covers_the_place_where_its_marker_lay() {
    let ships = r#"[{"name": "R1", "side": "red", "colour": "red", "at": [-8, 0], "velocity": [3, 0]},
                    {"name": "B1", "side": "blue", "colour": "blue", "at": [-5, 5], "velocity": [0, -3]}]"#;
    let mut stage = Stage::new("", ships);
    stage.pieces.take(&[at(-5, 0)]);
    stage.look(10);
    stage.pieces.take(&[at(-5, 5), at(-5, 2)]).stand(at(-5, 0)).counter(Blue, at(-5, -5));
    stage.look(5);
    assert_eq!([stage.moved("B1"), stage.moved("R1")], [Some([-5, 0]), Some([-8, 0])]);
}

#[test]
fn by_tape_a_neighbours_thrust_counter_is_not_taken_for_a_marker_that_is_missed_once() {
    let mut stage = Stage::new(r#""grid": false"#, BY_TAPE);
    let marker = mm(560.0, 400.0);
    stage.pieces.take(&[mm(200.0, 400.0), mm(330.0, 400.0)]).stand(mm(380.0, 400.0)).counter(Red, marker);
    stage.look(3);
    stage.pieces.counter(Red, mm(566.0, 411.0));
    stage.look(6);
    stage.pieces.take(&[marker]);
    stage.look(1);
    stage.pieces.counter(Red, marker);
    stage.look(4);
    assert_eq!(stage.history.cursor(), 1);
}

#[test]
fn by_tape_a_ship_shifted_a_little_has_moved_only_if_its_marker_is_taped_again() {
    let mut stage = Stage::new(r#""grid": false"#, BY_TAPE);
    let off_mm = |stage: &Stage, y: f64| grid().point_of(stage.ship("R1").at()).distance(mm(350.0, y));
    stage.pieces.take(&[mm(200.0, 400.0), mm(330.0, 400.0)]).stand(mm(350.0, 400.0)).counter(Red, mm(500.0, 400.0));
    stage.look(3);
    stage.pieces.take(&[mm(350.0, 400.0)]).stand(mm(350.0, 407.0));
    stage.look(5);
    assert!(off_mm(&stage, 400.0) < 1.0);
    stage.pieces.take(&[mm(500.0, 400.0)]).counter(Red, mm(500.0, 414.0));
    stage.look(5);
    assert!(off_mm(&stage, 407.0) < 1.0);
}
