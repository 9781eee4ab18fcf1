//! A game under `serve` that a phone's camera follows.

use driftwink::unstable::files::{read_game, read_picture};
use driftwink::unstable::geometry::{Grid, Hex, TableSize};
use driftwink::unstable::picture::{Picture, decode};
use driftwink::unstable::rules::Game;
use serde_json::{Value, json};

use crate::client::Phone;
use crate::host::{plain_picture, wait_until};
use crate::playing::line;
use crate::served::{Served, plain_scenario};

fn photograph(camera: &mut Phone, name: &str) -> Value {
    camera.post(&format!("photograph?page={}", camera.page), &plain_picture(name)).json()
}

/// Streams one picture until the saved game is as wanted. A camera that has only just begun to watch asks about what
/// has moved, and is told that the table is right.
#[track_caller]
fn stream_until(served: &Served, camera: &mut Phone, name: &str, holds: impl Fn(&Game) -> bool) {
    let (mut red, jpeg) = (served.red(), plain_picture(name));
    wait_until(|| {
        camera.send_frame(&jpeg, false);
        red.look();
        if red.key_of("The table is right").is_some() {
            red.press("The table is right");
        }
        read_game(&served.save()).is_ok_and(|saved| holds(saved.history.game()))
    });
}

fn first_moves(game: &Game) -> Vec<Option<(Hex, Hex)>> {
    game.turn(1).unwrap().ships().map(|ship| ship.has_moved().then(|| (ship.hex(), ship.marker().hex()))).collect()
}

#[test]
fn a_restart_while_both_sides_move_ends_in_step() {
    let unbroken = Served::scenario(&plain_scenario());
    let mut camera = unbroken.phone("camera_url");
    (1..=10).for_each(|number| drop(photograph(&mut camera, &format!("turn-1/{number}"))));
    unbroken.wait_until_saved(|game| first_moves(game).iter().all(Option::is_some));
    let expected = first_moves(read_game(&unbroken.save()).unwrap().history.game());

    let mut served = Served::scenario(&plain_scenario());
    let (mut camera, jpeg) = (served.phone("camera_url"), plain_picture("turn-1/1"));
    wait_until(|| camera.send_frame(&jpeg, false).json()["line"] == "Watching");
    stream_until(&served, &mut camera, "turn-1/4", |game| game.now().movers().count() == 1);
    served.restart();
    // Every other ship of both sides has moved by the time that the camera is heard again.
    stream_until(&served, &mut served.phone("camera_url"), "turn-1/10", |game| first_moves(game) == expected);
}

#[test]
fn each_photograph_says_what_it_read_and_is_kept_with_its_own_turn() {
    let served = Served::scenario(&plain_scenario());
    let mut camera = served.phone("camera_url");
    photograph(&mut camera, "turn-1/1");
    assert_eq!(photograph(&mut camera, "turn-1/10")["line"], "Turn 1 is complete: 6 moves read");
    assert_eq!(photograph(&mut camera, "turn-2/7")["line"], "Turn 2 is complete: 6 moves read");
    assert_eq!(served.red().view["panel"]["camera"]["text"], "Watching");

    let folder = served.save().with_added_extension("pictures");
    wait_until(|| folder.join("turn-002.jpg").exists());
    let difference = |kept: &Picture, name| -> u64 {
        let taken = image::imageops::thumbnail(&decode(&plain_picture(name)).unwrap(), kept.width(), kept.height());
        kept.iter().zip(taken.iter()).map(|(one, other)| u64::from(one.abs_diff(*other))).sum()
    };
    for (file, own) in [("turn-001.jpg", "turn-1/10"), ("turn-002.jpg", "turn-2/7")] {
        let kept = read_picture(&folder.join(file)).unwrap();
        assert_eq!(
            ["turn-1/1", "turn-1/10", "turn-2/7"].into_iter().min_by_key(|name| difference(&kept, name)),
            Some(own)
        );
    }
}

#[test]
fn the_players_are_told_when_a_photograph_has_displaced_the_live_camera() {
    let served = Served::scenario(&plain_scenario());
    let (mut mounted, mut red, jpeg) = (served.phone("camera_url"), served.red(), plain_picture("turn-1/1"));
    wait_until(|| mounted.send_frame(&jpeg, false).json()["line"] == "Watching");
    photograph(&mut served.phone("camera_url"), "turn-1/1");
    red.look();
    assert_eq!(line(&red), "Nothing is watching the table");
    assert!(red.view["panel"]["detail"].as_str().unwrap().contains("another phone"));
    mounted.send_frame(&jpeg, true);
    wait_until(|| red.look()["panel"]["line"]["text"] == "Turn 1: move any ship");
}

#[test]
fn two_phones_change_one_proposed_deployment_and_undoing_it_leaves_redo() {
    let served = Served::scenario(r#"{"table": {"size": "1220x915"}, "ships": []}"#);
    photograph(&mut served.phone("camera_url"), "turn-1/1");
    let [mut one, mut other] = [(); 2].map(|()| served.phone("player_url"));
    let grid = Grid::centred(TableSize::new(1220.0, 915.0), 25.4, false);
    let tap = |phone: &mut Phone, hex| {
        phone.look();
        assert_eq!(phone.act(json!({"tap": {"at": grid.centre_of(hex), "slack_mm": 10}})), None);
        phone.look();
    };
    wait_until(|| one.look()["panel"]["line"]["text"].as_str().unwrap().ends_with("are the arrows right?"));
    tap(&mut one, Hex::new(5, 8));
    one.press("Leave it out");
    tap(&mut other, Hex::new(-6, 13));
    other.press("Add to Blue");
    tap(&mut other, Hex::new(-6, 13));
    tap(&mut other, Hex::new(-3, 13));
    one.look();
    one.press("Use these ships");
    let has_edits = |game: &Game| {
        let at = |hex| game.now().ships().find(|ship| ship.hex() == hex);
        at(Hex::new(5, 8)).is_none() && at(Hex::new(-6, 13)).is_some_and(|ship| ship.marker().hex() == Hex::new(-3, 13))
    };
    served.wait_until_saved(has_edits);

    one.side = Some("Blue");
    one.look();
    one.press("Undo");
    one.press("Undo it");
    served.wait_until_saved(|game| game.now().ships().count() == 0);
    one.press("Redo");
    served.wait_until_saved(has_edits);
}
