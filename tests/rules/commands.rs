//! Commands as journals and phones carry them, and the two halves of a refusal.

use driftwink::unstable::rules::{Command, Order, ShipId};
use serde_json::{Value, json};

use crate::common::*;

/// Journals hold this form, so a line here is never changed.
const SAMPLES: &str = include_str!("../data/commands.jsonl");

#[test]
fn every_command_keeps_its_serialised_form() {
    for line in SAMPLES.lines() {
        let command: Command = serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}"));
        assert_eq!(serde_json::to_string(&command).unwrap(), line);
    }
    let unknown = serde_json::from_str::<Command>("\"?\"").unwrap_err().to_string();
    for variant in unknown.split('`').skip(3).step_by(2) {
        let starts_with_it = |line: &str| line.trim_start_matches('{').starts_with(&format!("\"{variant}\""));
        assert!(SAMPLES.lines().any(starts_with_it), "{variant} has no sample");
    }
    let shortest = serde_json::from_value::<Command>(json!({"move": {"ship": 2, "order": {"to": [3, -1]}}}));
    assert_eq!(shortest.unwrap(), Command::Move { ship: ShipId(2), order: Order::to(at(3, -1)) });
}

#[test]
fn a_command_with_extreme_numbers_is_refused_or_carried_out_and_never_panics() {
    let extremes = [0.0, -1.0, 0.000_02, 999.0, -9_999.0, 1e8, -1e8, 4_294_967_295.0, 9e18, -1e300];
    let extremes =
        extremes.map(|it: f64| if it.fract() == 0.0 && it.abs() < 1e19 { json!(it as i64) } else { json!(it) });
    fn scramble(value: &mut Value, extremes: &[Value], random: &mut fastrand::Rng) {
        match value {
            Value::Number(_) if random.u8(..3) == 0 => *value = random.choice(extremes).unwrap().clone(),
            Value::Array(items) => items.iter_mut().for_each(|item| scramble(item, extremes, random)),
            Value::Object(keys) => keys.values_mut().for_each(|item| scramble(item, extremes, random)),
            _ => {}
        }
    }
    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(7), [0, 0]);
    for round in 0..200 {
        let ships = [ship("R1", [0, 0], [1, 0]), ship("B1", [4, 0], [0, 0])];
        let mut history = history(json!({"rules": {"grid": round % 2 == 0}, "ships": ships}));
        for _ in 0..40 {
            let mut value = serde_json::from_str(random.choice(SAMPLES.lines().collect::<Vec<_>>()).unwrap()).unwrap();
            scramble(&mut value, &extremes, &mut random);
            if let Ok(command) = serde_json::from_value(value) {
                outcomes[usize::from(history.apply(&command).is_ok())] += 1;
            }
        }
        report_of(history.game(), &Default::default());
    }
    assert!(outcomes.iter().all(|count| *count > 500), "{outcomes:?}");
}

#[test]
fn a_refusal_keeps_its_cause_apart_from_its_advice() {
    let mut history = history(json!({"ships": [ship("St. George", [0, 0], [0, 0])]}));
    let refusal = history.apply(&Command::Move { ship: ShipId(0), order: Order::to(at(5, 0)) }).unwrap_err();
    assert_eq!(refusal.cause(), "St. George has 3 thrust but this move needs 5.");
    assert_eq!(refusal.advice().unwrap(), "Choose a place closer to its drift marker.");
    assert_eq!(refusal.to_string(), format!("{} {}", refusal.cause(), refusal.advice().unwrap()));
}
