//! Each unusable scenario gets a message with the place and the cause.

use driftwink::unstable::formats::read_scenario;
use serde_json::{Value, json};

use crate::common::*;

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "\"{message}\" should hold {parts:?}");
    assert!(message.len() < 500, "{message}");
}

fn one_ship(more: Value) -> Value {
    json!({"ships": [with(ship("R1", [0, 0], [2, 0]), more)]})
}

#[test]
fn bad_ships() {
    let cases = [
        (json!({"velocty": [1, 0]}), "Unknown key \"velocty\". Did you mean \"velocity\"?"),
        (json!({"colour": "pruple"}), "Did you mean \"purple\"?"),
        (json!({"name": " "}), "A ship needs a name"),
        (json!({"name": "R\u{1b}[2J"}), "control character"),
        (json!({"name": "x".repeat(10_000)}), "the limit is 64"),
        (json!({"side": null}), "\"side\" is missing"),
        (json!({"at": null}), "\"at\" is missing"),
        (json!({"at": [1]}), "Expected [q, r] or [x, y, z], but found a list of 1"),
        (json!({"at": ["n/a", 0]}), "Expected a number, but found the text \"n/a\""),
        (json!({"at": [0.5, 0]}), "whole hexes"),
        (json!({"at": [10_001, 0]}), "the limit is 10000"),
        (json!({"at": [1e300, 0]}), "too far"),
        (json!({"at": null, "at_mm": [1e300, -1e300]}), "the limit is 10000"),
        (json!({"at_mm": [5, 5]}), "Give \"at\" or \"at_mm\", not both"),
        (json!({"velocity": [1001, 0]}), "The speed would be 1001"),
        (json!({"max_thrust": -1}), "negative"),
        (json!({"max_thrust": 101}), "the limit is 100"),
        (json!({"models": 0}), "at least 1"),
        (json!({"kind": "missile", "velocity": [0, 0]}), "fixed speed must be at least 1"),
        (json!({"speed": 3}), "Only a fighter or a missile"),
    ];
    for (more, cause) in cases {
        assert_says(&refusal(one_ship(more)), &["ships[0]", cause]);
    }
}

#[test]
fn bad_orders() {
    let cases = [
        (json!({"r1": {}}), "No ship in play is named \"r1\". Did you mean \"R1\"?"),
        (json!({"R1": {"thrust": [4, 0]}}), "has 3 thrust but this move needs 4"),
        (json!({"R1": {"thrust": [0, 1], "path": [[1, 1], [1, 0]]}}), "[1, 1], which is not a unit step"),
        (json!({"R1": {"path": [[1, 0], [0, 1]]}}), "ends at [3, 1] but its move ends at [4, 0]"),
        (json!({"R1": {"path": [[1, -1], [0, 1], [1, 0]]}}), "takes 3 steps but the shortest takes 2"),
        (json!({"R1": {"fire_at": ["R1"]}}), "only at enemies"),
    ];
    for (orders, cause) in cases {
        assert_says(&refusal(with(one_ship(json!({})), json!({"turns": [{}, orders]}))), &["turn 2", cause]);
    }
}

#[test]
fn bad_scenarios() {
    let crowd = |count| (0..count).map(|i| ship(&format!("R{i}"), [0, 0], [0, 0])).collect::<Value>();
    let cases = [
        (
            json!({"ships": [ship("R1", [0, 0], [0, 0]), ship("R1", [1, 0], [0, 0])]}),
            ["ships[1]", "already a ship named R1"],
        ),
        (json!({"obstacle": []}), ["line 1", "Did you mean \"obstacles\"?"]),
        (json!({"rules": {"gird": false}}), ["rules.gird", "Did you mean \"grid\"?"]),
        (json!({"rules": {"fire_arc": 100}}), ["rules.fire_arc", "one of 60, 90"]),
        (json!({"turns": [{"R1": {"trust": [1, 0]}}]}), ["turns[0].R1", "Did you mean \"thrust\"?"]),
        (json!({"turns": [{"R1": []}]}), ["turns[0].R1", "Expected an object"]),
        (json!({"table": {"size": "6x4"}}), ["table.size", "counts as millimetres"]),
        (json!({"table": {"hex": 0}}), ["table.hex", "not between 5 and 500"]),
        (json!({"planets": [{"at": [0, 0], "radius": 51}]}), ["terrain", "the limit is 50"]),
        (json!({"changes": [{"turn": 2}]}), ["changes[0]", "from 1 to 1"]),
        (json!({"version": 2, "novelty": 1}), ["version 2", "Update Driftwink"]),
        (json!({"ships": crowd(1001)}), ["ships", "the limit is 1000"]),
        (json!({"turns": vec![json!({}); 1001]}), ["turns", "the limit is 1000"]),
        (json!({"ships": crowd(1000), "turns": vec![json!({}); 101]}), ["turn 101", "the limit is 100000"]),
        (
            json!({"ships": [ship("R1", [0, 0], [1000, 0])], "turns": vec![json!({}); 11]}),
            ["turn 11", "R1 cannot drift"],
        ),
    ];
    for (more, parts) in cases {
        assert_says(&refusal(with(one_ship(json!({})), more)), &parts);
    }
}

#[test]
fn a_file_that_would_swell_in_memory_is_refused_unread() {
    for (item, count, limit) in [("{},", 200_000, "200000 objects"), ("\"a\",", 2_000_001, "2000000 values")] {
        let text = format!("{{\"ships\": [{}0]}}", item.repeat(count));
        assert_says(&read_scenario(text.as_bytes(), None).unwrap_err().to_string(), &[limit]);
    }
}

#[test]
fn bad_text() {
    let cases: [(&[u8], &[&str]); 9] = [
        (b"", &["empty"]),
        (b"[]", &["not a JSON object"]),
        (b"{}", &["\"ships\" is missing"]),
        (b"{\"ships\": [\n{\"name\"", &["line 2", "ends too soon"]),
        (b"{\"ships\": [],\n\n \"obstacles\": [[NaN, 0]]}", &["line 3", "obstacles[0][0]", "NaN"]),
        (b"{\"ships\": [], \"ships\": []}", &["\"ships\" is given twice"]),
        (b"{\"ships\": []} {}", &["trailing characters"]),
        (b"{\n\"title\": \"Caf\xe9\"}", &["line 2", "UTF-8"]),
        (br#"{"ships": [{"name": "A", "side": "a", "at": [0, 0]}], "turns": [{"A": {}, "A": {}}]}"#, &["two orders"]),
    ];
    for (bytes, parts) in cases {
        assert_says(&read_scenario(bytes, None).unwrap_err().to_string(), parts);
    }
}
