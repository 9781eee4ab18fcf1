//! Wings, missiles, gravity, the mat's edge, and ships that come and go.

use driftwink::unstable::colour::Colour::Red;
use driftwink::unstable::geometry::{Hex, HexVector, TablePoint, TableVector};
use driftwink::unstable::rules::{Command, History, HouseRules, Kind, NewShip, Planet, Profile, Scenario, State};
use driftwink::unstable::sighting::Ground;

use crate::pieces::at;
use crate::stage::{DUEL, Stage};

fn red(name: &str) -> Profile {
    Profile { colour: Some(Red), ..Profile::new(name, "red") }
}

fn formation(middle: TablePoint) -> [TablePoint; 3] {
    [0.0, 2.094, 4.189].map(|radians| middle + TableVector::new(22.0, 0.0).turned(radians))
}

#[test]
fn a_wing_moves_as_one_with_or_without_its_marker() {
    for (rules, marked) in [("", true), (r#""markers": "virtual""#, false)] {
        let mut stage = Stage::new(rules, DUEL);
        stage.by_hand(Command::Edit { ship: stage.ship("R1").id, profile: Profile { models: 3, ..red("R1") } });
        stage.pieces.take(&[at(-8, 0)]).stands.extend(formation(at(-8, 0)));
        stage.look(3);
        stage.pieces.take(&formation(at(-8, 0))).take(&[at(-4, 0)]).stands.extend(formation(at(-2, -1)));
        stage.pieces.counters.extend(marked.then_some((Red, at(4, -2))));
        stage.look(3);
        assert_eq!(stage.moved("R1"), Some([-2, -1]), "{rules}");
        stage.expect_quiet();
    }
}

#[test]
fn a_launched_missile_is_a_single_counter_to_shift() {
    let mut stage = Stage::new("", DUEL);
    let profile = Profile { kind: Kind::Missile { speed: 6 }, max_thrust: 1, ..red("M1") };
    stage.by_hand(Command::Launch { from: stage.ship("R1").id, profile, heading: HexVector::new(0, 1).into() });
    stage.look(20);
    stage.expect_quiet();
    stage.pieces.counter(Red, at(-8, 6));
    stage.look(3);
    assert_eq!(stage.moved("M1"), Some([-8, 6]));
    stage.by_hand(Command::Coast { ship: stage.ship("R1").id });
    stage.by_hand(Command::EndTurn);
    stage.pieces.take(&[at(-8, 6)]).counter(Red, at(-7, 11));
    stage.look(3);
    assert_eq!(stage.moved("M1"), Some([-7, 11]));
}

#[test]
fn gravity_shifts_the_marker_that_is_looked_for() {
    let mut scenario = Scenario { rules: HouseRules { gravity: true, ..HouseRules::default() }, ..Scenario::default() };
    scenario.terrain.planets.push(Planet { centre: Hex::new(0, 0), radius: 0 });
    let state = State::new(Hex::new(-5, 1).into(), HexVector::new(4, 0).into());
    scenario.ships.push(NewShip { profile: red("R1"), state });
    let mut stage = Stage::of(History::new(scenario).unwrap());
    // Entering [-1, 1] pulls by [1, -1], from [3, 1] to [4, 0].
    stage.pieces.take(&[at(-5, 1), at(-1, 1)]).stand(at(-1, 1)).counter(Red, at(4, 0));
    stage.look(1);
    assert_eq!(stage.ship("R1").marker().hex(), Hex::new(4, 0));
    assert!(stage.follower.guides()[0].is_in_place());
}

#[test]
fn a_marker_off_the_mat_or_out_of_view_is_not_waited_for() {
    for (velocity, to) in [(20, [12, 0]), (8, [0, 0])] {
        let mut stage = Stage::new("", &DUEL.replace("[4, 0]", &format!("[{velocity}, 0]")));
        stage.pieces.patches.push((Ground::OutOfView, at(8, 0), 40.0));
        stage.pieces.take(&[at(-8, 0), at(to[0], to[1])]).stand(at(to[0], to[1]));
        stage.look(1);
        assert_eq!(stage.moved("R1"), Some(to));
    }
}

#[test]
fn a_destroyed_ship_may_be_lifted_and_a_new_one_laid_without_a_question() {
    let mut stage = Stage::new("", DUEL);
    stage.by_hand(Command::Remove { ship: stage.ship("B1").id });
    let state = State::new(Hex::new(0, -8).into(), HexVector::new(0, 4).into());
    stage.by_hand(Command::Add(NewShip { profile: red("R2"), state }));
    stage.look(25);
    stage.pieces.take(&[at(8, 4), at(4, 4)]).stand(at(0, -8)).counter(Red, at(0, -4));
    stage.look(25);
    stage.expect_quiet();
    stage.pieces.take(&[at(0, -8), at(0, -4)]).stand(at(1, -4)).counter(Red, at(2, 0));
    stage.look(1);
    assert_eq!(stage.moved("R2"), Some([1, -4]));
}

#[test]
fn laying_a_shifted_battle_out_again_is_not_read_as_moves() {
    let mut stage = Stage::new("", DUEL);
    stage.by_hand(Command::Shift(HexVector::new(-4, 0)));
    let steps = stage.history.cursor();
    stage.look(20);
    let shifted = Stage::of(stage.history.clone()).pieces;
    (stage.pieces.stands, stage.pieces.counters) = (shifted.stands, shifted.counters);
    stage.look(2);
    stage.follower.resume();
    stage.look(5);
    assert_eq!(stage.history.cursor(), steps);
    stage.pieces.take(&[at(-12, 0), at(-8, 0)]).stand(at(-8, 0)).counter(Red, at(-4, 0));
    stage.look(1);
    assert_eq!(stage.moved("R1"), Some([-8, 0]));
}
