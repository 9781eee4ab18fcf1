//! Scenario files: the reference cases, the ones that ship, and the forms that people save them in.

use std::fs;

use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::geometry::Mat;
use serde_json::{Value, json};

use crate::common::*;

fn json_file(path: &std::path::Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn the_reference_cases_give_their_reports() {
    let paths = fs::read_dir(project_file("tests/data/rules")).unwrap().map(|entry| entry.unwrap().path());
    let reports: Vec<_> = paths.filter(|path| path.to_string_lossy().ends_with(".report.json")).collect();
    assert_eq!(reports.len(), 15);
    for path in reports {
        let mut found = turns(json_file(&path.with_extension("").with_extension("json")));
        let mut wanted = json_file(&path)["turns"].take();
        for turn in [&mut found, &mut wanted].into_iter().flat_map(|turns| turns.as_array_mut().unwrap()) {
            turn["assaults"].as_array_mut().unwrap().sort_by_key(|assault| assault["hex"].to_string());
        }
        assert_has(&found, wanted);
    }
}

#[test]
fn the_scenarios_that_ship_have_titles_and_start_on_the_table() {
    for entry in fs::read_dir(project_file("assets/scenarios")).unwrap() {
        let played = played(&json_file(&entry.unwrap().path()));
        assert!(played.title.is_some() && played.about.is_some());
        let now = played.history.game().now();
        for ship in now.ships() {
            assert!(played.mat.contains(ship.at()) && played.mat.contains(ship.marker()), "{}", ship.name());
            assert!(now.crash_between(ship.at(), ship.marker()).is_none(), "{}", ship.name());
        }
    }
}

#[test]
fn a_scenario_reads_the_same_however_it_was_saved() {
    const PLAIN: &str = r#"{"ships": [
        {"name": "隼 // 𝟙", "side": "красные", "colour": "red", "at": [1, 1], "velocity": [2, -1], "max_thrust": 2}
    ], "turns": [{"隼 // 𝟙": {"thrust": [0, 1]}}]}"#;
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{PLAIN}");
    let texts = [
        marked.clone(),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace("\"colour\": \"red\"", "\"color\": \"RED\""),
        PLAIN.replace("[1, 1]", "[1.0, 1e0]").replace(": 2}", ": 2.0}"),
        PLAIN.replace("[1, 1]", "[6, 5, 4]"),
        PLAIN.replace("\"velocity\": [2, -1]", "\"drift\": [3, 0]"),
        PLAIN.replace("2}\n", "2,},\n").replace("\"turns\"", "/* the \"first\" */\u{a0}\"turns\""),
        format!("```json\n// Tonight's game\n{PLAIN}\n```\n"),
    ];
    let encodings =
        [&marked, PLAIN].into_iter().flat_map(|text| [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
    let wanted = read_scenario(PLAIN.as_bytes(), None).unwrap().history;
    assert_eq!(named(&wanted, "隼 // 𝟙").at(), at(3, 1));
    for bytes in texts.map(String::into_bytes).into_iter().chain(encodings) {
        assert_eq!(read_scenario(&bytes, None).unwrap().history, wanted, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_side_or_a_name_is_the_same_however_it_was_typed() {
    let sides = ["Bl\u{e5}", "BL\u{c5}", " bl\u{e5} ", "Bla\u{30a}", "Ｂｌ\u{e5}.", "Red"];
    let ships =
        sides.iter().enumerate().map(|(i, side)| json!({"name": format!("\u{c9}{i} "), "side": side, "at": [i, 0]}));
    let history = history(json!({"ships": ships.collect::<Value>(), "turns": [{"E\u{301}0": {"thrust": [0, 1]}}]}));
    assert_eq!(history.game().now().sides(), ["Bl\u{e5}", "Red"]);
    assert_eq!(named(&history, "\u{c9}0").at(), at(0, 1));
}

#[test]
fn the_example_in_the_manual_plays() {
    let manual = fs::read_to_string(project_file("docs/formats.md")).unwrap();
    let example = manual.split("```").find_map(|block| block.strip_prefix("json")).unwrap();
    let strike = json!({"strikes": [{"missile": "M1", "target": "R1"}]});
    assert_has(&turns(serde_json::from_str(example).unwrap()), json!([{"assaults": [{"hex": [-1, 1]}]}, strike]));
}

#[test]
fn a_calibrated_table_takes_the_place_of_the_stated_one() {
    let scenario =
        json!({"table": {"size": "3x3ft"}, "ships": [{"name": "R1", "side": "red", "at_mm": [914.4, 609.6]}]});
    let played = read_scenario(scenario.to_string().as_bytes(), Some(Mat::default())).unwrap();
    assert_eq!(named(&played.history, "R1").at(), at(0, 0));
}

#[test]
fn ships_are_added_renamed_and_removed_between_turns() {
    let change =
        json!({"turn": 2, "remove": ["B1"], "edit": {"R1": {"name": "Kestrel"}}, "add": [ship("G1", [5, 5], [0, 1])]});
    let fought = turns(json!({
        "ships": [ship("R1", [0, 0], [1, 0]), ship("B1", [3, 3], [0, 0])],
        "turns": [{}, {"Kestrel": {"thrust": [1, 0]}}], "changes": [change],
    }));
    assert_has(&fought[0]["ships"], json!([{"name": "R1"}, {"name": "B1"}]));
    assert_has(&fought[1]["ships"], json!([{"name": "Kestrel", "at": [3, 0]}, {"name": "G1", "at": [5, 6]}]));
}
