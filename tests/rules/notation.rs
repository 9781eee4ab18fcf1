//! The tape's language, and mats with numbered hexes.

use driftwink::unstable::formats::{PlaceStyle, TableNotation};
use driftwink::unstable::geometry::{Hex, HexNumbering, Mat, NumberingError, TableVector, Units};
use driftwink::unstable::rules::{Command, HouseRules, Notation, Order, ShipId};
use serde_json::json;

use crate::common::*;

fn by_tape(units: Units) -> TableNotation {
    let rules = HouseRules { grid: false, ..HouseRules::default() };
    TableNotation { style: PlaceStyle::Edges, units, mat: Mat::default(), rules, orientation: Default::default() }
}

#[test]
fn a_gridless_range_is_also_given_by_tape_and_can_be_held_to_it() {
    let shot = |range_by_tape: bool| {
        let rules = json!({"grid": false, "weapon_range": 18, "range_by_tape": range_by_tape});
        turn(json!({"rules": rules, "ships": [ship("R1", [0, 0], [0, 0]), ship("B1", [10, 10], [0, 0])]}))["shots"][0]
            .take()
    };
    assert_has(&shot(false), json!({"range": 20, "range_mm": 439.9, "may_fire": false}));
    assert_has(&shot(true), json!({"range": 20, "range_mm": 439.9, "may_fire": true}));
}

#[test]
fn the_history_and_refusals_speak_in_the_players_form() {
    let mut history = history(json!({"rules": {"grid": false}, "ships": [ship("R1", [-4, 0], [2, 0])]}));
    let refusal = history.apply(&Command::Move { ship: ShipId(0), order: Order::to(at(3, 0)) }).unwrap_err();
    assert_eq!(refusal.cause_in(&by_tape(Units::Centimetres)), "R1 has 7.6 cm thrust but this move needs 12.7 cm.");
    let step = history.apply(&Command::Move { ship: ShipId(0), order: Order::to(at(-1, 0)) }).unwrap();
    assert_eq!(step.text, "R1: thrust 1, speed 3");
    assert_eq!(step.phrase.written_in(&by_tape(Units::Inches)), "R1: thrust 1 in, speed 3 in");
}

#[test]
fn a_thrust_can_be_typed_as_a_length_and_a_way() {
    let (notation, marker) = (by_tape(Units::Inches), at(2, 2));
    for (text, [x, y]) in
        [("3 in left", [-76.2, 0.0]), ("2 Down", [0.0, 50.8]), ("1½\" to the right and 2,5 cm up", [38.1, -25.0])]
    {
        let thrust = notation.mat.grid.vector_of(notation.parse_destination(text, marker).unwrap() - marker);
        assert!((thrust - TableVector::new(x, y)).length() < 0.01, "{text}: {thrust:?}");
    }
    for place in ["12 left, 8 top", "12 from right, 8 from bottom", "[3, -2]"] {
        assert_eq!(notation.parse_destination(place, marker), notation.parse_place(place));
    }
    assert!(notation.parse_destination("left", marker).is_err());
}

#[test]
fn two_numbers_name_every_hex_of_a_mat() {
    // Flat-top columns, counted from the top left, with the even ones half a hex lower.
    let hex = |column: i32, row: i32| Hex::new(column - 21, row - 12 - (column - 21).div_euclid(2));
    let numbering = HexNumbering::through([(hex(3, 2), "0302"), (hex(30, 17), "3017")], true).unwrap();
    let lettered = HexNumbering::through([(hex(3, 2), "c2"), (hex(30, 17), "DD17")], true).unwrap();
    for (column, row) in (1..40).flat_map(|column| (1..25).map(move |row| (column, row))) {
        let number = format!("{column:02}{row:02}");
        assert_eq!(
            (numbering.hex_numbered(&number), numbering.number_of(hex(column, row))),
            (Some(hex(column, row)), Some(number))
        );
        assert_eq!(lettered.hex_numbered(&lettered.number_of(hex(column, row)).unwrap()), Some(hex(column, row)));
    }
    let rules = HouseRules { numbering: Some(numbering), ..HouseRules::default() };
    let notation = TableNotation { style: PlaceStyle::Printed, rules, ..by_tape(Units::Inches) };
    assert_eq!(
        (notation.place(hex(7, 9).into()).as_str(), notation.parse_place("0709")),
        ("0709", Ok(hex(7, 9).into()))
    );
    assert!(notation.place(hex(-3, 9).into()).contains("from"));
}

#[test]
fn two_numbers_that_settle_nothing_are_refused() {
    let through = |hex, number| HexNumbering::through([(Hex::new(0, 0), "1010"), (hex, number)], true);
    assert_eq!(through(Hex::new(0, 5), "1015"), Err(NumberingError::Ambiguous));
    assert_eq!(through(Hex::new(4, 5), "1417"), Err(NumberingError::Ambiguous));
    assert_eq!(through(Hex::new(3, 5), "4040"), Err(NumberingError::NoFit));
    assert_eq!(through(Hex::new(3, 5), "north"), Err(NumberingError::NotANumber));
}
