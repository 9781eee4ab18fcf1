//! `driftwink detect`, as a user runs it.

use std::process::Command;

use driftwink::unstable::{files, formats};
use serde_json::Value;

use crate::stills::Still;

#[test]
fn detect_prints_a_line_a_picture_saves_its_work_and_goes_on_past_a_bad_picture() {
    let (still, folder) = (Still::named("wood-desk-lamp"), tempfile::tempdir().unwrap());
    let inside = |name: &str| folder.path().join(name);
    files::write(&inside("table"), &formats::write_table(&still.bare_table()).unwrap()).unwrap();
    files::write_picture(&inside("dark.png"), &image::RgbImage::new(1280, 720)).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_driftwink"))
        .current_dir(folder.path())
        .args(["detect", "--table", "table", "--json", "--overlay", "drawn", "--debug", "stages", "dark.png"])
        .arg(still.folder.join("play-1.jpg"))
        .output()
        .unwrap();

    assert_eq!(output.status.code(), Some(1));
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(complaint.contains("dark.png") && complaint.contains("cannot be found"), "{complaint}");
    let line: Value = serde_json::from_slice(&output.stdout).unwrap();
    let keys: Vec<&str> = line["counters"][0].as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(keys, ["colour", "px", "mm", "hex", "confidence", "diameter_mm", "near_hex_edge", "colour_confidence"]);
    assert!(line["counters"].as_array().unwrap().len() > 20 && line["stands"].as_array().unwrap().len() > 9);
    assert_eq!(line["camera"], "steady");
    assert_eq!(std::fs::read_dir(inside("drawn")).unwrap().count(), 1);
    assert_eq!(files::pictures_in(&inside("stages/play-1")).unwrap().len(), 6);
    assert!(std::fs::read_to_string(inside("stages/play-1/turned-down.txt")).unwrap().contains("round"));
}
