//! Thrust, fuel, facing and play by tape.

use driftwink::unstable::geometry::Hex;
use driftwink::unstable::rules::{Command, HouseRules, Order, Refusal};
use serde_json::{Value, json};

use crate::common::*;

#[test]
fn thrust_reaches_1_7_19_and_37_hexes_and_no_others_are_accepted() {
    for (thrust, hexes) in [(0, 1), (1, 7), (2, 19), (3, 37)] {
        let history = history(json!({"ships": [with(ship("R1", [2, 2], [3, -1]), json!({"max_thrust": thrust}))]}));
        let (game, ship) = (history.game(), named(&history, "R1"));
        let accepted = |hex: &Hex| game.decide(&Command::Move { ship: ship.id, order: Order::to(*hex) }).is_ok();
        assert_eq!(game.now().reach(ship).len(), hexes);
        assert_eq!(game.now().reach(ship), Hex::new(5, 1).within(8).filter(accepted).collect::<Vec<_>>());
    }
}

#[test]
fn too_much_thrust_is_refused_unless_overruled() {
    let scenario = |order| json!({"ships": [ship("R1", [0, 0], [1, 0])], "turns": [{"R1": order}]});
    assert!(refusal(scenario(json!({"thrust": [2, 2]}))).contains("R1 has 3 thrust but this move needs 4"));
    let overruled = turn(scenario(json!({"thrust": [2, 2], "overruled": true, "unsure": true})));
    assert_has(&overruled["ships"][0], json!({"at": [3, 2], "drift": [6, 4], "overruled": true, "unsure": true}));
    assert_has(
        &turn(scenario(json!({"at": [4, 0]})))["ships"][0],
        json!({"speed": 4, "overruled": null, "unsure": null}),
    );
}

#[test]
fn fuel_is_burnt_by_the_hex_and_an_empty_ship_drifts() {
    let scenario = |turns| json!({"ships": [with(ship("R1", [0, 0], [0, 0]), json!({"fuel": 3}))], "turns": turns});
    let flown = turns(scenario(json!([{"R1": {"thrust": [1, 1]}}, {"R1": {"thrust": [0, -1]}}, {}])));
    let state = |at: [i32; 2], fuel| json!({"ships": [{"at": at, "fuel": fuel}]});
    assert_has(&flown, json!([state([1, 1], 1), state([2, 1], 0), state([3, 1], 0)]));
    let greedy = refusal(scenario(json!([{"R1": {"thrust": [2, 0]}}, {"R1": {"thrust": [2, 0]}}])));
    assert!(greedy.contains("R1 has 1 fuel left but this move needs 2"), "{greedy}");
}

#[test]
fn a_ship_points_along_its_last_thrust_unless_it_is_turned() {
    let orders = json!([{}, {"R1": {"thrust": [0, 1]}}, {}, {"R1": {"thrust": [1, 0], "facing": [-1, 0]}}, {}]);
    let flown = turns(json!({"rules": {"facing": true}, "ships": [ship("R1", [0, 0], [2, 0])], "turns": orders}));
    assert_has(
        &flown,
        json!([[2, 0], [0, 1], [0, 1], [-1, 0], [-1, 0]].map(|way| json!({"ships": [{"facing": way}]}))),
    );
}

fn by_tape(order: Value) -> Value {
    let ship = json!({"name": "R1", "side": "red", "at_mm": [500, 600], "drift_mm": [688.4, 600]});
    json!({"rules": {"grid": false}, "ships": [ship], "turns": [{"R1": order}]})
}

/// The marker lies √55 in ahead, so 3 in of thrust to the left makes a move of √(55 + 9) = 8 in, or 203.2 mm.
#[test]
fn three_inches_of_thrust_make_a_move_of_eight_with_the_marker_eight_ahead() {
    let moved = turn(by_tape(json!({"thrust_mm": [0, -76.2]})));
    assert_has(&moved["ships"][0], json!({"at_mm": [688.4, 523.8], "speed_mm": 203.2, "drift_mm": [876.8, 447.6]}));
}

#[test]
fn by_tape_the_marker_as_laid_is_the_truth() {
    let mut scenario = by_tape(json!({"at_mm": [700, 620], "drift_mm": [903, 637]}));
    scenario["turns"].as_array_mut().unwrap().push(json!({}));
    assert_has(&turns(scenario)[1]["ships"][0], json!({"at_mm": [903, 637], "drift_mm": [1106, 654]}));
}

#[test]
fn by_tape_thrust_is_a_circle_with_a_quarter_inch_of_grace() {
    for degrees in (0..360).step_by(15) {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let thrust = |inches: f64| by_tape(json!({"thrust_mm": [25.4 * inches * cos, 25.4 * inches * sin]}));
        assert_has(&turn(thrust(3.24))["ships"][0], json!({"overruled": null}));
        assert!(refusal(thrust(3.26)).contains("has 3 thrust but this move needs 3.3"));
    }
}

#[test]
fn by_tape_the_stated_hex_size_scales_thrust_and_range() {
    let still = |name: &str, x: i32| json!({"name": name, "side": name, "at_mm": [x, 450]});
    let moved = turn(json!({
        "table": {"size": "120x90cm", "hex": "5cm"}, "rules": {"grid": false},
        "ships": [still("R", 600), still("B", 1000)], "turns": [{"R": {"thrust_mm": [150, 0]}}],
    }));
    assert_has(&moved, json!({"ships": [{"at": [3, 0]}, {"at": [8, 0]}], "shots": [{"range": 5}, {"range": 5}]}));
}

#[test]
fn the_way_to_play_can_change_only_before_the_first_move() {
    let mut history = history(with(by_tape(json!({})), json!({"turns": []})));
    history.apply(&Command::SetRules(HouseRules::default())).unwrap();
    // 500 mm is 414.4 mm left of the centre, which is 16.3 hexes.
    assert_eq!(named(&history, "R1").at(), at(-16, 0));
    history.apply(&Command::CoastTheRest).unwrap();
    let gridless = Command::SetRules(HouseRules { grid: false, ..HouseRules::default() });
    assert_eq!(history.apply(&gridless), Err(Refusal::GridFixed));
}

#[test]
fn a_ship_that_leaves_the_table_is_flagged_but_its_marker_may() {
    let flown = turns(json!({"table": {"size": "2x2ft"}, "ships": [ship("R1", [0, 0], [7, 0])], "turns": [{}, {}]}));
    assert_has(&flown, json!([{"ships": [{"drift": [14, 0], "off_table": null}]}, {"ships": [{"off_table": true}]}]));
}
