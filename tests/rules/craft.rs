//! Wings, fighters and missiles.

use driftwink::unstable::geometry::{Hex, HexVector};
use driftwink::unstable::rules::{Command, History, HouseRules, Kind, Markers, Order, Profile};
use serde_json::json;

use crate::common::*;

#[test]
fn a_wing_moves_assaults_and_is_shot_at_as_one() {
    let fought = turns(json!({
        "ships": [with(ship("R1", [0, 0], [2, 0]), json!({"models": 4})), ship("B1", [1, 0], [0, 0])],
        "turns": [{}, {}], "changes": [{"turn": 2, "edit": {"R1": {"models": 3}}}],
    }));
    let first =
        json!({"ships": [{"models": 4}, {"models": null}], "assaults": [{"ships": ["B1", "R1"]}], "shots": [{}, {}]});
    assert_has(&fought, json!([first, {"ships": [{"models": 3, "at": [4, 0]}, {}]}]));
}

#[test]
fn a_fighter_can_only_steer() {
    let fighter = with(ship("R1", [0, 0], [4, 0]), json!({"kind": "fighter", "max_thrust": 2}));
    let history = history(json!({"ships": [fighter]}));
    let reach = history.game().now().reach(named(&history, "R1"));
    assert_eq!(reach, [[4, -2], [4, -1], [4, 0], [3, 1], [2, 2]].map(|[q, r]| Hex::new(q, r)));
    let steered = turn(json!({"rules": {"facing": true}, "ships": [fighter], "turns": [{"R1": {"thrust": [-1, 1]}}]}));
    assert_has(&steered["ships"][0], json!({"velocity": [3, 1], "speed": 4, "facing": [3, 1]}));
    let braking = refusal(json!({"ships": [fighter], "turns": [{"R1": {"thrust": [-1, 0]}}]}));
    assert!(braking.contains("R1 always flies 4 a turn but this move is 3"), "{braking}");
}

#[test]
fn a_missile_strikes_what_it_crosses_and_neither_assaults_nor_fires() {
    let fought = turns(json!({
        "ships": [ship("R1", [0, 0], [1, 0]), ship("B1", [4, -4], [0, 3])],
        "turns": [{}, {"M": {"remove": true}}, {}],
        "changes": [{"turn": 2, "add": [{"name": "M", "launched_by": "R1", "kind": "missile", "speed": 6, "velocity": [1, 0]}]}],
    }));
    assert_has(
        &fought[1]["ships"][2],
        json!({"name": "M", "kind": "missile", "at": [7, 0], "speed": 6, "removed": true}),
    );
    assert_has(&fought[1], json!({"assaults": [], "strikes": [{"missile": "M", "target": "B1", "hexes": [[4, 0]]}]}));
    assert_has(&fought[2], json!({"ships": [{}, {}], "strikes": null}));

    let missile = with(ship("R1", [0, 0], [3, 0]), json!({"kind": "missile"}));
    assert_has(
        &turn(json!({"ships": [missile, ship("B1", [9, 9], [0, 0])]}))["shots"],
        json!([{"from": "B1", "to": "R1"}]),
    );
}

#[test]
fn a_craft_is_launched_from_where_its_ship_is_at_its_own_speed_in_any_direction() {
    let mut history = history(json!({"ships": [ship("R1", [0, 0], [2, 1])]}));
    move_to(&mut history, "R1", at(2, 1));
    let from = named(&history, "R1").id;
    for towards in Hex::new(0, 0).within(7).map(|hex| hex - Hex::new(0, 0)) {
        let profile = Profile { kind: Kind::Fighter { speed: 5 }, ..Profile::new("F", "R") };
        let launched = history.game().after(&Command::Launch { from, profile, heading: towards.into() });
        assert_eq!(launched.is_err(), towards == HexVector::ZERO);
        let Ok(game) = launched else { continue };
        let fighter = game.now().ship_named("F").unwrap();
        assert_eq!((fighter.at(), fighter.hex().distance(fighter.marker().hex())), (at(2, 1), 5), "towards {towards}");
        assert!(!fighter.has_moved());
    }
}

#[test]
fn a_missile_does_not_strike_again_from_the_hex_where_it_struck() {
    let missile = with(ship("R1", [0, 0], [3, 0]), json!({"kind": "missile"}));
    let scenario = json!({"ships": [missile, ship("B1", [3, 0], [0, 0])], "turns": [{}, {}]});
    assert_has(&turns(scenario.clone()), json!([{"strikes": [{"hexes": [[3, 0]]}]}, {"strikes": null}]));

    // Had the target come no nearer than the next hex, the missile would have its strike still to make.
    let mut history = history(with(scenario, json!({"ships": [missile, ship("B1", [3, 2], [0, -1])]})));
    let strikes = |history: &History| history.game().finished().map(|turn| turn.strikes().len()).collect::<Vec<_>>();
    assert_eq!(strikes(&history), [0, 1]);
    history.apply(&Command::Correct { turn: 1, ship: named(&history, "B1").id, order: Order::to(at(3, 0)) }).unwrap();
    assert_eq!(strikes(&history), [1, 0]);
}

#[test]
fn only_a_ship_has_a_marker_on_the_table() {
    let kinds = [Kind::Ship, Kind::Fighter { speed: 4 }, Kind::Missile { speed: 6 }];
    assert_eq!(
        kinds.map(|kind| HouseRules::default().markers_of(kind)),
        [Markers::Physical, Markers::Virtual, Markers::Virtual]
    );
}
