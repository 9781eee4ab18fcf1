//! `driftwink report`, as a process.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::common::*;

fn battle(first_name: &str) -> Value {
    let first = json!({"name": first_name, "side": "Red", "at": [0, 0], "velocity": [2, 0], "hit_boxes": 6});
    let record = json!([{"turn": 2, "record": {first_name: {"damage": 2, "note": "<i>Drive hit"}}}]);
    json!({"ships": [first, ship("B1", [3, 0], [0, 0])], "turns": [{}, {"B1": {"remove": true}}], "changes": record})
}

fn report(folder: &Path, scenario: &Value, out: &str) -> Output {
    fs::write(folder.join("scenario.json"), scenario.to_string()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_driftwink"));
    command.current_dir(folder).args(["report", "scenario.json", "--out", out]).output().unwrap()
}

#[test]
fn the_page_tells_the_battle_keeps_names_as_text_and_needs_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("turn-002")).unwrap();
    image::RgbImage::new(3000, 200).save(folder.path().join("turn-002/1.png")).unwrap();
    assert!(report(folder.path(), &battle("</text><script>\"&"), "out.html").status.success());
    let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
    for wanted in [
        "Red v B",
        "Only Red remained after 2 turns.",
        "Assault",
        "Lost in turn\u{a0}2",
        "2\u{a0}of\u{a0}6",
        "&lt;i&gt;Drive hit",
    ] {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert!(
        page.contains("&lt;/text&gt;&lt;script&gt;&quot;&amp;") && !page.contains("<script") && !page.contains("href")
    );
    let count = |text: &str| page.matches(text).count();
    assert_eq!(
        [count("class=\"map\""), count("src="), count("src=\"data:image/jpeg"), count("The table in turn 2")],
        [3, 1, 1, 1]
    );
}

#[test]
fn the_picture_is_titled_even_in_letters_that_the_font_lacks() {
    let folder = tempfile::tempdir().unwrap();
    for title in ["Tuesday", "大和"] {
        assert!(report(folder.path(), &with(battle("R1"), json!({"title": title})), "out.png").status.success());
        let picture = image::open(folder.path().join("out.png")).unwrap().into_luma8();
        assert!(picture.rows().take(100).flatten().filter(|pixel| pixel[0] > 200).count() > 300, "{title}");
    }
}

#[test]
fn a_report_replaces_only_a_report_and_any_game_has_one() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbImage::new(30, 20).save(folder.path().join("photo.png")).unwrap();
    for precious in ["scenario.json", "photo.png"] {
        assert_eq!(report(folder.path(), &battle("R1"), precious).status.code(), Some(1));
    }
    assert_eq!(image::open(folder.path().join("photo.png")).unwrap().width(), 30);
    for out in ["out.html", "out.html", "out.png"] {
        assert!(report(folder.path(), &json!({"ships": []}), out).status.success());
    }
}
