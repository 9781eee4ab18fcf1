//! Cases are scenarios, written as JSON.

use std::path::{Path, PathBuf};

use driftwink::unstable::formats::{Match, Report, read_scenario};
use driftwink::unstable::geometry::{Hex, Mat, Position};
use driftwink::unstable::rules::{Command, Game, History, Order, Ship};
use serde_json::{Value, json};

pub fn ship(name: &str, at: [i32; 2], velocity: [i32; 2]) -> Value {
    json!({"name": name, "side": name[..1], "at": at, "velocity": velocity})
}

/// `object` with further keys.
pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub fn played(scenario: &Value) -> Match {
    read_scenario(scenario.to_string().as_bytes(), None).unwrap_or_else(|error| panic!("{error}"))
}

pub fn history(scenario: Value) -> History {
    played(&scenario).history
}

pub fn report_of(game: &Game, mat: &Mat) -> Value {
    serde_json::to_value(Report::of(game, mat)).unwrap()
}

/// The report's turns.
pub fn turns(scenario: Value) -> Value {
    let played = played(&scenario);
    report_of(played.history.game(), &played.mat)["turns"].take()
}

/// The report of one turn, in which every ship coasts unless the scenario has orders.
pub fn turn(scenario: Value) -> Value {
    turns(with(json!({"turns": [{}]}), scenario))[0].take()
}

pub fn refusal(scenario: Value) -> String {
    read_scenario(scenario.to_string().as_bytes(), None).expect_err("the scenario should be refused").to_string()
}

/// Asserts that `found` has the keys and values of `wanted`, at any depth. `null` stands for a key that is left out.
#[track_caller]
pub fn assert_has(found: &Value, wanted: Value) {
    fn has(found: &Value, wanted: &Value) -> bool {
        match (found, wanted) {
            (Value::Object(_), Value::Object(keys)) => keys.iter().all(|(key, value)| has(&found[key], value)),
            (Value::Array(found), Value::Array(wanted)) => {
                found.len() == wanted.len() && found.iter().zip(wanted).all(|(found, wanted)| has(found, wanted))
            }
            _ => found == wanted,
        }
    }
    assert!(has(found, &wanted), "found {found}\nwanted {wanted}");
}

pub fn at(q: i32, r: i32) -> Position {
    Hex::new(q, r).into()
}

pub fn named<'a>(history: &'a History, name: &str) -> &'a Ship {
    history.game().now().ship_named(name).unwrap()
}

pub fn move_to(history: &mut History, name: &str, to: Position) {
    history.apply(&Command::Move { ship: named(history, name).id, order: Order::to(to) }).unwrap();
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
