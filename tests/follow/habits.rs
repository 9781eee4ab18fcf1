//! The ways in which players move, each played by hand.

use driftwink::unstable::colour::Colour::{Blue, Red};
use driftwink::unstable::follow::{Progress, Watch};
use driftwink::unstable::geometry::{MM_PER_INCH, TablePoint, TableVector};
use driftwink::unstable::sighting::Ground;

use crate::pieces::{at, grid};
use crate::stage::{DUEL, Stage};

#[test]
fn the_five_steps_show_the_new_marker_at_once_and_end_in_one_move() {
    let mut stage = Stage::new("", DUEL);
    for (tried, marker) in [(at(-3, 1), at(2, 2)), (at(-3, -1), at(2, -2))] {
        stage.pieces.take(&[at(-3, 1)]).counter(Red, tried);
        stage.look(1);
        let preview = &stage.follower.previews()[0];
        assert_eq!(preview.progress, Progress::ThrustCounterDown);
        assert!(preview.marker.distance(marker) < 0.1);
    }
    stage.pieces.take(&[at(-8, 0), at(-3, -1)]).stand(at(-3, -1)).counter(Red, at(-8, 0));
    stage.look(1);
    assert_eq!((stage.follower.previews()[0].progress, stage.moved("R1")), (Progress::ShipMoved, None));
    stage.pieces.counter(Red, at(2, -2));
    stage.look(1);
    assert_eq!(stage.moved("R1"), Some([-3, -1]));
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]);
    stage.look(5);
    assert_eq!(stage.history.cursor(), 1);
    stage.expect_quiet();
}

#[test]
fn two_moves_in_one_reach_are_read_from_one_look_though_a_rear_counter_is_left() {
    let mut stage = Stage::new("", DUEL);
    stage.pieces.take(&[at(-8, 0), at(-4, 0), at(8, 4), at(4, 4)]).counter(Red, at(-8, 0));
    stage.pieces.stand(at(-4, 0)).counter(Red, at(0, 0)).stand(at(3, 3)).counter(Blue, at(-2, 2));
    stage.look(1);
    assert_eq!([stage.moved("R1"), stage.moved("B1")], [Some([-4, 0]), Some([3, 3])]);
}

#[test]
fn a_full_thrust_taped_between_hexes_is_legal_and_its_slop_is_shown_quietly() {
    let mut stage = Stage::new("", DUEL);
    // Nearly straight down, 3 in is three and a half rows, so the nearest hex is four steps from the marker.
    let to = at(-4, 0) + TableVector::new(8.0, 3.1 * MM_PER_INCH);
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(to).counter(Red, at(-8, 0).towards(to, 2.0));
    stage.look(5);
    assert_eq!(stage.ship("R1").thrust().map(|thrust| thrust.hexes().length()), Some(3));
    assert!(stage.follower.guides().iter().any(|guide| !guide.is_in_place()));
    stage.expect_quiet();
}

#[test]
fn by_tape_three_inches_of_thrust_make_a_move_of_eight_and_the_marker_is_as_laid() {
    let ship = r#"[{"name": "R1", "side": "red", "colour": "red", "at_mm": [200, 400], "drift_mm": [327, 400]}]"#;
    let mut stage = Stage::new(r#""grid": false"#, ship);
    let [from, drift, to, marker] = [200.0, 327.0, 403.2, 608.0].map(|x| TablePoint::new(x, 400.0));
    stage.pieces.take(&[from, drift]).stand(to).counter(Red, marker);
    stage.look(1);
    assert!(grid().point_of(stage.ship("R1").at()).distance(to) < 1.0);
    assert!(grid().point_of(stage.ship("R1").marker()).distance(marker) < 0.1);
}

#[test]
fn with_no_counters_the_order_of_moving_tells_two_ships_apart() {
    let ships = r#"[{"name": "R1", "side": "red", "at": [-6, 0], "velocity": [6, 0]},
                    {"name": "R2", "side": "red", "at": [-6, 2], "velocity": [6, 0]}]"#;
    let mut stage = Stage::new(r#""markers": "virtual""#, ships);
    stage.pieces.take(&[at(-6, 0)]).stand(at(0, 2));
    stage.look(1);
    stage.pieces.take(&[at(-6, 2)]).stand(at(1, 0));
    stage.look(4);
    assert_eq!([stage.moved("R1"), stage.moved("R2")], [Some([0, 2]), Some([1, 0])]);
    stage.expect_quiet();
}

#[test]
fn a_move_that_is_put_back_is_taken_back() {
    let mut stage = Stage::new("", DUEL);
    let before = stage.pieces.clone();
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(at(-2, 0)).counter(Red, at(4, 0));
    stage.look(2);
    assert_eq!(stage.moved("R1"), Some([-2, 0]));
    (stage.pieces.stands, stage.pieces.counters) = (before.stands, before.counters);
    stage.look(3);
    assert_eq!(stage.moved("R1"), None);
}

#[test]
fn an_arm_a_nudge_and_a_blind_moment_change_nothing() {
    let mut stage = Stage::new("", DUEL);
    stage.pieces.patches.extend([-6, -14, -22].map(|q| (Ground::Hidden, at(q, 0), 120.0)));
    stage.look(3);
    assert_eq!(stage.follower.watch(), Watch::HandOverTable);
    stage.pieces.patches.clear();
    stage.pieces.take(&[at(8, 4)]).stand(at(8, 4) + TableVector::new(9.0, 5.0));
    stage.look(3);
    stage.look_badly(6, |sighting| sighting.counters.clear());
    stage.look(20);
    assert_eq!((stage.history.cursor(), stage.follower.watch()), (0, Watch::Watching));
}

#[test]
fn a_move_waits_for_stillness_only_where_it_is() {
    let mut stage = Stage::new("", DUEL);
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(at(-4, 0)).counter(Red, at(0, 0));
    stage.pieces.patches.push((Ground::Moving, at(0, 0), 40.0));
    stage.look(5);
    assert_eq!(stage.moved("R1"), None);
    stage.pieces.patches[0].1 = at(8, 4);
    stage.look(1);
    assert_eq!(stage.moved("R1"), Some([-4, 0]));
}

#[test]
fn a_model_that_stands_aside_in_a_crowd_is_tethered_to_its_true_place() {
    let ships = DUEL.replace(r#""at": [8, 4]"#, r#""at": [-3, 0]"#).replace("[-4, 0]", "[0, 4]");
    let mut stage = Stage::new("", &ships);
    let aside = at(-3, 0) + TableVector::new(0.0, -33.0);
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(aside).counter(Red, at(2, 0));
    stage.look(2);
    assert_eq!(stage.moved("R1"), Some([-3, 0]));
    assert!(stage.follower.tethers()[0].seen.is_some_and(|model| model.distance(aside) < 0.1));
}

#[test]
fn a_stop_is_shown_at_once_and_counts_once_all_have_moved() {
    let mut stage = Stage::new("", &DUEL.replace("[4, 0]", "[2, 0]"));
    stage.pieces.take(&[at(-6, 0)]);
    stage.look(5);
    assert_eq!((stage.follower.previews()[0].progress, stage.moved("R1")), (Progress::Stopped, None));
    stage.pieces.take(&[at(8, 4), at(4, 4)]).stand(at(4, 4)).counter(Blue, at(0, 4));
    stage.look(2);
    assert!(stage.ship("R1").state().velocity.is_zero());
    stage.pieces.take(&[at(4, 4), at(0, 4)]).stand(at(0, 4)).counter(Blue, at(-4, 4));
    stage.look(1);
    assert_eq!((stage.turn(), stage.moved("B1")), (2, Some([0, 4])));
    assert!(stage.ship("R1").start.velocity.is_zero());
    stage.expect_quiet();
}

#[test]
fn a_second_move_from_the_old_start_is_a_correction() {
    let mut stage = Stage::new("", DUEL);
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(at(-4, 0)).counter(Red, at(0, 0));
    stage.look(2);
    stage.pieces.take(&[at(-4, 0), at(0, 0)]).stand(at(-2, -1)).counter(Red, at(4, -2));
    stage.look(2);
    assert_eq!((stage.turn(), stage.moved("R1")), (1, Some([-2, -1])));
}
