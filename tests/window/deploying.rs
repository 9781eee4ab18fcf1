//! A game that starts from what lies on the table.

use driftwink::unstable::app::Intent;
use driftwink::unstable::colour::Colour::{Blue, Red};
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::geometry::Hex;
use driftwink::unstable::rules::Feature;

use crate::following::pieces::{Pieces, at};
use crate::following::{show, under_the_camera};

#[test]
fn before_accepting_the_player_swaps_arrows_adds_drops_and_names_ships_on_the_picture() {
    let (mut player, mut pieces) = (under_the_camera(r#"{"ships": []}"#, "empty.jpg"), Pieces::default());
    let fleet = br#"{"ships": [{"name": "Kestrel", "side": "Home", "colour": "red", "at": [0, 0], "max_thrust": 5},
                               {"name": "Merlin", "side": "Home", "colour": "red", "at": [0, 4]}]}"#;
    let game = read_scenario(fleet, Some(player.app().camera.mat())).unwrap();
    player.apply(Intent::NewGame);
    player.apply(Intent::BeginOnTable(Box::new(game), "Test".to_owned()));
    player.expect("Lay out the ships");
    pieces.stand(at(-12, 0)).stand(at(-12, 2)).counter(Red, at(-8, 0)).counter(Red, at(-8, 2));
    show(&mut player, pieces.stand(at(12, -8)).counter(Blue, at(9, -8)).stand(at(6, 10)));
    player.expect("4 ships and 3 markers");
    player.expect("in a broken ring");

    player.drag(player.pos_of(at(-8, 0)), player.pos_of(at(-8, 2)));
    player.click_at(player.pos_of(at(-12, 0)));
    player.click("It is Merlin");
    player.click_at(player.pos_of(at(12, -8)));
    player.click("Leave it out");
    player.click("Undo");
    player.click_at(player.pos_of(at(6, 10)));
    player.click("Leave it out");
    player.click_hex(Hex::new(14, -3));
    player.click("Add to Blue");
    player.click_hex(Hex::new(14, -3));
    player.fill("Name of this ship", "Osprey");
    player.press(egui::Key::Enter);
    player.click_hex(Hex::new(0, 5));
    player.click("Add a rock");
    // The camera's next look does not undo any of that.
    show(&mut player, &mut pieces);
    player.click("Use these ships");

    let place = |name| (player.ship(name).hex(), player.ship(name).marker().hex());
    assert_eq!(place("Merlin"), (Hex::new(-12, 0), Hex::new(-8, 2)));
    assert_eq!(place("Kestrel"), (Hex::new(-12, 2), Hex::new(-8, 0)));
    assert_eq!((place("B1").1, place("Osprey").0), (Hex::new(9, -8), Hex::new(14, -3)));
    assert_eq!((player.ship("Kestrel").profile.max_thrust, player.session().now().ships().count()), (5, 4));
    assert_eq!(player.session().now().terrain().hexes_of(Feature::Rock), [Hex::new(0, 5)]);
    assert_eq!(player.session().now().sides(), ["Home", "Blue"]);
}

#[test]
fn a_game_is_joined_in_mid_turn_and_a_false_ship_is_dropped_as_no_loss() {
    let (mut player, mut pieces) = (under_the_camera(r#"{"ships": []}"#, "empty.jpg"), Pieces::default());
    pieces.stand(at(-12, 0)).counter(Red, at(-8, 0)).stand(at(12, -8)).counter(Blue, at(9, -8));
    show(&mut player, pieces.stand(at(6, 10)).counter(Blue, at(3, 10)));
    player.click_at(player.pos_of(at(-12, 0)));
    player.click("It has moved in this turn");
    player.click("Use these ships");
    let r1 = player.ship("R1");
    assert_eq!([r1.start.at, r1.at(), r1.marker()].map(|place| place.hex()), [-16, -12, -8].map(|q| Hex::new(q, 0)));
    assert!(r1.has_moved() && !player.ship("B1").has_moved());

    show(&mut player, pieces.take(&[at(12, -8), at(9, -8)]).stand(at(9, -8)).counter(Blue, at(6, -8)));
    player.expect("B1 has moved");
    player.click_ship("B2");
    player.choose("Play › Ship", "Drop it, as no ship");
    let roster: Vec<&str> = player.session().now().roster().iter().map(|ship| ship.name()).collect();
    assert_eq!(roster, ["R1", "B1"]);
}
