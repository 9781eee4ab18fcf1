//! Invisible and direction-changing characters in players' text.

use driftwink::unstable::files::safe_stem;
use driftwink::unstable::formats::{Report, read_save};
use driftwink::unstable::rules::plain_name;
use serde_json::json;

use crate::common::*;

const UNSEEN: &str = "\u{ad}\u{34f}\u{61c}\u{200b}\u{200c}\u{200d}\u{200f}\u{202e}\u{2028}\u{2060}\u{2066}\u{2800}\u{3164}\u{fe0f}\u{feff}\u{e0041}";

#[test]
fn what_cannot_be_seen_makes_no_side_and_reaches_no_report_or_file_name() {
    for unseen in UNSEEN.chars() {
        let second = json!({"name": format!("{unseen}B"), "side": format!("Red{unseen}"), "at": [3, 0]});
        let game =
            played(&json!({"ships": [{"name": "A", "side": "red", "at": [0, 0]}, second], "turns": [{"B": {}}]}));
        assert_eq!(game.history.game().now().sides(), ["red"], "{unseen:?}");
        assert!(!Report::of(game.history.game(), &game.mat).to_string().contains(unseen), "{unseen:?}");
        assert_eq!(safe_stem(&format!("red{unseen}gpj")), "redgpj");
        assert!(refusal(json!({"ships": [{"name": unseen, "side": "red", "at": [0, 0]}]})).contains("needs a name"));
    }
}

#[test]
fn sides_that_differ_in_their_spaces_are_one() {
    let ships = [("A", "Red Fleet"), ("B", "red\u{a0} fleet")]
        .map(|(name, side)| json!({"name": name, "side": side, "at": [0, 0]}));
    assert_eq!(history(json!({"ships": ships})).game().now().sides(), ["Red Fleet"]);
}

#[test]
fn joiners_that_shape_a_name_are_kept() {
    for name in ["می\u{200c}رود", "🏴\u{200d}☠\u{fe0f}", "❤\u{fe0f}\u{200d}🔥"] {
        assert_eq!(plain_name(name), name);
    }
}

#[test]
fn a_version_1_save_whose_names_differ_only_unseen_opens_whole() {
    let old =
        include_str!("../data/saves/version-1.driftwink").replace("Ясень", "Kestrel\u{202e}").replace("M1", "\u{200b}");
    let saved = read_save(old.as_bytes()).unwrap();
    assert_eq!((saved.damage, saved.history.steps().len()), (None, 14));
    let names: Vec<_> = saved.history.game().now().ships().map(|ship| ship.name()).collect();
    assert_eq!(names, ["Merlin", "Kestrel 2", "Unnamed"]);
    assert!(saved.history.steps().iter().all(|step| !step.text.contains('\u{202e}')));
}
