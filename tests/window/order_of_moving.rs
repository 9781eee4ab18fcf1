//! Whose go it is, and secret orders at one computer.

use driftwink::unstable::colour::Colour::{Blue, Red};
use driftwink::unstable::geometry::Hex;
use driftwink::unstable::overlay::Layers;
use egui::Key;

use crate::every_screen::{painted_on_the_wall, phone_of};
use crate::following::pieces::{Pieces, at};
use crate::following::{show, under_the_camera};
use crate::player::Player;

fn scenario(order: &str) -> String {
    format!(
        r#"{{"rules": {{"order": "{order}"}}, "ships": [
        {{"name": "R1", "side": "Red", "colour": "red", "at": [-6, 0], "velocity": [4, 0]}},
        {{"name": "R2", "side": "Red", "colour": "red", "at": [-12, 9], "velocity": [4, 0]}},
        {{"name": "B1", "side": "Blue", "colour": "blue", "at": [4, 0], "velocity": [-4, 0]}},
        {{"name": "B2", "side": "Blue", "colour": "blue", "at": [14, -9], "velocity": [-4, 0]}}]}}"#
    )
}

fn line(player: &Player) -> String {
    player.line()
}

fn laid_out() -> Pieces {
    let mut pieces = Pieces::default();
    for (colour, q, r, speed) in [(Red, -6, 0, 4), (Red, -12, 9, 4), (Blue, 4, 0, -4), (Blue, 14, -9, -4)] {
        pieces.stand(at(q, r)).counter(colour, at(q + speed, r));
    }
    pieces
}

#[test]
fn every_screen_says_whose_go_it_is_and_a_move_out_of_turn_is_read_and_remarked_on() {
    let (mut player, mut pieces) = (under_the_camera(&scenario("ship_by_ship"), "empty.jpg"), laid_out());
    show(&mut player, &mut pieces);
    player.expect("who has the initiative?");
    player.click("Blue");
    let phone = phone_of(&mut player, "Red");
    assert_eq!(
        (line(&player).as_str(), phone.view["panel"]["line"]["text"].as_str()),
        ("Blue to move", Some("Blue to move"))
    );
    assert!(painted_on_the_wall(&mut player).contains(&"Blue to move".to_owned()));
    let mut coast = |player: &mut Player, colour, q, r, speed| {
        show(
            player,
            pieces.take(&[at(q, r), at(q + speed, r)]).stand(at(q + speed, r)).counter(colour, at(q + 2 * speed, r)),
        );
    };
    coast(&mut player, Blue, 14, -9, -4);
    assert!(line(&player) == "Red to move" && !player.sees("out of turn"));
    coast(&mut player, Blue, 4, 0, -4);
    player.expect("B1 moved out of turn: it was Red’s go.");
    assert!(player.ship("B1").has_moved() && line(&player) == "Red to move");
    coast(&mut player, Red, -12, 9, 4);
    coast(&mut player, Red, -6, 0, 4);
    player.click("End turn");
    player.expect("Turn 2: who has the initiative?");
}

#[test]
fn two_sides_plot_in_turn_behind_a_cover_and_no_other_screen_shows_it() {
    let mut player = Player::in_scenario(&scenario("secret"));
    let onlookers = |player: &mut Player| {
        (painted_on_the_wall(player), player.session().light(&Layers::default(), Default::default()))
    };
    let before = onlookers(&mut player);
    player.click_ship("R1");
    assert!(player.session().mover().is_none());
    player.press(Key::Escape);
    player.click("Plot for Red");
    assert!(player.sees("Red plots next") && !player.sees("R1"));
    player.click("Show Red’s orders");
    player.click_ship("R1");
    player.click_hex(Hex::new(0, 0));
    assert!(player.ship("R1").has_moved() && onlookers(&mut player) == before);
    player.click("Ready");
    assert!(player.sees("Blue plots next") && !player.sees("R1"));
    player.click("Show Blue’s orders");
    assert!(!player.ship("R1").has_moved());
    player.click("Ready");
    player.expect("The orders are revealed, with 1 fight.");
    assert_eq!((line(&player).as_str(), player.session().history.cursor()), ("Assault: R1 × B1", 1));

    player.click("Undo");
    player.click("Plot for Red");
    player.click("Show Red’s orders");
    assert_eq!(player.ship("R1").hex(), Hex::new(0, 0));
}

#[test]
fn the_camera_reads_nothing_while_the_sides_plot_and_then_leads_the_placing() {
    let (mut player, mut pieces) = (under_the_camera(&scenario("secret"), "empty.jpg"), laid_out());
    show(&mut player, &mut pieces);
    show(&mut player, pieces.take(&[at(14, -9), at(10, -9)]).stand(at(10, -9)).counter(Blue, at(6, -9)));
    assert!(player.session().is_plotting());
    show(&mut player, pieces.take(&[at(10, -9), at(6, -9)]).stand(at(14, -9)).counter(Blue, at(10, -9)));
    for control in ["Plot for Red", "Show Red’s orders", "Ready", "Show Blue’s orders", "Ready"] {
        player.click(control);
    }
    for _ in 0..4 {
        show(&mut player, &mut pieces);
        assert!(line(&player).contains("the ring"), "{}", line(&player));
        let guide = player.session().following().unwrap().guide.unwrap();
        let ship = player.session().now().ship(guide.ship).unwrap().clone();
        let [old, new, marker] =
            [ship.start.at, ship.at(), ship.marker()].map(|place| at(place.hex().q, place.hex().r));
        pieces.take(&[old, new]).stand(new).counter(ship.profile.colour.unwrap(), marker);
    }
    show(&mut player, &mut pieces);
    assert!(!line(&player).contains("the ring") && player.session().now().number() == 1, "{}", line(&player));
}

#[test]
fn the_window_releases_a_side_that_a_phone_holds() {
    let mut player = Player::in_scenario(&scenario("secret"));
    let mut phone = phone_of(&mut player, "Red");
    player.wait_until(|player| !player.sees("Plot for Red"));
    player.choose("Camera", "Use phones…");
    player.click("Release Red");
    player.click("Close");
    assert!(phone.look()["panel"]["side"].is_null() && phone.view["seat_refusal"]["must_choose"] == true);
    player.expect("Plot for Red");
}
