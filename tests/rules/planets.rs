//! Planets and their gravity.

use std::collections::BTreeMap;

use driftwink::unstable::geometry::{Hex, HexVector, Position};
use driftwink::unstable::rules::{Feature, Terrain};
use serde_json::{Value, json};

use crate::common::*;

fn round_a_planet(radius: u32, ship: Value) -> Value {
    json!({"rules": {"gravity": true}, "planets": [{"at": [0, 0], "radius": radius}], "ships": [ship]})
}

#[test]
fn a_ship_that_has_moved_from_1_0_to_0_1_orbits_in_six_turns() {
    let orbit = [[-1, 1], [-1, 0], [0, -1], [1, -1], [1, 0], [0, 1]];
    let scenario = round_a_planet(0, ship("R1", [0, 1], [-1, 1]));
    let flown = turns(with(scenario.clone(), json!({"turns": [{}, {}, {}, {}, {}, {}]})));
    assert_has(&flown, json!(orbit.map(|hex| json!({"ships": [{"at": hex, "speed": 1, "crashed": null}]}))));

    let history = history(scenario);
    let ship = named(&history, "R1");
    let foreseen: Vec<_> = history.game().now().drift_ahead(ship).take(6).collect();
    assert_eq!(foreseen, orbit.map(|[q, r]| at(q, r)));
}

#[test]
fn pulls_add_up_and_act_on_the_next_turn() {
    // The course enters [-1, 1], which pulls along [1, -1], and [0, 1], which pulls along [0, -1].
    let flown = turns(with(round_a_planet(0, ship("R1", [-3, 1], [5, 0])), json!({"turns": [{}, {}]})));
    assert_has(&flown[0]["ships"][0], json!({"at": [2, 1], "velocity": [5, 0], "pull": [1, -2], "drift": [8, -1]}));
    assert_has(&flown[1]["ships"][0], json!({"at": [8, -1], "velocity": [6, -2], "pull": null}));
}

#[test]
fn neither_the_start_hex_nor_one_whose_edge_the_course_follows_pulls() {
    let leaving = with(ship("R1", [1, 0], [2, 0]), json!({"pull": [0, 0]}));
    assert_has(&turn(round_a_planet(0, leaving))["ships"][0], json!({"at": [3, 0], "pull": null}));
    // The path steps into [1, 0], but the course runs along its edge with [2, 0].
    let skirting = turn(round_a_planet(0, ship("R1", [2, -1], [-1, 2])));
    assert_has(&skirting["ships"][0], json!({"path": [[-1, 1], [0, 1]], "pull": null}));
}

#[test]
fn a_large_planet_pulls_from_the_ring_that_touches_it() {
    assert_has(&turn(round_a_planet(2, ship("R1", [5, 0], [-1, 0])))["ships"][0], json!({"pull": null}));
    assert_has(
        &turn(round_a_planet(2, ship("R1", [4, 0], [-1, 0])))["ships"][0],
        json!({"pull": [-1, 0], "drift": [1, 0]}),
    );
}

#[test]
fn touching_a_planet_is_a_crash_with_gravity_and_without_it_only_ending_there() {
    let crashed = |gravity, speed| {
        let scenario = with(round_a_planet(1, ship("R1", [-4, 1], [speed, 0])), json!({"rules": {"gravity": gravity}}));
        turn(scenario)["ships"][0]["crashed"] == true
    };
    assert_eq!([crashed(true, 2), crashed(true, 3), crashed(true, 8)], [false, true, true]);
    assert_eq!([crashed(false, 2), crashed(false, 3), crashed(false, 8)], [false, true, false]);
}

#[test]
fn a_planet_blocks_shots_out_to_its_radius() {
    let across = |r| {
        let ships = [ship("R1", [-6, r], [0, 0]), ship("B1", [6, r], [0, 0])];
        turn(json!({"planets": [{"at": [0, 0], "radius": 2}], "ships": ships}))["shots"][0].take()
    };
    assert_has(
        &across(2),
        json!({"status": "blocked", "obstacle": {"hex": [-2, 2], "from_shooter": 4, "planet": true}}),
    );
    assert_has(&across(3), json!({"status": "clear"}));
}

#[test]
fn switching_gravity_off_lets_go_of_the_markers() {
    let changes = json!({"turns": [{}, {}], "changes": [{"turn": 2, "rules": {"gravity": false}}]});
    let flown = turns(with(round_a_planet(0, ship("R1", [0, 1], [-1, 1])), changes));
    assert_has(&flown, json!([{"ships": [{"at": [-1, 1]}]}, {"ships": [{"at": [-2, 1]}]}]));
}

#[test]
fn a_ship_that_stays_in_a_gravity_hex_is_pulled_again_and_falls() {
    let hover = json!({"turns": [{}, {"R1": {"thrust": [2, 0]}}, {}]});
    for grid in [true, false] {
        let rules = json!({"rules": {"gravity": true, "grid": grid}});
        let flown = turns(with(with(round_a_planet(0, ship("R1", [2, 0], [-1, 0])), hover.clone()), rules));
        assert_has(&flown[1]["ships"][0], json!({"at": [1, 0], "speed": 0, "pull": [-1, 0], "crashed": null}));
        assert_has(&flown[2]["ships"][0], json!({"at": [0, 0], "crashed": true}));
    }
}

#[test]
fn a_crash_is_any_course_that_enters_one_of_the_planets_hexes() {
    let history = history(round_a_planet(3, ship("R1", [9, 9], [0, 0])));
    for (from, to) in Hex::default().within(5).flat_map(|from| Hex::default().within(5).map(move |to| (from, to))) {
        let (from, to) = (Position::from(from), Position::from(to));
        let enters = Hex::default().within(3).any(|hex| from.course_enters(to, hex));
        assert_eq!(history.game().now().crash_between(from, to).is_some(), enters, "{from:?} to {to:?}");
    }
}

#[test]
fn every_turn_keeps_its_own_terrain_through_changes_and_shifts() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut terrain, mut plain, mut past) = (Terrain::default(), BTreeMap::new(), Vec::new());
    for _ in 0..300 {
        for _ in 0..random.usize(..12) {
            let hex = Hex::new(random.i32(-6..6), random.i32(-6..6));
            let feature = random.choice([Some(Feature::Rock), Some(Feature::Dust), None]).unwrap();
            terrain.paint(hex, feature);
            plain.insert(hex, feature);
        }
        let by = HexVector::new(random.i32(-1..=1), 0);
        (terrain, plain) = (terrain.shifted(by), plain.into_iter().map(|(hex, it)| (hex + by, it)).collect());
        past.push((terrain.clone(), plain.clone()));
    }
    for (terrain, plain) in past {
        assert!(plain.iter().all(|(hex, feature)| terrain.feature_at(*hex) == *feature));
        let rocks = plain.into_iter().filter(|(_, feature)| *feature == Some(Feature::Rock)).map(|(hex, _)| hex);
        assert_eq!(terrain.hexes_of(Feature::Rock), rocks.collect::<Vec<_>>());
    }
}
