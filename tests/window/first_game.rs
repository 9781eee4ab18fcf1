//! A newcomer's first evening: the lesson, and how many clicks it takes to have a move followed.

use driftwink::unstable::geometry::{Hex, HexVector};

use crate::following::plain_game;
use crate::player::Player;
use crate::webcam::Webcam;

fn accept_the_fleets_and_move(player: &mut Player, webcam: &Webcam) {
    player.wait_until(|player| player.sees("6 ships and 6 markers"));
    player.click("Use these ships");
    player.wait_until(|player| player.sees("Watching"));
    webcam.show(plain_game("turn-1/4.jpg"));
    player.wait_until(|player| player.session().now().movers().count() == 1);
    assert_eq!(player.session().now().last_moved().unwrap().profile.side, "Blue");
}

#[test]
fn with_a_webcam_a_move_is_followed_after_five_clicks_and_next_week_after_two() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::with_data(data.path());
    let webcam = Webcam::plug_into(&mut player, plain_game("empty.jpg"));
    player.click("New game with a camera");
    player.wait_until(|player| player.sees("Table cam"));
    player.click("Table cam");
    player.wait_until(|player| player.sees("A mat of 4×3 ft"));
    assert!(!player.sees("⚠"), "a picture that is read perfectly gets no warning");
    player.click("The mat is bare");
    player.wait_until(|player| player.sees("No counters so far"));
    webcam.show(plain_game("turn-1/1.jpg"));
    player.wait_until(|player| player.sees("Counters of 22 mm"));
    player.click("Start the game");
    accept_the_fleets_and_move(&mut player, &webcam);
    assert_eq!(player.clicks, 5);
    drop(player);

    let mut player = Player::with_data(data.path());
    let webcam = Webcam::plug_into(&mut player, plain_game("turn-1/1.jpg"));
    player.click("New game with a camera");
    accept_the_fleets_and_move(&mut player, &webcam);
    assert_eq!(player.clicks, 2);
}

#[test]
fn the_lesson_leads_through_a_turn_and_lets_a_wrong_move_be_made_again() {
    let mut player = Player::new();
    player.click("Take the lesson");
    player.expect("1 of 4. Click Kestrel");
    player.click_ship("Kestrel");
    player.click("Coast");
    player.click_ship("Merlin");
    player.expect("2 of 4. Click a lit hex");
    player.click_hex(player.ship("Merlin").marker().hex() + HexVector::new(1, 1));

    player.click_ship("Hobby");
    player.click_hex(Hex::new(-7, 7));
    player.expect("The paths did not meet");
    player.click("Undo");
    player.click_ship("Hobby");
    player.click_hex(Hex::new(-2, 7));
    player.expect("4 of 4. An assault!");
    player.click_ship("Kestrel");
    player.expect("A rock hides Corsair from Kestrel");
    player.click("Play by hand");
    assert!(player.app().host.saver.recent().is_empty() && player.sees("Start game"));
}
