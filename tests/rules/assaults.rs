//! Engagements, and the choice of path.

use driftwink::unstable::geometry::HexVector;
use driftwink::unstable::rules::{Command, History, Path, PathOption, Refusal};
use serde_json::json;

use crate::common::*;

#[test]
fn a_run_of_shared_hexes_is_one_engagement() {
    let fought = turn(json!({"ships": [ship("R1", [0, 0], [4, 0]), ship("B1", [5, 0], [-3, 0])]}));
    assert_has(&fought["assaults"], json!([{"hex": [2, 0]}, {"hex": [3, 0]}, {"hex": [4, 0]}]));
    assert_eq!(fought["engagements"], json!([{"ships": ["B1", "R1"], "hexes": [[4, 0], [3, 0], [2, 0]]}]));
}

#[test]
fn ships_that_part_and_meet_again_have_one_continued_engagement_and_one_new() {
    let scenario = json!({
        "ships": [ship("R1", [0, 0], [2, 2]), ship("B1", [0, 0], [2, 2])],
        "turns": [{"R1": {"path": [[1, 0], [1, 0], [0, 1], [0, 1]]}, "B1": {"path": [[0, 1], [0, 1], [1, 0], [1, 0]]}}],
    });
    let met_again = json!({"hexes": [[2, 2]], "continued": null});
    assert_has(&turn(scenario.clone())["engagements"], json!([{"hexes": [[0, 0]], "continued": true}, met_again]));
    let start_hex_off = with(scenario, json!({"rules": {"assault_from_start_hex": false}}));
    assert_has(&turn(start_hex_off)["engagements"], json!([met_again]));
}

#[test]
fn three_sides_fight_pair_by_pair_and_friends_do_not() {
    let ships = [
        ship("R1", [-1, 0], [2, 0]),
        ship("R2", [0, 0], [0, 0]),
        ship("B1", [0, -1], [0, 2]),
        ship("G1", [1, -1], [-2, 2]),
    ];
    let fought = turn(json!({"ships": ships}));
    assert_eq!(fought["assaults"], json!([{"hex": [0, 0], "ships": ["B1", "G1", "R1", "R2"]}]));
    let pairs = [["B1", "R1"], ["B1", "R2"], ["B1", "G1"], ["G1", "R1"], ["G1", "R2"]];
    assert_has(&fought["engagements"], json!(pairs.map(|ships| json!({"ships": ships}))));
    assert_eq!(fought["shots"].as_array().unwrap().len(), 10);
}

#[test]
fn an_assault_rests_on_the_path_only_if_another_keeps_clear() {
    let blocked_by = |enemy| turn(json!({"ships": [ship("R1", [0, 0], [-2, 1]), enemy]}))["engagements"].take();
    assert_has(&blocked_by(ship("B1", [-1, 0], [0, 0])), json!([{"avoidable_by": ["R1"]}]));
    // This one sweeps through both [-1, 0] and [-1, 1].
    assert_has(&blocked_by(ship("B1", [-1, -1], [0, 3])), json!([{"hexes": [[-1, 0]], "avoidable_by": null}]));
}

#[test]
fn the_mover_can_pick_a_path_until_its_sides_next_ship_moves() {
    let ships = [ship("R1", [0, 0], [-2, 1]), ship("B1", [-1, 1], [0, 0]), ship("R2", [9, 9], [0, 0])];
    let mut history = history(json!({ "ships": ships }));
    let (red, blue) = (named(&history, "R1").id, named(&history, "B1").id);
    let by = |steps: [[i32; 2]; 2]| Command::ChoosePath {
        ship: red,
        path: Path::from_steps(steps.map(|[q, r]| HexVector::new(q, r))).unwrap(),
    };
    history.apply(&Command::Coast { ship: red }).unwrap();
    let options = |history: &History| -> Vec<_> {
        let choose = |option: PathOption| (option.meets, Command::ChoosePath { ship: red, path: option.path });
        history.game().now().path_options(named(history, "R1")).map(choose).collect()
    };
    assert_eq!(options(&history), [(true, by([[-1, 1], [-1, 0]]))]);
    assert_eq!(history.game().now().assaults().len(), 0);
    history.apply(&by([[-1, 1], [-1, 0]])).unwrap();
    assert_eq!(history.game().now().assaults().len(), 1);
    assert_eq!(options(&history), [(false, by([[-1, 0], [-1, 1]]))]);
    history.apply(&Command::Coast { ship: blue }).unwrap();
    history.apply(&by([[-1, 0], [-1, 1]])).unwrap();
    history.apply(&Command::Coast { ship: named(&history, "R2").id }).unwrap();
    assert_eq!(history.apply(&by([[-1, 1], [-1, 0]])), Err(Refusal::PathSettled { ship: "R1".into() }));
}

#[test]
fn only_enemies_that_can_still_reach_a_course_threaten_it() {
    // B1 can get as far as [2, 0], and B2 only to [2, 1].
    let ships = [
        ship("R1", [0, 0], [4, 0]),
        ship("B1", [2, 5], [0, -2]),
        ship("B2", [2, 6], [0, -2]),
        ship("B3", [2, -2], [0, 0]),
    ];
    let mut history = history(json!({"ships": ships}));
    move_to(&mut history, "B3", at(2, -2));
    move_to(&mut history, "R1", at(4, 0));
    assert_eq!(history.game().now().threats(named(&history, "R1")), [named(&history, "B1").id]);
}

#[test]
fn a_ship_destroyed_after_moving_keeps_its_assault_but_has_no_shots() {
    let ships = [ship("R1", [0, 0], [2, 0]), ship("B1", [1, -1], [0, 2])];
    let fought = turns(json!({"ships": ships, "turns": [{"B1": {"remove": true}}, {}]}));
    assert_has(&fought[0], json!({"ships": [{}, {"removed": true}], "assaults": [{"hex": [1, 0]}], "shots": []}));
    assert_has(&fought[1], json!({"ships": [{"name": "R1"}]}));
}

#[test]
fn a_ship_run_down_at_rest_keeps_its_assault_but_a_wreck_of_last_turn_makes_none() {
    let ships = [ship("R1", [0, 0], [2, 0]), ship("B1", [1, 0], [0, 0]), ship("B2", [2, 0], [0, 0])];
    let mut history = history(json!({"ships": ships}));
    move_to(&mut history, "R1", at(2, 0));
    history.apply_all(&[Command::Remove { ship: named(&history, "B1").id }, Command::EndTurn]).unwrap();
    history.apply_all(&[Command::Remove { ship: named(&history, "B2").id }, Command::EndTurn]).unwrap();
    assert_eq!(history.game().finished().map(|turn| turn.assaults().len()).collect::<Vec<_>>(), [2, 0]);
}
