//! Old, new and damaged saves.

use driftwink::unstable::formats::{is_save, read_save, write_save};
use serde_json::{Value, json};

use crate::common::*;
use crate::random_play::random_game;

/// It holds every kind of fact. It must load for good, so it is never rewritten.
const VERSION_1: &str = include_str!("../data/saves/version-1.driftwink");

#[test]
fn a_version_1_save_loads() {
    let mut saved = read_save(VERSION_1.as_bytes()).unwrap();
    assert_eq!((saved.damage, saved.mat.size.width_mm, saved.mat.grid.flat_top), (None, 1220.0, true));
    let kestrel = json!({"name": "Kestrel", "at": [3, 1], "velocity": [3, 1], "fuel": 4, "unsure": true});
    let wing = json!({"name": "Ясень", "at": [2, 3], "models": 3, "kind": "fighter"});
    let first = json!({"ships": [kestrel, wing], "shots": [{"from": "Kestrel", "range": 2, "status": "grazed"}]});
    assert_has(&report_of(saved.history.game(), &saved.mat), json!({"turns": [first]}));
    assert_eq!((named(&saved.history, "Merlin").at(), named(&saved.history, "M1").marker()), (at(1, 1), at(7, 1)));
    assert_eq!(saved.history.redo().unwrap().text, "M1 was taken out of play");
}

#[test]
fn a_save_survives_an_editor_on_windows() {
    let edited = format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n"));
    let saved = read_save(edited.as_bytes()).unwrap();
    assert_eq!((saved.damage, saved.history), (None, read_save(VERSION_1.as_bytes()).unwrap().history));
}

#[test]
fn a_newer_save_says_so() {
    let newer = VERSION_1.replacen("\"version\":1", "\"version\":1000,\"novelty\":[]", 1);
    assert!(read_save(newer.as_bytes()).unwrap_err().to_string().contains("newer Driftwink"));
}

#[test]
fn loading_does_not_judge_old_moves() {
    let saved = read_save(VERSION_1.replace("\"max_thrust\":3", "\"max_thrust\":0").as_bytes()).unwrap();
    assert_eq!((saved.damage, named(&saved.history, "Merlin").at()), (None, at(1, 1)));
}

#[test]
fn a_save_cut_anywhere_gives_back_every_whole_step_and_says_it_is_damaged() {
    let (history, mat) = random_game(2, 25);
    let bytes = write_save(&history, &mat, &Value::Null);
    for length in 0..bytes.len() - 1 {
        let whole_lines = bytes[..=length].iter().filter(|byte| **byte == b'\n').count();
        match read_save(&bytes[..length]) {
            Ok(saved) => {
                assert!(saved.damage.is_some(), "cut at {length}");
                assert_eq!(saved.history.steps(), &history.steps()[..whole_lines - 2]);
            }
            Err(_) => assert!(whole_lines < 2, "cut at {length}"),
        }
    }
}

#[test]
fn damage_is_placed_by_line_and_a_ruined_header_loses_no_step() {
    let bent_path = read_save(VERSION_1.replacen("\"path\":\"0100\"", "\"path\":\"0101\"", 1).as_bytes()).unwrap();
    assert_eq!((bent_path.damage.unwrap().place.as_str(), bent_path.history.steps().len()), ("line 5", 2));

    let mut bytes = VERSION_1.as_bytes().to_vec();
    bytes[..30].fill(0);
    assert!(is_save(&bytes));
    let headless = read_save(&bytes).unwrap();
    assert_eq!((headless.damage.unwrap().place.as_str(), headless.history.steps().len()), ("line 1", 14));
}

#[test]
fn no_changed_digit_and_no_swapped_step_goes_unnoticed() {
    let (history, mat) = random_game(4, 20);
    let bytes = write_save(&history, &mat, &json!({"table": 1}));
    for index in (0..bytes.len()).filter(|index| bytes[*index].is_ascii_digit()) {
        for flip in [1, 3] {
            let mut changed = bytes.clone();
            changed[index] ^= flip;
            assert!(read_save(&changed).ok().is_none_or(|saved| saved.damage.is_some()), "byte {index}");
        }
    }
    let text = String::from_utf8(bytes).unwrap();
    assert_eq!(read_save(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes()).unwrap().damage, None);
    let mut lines: Vec<&str> = text.lines().collect();
    lines.swap(4, 5);
    let swapped = read_save(lines.join("\n").as_bytes()).unwrap();
    assert_eq!((swapped.damage.unwrap().place.as_str(), swapped.history.steps()), ("line 5", &history.steps()[..2]));
}

/// It holds the facts that version 2 added, and is never rewritten either.
#[test]
fn a_version_2_save_loads() {
    let saved = read_save(include_bytes!("../data/saves/version-2.driftwink")).unwrap();
    let (turn, record) = (saved.history.game().now(), &named(&saved.history, "R1").record);
    assert_eq!((&saved.damage, record.damage, &*record.note, record.has_fired), (&None, 2, "Drive hit", true));
    assert!(turn.fights()[0].done && !named(&saved.history, "G1").is_enemy_of(named(&saved.history, "R1")));
}

#[test]
fn a_version_3_save_loads_with_its_doubts() {
    let mut saved = read_save(include_bytes!("../data/saves/version-3.driftwink")).unwrap();
    let ships = json!([{"name": "R1", "at": [2, 0]}, {"name": "R2", "doubts": ["elsewhere"]}, {"name": "B1"}]);
    assert_has(&report_of(saved.history.game(), &saved.mat), json!({"turns": [{"ships": ships}]}));
    assert_eq!((&saved.damage, named(&saved.history, "M1").marker()), (&None, at(4, -8)));
    assert_eq!(saved.history.redo().unwrap().text, "4 ships coasted, and turn 2 ended");
}
