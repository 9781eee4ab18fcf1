//! Weapons, the shots that are fired with them, and the end of a game.

use driftwink::unstable::formats::{read_save, write_save, write_scenario};
use driftwink::unstable::geometry::Mat;
use driftwink::unstable::rules::{Command, ShipId};
use serde_json::{Value, json};

use crate::common::*;

/// The weapons of a ship at the origin that faces along [1, 0], as they bear on a target.
fn in_reach(weapons: Value, target: [i32; 2]) -> Value {
    let shooter = with(ship("R1", [0, 0], [0, 0]), json!({"facing": [1, 0], "weapons": weapons}));
    turn(json!({"rules": {"facing": true}, "ships": [shooter, ship("B1", target, [0, 0])]}))["shots"][0]["weapons"]
        .take()
}

#[test]
fn a_band_includes_its_outer_limit() {
    for (range, band) in [(0, 1), (4, 1), (5, 2), (8, 2)] {
        assert_eq!(
            in_reach(json!([{"name": "Beam", "bands": [4, 8]}]), [range, 0]),
            json!([{"name": "Beam", "band": band}])
        );
    }
    assert_eq!(in_reach(json!([{"name": "Beam", "bands": [4, 8]}]), [9, 0]), json!([]));
}

#[test]
fn an_arc_runs_clockwise_and_includes_its_edges() {
    // These lie at 0°, 30°, 60°, 90°, 180° and 330°, and the last in the shooter's own hex.
    let targets = [[2, 0], [1, 1], [0, 2], [-1, 2], [-2, 0], [2, -1], [0, 0]];
    for (arc, covered) in [
        ([30.0, 90.0], "-xxx--x"),
        ([90.0, 30.0], "xx-xxxx"),
        ([-30.0, 29.9], "x----xx"),
        ([0.0, 0.0], "x-----x"),
        ([-180.0, 180.0], "xxxxxxx"),
    ] {
        let sign = |target| {
            if in_reach(json!([{"name": "Gun", "bands": [9], "arc": arc}]), target) == json!([]) { '-' } else { 'x' }
        };
        assert_eq!(String::from_iter(targets.map(sign)), covered, "{arc:?}");
    }
}

#[test]
fn a_weapon_or_an_order_that_makes_no_sense_is_named_by_its_key() {
    let armed = |weapon| json!({"ships": [with(ship("R1", [0, 0], [0, 0]), json!({"weapons": [weapon]}))]});
    for (scenario, words) in [
        (armed(json!({"name": "Lance", "bands": [8, 4]})), ["ships[0].weapons[0]", "beyond the one before"]),
        (armed(json!({"name": "Lance", "bands": [8], "arc": [0, 720]})), ["weapons[0].arc", "-360 to 360"]),
        (armed(json!({"name": "Lance", "band": [8]})), ["weapons[0]", "Did you mean \"bands\""]),
        (json!({"ships": [], "rules": {"order": "secrets"}}), ["rules.order", "Did you mean \"secret\""]),
        (json!({"ships": [], "changes": [{"turn": 1, "initiative": "Red"}]}), ["initiative", "No side is named Red"]),
    ] {
        let message = refusal(scenario);
        assert!(words.iter().all(|words| message.contains(words)), "{message}");
    }
}

#[test]
fn with_assaults_off_only_missiles_strike() {
    let missile = with(ship("R2", [2, -2], [0, 3]), json!({"kind": "missile"}));
    let ships = [ship("R1", [0, 0], [4, 0]), missile, ship("B1", [2, 0], [0, 0])];
    let report = turn(json!({"rules": {"assaults": false}, "ships": ships}));
    assert_has(&report, json!({"assaults": [], "engagements": null, "strikes": [{"missile": "R2", "target": "B1"}]}));
}

#[test]
fn by_tape_courses_that_cross_are_an_assault_and_have_no_other_path() {
    let mut dice = fastrand::Rng::with_seed(3);
    let mut crossings = 0;
    for _ in 0..3000 {
        let [a, b, c, d] = [(); 4].map(|()| [(); 2].map(|()| 500.0 + 120.0 * dice.f64()));
        let side = |[x, y]: [f64; 2], [from, to]: [[f64; 2]; 2]| {
            ((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])).signum()
        };
        if side(a, [c, d]) == side(b, [c, d]) || side(c, [a, b]) == side(d, [a, b]) {
            continue;
        }
        let ships = [("R1", a, b), ("B1", c, d)]
            .map(|(name, at, drift)| json!({"name": name, "side": name, "at_mm": at, "drift_mm": drift}));
        let mut history = history(json!({"rules": {"grid": false}, "ships": ships}));
        history.apply(&Command::CoastTheRest).unwrap();
        let (turn, last) = (history.game().now(), named(&history, "B1"));
        assert!(!turn.fights().is_empty() && !turn.assaults().is_empty(), "{ships:?}");
        assert!(turn.path_options(last).next().is_none() && turn.engagements()[0].avoidable_by.is_empty());
        let path = last.moved.clone().unwrap().path;
        assert!(history.game().decide(&Command::ChoosePath { ship: last.id, path }).is_err());
        crossings += 1;
    }
    assert!(crossings > 500);
}

#[test]
fn a_shot_is_one_step_and_lasts_through_saves_exports_and_the_end() {
    let mut history = history(json!({"ships": [ship("Kestrel", [0, 0], [1, 0]), ship("Osprey", [5, 0], [0, 0])]}));
    let (kestrel, osprey, mat) = (ShipId(0), ShipId(1), Mat::default());
    history.apply(&Command::Coast { ship: kestrel }).unwrap();
    let shot = Command::Fire { from: kestrel, to: osprey, damage: 7 };
    assert_eq!(history.apply(&shot).unwrap().text, "Kestrel fires at Osprey for 7");
    history.undo();
    assert!(!named(&history, "Kestrel").record.has_fired && named(&history, "Osprey").record.damage == 0);
    for command in [shot.clone(), shot, Command::Remove { ship: osprey }, Command::Finish(Some("K wins".into()))] {
        history.apply(&command).unwrap();
    }
    let report = report_of(history.game(), &mat);
    let fired = json!({"from": "Kestrel", "to": "Osprey", "damage": 7});
    let ships = json!([{"has_fired": true}, {"damage": 14, "removed": true}]);
    assert_has(&report, json!({"result": "K wins", "turns": [{"fired": [fired, fired], "ships": ships}]}));
    assert_eq!(read_save(&write_save(&history, &mat, &Value::Null)).unwrap().history, history);
    let exported = played(&serde_json::from_slice(&write_scenario(history.game(), &mat)).unwrap());
    assert_eq!(report_of(exported.history.game(), &mat), report);
}
