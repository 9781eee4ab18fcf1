//! `driftwink resolve`, as a process.

use std::process::{Command, Output};

use driftwink::unstable::formats::write_save;
use serde_json::{Value, json};

use crate::common::*;

fn resolve(scenario: &Value, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("第 1 battle.JSON");
    std::fs::write(&path, scenario.to_string()).unwrap();
    Command::new(env!("CARGO_BIN_EXE_driftwink")).arg("resolve").arg(path).args(flags).output().unwrap()
}

fn crossing() -> Value {
    json!({"ships": [ship("R1", [90, 0], [2, 0]), ship("B1", [91, -1], [0, 2])], "turns": [{}]})
}

#[test]
fn the_json_report_is_one_line_and_knows_no_edge_unless_the_table_is_stated() {
    let text = String::from_utf8(resolve(&crossing(), &["--json"]).stdout).unwrap();
    assert_eq!(text.lines().count(), 1);
    let wanted = json!({"turns": [{"ships": [{"off_table": null}, {}], "assaults": [{"hex": [91, 0]}]}]});
    assert_has(&serde_json::from_str(&text).unwrap(), wanted);
}

#[test]
fn the_plain_report_is_for_people() {
    let wanted = "\
Turn 1
  Ships
    R1  at [92, 0], velocity [2, 0], speed 2, marker at [94, 0]
    B1  at [91, 1], velocity [0, 2], speed 2, marker at [91, 3]
  Assaults
    B1 and R1 at [91, 0]
  Shots
    R1 at B1  range 1, relative speed 2, clear
    B1 at R1  range 1, relative speed 2, clear
";
    assert_eq!(String::from_utf8(resolve(&crossing(), &[]).stdout).unwrap(), wanted);
}

#[test]
fn a_bad_last_turn_prints_no_report_and_names_the_file() {
    let output = resolve(&with(crossing(), json!({"turns": [{}, {"R9": {}}]})), &["--json"]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(output.stderr).unwrap().contains("第 1 battle.JSON: turn 2, order for \"R9\""));
}

#[test]
fn a_saved_game_is_reported_unless_it_is_damaged_and_is_never_changed() {
    let (folder, game) = (tempfile::tempdir().unwrap(), played(&crossing()));
    let (path, whole) = (folder.path().join("game.driftwink"), write_save(&game.history, &game.mat, &Value::Null));
    let run = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_driftwink")).arg("resolve").arg(&path).arg("--json").output();
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
        output.unwrap()
    };
    assert_eq!(
        serde_json::from_slice::<Value>(&run(&whole).stdout).unwrap(),
        report_of(game.history.game(), &game.mat)
    );
    let cut = run(&whole[..whole.len() - 9]);
    assert_eq!((cut.status.code(), cut.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(cut.stderr).unwrap().contains("damaged"));
}
