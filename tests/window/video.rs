//! A video in the window, and the same file in `replay --video`.

use std::path::Path;
use std::process::Command;

use driftwink::unstable::engine::Event;
use driftwink::unstable::formats::{Report, write_table};
use driftwink::unstable::runtime::{Control, Source};
use serde_json::Value;

use crate::following::{at_the_plain_table, plain_game};

/// The plain game's first turn and the first move of its second, each picture held for a second and a half.
pub fn film(folder: &Path) {
    let names = ["turn-1/1", "turn-1/2", "turn-1/4", "turn-1/6", "turn-1/8", "turn-1/10", "turn-2/2"];
    for (index, name) in names.into_iter().enumerate() {
        std::fs::copy(plain_game(name).with_extension("jpg"), folder.join(format!("{index}.jpg"))).unwrap();
    }
    let arguments = "-v error -framerate 2/3 -i %d.jpg -vf fps=8 -c:v mpeg4 -q:v 2 game.mp4".split(' ');
    assert!(Command::new("ffmpeg").args(arguments).current_dir(folder).status().expect("ffmpeg").success());
}

#[test]
fn the_window_and_replay_give_the_same_game_from_the_same_video() {
    let folder = tempfile::tempdir().unwrap();
    film(folder.path());
    let mut player = at_the_plain_table(&std::fs::read_to_string(plain_game("scenario.json")).unwrap());
    std::fs::write(folder.path().join("table"), write_table(player.app().camera.table().unwrap()).unwrap()).unwrap();
    // The file's picture has been compressed again, and both must see the same.
    let table = driftwink::unstable::files::read_table(&folder.path().join("table")).unwrap();
    let app = &mut player.harness.state_mut().app;
    app.set_table(Some(table));
    app.use_source(Source::Video(folder.path().join("game.mp4"), 0));
    app.camera.feed.control(Control::PlayUnpaced);
    player.settle();
    assert_eq!((player.session().now().number(), player.session().now().movers().count()), (2, 1));
    player.app().host.engine.send(Event::TurnOver);
    player.settle();

    let mut replay = Command::new(env!("CARGO_BIN_EXE_driftwink"));
    replay.arg("replay").arg(plain_game("scenario.json")).args(["--video", "game.mp4", "--table", "table", "--json"]);
    let output = replay.current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let replayed: Value = serde_json::from_slice(&output.stdout).unwrap();
    let report = serde_json::to_value(Report::of(player.session().history.game(), &player.session().mat)).unwrap();
    assert_eq!(replayed["turns"], report["turns"]);
    let first = &replayed["readings"][0];
    assert_eq!((first["turn"].as_u64(), first["ship"].as_str()), (Some(1), Some("B1")));
    assert!((3.0..4.5).contains(&first["secs"].as_f64().unwrap()), "{first}");
}
