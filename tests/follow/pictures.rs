//! Rendered pictures through the real detector: `replay`, and a live camera with arms moving under it.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;

use driftwink::unstable::files::read_picture;
use driftwink::unstable::follow::{Follower, Priors, Watch};
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::geometry::{Hex, Mat};
use driftwink::unstable::picture::Picture;
use driftwink::unstable::rules::Game;
use driftwink::unstable::vision::{Setup, Watcher, calibrate};
use serde_json::{Value, json};

use crate::pieces::SIZE;

const FRAME_SECS: f64 = 1.0 / 15.0;

fn plain_game(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/games/plain-ships").join(file)
}

/// Calibrates into `folder`, and replays the plain game's scenario over these turns.
fn replay(folder: &Path, turns: &[PathBuf], flags: &[&Path]) -> Output {
    let (table, driftwink) = (folder.join("table"), || Command::new(env!("CARGO_BIN_EXE_driftwink")));
    let made = driftwink()
        .arg("calibrate")
        .arg(plain_game("empty.jpg"))
        .args(["--size", "1220x915", "--empty", "--out"])
        .arg(&table)
        .output();
    assert!(made.unwrap().status.success());
    driftwink()
        .arg("replay")
        .arg(plain_game("scenario.json"))
        .args(turns)
        .arg("--table")
        .arg(table)
        .arg("--json")
        .args(flags)
        .output()
        .unwrap()
}

/// Each ship's hex after a turn, with `"unsure"` in its place if it is.
fn hexes(output: &Output, turn: usize) -> Value {
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let ships = report["turns"][turn]["ships"].as_array().unwrap().iter();
    ships.map(|ship| if ship["unsure"] == true { json!("unsure") } else { ship["at"].clone() }).collect()
}

fn first_turn() -> Value {
    json!([[-12, 8], [2, 7], [1, -4], [2, -7], [4, -10], [11, -8]])
}

#[test]
fn replay_reads_every_move_of_two_turns() {
    let folder = tempfile::tempdir().unwrap();
    let output = replay(folder.path(), &[plain_game("turn-1"), plain_game("turn-2")], &[]);
    assert_eq!(hexes(&output, 0), first_turn());
    assert_eq!(hexes(&output, 1), json!([[-9, 10], [-4, 8], [5, -5], [0, -10], [9, -12], [5, -11]]));
}

#[test]
fn one_photograph_is_enough_for_a_turn_and_is_saved_with_its_overlay() {
    let folder = tempfile::tempdir().unwrap();
    let overlays = folder.path().join("overlays");
    let output = replay(folder.path(), &[plain_game("turn-1/10.jpg")], &[Path::new("--overlay"), &overlays]);
    assert_eq!(hexes(&output, 0), first_turn());
    assert_eq!(std::fs::read_dir(overlays).unwrap().count(), 1);
}

#[test]
fn ships_whose_moves_were_never_photographed_are_unsure_and_a_bad_picture_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let turn = folder.path().join("turn");
    std::fs::create_dir(&turn).unwrap();
    std::fs::write(turn.join("1.jpg"), &std::fs::read(plain_game("turn-1/1.jpg")).unwrap()[..300]).unwrap();
    std::fs::copy(plain_game("turn-1/4.jpg"), turn.join("2.jpg")).unwrap();
    let output = replay(folder.path(), &[turn], &[]);
    assert_eq!(hexes(&output, 0), json!(["unsure", [2, 7], "unsure", "unsure", "unsure", "unsure"]));
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("1.jpg"));
}

#[test]
fn a_mirrored_photograph_is_named_and_read() {
    let folder = tempfile::tempdir().unwrap();
    let mirrored = folder.path().join("mirrored.png");
    image::imageops::flip_horizontal(&read_picture(&plain_game("turn-1/10.jpg")).unwrap()).save(&mirrored).unwrap();
    let output = replay(folder.path(), &[mirrored], &[]);
    assert_eq!(hexes(&output, 0), first_turn());
    assert!(String::from_utf8_lossy(&output.stderr).contains("mirrors its picture"));
}

struct Live {
    watcher: Watcher,
    follower: Follower,
    game: Game,
    time_secs: f64,
}

impl Live {
    /// Shows `picture` for so many frames, with an arm that reaches up from the foot of the picture to `hand`.
    fn show(&mut self, picture: &Picture, frames: u32, hand: impl Fn(u32) -> Option<[u32; 2]>) {
        for frame in 0..frames {
            let mut picture = picture.clone();
            if let Some([x, y]) = hand(frame) {
                let arm = (y..picture.height()).flat_map(|row| (x - 35..x + 35).map(move |column| (column, row)));
                arm.for_each(|(column, row)| picture.put_pixel(column, row, [205, 150, 120].into()));
            }
            self.time_secs += FRAME_SECS;
            if let Some(sighting) = self.watcher.live(&picture, self.time_secs) {
                for command in self.follower.observe(&sighting).concat() {
                    self.game.apply(&command).unwrap();
                }
            }
        }
    }

    fn moves(&self) -> Vec<(&str, Hex)> {
        self.game.now().movers().map(|ship| (ship.name(), ship.hex())).collect()
    }
}

#[test]
fn live_a_move_is_read_within_half_a_second_of_the_hand_leaving_it_though_another_arm_moves_on() {
    let [bare, before, after] =
        ["empty.jpg", "turn-1/1.jpg", "turn-1/4.jpg"].map(|file| read_picture(&plain_game(file)).unwrap());
    let table = calibrate(Arc::new(bare), &Setup { bare: true, ..Setup::new(SIZE) }).unwrap().table;
    let scenario = std::fs::read(plain_game("scenario.json")).unwrap();
    let game = read_scenario(&scenario, Some(Mat { size: SIZE, grid: table.grid })).unwrap().history.game().clone();
    let over = |hex| table.view.image_from_table(table.grid.centre_of(hex), 0.0);
    let (b1, elsewhere) = (over(Hex::new(2, 7)), over(Hex::new(-20, 10)));
    let mut live = Live {
        follower: Follower::new(&game, table.grid, &Priors::USUAL),
        watcher: Watcher::new(table),
        game,
        time_secs: 0.0,
    };

    live.show(&before, 12, |_| None);
    let fumbling = |frame: u32| Some([b1.x as u32 - 30 + 20 * (frame % 4), b1.y as u32 - 50 + 9 * (frame % 3)]);
    live.show(&before, 8, fumbling);
    live.show(&after, 8, fumbling);
    assert_eq!((live.moves(), live.follower.watch()), (vec![], Watch::HandOverTable));

    let waving = |frame: u32| Some([elsewhere.x as u32 + 12 * (frame % 3), elsewhere.y as u32]);
    live.show(&after, (0.5 / FRAME_SECS) as u32 + 1, waving);
    assert_eq!(live.moves(), [("B1", Hex::new(2, 7))]);
    live.show(&after, 20, |_| None);
    assert_eq!((live.moves().len(), live.follower.watch()), (1, Watch::Watching));
}
