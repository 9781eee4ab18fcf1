//! `driftwink serve`.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use driftwink::unstable::files::{DataFolder, read_game};
use driftwink::unstable::rules::Game;
use serde_json::Value;
use tempfile::TempDir;

use crate::client::Phone;
use crate::host::{SCENARIO, in_project, plain_picture, wait_until};

/// Dropping it ends the program.
pub struct Served {
    child: Child,
    pub urls: Value,
    pub folder: TempDir,
}

/// `DRIFTWINK_PROGRAM` names another copy of the program to test, such as a packaged one.
pub fn driftwink(folder: &Path) -> Command {
    let mut command =
        Command::new(std::env::var_os("DRIFTWINK_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_driftwink").into()));
    command.current_dir(folder).env("DRIFTWINK_DATA", folder);
    command
}

/// The plain game, with the size of the table in its pictures.
pub fn plain_scenario() -> String {
    let scenario = std::fs::read_to_string(in_project("tests/data/games/plain-ships/scenario.json")).unwrap();
    scenario.replacen('{', r#"{"table": {"size": "1220x915"},"#, 1)
}

impl Served {
    pub fn scenario(scenario: &str) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("evening.json"), scenario).unwrap();
        let (child, urls) = start(folder.path(), Path::new("evening.json"), &[]);
        Self { child, urls, folder }
    }

    fn phone(&self, url: &str) -> Phone {
        Phone::scanning(self.urls[url].as_str().unwrap(), &DataFolder::at(self.folder.path()).phone_certificate())
    }

    fn save(&self) -> PathBuf {
        self.folder.path().join("games/evening.driftwink")
    }

    #[track_caller]
    pub fn wait_until_saved(&self, holds: impl Fn(&Game) -> bool) {
        wait_until(|| read_game(&self.save()).is_ok_and(|saved| holds(saved.history.game())));
    }
}

fn start(folder: &Path, game: &Path, more: &[&str]) -> (Child, Value) {
    let mut command = driftwink(folder);
    command.arg("serve").arg(game).args(["--listen", "127.0.0.1:0", "--json"]).args(more);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    (child, serde_json::from_str(&line).unwrap())
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_game_is_saved_and_goes_on_with_new_codes() {
    let mut served = Served::scenario(SCENARIO);
    let mut red = served.phone("player_url");
    red.side = Some("red");
    red.look();
    red.press("Coast all mine");
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", served.child.id())).status().unwrap();
    assert!(served.child.wait().unwrap().success());

    (served.child, served.urls) = start(served.folder.path(), &served.save(), &[]);
    let mut again = served.phone("player_url");
    assert_ne!(again.token, red.token);
    assert_eq!(again.look()["panel"]["card"]["name"], "R2");
}

#[test]
fn a_given_table_is_used() {
    let folder = TempDir::new().unwrap();
    let mut calibrate = driftwink(folder.path());
    calibrate.arg("calibrate").arg(in_project("tests/data/games/plain-ships/empty.jpg"));
    assert!(
        calibrate.args(["--size", "1220x915", "--empty", "--out", "club.table"]).output().unwrap().status.success()
    );
    let (child, urls) =
        start(folder.path(), &in_project("tests/data/games/plain-ships/scenario.json"), &["--table", "club.table"]);
    let served = Served { child, urls, folder };
    let answer = served.phone("camera_url").post("photograph?page=1", &plain_picture("turn-1/4")).json();
    assert!(answer["line"].as_str().unwrap().starts_with("B1 has moved"), "{}", answer["line"]);
}

#[test]
fn cards_that_contradict_the_games_size_set_nothing_up() {
    let served = Served::scenario(SCENARIO);
    let answer = served.phone("camera_url").post("photograph?page=1", &plain_picture("turn-1/1")).json();
    assert_eq!(answer["line"], "The table was not found");
    assert!(answer["detail"].as_str().unwrap().contains("size"), "{}", answer["detail"]);
}

#[test]
fn what_cannot_be_served_is_explained() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("good.json"), SCENARIO).unwrap();
    std::fs::write(folder.path().join("cut.json"), &SCENARIO[..40]).unwrap();
    std::fs::write(folder.path().join("mat.jpg"), plain_picture("empty")).unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (free, taken) = ("127.0.0.1:0", &taken.local_addr().unwrap().to_string());
    for (arguments, listen, status, words) in [
        (&["missing.json"][..], free, 1, "no such file"),
        (&["cut.json"], free, 1, "cut.json"),
        (&["mat.jpg"], free, 1, "neither a scenario nor a saved game"),
        (&["good.json", "--table", "missing.table"], free, 1, "missing.table"),
        (&["good.json"], taken, 1, "cannot be listened on"),
        (&["good.json"], "kitchen", 2, "one of this computer's addresses"),
    ] {
        let output = driftwink(folder.path()).arg("serve").args(arguments).args(["--listen", listen]).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && complaint.contains(words), "{arguments:?}: {complaint}");
        assert!(output.stdout.is_empty());
    }
}
