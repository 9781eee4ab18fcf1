//! What holds of every game. All of it is seeded.

use driftwink::unstable::formats::{read_save, read_scenario, write_save, write_scenario};
use driftwink::unstable::geometry::{Hex, HexVector, Position};
use driftwink::unstable::rules::{Command, Path, SightStatus, Terrain};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::common::*;
use crate::random_play::random_game;

fn hex(most: i32) -> impl Strategy<Value = Hex> {
    (-most..=most, -most..=most).prop_map(|(q, r)| Hex::new(q, r))
}

fn position() -> impl Strategy<Value = Position> {
    let units = || -40 * Position::ONE..40 * Position::ONE;
    prop_oneof![hex(40).prop_map(Position::from), (units(), units()).prop_map(|(q, r)| Position { q, r })]
}

/// A battle with every place moved along `by`.
fn battle(ships: &[(Hex, Hex, Hex)], rocks: &[Hex], by: HexVector) -> Value {
    let pair = |hex: Hex| [hex.q, hex.r];
    let name = |index: usize| format!("{}{index}", ["R", "B", "G"][index % 3]);
    let fleet = ships.iter().enumerate().map(|(i, (at, velocity, _))| ship(&name(i), pair(*at + by), pair(*velocity)));
    let orders = ships.iter().enumerate().map(|(i, (.., thrust))| (name(i), json!({"thrust": pair(*thrust)})));
    let (rocks, dust) = rocks.split_at(rocks.len() / 2);
    let places = |hexes: &[Hex]| hexes.iter().map(|hex| pair(*hex + by)).collect::<Vec<_>>();
    json!({
        "table": {"size": "10x10m", "hex": 5}, "rules": {"gravity": true, "facing": true, "fire_arc": 120},
        "ships": fleet.collect::<Value>(), "turns": [orders.collect::<Value>(), {}],
        "obstacles": places(rocks), "dust": places(dust), "planets": [{"at": [by.q, by.r], "radius": 1}],
    })
}

/// Moves every place in a report along `by`.
fn shift_places(value: &mut Value, key: &str, by: HexVector) {
    let number = |value: &Value| value.as_i64().unwrap() as i32;
    match (key, &mut *value) {
        ("at" | "drift" | "hex", Value::Array(pair)) => {
            *value = json!([number(&pair[0]) + by.q, number(&pair[1]) + by.r])
        }
        ("at_xyz", Value::Array(axes)) => {
            *value = json!((Hex::from_three_axis([0, 1, 2].map(|i| number(&axes[i]))) + by).three_axis())
        }
        (_, Value::Array(items)) => {
            items.iter_mut().for_each(|item| shift_places(item, if key == "hexes" { "hex" } else { "" }, by));
        }
        (_, Value::Object(entries)) => entries.iter_mut().for_each(|(key, item)| shift_places(item, key, by)),
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 128, ..Default::default() })]

    #[test]
    fn a_line_reversed_is_the_same_line(a in hex(300), b in hex(300)) {
        let whole = |from: Hex, to| std::iter::once([from; 2]).chain(from.lines_to(to)).collect::<Vec<_>>();
        prop_assert_eq!(whole(a, b), whole(b, a).into_iter().rev().collect::<Vec<_>>());
    }

    #[test]
    fn every_path_is_a_shortest_chain_of_unit_steps(from in position(), to in position()) {
        let hexes: Vec<Hex> = std::iter::once(from.hex()).chain(Path::straight(from, to).hexes(from.hex())).collect();
        prop_assert!(hexes.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
        prop_assert_eq!((hexes.len() - 1, hexes[hexes.len() - 1]), (from.hex().distance(to.hex()) as usize, to.hex()));
    }

    #[test]
    fn shifting_a_battle_shifts_its_report_and_changes_nothing_else(
        ships in prop::collection::vec((hex(5), hex(3), hex(1)), 2..6),
        rocks in prop::collection::vec(hex(8), 0..40),
        by in hex(400).prop_map(|hex| hex - Hex::default()),
    ) {
        let mut wanted = turns(battle(&ships, &rocks, HexVector::ZERO));
        shift_places(&mut wanted, "", by);
        prop_assert_eq!(turns(battle(&ships, &rocks, by)), wanted);
    }
}

#[test]
fn sight_is_mutual_between_every_two_hexes() {
    let mut random = fastrand::Rng::with_seed(11);
    let field: Vec<Hex> = Hex::default().within(7).collect();
    let terrain = Terrain::with_rocks(field.iter().copied().filter(|_| random.u8(..7) == 0));
    let mut seen = Vec::new();
    for (a, b) in field.iter().flat_map(|a| field.iter().map(move |b| (*a, *b))) {
        let status = terrain.sight(a, b).status;
        assert_eq!(status, terrain.sight(b, a).status, "{a} and {b}");
        seen.push(status);
    }
    assert!([SightStatus::Clear, SightStatus::Grazed, SightStatus::Blocked].iter().all(|status| seen.contains(status)));
}

#[test]
fn an_export_plays_to_the_same_report_whatever_was_done() {
    for seed in 0..300 {
        let (mut history, mat) = random_game(seed, 120);
        let exported = write_scenario(history.game(), &mat);
        let mut again = read_scenario(&exported, None).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_eq!(again.mat, mat);
        // Ending the turn brings the unfinished one into the report too.
        assert_eq!(history.apply(&Command::EndTurn).is_ok(), again.history.apply(&Command::EndTurn).is_ok());
        assert_eq!(report_of(again.history.game(), &mat), report_of(history.game(), &mat), "seed {seed}");
    }
}

#[test]
fn saving_and_loading_changes_nothing() {
    for seed in 0..100 {
        let (mut history, mat) = random_game(seed, 120);
        history.seek(history.cursor().saturating_sub(seed as usize % 4));
        let saved = read_save(&write_save(&history, &mat, &json!({"seed": seed}))).unwrap();
        assert_eq!((saved.damage, saved.mat, saved.notes), (None, mat, json!({"seed": seed})));
        assert!(saved.history == history, "seed {seed}");
    }
}

#[test]
fn undo_redo_and_the_timeline_agree() {
    let (mut history, _) = random_game(5, 200);
    let (end, steps) = (history.game().clone(), history.cursor());
    while history.undo().is_some() {}
    for step in 1..=steps {
        history.redo().unwrap();
        assert_eq!(history.game(), &history.game_at(step));
    }
    assert_eq!(history.game(), &end);
}
