//! What a fixed camera knows and one picture does not: what has changed, and what the pieces look like.

use driftwink::unstable::colour::Colour::{Blue, Other, Red};
use driftwink::unstable::follow::{Certainty, Concern, Topic, Watch};
use driftwink::unstable::geometry::TablePoint;
use driftwink::unstable::rules::Command;
use driftwink::unstable::sighting::{Changes, Focus, Ground, SeenHull, SeenStand, Sighting};

use crate::pieces::at;
use crate::stage::{DUEL, Stage};

const NO_COUNTERS: &str = r#""markers": "virtual""#;

/// So many ships abreast, four rows apart, all flying right at speed 4.
fn abreast(count: i32) -> String {
    let ship = |row: i32| {
        let (q, r) = (-4 - 2 * row, 4 * row - 12);
        format!(r#"{{"name": "R{row}", "side": "red", "colour": "red", "at": [{q}, {r}], "velocity": [4, 0]}}"#)
    };
    format!("[{}]", (0..count).map(ship).collect::<Vec<_>>().join(","))
}

fn miss_stand(sighting: &mut Sighting, place: TablePoint) {
    sighting.stands.retain(|stand| stand.at.distance(place) > 1.0);
}

#[test]
fn a_ship_whose_ground_has_not_changed_has_not_moved_however_badly_it_is_seen() {
    let mut stage = Stage::new(NO_COUNTERS, DUEL);
    stage.look_badly(30, |sighting| {
        let imagined = SeenStand { at: at(-4, 0), ..sighting.stands[0] };
        miss_stand(sighting, at(-8, 0));
        sighting.stands.push(imagined);
    });
    assert_eq!(stage.history.cursor(), 0);
    stage.expect_quiet();
}

#[test]
fn a_ship_that_the_detector_misses_is_guessed_from_the_ground_that_changed_and_marked_unsure() {
    let mut stage = Stage::new(NO_COUNTERS, DUEL);
    stage.pieces.take(&[at(-8, 0)]).stand(at(-3, -2));
    stage.pieces.patches.push((Ground::Cluttered, at(-3, -2), 15.0));
    stage.look_badly(6, |sighting| miss_stand(sighting, at(-3, -2)));
    assert_eq!((stage.moved("R1"), stage.ship("R1").is_unsure()), (Some([-3, -2]), true));
    assert_eq!(stage.ship("R1").doubt_in_words(), Some("it was not seen there"));
}

#[test]
fn a_second_move_does_not_begin_the_next_turn_while_most_ships_have_yet_to_move() {
    let mut stage = Stage::new(NO_COUNTERS, &abreast(6).replace("[4, 0]", "[3, 0]"));
    for (from, to) in [(at(-4, -12), at(1, -12)), (at(1, -12), at(6, -12))] {
        stage.pieces.take(&[from]).stand(to);
        stage.look(6);
    }
    assert_eq!(stage.turn(), 1);
    assert!(stage.follower.question().is_none_or(|question| question.topic != Topic::EndTurn));
}

#[test]
fn with_no_counters_a_ship_that_stops_and_then_moves_first_is_read_into_the_next_turn() {
    let mut stage = Stage::new(NO_COUNTERS, &DUEL.replace("[4, 0]", "[3, 0]"));
    for (from, to) in [(at(8, 4), at(4, 4)), (at(-8, 0), at(-10, 0))] {
        stage.pieces.take(&[from]).stand(to);
        stage.look(3);
    }
    assert_eq!((stage.turn(), stage.moved("R1")), (2, Some([-10, 0])));
    assert!(stage.ship("R1").start.velocity.is_zero());
    stage.expect_quiet();
}

#[test]
fn a_first_move_that_fitted_the_turn_before_as_well_is_put_right_by_the_ships_next() {
    let mut stage = Stage::new(NO_COUNTERS, &DUEL.replace("[4, 0]", "[2, 0]"));
    for (from, to) in [(at(8, 4), at(4, 4)), (at(-8, 0), at(-6, 1)), (at(4, 4), at(0, 4)), (at(0, 4), at(-4, 4))] {
        stage.pieces.take(&[from]).stand(to);
        stage.look(3);
    }
    assert_eq!([1, 2].map(|turn| stage.after(turn, "R1")), [([-6, 1], false); 2]);
    // A ship that had stopped in turn 2 could not get so far.
    stage.pieces.take(&[at(-6, 1)]).stand(at(-1, 2));
    stage.look(3);
    assert_eq!([1, 2].map(|turn| stage.after(turn, "R1").0), [[-8, 0], [-6, 1]]);
    assert_eq!(stage.moved("R1"), Some([-1, 2]));
}

#[test]
fn counters_are_known_by_how_they_look_at_the_start_and_not_by_their_name() {
    // R1 is said to be green, but its counters are brown.
    let mut stage = Stage::unseen("", &DUEL.replace(r#""colour": "red""#, r#""colour": "green""#));
    stage.pieces.take(&[at(-4, 0)]).counter(Other, at(-4, 0));
    stage.look(2);
    stage.pieces.counter(Other, at(-3, 1));
    stage.look(1);
    let preview = &stage.follower.previews()[0];
    assert_eq!((preview.to.hex().q, preview.to.hex().r, preview.certainty), (-3, 1, Certainty::Sure));
}

#[test]
fn two_ships_that_may_have_swapped_are_told_apart_by_their_models() {
    let ships = r#"[{"name": "R1", "side": "red", "at": [-6, 0], "velocity": [6, 0]},
                    {"name": "R2", "side": "red", "at": [-6, 2], "velocity": [6, 0]}]"#;
    for (first, second) in [([-1, 1], [2, 0]), ([2, 0], [-1, 1])] {
        let with_hulls = |sighting: &mut Sighting| {
            for (stand, (area_mm2, rgb)) in
                sighting.stands.iter_mut().zip([(3000.0, [200, 50, 40]), (700.0, [90, 110, 190])])
            {
                stand.hull = Some(SeenHull { over: stand.at, area_mm2, rgb });
            }
        };
        let mut stage = Stage::unseen(NO_COUNTERS, ships);
        stage.look_badly(1, with_hulls);
        stage.pieces.stands = vec![at(first[0], first[1]), at(second[0], second[1])];
        stage.look_badly(4, with_hulls);
        assert_eq!([stage.moved("R1"), stage.moved("R2")], [Some(first), Some(second)]);
        stage.expect_quiet();
    }
}

#[test]
fn a_thrust_counter_that_either_of_two_ships_could_have_laid_is_shown_as_doubtful() {
    let mut stage = Stage::new("", &abreast(2));
    stage.pieces.counter(Red, at(-1, -10));
    stage.look(1);
    let certainties: Vec<Certainty> = stage.follower.previews().iter().map(|preview| preview.certainty).collect();
    assert_eq!(certainties, [Certainty::Doubtful; 2]);
}

#[test]
fn something_large_that_no_arm_leads_to_is_no_hand() {
    let mut stage = Stage::new("", DUEL);
    stage.pieces.patches.push((Ground::Hidden, at(0, -6), 70.0));
    stage.look(1);
    assert_eq!(stage.follower.watch(), Watch::Watching);
}

#[test]
fn a_blurred_picture_makes_nothing_sure_until_a_sharp_one_bears_it_out() {
    let mut stage = Stage::new("", DUEL);
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(at(-4, 0)).counter(Red, at(0, 0));
    stage.look_badly(4, |sighting| (sighting.focus, sighting.changes) = (Focus::Blurred, Changes::Unknown));
    assert_eq!((stage.ship("R1").is_unsure(), stage.follower.watch()), (true, Watch::Blurred));
    stage.look(2);
    assert_eq!((stage.moved("R1"), stage.ship("R1").is_unsure()), (Some([-4, 0]), false));
}

#[test]
fn a_ship_that_is_not_on_the_table_is_named_and_the_others_play_on() {
    let mut stage = Stage::unseen("", DUEL);
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]);
    stage.look(1);
    assert_eq!(stage.follower.warning().unwrap().line, "R1 cannot be found on the table");
    stage.pieces.take(&[at(8, 4), at(4, 4)]).stand(at(4, 4)).counter(Blue, at(0, 4));
    stage.look(1);
    assert_eq!((stage.moved("B1"), stage.ship("B1").is_unsure()), (Some([4, 4]), false));
    stage.pieces.stand(at(-8, 0)).counter(Red, at(-4, 0));
    stage.look(1);
    assert_eq!(stage.follower.warning(), None);
}

#[test]
fn on_another_games_table_even_a_move_that_fits_is_not_sure() {
    let mut stage = Stage::unseen("", &abreast(6));
    (stage.pieces.stands, stage.pieces.counters) = (vec![at(-4, -12)], vec![(Red, at(0, -12))]);
    stage.look(1);
    stage.pieces.take(&[at(-4, -12), at(0, -12)]).stand(at(0, -12)).counter(Red, at(4, -12));
    stage.look(4);
    assert_eq!(stage.follower.warning().unwrap().concern, Concern::OtherGame);
    assert_eq!((stage.moved("R0"), stage.ship("R0").is_unsure()), (Some([0, -12]), true));
}

#[test]
fn a_velocity_measured_from_a_guess_is_unsure_until_the_guess_is_confirmed() {
    let mut stage = crate::trust::two_that_may_have_swapped();
    let (ship, start) = (stage.ship("R1").id, stage.ship("R1").hex());
    stage.by_hand(Command::EndTurn);
    stage.look(1);
    let marker = stage.ship("R1").marker().hex();
    stage.pieces.take(&[at(start.q, start.r)]).stand(at(marker.q, marker.r));
    stage.look(3);
    assert!(stage.ship("R1").is_unsure());
    stage.by_hand(Command::SetUnsure { turn: 1, ship, doubts: false.into() });
    stage.look(1);
    assert_eq!((stage.moved("R1"), stage.ship("R1").is_unsure()), (Some([marker.q, marker.r]), false));
}

#[test]
fn the_same_evening_gives_the_same_game_at_any_cadence() {
    let play = |looks_a_second: usize| {
        let mut stage = Stage::new("", DUEL);
        stage.pieces.secs_apart = 1.0 / looks_a_second as f64;
        stage.pieces.counter(Red, at(-3, 1));
        stage.look(9 * looks_a_second);
        stage.pieces.take(&[at(-8, 0), at(-3, 1)]).stand(at(-3, 1)).counter(Red, at(-8, 0));
        stage.look(9 * looks_a_second);
        stage.pieces.take(&[at(-8, 0), at(-4, 0)]).counter(Red, at(2, 2));
        stage.look(2 * looks_a_second);
        stage.pieces.take(&[at(8, 4)]);
        stage.look(14 * looks_a_second);
        stage.expect_quiet();
        stage.look(3 * looks_a_second);
        (stage.moved("R1"), stage.history.cursor(), stage.question().topic)
    };
    assert_eq!([1, 15].map(play), [(Some([-3, 1]), 1, Topic::Lifted); 2]);
}
