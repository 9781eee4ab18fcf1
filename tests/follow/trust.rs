//! Questions, undo, moves by hand, and falling back in step with the table.

use driftwink::unstable::colour::Colour::{Blue, Red};
use driftwink::unstable::follow::{self, Part, Topic, Watch};
use driftwink::unstable::geometry::{Hex, TableVector};
use driftwink::unstable::rules::{Command, History, Order, Scenario};

use crate::pieces::{Pieces, at, grid};
use crate::stage::{DUEL, Stage};

/// Two ships with no counters, each of which could have gone to either place.
fn two_that_have_just_moved() -> Stage {
    let ships = r#"[{"name": "R1", "side": "red", "at": [-6, 0], "velocity": [6, 0]},
                    {"name": "R2", "side": "red", "at": [-6, 2], "velocity": [6, 0]}]"#;
    let mut stage = Stage::new(r#""markers": "virtual""#, ships);
    stage.pieces.take(&[at(-6, 0), at(-6, 2)]).stand(at(-1, 1)).stand(at(2, 0));
    stage
}

pub fn two_that_may_have_swapped() -> Stage {
    let mut stage = two_that_have_just_moved();
    stage.look(4);
    stage
}

fn coast_r1(stage: &mut Stage) {
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(at(-4, 0)).counter(Red, at(0, 0));
    stage.look(2);
}

#[test]
fn a_swap_is_one_question_whose_answer_settles_both_ships() {
    let mut stage = two_that_may_have_swapped();
    assert_eq!((stage.question().line.as_str(), stage.follower.watch()), ("Where did R1 go?", Watch::Unsure));
    let guess = stage.moved("R1");
    stage.answer("B:");
    stage.look(4);
    assert_eq!(stage.moved("R2"), guess);
    assert!(
        stage.history.game().now().ships().all(|ship| ship.moved.as_ref().is_some_and(|made| made.doubts.is_empty()))
    );
    stage.expect_quiet();
}

#[test]
fn a_doubt_is_put_though_a_still_table_gives_no_further_look() {
    let mut stage = two_that_have_just_moved();
    stage.look(1);
    stage.expect_quiet();
    for step in 1..=6 {
        let proposals = stage.follower.linger(3.0 + 0.5 * f64::from(step));
        stage.carry_out(proposals);
    }
    assert_eq!(stage.question().line, "Where did R1 go?");
}

#[test]
fn a_late_answer_mends_that_ship_alone() {
    let mut stage = two_that_may_have_swapped();
    let (r1, r2) = (stage.ship("R1").at(), stage.ship("R2").at());
    stage.by_hand(Command::EndTurn);
    assert_eq!(stage.question().line, "In turn 1: Where did R1 go?");
    stage.answer("B:");
    assert_ne!(r1, r2);
    assert_eq!([stage.ship("R1").start.at, stage.ship("R2").start.at], [r2, r2]);
    assert_eq!(stage.question().line, "In turn 1: Where did R2 go?");
}

#[test]
fn an_undone_move_is_not_read_again_until_its_pieces_change() {
    let mut stage = Stage::new("", DUEL);
    coast_r1(&mut stage);
    stage.undo();
    stage.look(30);
    assert_eq!(stage.moved("R1"), None);
    stage.expect_quiet();
    stage.pieces.take(&[at(-4, 0), at(0, 0)]).stand(at(-2, 1)).counter(Red, at(4, 2));
    stage.look(2);
    assert_eq!(stage.moved("R1"), Some([-2, 1]));
}

#[test]
fn a_move_entered_by_hand_is_led_to_and_not_taken_back() {
    let mut stage = Stage::new("", DUEL);
    stage.by_hand(Command::Move { ship: stage.ship("R1").id, order: Order::to(Hex::new(-2, 0)) });
    stage.look(10);
    assert!(stage.follower.guides().iter().any(|guide| guide.part == Part::Model && !guide.is_in_place()));
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(at(-2, 0)).counter(Red, at(4, 0));
    stage.look(5);
    assert!(stage.follower.guides().iter().all(|guide| guide.is_in_place()));
    assert_eq!(stage.history.cursor(), 1);
}

#[test]
fn too_much_thrust_is_pointed_out_and_may_be_allowed() {
    let mut stage = Stage::new("", DUEL);
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(at(0, 0)).counter(Red, at(8, 0));
    stage.look(3);
    assert_eq!((stage.question().topic, stage.after(1, "R1")), (Topic::TooMuchThrust, ([0, 0], false)));
    stage.answer("allow");
    stage.look(3);
    assert_eq!(stage.after(1, "R1"), ([0, 0], true));
    stage.expect_quiet();
}

#[test]
fn too_much_thrust_that_will_be_put_right_is_pointed_out_once() {
    let mut stage = Stage::new("", DUEL);
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(at(0, 0)).counter(Red, at(8, 0));
    stage.look(3);
    stage.answer("I will move it");
    stage.look(10);
    stage.expect_quiet();
    stage.pieces.take(&[at(0, 0), at(8, 0)]).stand(at(-1, 0)).counter(Red, at(6, 0));
    stage.look(2);
    assert_eq!(stage.moved("R1"), Some([-1, 0]));
}

#[test]
fn a_ship_that_sets_off_between_two_turns_is_read_at_once_and_given_to_the_later_one_when_that_shows() {
    let mut stage = Stage::new("", &DUEL.replace("[-4, 0]", "[0, 0]"));
    coast_r1(&mut stage);
    stage.pieces.take(&[at(8, 4)]).stand(at(6, 4)).counter(Blue, at(4, 4));
    stage.look(2);
    assert_eq!((stage.turn(), stage.moved("B1")), (1, Some([6, 4])));
    // B1's marker still lies there when R1 begins turn 3, so B1 has made only one move in two turns.
    for q in [-4, 0] {
        stage.fly(Red, [[q, 0], [q + 4, 0], [q + 4, 0], [q + 8, 0]]);
        stage.look(3);
        stage.expect_quiet();
    }
    assert_eq!([1, 2].map(|turn| stage.after(turn, "B1")), [([8, 4], true), ([6, 4], true)]);
    assert_eq!((stage.turn(), stage.moved("R1")), (3, Some([4, 0])));
}

#[test]
fn a_lifted_ship_is_asked_about_once_it_has_been_gone_a_while() {
    let mut stage = Stage::new("", DUEL);
    stage.pieces.take(&[at(-8, 0)]).counter(Red, at(-8, 0));
    stage.look(8);
    stage.expect_quiet();
    stage.look(12);
    assert_eq!(stage.question().topic, Topic::Lifted);
    stage.answer("Destroyed");
    assert_eq!(stage.history.game().now().ships().count(), 1);
}

#[test]
fn moving_on_while_a_ship_is_left_lists_that_ship() {
    let mut stage = Stage::new("", DUEL);
    coast_r1(&mut stage);
    stage.pieces.take(&[at(-4, 0), at(0, 0)]).stand(at(0, 0)).counter(Red, at(4, 0));
    stage.look(3);
    assert_eq!([stage.question().line, stage.question().detail], ["End turn 1?", "B1 coasts."]);
    stage.answer("End the turn");
    stage.look(1);
    assert_eq!((stage.turn(), stage.moved("R1")), (2, Some([0, 0])));
}

#[test]
fn with_no_counters_a_second_move_that_fits_both_turns_is_put_right_by_the_next() {
    let mut stage =
        Stage::new(r#""markers": "virtual""#, r#"[{"name": "R1", "side": "red", "at": [0, 0], "velocity": [2, 0]}]"#);
    // Only a ship that went to [5, 0] in one move is fast enough to reach [13, 0].
    for (from, to, turn) in [(0, 2, 1), (2, 5, 2), (5, 13, 2)] {
        stage.pieces.take(&[at(from, 0)]).stand(at(to, 0));
        stage.look(4);
        assert_eq!((stage.turn(), stage.moved("R1")), (turn, Some([to, 0])));
    }
    assert_eq!(stage.after(1, "R1").0, [5, 0]);
}

#[test]
fn the_check_tells_missing_from_misplaced_from_stray() {
    let mut stage = Stage::new("", DUEL);
    stage.follower.pause();
    let off = at(4, 4) + TableVector::new(30.0, 0.0);
    stage.pieces.take(&[at(-4, 0), at(4, 4)]).counter(Blue, off).counter(Red, at(10, -10));
    stage.look(1);
    let check = stage.follower.check();
    assert_eq!(check.faults().map(|guide| guide.seen).collect::<Vec<_>>(), [None, Some(off)]);
    assert_eq!(check.strays, [at(10, -10)]);
}

#[test]
fn the_check_recovers_a_move_that_was_missed_a_turn_ago() {
    let mut stage = Stage::new("", DUEL);
    stage.follower.pause();
    stage.pieces.take(&[at(-8, 0), at(-4, 0), at(8, 4), at(4, 4)]);
    stage.pieces.stand(at(-4, 3)).counter(Red, at(0, 6)).stand(at(4, 4)).counter(Blue, at(0, 4));
    stage.look(1);
    stage.by_hand(Command::EndTurn);
    assert_eq!(stage.follower.check().mends.len(), 1);
    let mend = stage.follower.take_the_table();
    stage.carry_out(vec![mend]);
    assert_eq!((stage.ship("R1").start.at.hex(), stage.ship("R1").marker().hex()), (Hex::new(-4, 3), Hex::new(0, 6)));
    assert_eq!(stage.follower.check().faults().count(), 0);
}

#[test]
fn deploying_pairs_ships_in_line_astern_with_their_own_markers() {
    let mut pieces = Pieces::default();
    // Each marker lies nearer to the ship in front than to its own.
    for q in [-15, -9, -3] {
        pieces.stand(at(q, 0)).counter(Red, at(q + 4, 0));
    }
    pieces.stand(at(10, 5)).counter(Blue, at(7, 5));
    let mut history = History::new(Scenario::default()).unwrap();
    let deployment = follow::Deployment::propose(&pieces.sighting(), grid(), history.game().now());
    history.apply_all(&deployment.commands(history.game())).unwrap();
    let speeds: Vec<_> =
        history.game().now().ships().map(|ship| (ship.profile.side.as_str(), ship.start.velocity.hexes().q)).collect();
    assert_eq!(speeds, [("Red", 4), ("Red", 4), ("Red", 4), ("Blue", -3)]);
}
