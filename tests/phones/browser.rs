//! The pages in headless Chromium. The scripts in `browser/` drive it, and these check the game that is saved.

#![expect(dead_code, reason = "the other tests of phones use the rest of these helpers")]

mod client;
mod host;
mod served;

use std::process::Command;
use std::sync::{Mutex, PoisonError};

use driftwink::unstable::geometry::Hex;
use driftwink::unstable::picture::decode;
use driftwink::unstable::rules::{Game, Ship};

use crate::host::{SCENARIO, in_project, plain_picture};
use crate::served::{Served, plain_scenario};

/// Where the plain game's pictures were rendered with B1 after its first move.
const B1_AFTER_ITS_MOVE: Hex = Hex::new(2, 7);

fn run(script: &str, served: &Served) {
    // A browser is heavy, so they take turns.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut node = Command::new("node");
    node.arg(in_project("tests/phones/browser").join(script))
        .arg(served.urls.to_string())
        .current_dir(served.folder.path());
    let output = node.output().expect("these tests need Node and Chromium, which scripts/test installs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn in_first_turn<'a>(game: &'a Game, name: &str) -> &'a Ship {
    game.turn(1).unwrap().ship_named(name).unwrap()
}

/// A video of one frame, as Chromium's fake camera takes it.
fn y4m(jpeg: &[u8]) -> Vec<u8> {
    let picture = decode(jpeg).unwrap();
    let (width, height) = picture.dimensions();
    let mut video = format!("YUV4MPEG2 W{width} H{height} F5:1 Ip A1:1 C420jpeg\nFRAME\n").into_bytes();
    let planes =
        [(1, 16.0, [0.257, 0.504, 0.098]), (2, 128.0, [-0.148, -0.291, 0.439]), (2, 128.0, [0.439, -0.368, -0.071])];
    for (step, offset, weights) in planes {
        for (x, y) in (0..height).step_by(step).flat_map(|y| (0..width).step_by(step).map(move |x| (x, y))) {
            let level: f32 =
                picture[(x, y)].0.iter().zip(weights).map(|(level, weight)| f32::from(*level) * weight).sum();
            video.push((offset + level).round() as u8);
        }
    }
    video
}

#[test]
fn one_phone_streams_a_game_while_another_answers_and_moves() {
    let served = Served::scenario(&plain_scenario());
    for scene in 1..=6 {
        std::fs::write(
            served.folder.path().join(format!("{scene}.y4m")),
            y4m(&plain_picture(&format!("turn-1/{scene}"))),
        )
        .unwrap();
    }
    run("streaming.js", &served);
    served.wait_until_saved(|game| {
        let moved_by_hand = game.now().ship_named("R1").unwrap().has_moved();
        game.now().number() == 2 && moved_by_hand && in_first_turn(game, "B1").hex() == B1_AFTER_ITS_MOVE
    });
}

#[test]
fn a_hand_held_photograph_is_read_and_comes_back() {
    let served = Served::scenario(&plain_scenario());
    for (name, picture) in [("before.jpg", "turn-1/1"), ("after.jpg", "turn-1/4")] {
        std::fs::write(served.folder.path().join(name), plain_picture(picture)).unwrap();
    }
    run("hand_held.js", &served);
    served.wait_until_saved(|game| in_first_turn(game, "B1").hex() == B1_AFTER_ITS_MOVE);
}

#[test]
fn a_screen_keeps_names_as_text_fits_a_small_phone_and_comes_back() {
    let served = Served::scenario(&SCENARIO.replace("R1", "<img src=x onerror=alert(1)>").replace("red", "<b>red</b>"));
    run("screen.js", &served);
    served.wait_until_saved(|game| game.now().unmoved().count() == 0);
}

#[test]
fn a_tap_never_lands_on_a_button_that_has_just_appeared() {
    let served = Served::scenario(SCENARIO);
    run("double_taps.js", &served);
    served.wait_until_saved(|game| game.now().number() == 1 && game.now().unmoved().count() == 0);
}

#[test]
fn two_phones_play_carrier_strike_through_a_launch_a_strike_and_a_loss() {
    let served = Served::scenario(include_str!("../../assets/scenarios/carrier-strike.json"));
    run("carrier_strike.js", &served);
    served.wait_until_saved(|game| {
        let ship = |name| game.now().ship_named(name);
        let is_hit = |sabres: &Ship| sabres.profile.models == 3 && sabres.record.damage == 2;
        game.now().number() == 3 && ship("F1").is_some() && ship("Dart").is_none() && ship("Sabres").is_some_and(is_hit)
    });
}

#[test]
fn two_who_tap_at_once_lose_nothing_unasked() {
    let served = Served::scenario(&SCENARIO.replace("[10, 0]", "[-7, 0]"));
    run("races.js", &served);
    served.wait_until_saved(|game| game.now().number() == 2 && in_first_turn(game, "R1").record.damage == 2);
}

#[test]
fn no_byte_for_the_other_side_or_a_watcher_depends_on_a_plot_and_the_game_is_played_to_its_end() {
    let served = Served::scenario(&crate::host::secret_scenario());
    run("secret_orders.js", &served);
    served.wait_until_saved(|game| game.now().result() == Some("red wins") && game.now().volleys().len() == 1);
}
