//! Cover, arcs and the house rules for shooting.

use driftwink::unstable::geometry::Hex;
use driftwink::unstable::rules::{History, SightStatus, Terrain};
use serde_json::{Value, json};

use crate::common::*;

/// The shot from a ship at rest at [0, 0] at one at rest at `target`.
fn shot(target: [i32; 2], more: Value) -> Value {
    turn(with(json!({"ships": [ship("R1", [0, 0], [0, 0]), ship("B1", target, [0, 0])]}), more))["shots"][0].take()
}

#[test]
fn dust_on_the_way_is_listed_but_not_dust_under_either_ship() {
    let dusty = shot([5, 0], json!({"dust": [[0, 0], [1, 0], [3, 0], [3, 1], [5, 0]]}));
    let cover = json!([{"hex": [1, 0], "from_shooter": 1, "from_target": 4}, {"hex": [3, 0], "from_shooter": 3, "from_target": 2}]);
    assert_has(&dusty, json!({"status": "clear", "may_fire": true, "cover": cover}));
}

#[test]
fn dust_counts_on_either_line_but_not_behind_a_rock() {
    assert_has(&shot([1, 1], json!({"dust": [[0, 1]]})), json!({"cover": [{"hex": [0, 1]}]}));
    let behind = shot([5, 0], json!({"dust": [[1, 0], [3, 0]], "obstacles": [[2, 0]]}));
    assert_has(&behind, json!({"status": "blocked", "may_fire": false, "cover": [{"hex": [1, 0]}]}));
}

#[test]
fn a_grazed_shot_may_be_fired_unless_the_house_says_not() {
    let grazed = |rules| shot([1, 1], json!({"obstacles": [[1, 0]], "rules": rules}));
    assert_has(&grazed(json!({})), json!({"status": "grazed", "may_fire": true}));
    assert_has(&grazed(json!({"grazed_shots_fire": false})), json!({"status": "grazed", "may_fire": false}));
}

#[test]
fn weapon_range_includes_its_last_hex() {
    let rules = json!({"rules": {"weapon_range": 5}});
    assert_has(&shot([3, 2], rules.clone()), json!({"range": 5, "out_of_range": null, "may_fire": true}));
    assert_has(&shot([3, 3], rules), json!({"range": 6, "out_of_range": true, "may_fire": false}));
}

#[test]
fn ships_block_only_by_house_rule() {
    let ships = json!([ship("R1", [0, 0], [0, 0]), ship("B1", [4, 0], [0, 0]), ship("R2", [1, 0], [0, 0])]);
    assert_has(&shot([4, 0], json!({"ships": ships})), json!({"status": "clear"}));
    let blocked = shot([4, 0], json!({"ships": ships, "rules": {"ships_block": true}}));
    assert_has(&blocked, json!({"status": "blocked", "obstacle": {"hex": [1, 0], "ship": "R2", "from_target": 3}}));
}

#[test]
fn relative_speed_is_the_length_of_the_difference_of_velocities() {
    let passing = turn(json!({"ships": [ship("R1", [0, 0], [3, -1]), ship("B1", [9, 9], [-1, -1])]}));
    assert_has(&passing["shots"], json!([{"relative_speed": 4}, {"relative_speed": 4}]));
}

#[test]
fn hidden_shots_are_told_only_once_declared() {
    let fought = turns(json!({
        "rules": {"hidden_shots": true}, "ships": [ship("R1", [0, 0], [0, 0]), ship("B1", [4, 0], [0, 0])],
        "turns": [{"B1": {"fire_at": ["R1"]}}, {}],
    }));
    assert_has(&fought, json!([{"shots": [{"from": "B1", "to": "R1"}]}, {"shots": []}]));
}

#[test]
fn a_fire_arc_holds_what_a_protractor_says_it_does() {
    let targets: Vec<Hex> = Hex::new(0, 0).within(4).filter(|hex| *hex != Hex::new(0, 0)).collect();
    let mut ships = vec![with(ship("R1", [0, 0], [0, 0]), json!({"facing": [0, 1]}))];
    ships.extend(targets.iter().map(|hex| ship(&format!("B{hex}"), [hex.q, hex.r], [0, 0])));
    for degrees in [60, 90, 120, 180, 240, 270, 300] {
        let fought = turn(json!({"rules": {"facing": true, "fire_arc": degrees}, "ships": ships}));
        for (hex, shot) in targets.iter().zip(fought["shots"].as_array().unwrap()) {
            let (q, r) = (f64::from(hex.q), f64::from(hex.r));
            // The step [0, 1] lies 60° clockwise of [1, 0].
            let bearing = (r * 3f64.sqrt() / 2.0).atan2(q + r / 2.0).to_degrees() - 60.0;
            let off_the_bow = ((bearing + 540.0) % 360.0 - 180.0).abs();
            assert_eq!(shot["out_of_arc"] == true, off_the_bow > f64::from(degrees) / 2.0 + 1e-6, "{hex}, {degrees}°");
        }
    }
}

#[test]
fn a_ship_with_no_facing_fires_all_round() {
    assert_has(&shot([-3, 0], json!({"rules": {"facing": true, "fire_arc": 60}})), json!({"may_fire": true}));
}

#[test]
fn shots_can_be_checked_in_mid_turn() {
    let ships = [ship("R1", [0, 0], [0, 3]), ship("B1", [4, 0], [5, 5])];
    let mut history = history(json!({"ships": ships, "obstacles": [[2, 0]]}));
    let sight = |history: &History| history.game().now().shots().next().unwrap().sight;
    assert_eq!(sight(&history).status, SightStatus::Blocked);
    move_to(&mut history, "R1", at(0, 3));
    assert_eq!((sight(&history).status, sight(&history).range), (SightStatus::Clear, 4));
}

#[test]
fn the_ruler_needs_no_game() {
    let sight = Terrain::with_rocks([Hex::new(0, 2)]).sight(Hex::new(0, 0), Hex::new(0, 7));
    assert_eq!((sight.range, sight.status, sight.obstacle.unwrap().0.from_target), (7, SightStatus::Blocked, 5));
}
