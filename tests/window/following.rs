//! Playing under the camera, and the demo.

#[path = "../follow/pieces.rs"]
pub mod pieces;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use driftwink::unstable::app::{Activity, Intent};
use driftwink::unstable::colour::Colour::{Blue, Red};
use driftwink::unstable::engine::{Event, SightingKind};
use driftwink::unstable::files::read_picture;
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::geometry::Hex;
use driftwink::unstable::runtime::Source;
use driftwink::unstable::vision::{Setup, calibrate};
use egui::Key;
use pieces::{Pieces, SIZE, at};

use crate::player::Player;

pub fn plain_game(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/games/plain-ships").join(file)
}

/// In this scenario, with no source yet.
pub fn at_the_plain_table(scenario: &str) -> Player {
    let mut player = Player::new();
    let bare = Arc::new(read_picture(&plain_game("empty.jpg")).unwrap());
    let app = &mut player.harness.state_mut().app;
    app.set_table(Some(calibrate(bare, &Setup { bare: true, ..Setup::new(SIZE) }).unwrap().table));
    let game = read_scenario(scenario.as_bytes(), Some(app.camera.mat())).unwrap();
    app.apply(Intent::Begin(Box::new(game), "Test".to_owned()));
    player
}

/// In this scenario, over one picture of the plain game's table.
pub fn under_the_camera(scenario: &str, picture: &str) -> Player {
    let mut player = at_the_plain_table(scenario);
    player.harness.state_mut().app.use_source(Source::Files(vec![plain_game(picture)]));
    player.wait_until(|player| player.session().following().is_some());
    player
}

/// Shows the follower these pieces, as if the camera had seen them.
pub fn show(player: &mut Player, pieces: &mut Pieces) {
    player.app().host.engine.send(Event::Sighting { sighting: Box::new(pieces.sighting()), kind: SightingKind::Still });
    player.settle();
}

#[test]
fn a_player_answers_a_question_corrects_a_wrong_move_and_recovers_from_a_missed_one() {
    let scenario = r#"{"rules": {"markers": "virtual"}, "ships": [
        {"name": "R1", "side": "red", "at": [-6, 0], "velocity": [6, 0]},
        {"name": "R2", "side": "red", "at": [-6, 2], "velocity": [6, 0]},
        {"name": "B1", "side": "blue", "at": [12, -8], "velocity": [-5, 0]},
        {"name": "B2", "side": "blue", "at": [8, 9], "velocity": [-5, 0]}]}"#;
    let (mut player, mut pieces) = (under_the_camera(scenario, "empty.jpg"), Pieces::default());
    show(&mut player, pieces.stand(at(-6, 0)).stand(at(-6, 2)).stand(at(12, -8)).stand(at(8, 9)));
    player.expect("Watching");

    // Two ships move at once, and either could be either. The second answer is given with the clicker.
    show(&mut player, pieces.take(&[at(-6, 0), at(-6, 2)]).stand(at(-1, 1)).stand(at(2, 0)));
    player.expect("Where did R1 go?");
    player.expect("Unsure");
    let guess = player.ship("R1").hex();
    player.press(Key::PageUp);
    player.press(Key::PageDown);
    show(&mut player, &mut pieces);
    assert_eq!(player.ship("R2").hex(), guess);
    assert_ne!(player.ship("R1").hex(), guess);
    assert!(!player.sees("Where did"));

    // B1 stands a hex from where its player means it to be, and is dragged there.
    show(&mut player, pieces.take(&[at(12, -8)]).stand(at(7, -8)));
    player.expect("B1 has moved: no thrust, speed 5");
    player.drag(player.pos_of_ship("B1"), player.pos_of_hex(Hex::new(8, -8)));
    show(&mut player, &mut pieces);
    assert_eq!(player.ship("B1").hex(), Hex::new(8, -8));

    // B2's move is missed, because it is undone by mistake, and the turn ends with B2 coasting.
    show(&mut player, pieces.take(&[at(8, 9)]).stand(at(3, 12)));
    player.press_with(egui::Modifiers::COMMAND, Key::Z);
    show(&mut player, &mut pieces);
    player.press(Key::E);
    player.expect("B2 coasts.");
    player.click("End the turn");
    assert_eq!(player.ship("B2").hex(), Hex::new(3, 9));
    player.click("Check the table");
    player.click("The table is right");
    assert_eq!((player.ship("B2").hex(), player.ship("B2").marker().hex()), (Hex::new(3, 12), Hex::new(-2, 15)));
    player.click("Check the table");
    player.expect("The table matches the game");
    player.click("Play on");
    player.expect("Turn 2: move any ship");
}

#[test]
fn the_hand_is_led_to_the_new_marker_and_a_chime_says_when_it_is_there() {
    let scenario = r#"{"ships": [{"name": "R1", "side": "red", "colour": "red", "at": [-12, 0], "velocity": [4, 0]},
                                 {"name": "B1", "side": "blue", "colour": "blue", "at": [8, 6], "velocity": [-4, 0]}]}"#;
    let (mut player, mut pieces) = (under_the_camera(scenario, "empty.jpg"), Pieces::default());
    show(&mut player, pieces.stand(at(-12, 0)).counter(Red, at(-8, 0)).stand(at(8, 6)).counter(Blue, at(4, 6)));
    show(&mut player, pieces.counter(Red, at(-7, 0)));
    player.expect("from the old counter through the ship, and 5 in on");
    let short = at(-2, 0).towards(at(-3, 0), 0.75);
    show(&mut player, pieces.take(&[at(-12, 0), at(-8, 0), at(-7, 0)]).stand(at(-7, 0)).counter(Red, short));
    player.expect("¾ in to the right.");
    assert_eq!(player.session().chimes(), 0);
    show(&mut player, pieces.take(&[short]).counter(Red, at(-2, 0)));
    show(&mut player, &mut pieces);
    assert_eq!(player.session().chimes(), 1);
}

#[test]
fn one_photograph_gives_ships_and_velocities_with_no_scenario() {
    let mut player = under_the_camera(r#"{"ships": []}"#, "turn-1/1.jpg");
    player.expect("6 ships and 6 markers");
    player.click("Use these ships");
    let ship = player.session().now().ships().find(|ship| ship.hex() == Hex::new(-15, 6)).unwrap();
    assert_eq!((ship.profile.side.as_str(), ship.marker().hex()), ("Red", Hex::new(-12, 8)));
}

#[test]
fn a_camera_that_begins_to_mirror_its_picture_is_named() {
    let (mut player, folder) = (at_the_plain_table(r#"{"ships": []}"#), tempfile::tempdir().unwrap());
    let mirrored = folder.path().join("mirrored.png");
    image::imageops::flip_horizontal(&read_picture(&plain_game("empty.jpg")).unwrap()).save(&mirrored).unwrap();
    player.harness.state_mut().app.use_source(Source::Files(vec![mirrored]));
    player.wait_until(|player| player.sees("The camera mirrors its picture"));
}

#[test]
fn the_demo_shows_a_blocked_shot_and_an_assault_and_leaves_nothing_behind() {
    let mut player = Player::new();
    player.click("Watch the demo");
    player.wait_until(|player| player.sees("Pause"));
    player.click("Pause");
    let mut results = Vec::new();
    while !player.sees("Set up my table") {
        player.click("Next");
        results.extend(["a rock blocks a shot", "an assault"].into_iter().filter(|words| player.sees(words)));
    }
    assert_eq!(results, ["a rock blocks a shot", "an assault"]);
    assert_eq!((player.session().now().number(), player.session().now().unmoved().count()), (2, 0));
    player.click("Start screen");
    assert!(matches!(player.app().activity, Activity::Start(_)) && player.app().camera.table().is_none());
    assert!(player.app().host.saver.recent().is_empty());
}

#[test]
fn the_demo_ends_on_an_invitation_that_leads_to_the_wizard() {
    let mut player = Player::new();
    player.click("Watch the demo");
    player.wait_until(|player| player.sees("Pause"));
    player.click("Pause");
    while !player.sees("Set up my table") {
        player.click("Next");
    }
    player.click("Set up my table");
    assert!(player.app().activity.wizard().is_some() && player.app().camera.table().is_none());
}
