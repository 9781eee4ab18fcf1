//! An evening that the window records, replayed from its journal.

use std::fs;
use std::path::PathBuf;
use std::process::Command as Process;

use driftwink::unstable::engine::PlayIntent;
use driftwink::unstable::formats::Report;
use driftwink::unstable::geometry::{Hex, HexVector};
use driftwink::unstable::rules::{Command, Kind, Profile};
use driftwink::unstable::runtime::{ReplayFrom, replay_journal};
use serde_json::Value;

use crate::following::pieces::{Pieces, at};
use crate::following::{show, under_the_camera};
use crate::player::Player;

fn recording() -> (Player, PathBuf) {
    let scenario = r#"{"rules": {"markers": "virtual"}, "ships": [
        {"name": "R1", "side": "red", "at": [-6, 0], "velocity": [6, 0]},
        {"name": "R2", "side": "red", "at": [-6, 2], "velocity": [6, 0]},
        {"name": "B1", "side": "blue", "at": [12, -8], "velocity": [-5, 0]}]}"#;
    let mut player = under_the_camera(scenario, "empty.jpg");
    player.choose("More › Advanced", "Record the game");
    let folder = player.app().host.saver.data().recordings().join("Test");
    (player, folder)
}

fn stop(player: &mut Player) {
    player.choose("More › Advanced", "Record the game");
    player.wait_until(|player| !player.app().host.is_recording());
}

#[test]
fn a_correction_a_launch_and_a_late_answer_replay_to_the_same_history() {
    let ((mut player, folder), mut pieces) = (recording(), Pieces::default());
    show(&mut player, pieces.stand(at(-6, 0)).stand(at(-6, 2)).stand(at(12, -8)));
    show(&mut player, pieces.take(&[at(12, -8)]).stand(at(7, -8)));
    player.drag(player.pos_of_ship("B1"), player.pos_of_hex(Hex::new(8, -8)));
    show(&mut player, pieces.take(&[at(-6, 0), at(-6, 2)]).stand(at(-1, 1)).stand(at(2, 0)));
    let guess = player.ship("R1").hex();
    player.apply(Command::EndTurn);
    player.expect("In turn 1: Where did R1 go?");
    player.press(egui::Key::PageUp);
    player.press(egui::Key::PageDown);
    let profile = Profile { kind: Kind::Missile { speed: 4 }, ..Profile::new("M1", "blue") };
    player.apply(Command::Launch { from: player.ship("B1").id, profile, heading: HexVector::UNITS[3].into() });
    player.apply(Command::EndTurn);
    player.apply(PlayIntent::Undo);
    stop(&mut player);
    assert!(player.ship("R1").hex() != guess && player.ship("B1").hex() == Hex::new(8, -8));

    let replayed = replay_journal(&folder, ReplayFrom::History).unwrap();
    assert!(!replayed.cut_off && replayed.history == *player.session().history);
    let output = Process::new(env!("CARGO_BIN_EXE_driftwink")).arg("replay").arg(&folder).arg("--json").output();
    let report = Report::of(player.session().history.game(), &player.session().mat);
    assert_eq!(
        serde_json::from_slice::<Value>(&output.unwrap().stdout).unwrap(),
        serde_json::to_value(report).unwrap()
    );
}

#[test]
fn a_journal_that_was_cut_off_replays_up_to_there_and_a_damaged_one_names_the_line() {
    let (mut player, folder) = recording();
    player.apply(Command::EndTurn);
    player.apply(Command::EndTurn);
    stop(&mut player);
    let path = folder.join("journal.jsonl");
    let journal = fs::read_to_string(&path).unwrap();
    fs::write(&path, &journal[..journal.rfind("\"intent\"").unwrap()]).unwrap();
    let replayed = replay_journal(&folder, ReplayFrom::History).unwrap();
    assert_eq!((replayed.cut_off, replayed.history.game().now().number()), (true, 2));
    fs::write(&path, journal.replacen('\n', "\n?", 1)).unwrap();
    assert!(replay_journal(&folder, ReplayFrom::History).err().unwrap().to_string().contains("line 2 is damaged"));
}

#[test]
fn cancelling_the_wizard_does_not_end_a_recording() {
    let (mut player, folder) = recording();
    player.choose("Camera", "Set up the camera…");
    player.click("Cancel");
    player.apply(Command::EndTurn);
    assert!(player.app().host.is_recording());
    stop(&mut player);
    assert_eq!(replay_journal(&folder, ReplayFrom::History).unwrap().history.game().now().number(), 2);
}
