//! `driftwink serve`, run as a child on loopback.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use driftwink::unstable::files::{DataFolder, read_game};
use driftwink::unstable::rules::Game;
use serde_json::Value;
use tempfile::TempDir;

use crate::client::Phone;
use crate::host::{in_project, wait_until};

/// Dropping it ends the program.
pub struct Served {
    pub child: Child,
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

    pub fn phone(&self, url: &str) -> Phone {
        Phone::scanning(self.urls[url].as_str().unwrap(), &DataFolder::at(self.folder.path()).phone_certificate())
    }

    pub fn red(&self) -> Phone {
        let mut red = self.phone("player_url");
        red.side = Some("red");
        red.look();
        red
    }

    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }

    pub fn restart(&mut self) {
        self.kill();
        (self.child, self.urls) = start(self.folder.path(), &self.save(), &[]);
    }

    pub fn save(&self) -> PathBuf {
        let games = std::fs::read_dir(self.folder.path().join("games")).into_iter().flatten().flatten();
        games
            .map(|game| game.path())
            .find(|path| path.extension().is_some_and(|it| it == "driftwink"))
            .unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_until_saved(&self, holds: impl Fn(&Game) -> bool) {
        wait_until(|| read_game(&self.save()).is_ok_and(|saved| holds(saved.history.game())));
    }
}

pub fn start(folder: &Path, game: &Path, more: &[&str]) -> (Child, Value) {
    let mut command = driftwink(folder);
    command.arg("serve").arg(game).args(["--listen", "127.0.0.1:0", "--json"]).args(more);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    (child, serde_json::from_str(&line).unwrap())
}

impl Drop for Served {
    fn drop(&mut self) {
        self.kill();
    }
}
