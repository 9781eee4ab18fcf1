//! The game beyond moving, by mouse: paths, wings, launches, facing, terrain, shifts, house rules and planning.

use driftwink::unstable::geometry::{Hex, HexVector};
use driftwink::unstable::overlay::{self, Layers, Overlay};
use driftwink::unstable::rules::{Feature, Kind, Planet};
use egui::{Event, Key, Modifiers};
use serde_json::{Value, json};

use crate::player::Player;

fn ship(name: &str, at: [i32; 2], velocity: [i32; 2]) -> Value {
    json!({"name": name, "side": if name.starts_with('R') { "red" } else { "blue" }, "at": at, "velocity": velocity})
}

fn playing(scenario: Value) -> Player {
    Player::in_scenario(&scenario.to_string())
}

fn duel() -> Value {
    json!([ship("R1", [0, 0], [2, 0]), ship("B1", [10, 0], [0, 0])])
}

fn fly(player: &mut Player, name: &str, [q, r]: [i32; 2]) {
    player.click_ship(name);
    player.click_hex(Hex::new(q, r));
}

fn texts(overlay: Overlay) -> Vec<String> {
    overlay.labels.into_iter().map(|label| label.text).collect()
}

#[track_caller]
fn expect_on_table(player: &Player, label: &str) {
    let session = player.session();
    let labels =
        texts(overlay::battle(session.now(), &session.mat, session.focus().map(|ship| ship.id), &Layers::default()));
    assert!(labels.iter().any(|text| text == label), "{label:?} is not among {labels:?}");
}

#[test]
fn an_assault_that_rests_on_the_path_is_pointed_out_and_can_be_avoided_until_the_next_ship_moves() {
    let mut player =
        playing(json!({"ships": [ship("R1", [0, 0], [3, 3]), ship("B1", [2, 2], [0, 0]), ship("B2", [9, 0], [0, 0])]}));
    fly(&mut player, "R1", [3, 3]);
    player.expect("B1 and R1 at 33 in from right, 22¼ in from near edge, which rests on the path of R1");
    expect_on_table(&player, "Assault: R1 × B1 (rests on the path)");
    player.click("Avoid B1’s path");
    assert!(player.session().now().assaults().is_empty());

    player.click("Path…");
    player.click_hex(Hex::new(0, 3));
    assert!(
        player
            .ship("R1")
            .course()
            .eq([[0, 0], [0, 1], [0, 2], [0, 3], [1, 3], [2, 3], [3, 3]].map(|[q, r]| Hex::new(q, r)))
    );
    player.click("Done");
    player.expect("Cross B1’s path");
    fly(&mut player, "B2", [9, 2]);
    player.click_ship("R1");
    assert!(!player.sees("Path…") && !player.sees("Cross B1’s path"));
}

#[test]
fn a_wing_shows_its_count_and_loses_models_one_at_a_time() {
    let mut player = playing(json!({"ships": [{"name": "R1", "side": "red", "at": [0, 0], "models": 3}]}));
    player.click_ship("R1");
    player.expect("3 models");
    player.click("Lose a model");
    expect_on_table(&player, "R1 ×2");
    player.click("Lose a model");
    assert!(!player.sees("Lose a model"));
}

#[test]
fn a_missile_is_launched_steered_across_an_enemy_and_removed() {
    let mut player = playing(json!({"ships": [ship("R1", [0, 0], [0, 0]), ship("B1", [5, 0], [0, 0])]}));
    player.click_ship("R1");
    player.choose("Other actions", "Launch a missile…");
    player.click_hex(Hex::new(8, -1));
    assert_eq!(
        (player.ship("M1").profile.kind, player.ship("M1").marker().hex()),
        (Kind::Missile { speed: 8 }, Hex::new(8, -1))
    );
    player.click_hex(Hex::new(7, 0));
    player.expect("M1 always flies 8 a turn but this move is 7");
    player.click("Choose again");
    player.click_hex(Hex::new(8, 0));
    player.expect("M1 crosses the path of B1 at 31 in from right, 24 in from far edge");
    expect_on_table(&player, "Missile strike: M1 → B1");
    player.choose("Other actions", "Destroy it");
    assert_eq!((player.session().now().ships().count(), player.session().now().strikes().len()), (2, 1));
}

#[test]
fn fighters_are_launched_from_the_menu() {
    let mut player = playing(json!({"ships": duel()}));
    player.click_ship("R1");
    player.choose("Play › Ship", "Launch a missile…");
    player.click("Fighter");
    player.click_hex(Hex::new(0, 9));
    assert_eq!((player.ship("F1").profile.side.as_str(), player.ship("F1").marker().hex()), ("red", Hex::new(0, 5)));
}

#[test]
fn thrust_turns_a_ship_out_of_its_arc_and_the_player_turns_it_back() {
    let mut player = playing(json!({"rules": {"facing": true, "fire_arc": 90}, "ships": duel()}));
    fly(&mut player, "R1", [2, 2]);
    player.expect("out of arc");
    player.click("Face…");
    player.click_ship("B1");
    assert!(!player.sees("out of arc") && player.sees("clear"));
}

#[test]
fn terrain_is_painted_in_strokes_that_undo_whole_and_planets_are_dropped_and_cleared() {
    let mut player = playing(json!({"ships": duel()}));
    let painted = |player: &Player, feature| player.session().now().terrain().hexes_of(feature);
    player.choose("Play", "Paint terrain…");
    player.drag(player.pos_of_hex(Hex::new(5, -4)), player.pos_of_hex(Hex::new(5, 4)));
    assert_eq!(painted(&player, Feature::Rock), (-4..=4).map(|r| Hex::new(5, r)).collect::<Vec<_>>());
    player.press_with(Modifiers::COMMAND, Key::Z);
    assert!(painted(&player, Feature::Rock).is_empty());

    player.click("Dust");
    player.click_hex(Hex::new(4, 0));
    player.click("Planet");
    player.click("Planets have gravity");
    player.click_hex(Hex::new(0, 10));
    assert_eq!(player.session().now().terrain().planets, [Planet { centre: Hex::new(0, 10), radius: 2 }]);
    assert!(player.session().now().rules().gravity);
    player.click("Clear");
    player.click_hex(Hex::new(1, 11));
    assert!(player.session().now().terrain().planets.is_empty());

    player.click("Done");
    player.click_ship("R1");
    player.expect("dust at 32 in from right, 24 in from far edge, 4 from the shooter and 6 from the target");
}

#[test]
fn the_station_of_the_first_scenario_orbits_and_the_raiders_burn_fuel() {
    let mut player = Player::new();
    for title in ["Carrier strike", "Three in the dust", "Slingshot"] {
        player.click(title);
        assert_eq!(player.session().title, title);
        player.choose("Game", "Start screen");
    }
    player.click("Continue");
    fly(&mut player, "Kestrel", [-12, 5]);
    player.expect("6 left");
    player.click("Coast the rest");
    assert_eq!(player.ship("Station").marker().hex(), Hex::new(7, -5));
    player.click_ship("Station");
    player.expect("has shifted its marker by 1");
}

#[test]
fn a_move_into_a_planet_is_made_only_after_a_warning() {
    let mut player = playing(json!({"ships": duel(), "planets": [{"at": [3, 0], "radius": 1}]}));
    expect_on_table(&player, "R1 would hit a planet");
    fly(&mut player, "R1", [3, 0]);
    player.expect("R1 would hit a planet");
    player.click("Choose again");
    assert!(!player.ship("R1").has_moved());
    player.click("Coast");
    player.click("Go ahead");
    player.expect("It has hit a planet");
}

#[test]
fn a_battle_that_drifts_off_the_mat_is_shifted_and_laid_out_again() {
    let mut player =
        playing(json!({"ships": [ship("R1", [33, 0], [5, 0]), ship("B1", [22, 0], [1, 0])], "obstacles": [[28, 0]]}));
    expect_on_table(&player, "R1’s marker is off the mat");
    player.click("Coast the rest");
    player.expect("R1 would leave the table");
    player.click("Shift the battle");
    player.expect("Move the terrain 30 in to the left");
    player.press(Key::PageDown);
    player.expect("Put B1: 28 in from left");
    player.click("Next");
    player.expect("Put R1: 33 in from right, 24 in from far edge");
    player.expect("Its marker: 28 in from right");
    player.click("Play on");
    player.click("Coast the rest");
    assert_eq!(player.ship("R1").hex(), Hex::new(8, 0));
}

#[test]
fn the_battle_is_shifted_by_dragging_and_undo_ends_the_guide() {
    let mut player = playing(json!({"ships": duel()}));
    player.choose("Play", "Shift the battle…");
    player.drag(player.pos_of_hex(Hex::new(4, 4)), player.pos_of_hex(Hex::new(-3, 6)));
    assert_eq!(player.session().now().shift(), HexVector::new(-7, 2));
    player.expect("Laying out again: 1 of 2");
    player.press_with(Modifiers::COMMAND, Key::Z);
    assert!(!player.sees("Laying out again"));
    assert_eq!(player.ship("R1").hex(), Hex::new(0, 0));
}

#[test]
fn house_rules_change_what_the_screen_says_of_a_shot() {
    let mut player =
        playing(json!({"ships": [ship("R1", [0, 0], [0, 0]), ship("B1", [7, 7], [0, 0])], "obstacles": [[1, 0]]}));
    let switch = |player: &mut Player, rule| {
        player.choose("Game", "House rules…");
        player.click(rule);
        player.click("Apply");
    };
    player.click_ship("R1");
    player.expect("grazed, may fire");
    switch(&mut player, "A grazed shot may be fired");
    player.expect("grazed, no shot");
    switch(&mut player, "Weapons have a range");
    player.expect("out of range");
    switch(&mut player, "Shots stay hidden until declared");
    assert!(!player.sees("range 14"));
    player.click("Declare a shot at B1");
    player.expect("range 14");
}

#[test]
fn house_rules_are_chosen_for_a_new_game() {
    let mut player = Player::new();
    player.click("New game");
    player.click("House rules");
    player.click("The hex a ship starts in counts for assaults");
    player.click("Start game");
    assert!(!player.session().now().rules().assault_from_start_hex);
}

#[test]
fn ships_of_a_third_side_are_added_renamed_and_destroyed() {
    let mut player = playing(json!({"ships": duel()}));
    player.choose("Play", "Add ships…");
    player.fill("Ship’s side", "green");
    for [q, r] in [[0, 8], [1, 6], [5, 8], [5, 8]] {
        player.click_hex(Hex::new(q, r));
    }
    player.click("Done");
    assert_eq!((player.ship("G1").marker().hex(), player.ship("G2").marker().hex()), (Hex::new(1, 6), Hex::new(5, 8)));
    assert_eq!(player.session().now().sides(), ["red", "blue", "green"]);

    player.click_ship("G1");
    player.choose("Other actions", "Rename or change it…");
    player.harness.event(Event::Text("B1".to_owned()));
    player.settle();
    player.expect("There is already a ship named B1");
    player.fill("Ship’s name", "Heron ");
    player.click("Limited");
    player.click("Apply");
    assert_eq!(player.ship("Heron").state().fuel, Some(20));
    player.press(Key::Delete);
    assert!(player.session().now().ship_named("Heron").is_none());
}

#[test]
fn the_hex_under_the_pointer_is_planned_in_full() {
    let ships = [
        ship("R1", [0, 0], [4, 0]),
        ship("B1", [2, 0], [0, 0]),
        ship("B2", [3, 6], [0, -4]),
        ship("B3", [20, 0], [0, 0]),
    ];
    let mut player = playing(json!({"ships": ships, "obstacles": [[15, 0]], "planets": [{"at": [20, 0]}]}));
    player.click_ship("R1");
    player.harness.event(Event::PointerMoved(player.pos_of_hex(Hex::new(5, 0))));
    player.settle();
    player.expect("Meets B1. B2 could cross its path. Shots at B1 (range 3), B2 (range 6).");

    let (session, mut drawn) = (player.session(), Overlay::default());
    overlay::trial_move(
        &mut drawn,
        session.now(),
        &session.mat,
        player.ship("R1"),
        Hex::new(5, 0).into(),
        &driftwink::unstable::rules::InHexes,
    );
    assert_eq!(texts(drawn), ["could cross", "+2", "+3: would hit a planet", "thrust 1 · speed 5"]);
}
