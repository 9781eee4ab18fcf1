//! The real binary, killed while it saves.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

use driftwink::unstable::files::DataFolder;
use driftwink::unstable::formats::read_save;
use tempfile::tempdir;

use crate::driftwink;

const SCENARIO: &str = r#"{"ships": [{"name": "R1", "side": "red", "at": [0, 0], "velocity": [1, 0]},
                                     {"name": "B1", "side": "blue", "at": [5, 5], "velocity": [0, -1]}]}"#;

#[test]
fn a_hundred_kills_lose_nothing_that_was_acknowledged() {
    let root = tempdir().unwrap();
    let (data, scenario) = (root.path().join("data"), root.path().join("duel.json"));
    fs::write(&scenario, SCENARIO).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    let (mut acknowledged, mut killed_in_mid_save) = (0, 0);
    let files_in_games = || fs::read_dir(data.join("games")).map_or(0, Iterator::count);
    for kill in 0..100 {
        let mut call = driftwink();
        let mut child =
            call.arg("self-play").args([&data, &scenario]).arg("--turns=8").stdout(Stdio::piped()).spawn().unwrap();
        let mut steps = BufReader::new(child.stdout.take().unwrap()).lines().map(|line| line.unwrap().parse().unwrap());
        let found: usize = steps.next().expect("the game opens, and no lock is left over");
        assert!(found >= acknowledged, "kill {kill}: {acknowledged} steps were acknowledged, and {found} came back");

        // The first save shows how long one takes here, and the kill falls at some point of the next.
        let (files_before, start) = (files_in_games(), Instant::now());
        acknowledged = steps.next().unwrap();
        std::thread::sleep(start.elapsed().mul_f64(random.f64() * 0.5));
        child.kill().unwrap();
        child.wait().unwrap();
        acknowledged = steps.last().unwrap_or(acknowledged);
        let left_a_draft = files_in_games() > files_before;

        let [game] = &DataFolder::at(&data).recent_games()[..] else {
            panic!("kill {kill}: there is not just one game")
        };
        let saved = read_save(&fs::read(&game.path).unwrap()).unwrap();
        assert!(saved.damage.is_none() && saved.history.cursor() >= acknowledged, "kill {kill}");
        killed_in_mid_save += usize::from(left_a_draft || saved.history.cursor() > acknowledged);
    }
    assert!(killed_in_mid_save > 0, "no kill fell between the start of a save and its acknowledgement");
}
