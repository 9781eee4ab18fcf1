//! The game beyond moving, while the camera follows it.

use driftwink::unstable::colour::Colour::{Blue, Red};
use driftwink::unstable::geometry::{Hex, HexVector};
use serde_json::{Value, json};

use crate::following::pieces::{Pieces, at};
use crate::following::{show, under_the_camera};
use crate::player::Player;

/// R1 stands at [-6, 0] with its marker at [-2, 0], and B1 at [0, -1] with its marker at [3, -1].
fn laid_out(mut scenario: Value) -> (Player, Pieces) {
    scenario["ships"] = json!([
        {"name": "R1", "side": "red", "colour": "red", "at": [-6, 0], "velocity": [4, 0], "fuel": 5},
        {"name": "B1", "side": "blue", "colour": "blue", "at": [0, -1], "velocity": [3, 0]},
    ]);
    let (mut player, mut pieces) = (under_the_camera(&scenario.to_string(), "empty.jpg"), Pieces::default());
    show(&mut player, pieces.stand(at(-6, 0)).counter(Red, at(-2, 0)).stand(at(0, -1)).counter(Blue, at(3, -1)));
    (player, pieces)
}

#[test]
fn a_path_and_a_facing_chosen_after_the_camera_read_the_move_are_kept() {
    let (mut player, mut pieces) = laid_out(json!({"rules": {"facing": true}}));
    show(&mut player, pieces.take(&[at(-6, 0), at(-2, 0)]).stand(at(1, -1)).counter(Red, at(8, -2)));
    let read = *player.ship("R1").state();
    assert_eq!((read.fuel, read.facing), (Some(2), Some(HexVector::new(3, -1).into())));
    player.expect("rests on the path of R1");

    player.click("Avoid B1’s path");
    player.click("Face…");
    player.click_hex(Hex::new(1, 4));
    (0..3).for_each(|_| show(&mut player, &mut pieces));
    assert!(player.session().now().assaults().is_empty());
    assert_eq!(player.ship("R1").state().facing, Some(HexVector::new(0, 5).into()));
}

#[test]
fn a_thrust_counter_on_a_planet_is_warned_of_before_the_ship_moves() {
    let (mut player, mut pieces) = laid_out(json!({"planets": [{"at": [-2, 2]}]}));
    show(&mut player, pieces.counter(Red, at(-2, 2)));
    player.expect("R1 would hit a planet");
    assert!(!player.ship("R1").has_moved());
}

#[test]
fn a_hidden_shot_is_declared_after_a_move_that_the_camera_read() {
    let (mut player, mut pieces) = laid_out(json!({"rules": {"hidden_shots": true}, "dust": [[-1, -1]]}));
    show(&mut player, pieces.take(&[at(-6, 0), at(-2, 0)]).stand(at(-2, 0)).counter(Red, at(2, 0)));
    assert!(!player.sees("in cover"));
    player.click("Declare a shot at B1");
    player.expect("in cover");
}

#[test]
fn no_move_is_read_while_a_shifted_battle_is_laid_out_again() {
    let (mut player, mut pieces) = laid_out(json!({}));
    player.choose("Play", "Shift the battle…");
    player.drag(player.pos_of_hex(Hex::new(0, 5)), player.pos_of_hex(Hex::new(4, 5)));
    // Each ship now lands on or beside its own old marker, which looks just like a move.
    show(&mut player, pieces.take(&[at(0, -1), at(3, -1)]).stand(at(4, -1)).counter(Blue, at(7, -1)));
    player.click("Next");
    show(&mut player, pieces.take(&[at(-6, 0), at(-2, 0)]).stand(at(-2, 0)).counter(Red, at(2, 0)));
    player.click("Play on");
    show(&mut player, &mut pieces);
    assert_eq!(player.session().now().unmoved().count(), 2);

    show(&mut player, pieces.take(&[at(-2, 0), at(2, 0)]).stand(at(2, 2)).counter(Red, at(6, 4)));
    assert_eq!(player.ship("R1").hex(), Hex::new(2, 2));
}
