//! Allies, the list of fights, ships' records and the rematch.

use driftwink::unstable::rules::{Command, FightKind, History, Profile, Refusal, ShipId};
use serde_json::json;

use crate::common::*;

fn melee() -> History {
    let missile = with(ship("R2", [0, 3], [3, 0]), json!({"kind": "missile"}));
    let ships = [ship("R1", [0, 0], [4, 0]), ship("B1", [2, 0], [0, 0]), missile, ship("B2", [2, 3], [0, 0])];
    history(json!({"ships": ships}))
}

#[test]
fn allies_neither_assault_nor_shoot_each_other() {
    let allied =
        |name, q| with(ship(name, [q, 0], [0, 0]), json!({"alliance": if name == "R1" { "League" } else { "league" }}));
    let ships = [allied("R1", 0), allied("G1", 0), ship("G2", [0, 0], [0, 0]), ship("B1", [5, 0], [0, 0])];
    let report = turn(json!({"ships": ships}));
    assert_eq!(report["assaults"], json!([]));
    assert!(report["shots"].as_array().unwrap().iter().all(|shot| shot["from"] == "B1" || shot["to"] == "B1"));

    let mut history = history(json!({"ships": ships}));
    let profile = Profile { alliance: None, ..named(&history, "G1").profile.clone() };
    history.apply(&Command::Edit { ship: ShipId(1), profile }).unwrap();
    assert_eq!(history.game().now().fights().len(), 2, "the whole side leaves the alliance");
    assert!(refusal(json!({"ships": [ship("G2", [0, 0], [0, 0]), allied("G1", 0)]})).contains("alliance"));
}

#[test]
fn fights_are_listed_and_ticked_off_one_by_one() {
    let mut history = melee();
    history.apply(&Command::CoastTheRest).unwrap();
    let listed =
        |history: &History| history.game().now().fights().iter().map(|it| (it.kind, it.done)).collect::<Vec<_>>();
    assert_eq!(listed(&history), [(FightKind::Assault, false), (FightKind::Strike, false)]);
    let tick = Command::TickOff { fight: history.game().now().fights()[1].key, done: true };
    assert_eq!(history.apply(&tick).unwrap().text, "The fight between R2 and B2 was settled");
    assert_eq!(history.apply(&tick).unwrap_err(), Refusal::NoChange);
    history.apply(&Command::Remove { ship: ShipId(3) }).unwrap();
    history.apply(&Command::Shift(at(2, 1).hex() - at(0, 0).hex())).unwrap();
    assert_eq!(listed(&history), [(FightKind::Assault, false), (FightKind::Strike, true)]);
    history.apply(&Command::EndTurn).unwrap();
    assert_eq!(history.apply(&tick).unwrap_err(), Refusal::NoSuchFight);
}

#[test]
fn damage_and_notes_last_and_the_tick_for_firing_does_not() {
    let (mut history, ship) = (melee(), ShipId(0));
    let note = Command::SetNote { ship, note: " Drive\nhit\u{202e} ".into() };
    history
        .apply_all(&[Command::SetDamage { ship, damage: 2 }, note, Command::SetFired { ship, fired: true }])
        .unwrap();
    history.apply_all(&[Command::EndTurn, Command::EndTurn]).unwrap();
    let report = report_of(history.game(), &Default::default());
    assert_has(&report["turns"][0]["ships"][0], json!({"damage": 2, "note": "Drive hit", "has_fired": true}));
    assert_has(&report["turns"][1]["ships"][0], json!({"damage": 2, "note": "Drive hit", "has_fired": null}));
}

#[test]
fn a_destroyed_ship_keeps_its_place_in_the_roster_until_the_turn_ends() {
    let mut history = melee();
    history.apply(&Command::EndTurn).unwrap();
    assert_eq!(history.apply(&Command::Remove { ship: ShipId(1) }).unwrap().text, "B1 was destroyed");
    let roster = |history: &History| history.game().now().roster().iter().map(|ship| ship.removed).collect::<Vec<_>>();
    assert_eq!(roster(&history), [false, true, false, false]);
    history.apply(&Command::EndTurn).unwrap();
    assert_eq!(roster(&history), [false; 3]);
}

#[test]
fn a_ships_own_range_takes_the_place_of_the_house_rule() {
    let ships = [with(ship("R1", [0, 0], [0, 0]), json!({"weapon_range": 9})), ship("B1", [8, 0], [0, 0])];
    let shots = turn(json!({"rules": {"weapon_range": 6}, "ships": ships}))["shots"].take();
    assert_has(&shots, json!([{"may_fire": true}, {"out_of_range": true}]));
}

#[test]
fn a_rematch_starts_as_the_game_did_with_its_later_names_and_none_of_its_losses() {
    let mut history = melee();
    history.apply(&Command::EndTurn).unwrap();
    let profile = Profile { name: "Kestrel".into(), ..named(&history, "R1").profile.clone() };
    history.apply_all(&[Command::Edit { ship: ShipId(0), profile }, Command::Remove { ship: ShipId(1) }]).unwrap();
    let mut wanted = history.scenario().clone();
    wanted.ships[0].profile.name = "Kestrel".into();
    assert_eq!(history.rematch(), wanted);
}
