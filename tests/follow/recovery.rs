//! Getting back in step: missed turns, late starts, mistyped scenarios, casualties and later evidence.

use driftwink::unstable::colour::Colour::{Blue, Red};
use driftwink::unstable::follow::{Concern, Follower, Priors, Topic};
use driftwink::unstable::formats::{read_save, write_save};
use driftwink::unstable::geometry::{Hex, Mat, TableVector};
use driftwink::unstable::rules::{Command, Doubt};
use driftwink::unstable::sighting::Changes;

use crate::pieces::{Pieces, SIZE, at, grid};
use crate::stage::{DUEL, Stage};
use crate::trust::two_that_may_have_swapped;

/// The duel with a second ship a side. R2 and B2 fly at each other along one row.
const FOUR: &str = r#"[
    {"name": "R1", "side": "red", "colour": "red", "at": [-8, 0], "velocity": [4, 0]},
    {"name": "B1", "side": "blue", "colour": "blue", "at": [8, 6], "velocity": [-4, 0]},
    {"name": "R2", "side": "red", "colour": "red", "at": [1, -10], "velocity": [4, 0]},
    {"name": "B2", "side": "blue", "colour": "blue", "at": [9, -10], "velocity": [-4, 0]}]"#;

/// The table after two turns of that game, in the first of which R2 and B2 fly through each other.
fn after_two_turns(pieces: &mut Pieces) {
    let ships =
        [(Red, [1, -1], [5, -1]), (Blue, [0, 6], [-4, 6]), (Red, [12, -10], [17, -10]), (Blue, [-2, -10], [-7, -10])];
    pieces.stands = ships.iter().map(|(_, [q, r], _)| at(*q, *r)).collect();
    pieces.counters = ships.iter().map(|(colour, _, [q, r])| (*colour, at(*q, *r))).collect();
}

/// Those four once R1 has moved, and B1 has been lifted with its marker.
fn with_b1_lifted() -> Stage {
    let mut stage = Stage::new("", FOUR);
    stage.fly(Red, [[-8, 0], [-4, 0], [-4, 0], [0, 0]]);
    stage.look(2);
    stage.pieces.take(&[at(8, 6), at(4, 6)]);
    stage
}

fn doubts(stage: &Stage, name: &str) -> Vec<Doubt> {
    stage.ship(name).moved.as_ref().unwrap().doubts.reasons.iter().copied().collect()
}

fn close_turn(stage: &mut Stage) {
    let proposals = stage.follower.close_turn();
    stage.carry_out(proposals);
}

#[test]
fn a_turn_that_nobody_saw_is_worked_out_from_the_markers_with_its_assault() {
    let mut stage = Stage::new("", FOUR);
    after_two_turns(&mut stage.pieces);
    stage.look(3);
    assert_eq!(stage.turn(), 2);
    // Until the turn is over, a ship may have made a third move.
    close_turn(&mut stage);
    let names = ["R1", "B1", "R2", "B2"];
    assert_eq!(names.map(|name| stage.after(1, name)), [[-3, -1], [4, 6], [7, -10], [3, -10]].map(|hex| (hex, true)));
    assert_eq!(names.map(|name| stage.after(2, name)), [[1, -1], [0, 6], [12, -10], [-2, -10]].map(|hex| (hex, true)));
    assert_eq!(stage.history.game().turn(1).unwrap().assaults().len(), 5);
    stage.expect_quiet();
}

#[test]
fn with_no_counters_a_missed_turn_is_unsure_and_the_ships_are_found_again() {
    let ships = DUEL.replace("[4, 0]", "[6, 0]").replace("[-4, 0]", "[-6, 0]").replace("[8, 4]", "[8, 14]");
    let mut stage = Stage::new(r#""markers": "virtual""#, &ships);
    stage.pieces.stands = vec![at(4, -1), at(-4, 14)];
    stage.look_badly(1, |sighting| sighting.changes = Changes::Unknown);
    close_turn(&mut stage);
    assert_eq!((stage.turn(), stage.after(1, "R1").1, stage.after(2, "R1")), (3, false, ([4, -1], false)));
    stage.pieces.stands = vec![at(9, -1), at(-10, 15)];
    stage.look(3);
    assert_eq!([stage.moved("R1"), stage.moved("B1")], [Some([9, -1]), Some([-10, 15])]);
}

#[test]
fn a_picture_that_repeats_the_last_turn_adds_none_and_says_so() {
    let mut stage = Stage::new("", DUEL);
    stage.fly(Red, [[-8, 0], [-4, 0], [-4, 0], [0, 0]]);
    stage.fly(Blue, [[8, 4], [4, 4], [4, 4], [0, 4]]);
    for _ in 0..2 {
        stage.look(1);
        close_turn(&mut stage);
    }
    assert_eq!((stage.turn(), stage.moved("R1")), (2, None));
    assert_eq!(stage.follower.warning().unwrap().concern, Concern::Repeated(2));
}

#[test]
fn a_mistyped_place_or_course_is_put_right_from_the_table() {
    for typed in [r#""at": [-8, 2], "velocity": [4, 0]"#, r#""at": [-8, 0], "velocity": [4, 2]"#] {
        let mut stage = Stage::unseen("", &FOUR.replace(r#""at": [-8, 0], "velocity": [4, 0]"#, typed));
        stage.pieces = Stage::unseen("", FOUR).pieces;
        stage.look(3);
        assert_eq!(
            (stage.ship("R1").hex(), stage.ship("R1").marker().hex()),
            (Hex::new(-8, 0), Hex::new(-4, 0)),
            "{typed}"
        );
        assert_eq!(stage.moved("R1"), None);
    }
}

#[test]
fn a_mistyped_start_beside_a_neighbour_is_not_taken_for_a_move() {
    let fleet = |first: &str| {
        format!(
            r#"[{{"name": "R1", "side": "red", "colour": "red", "at": {first}, "velocity": [2, -2], "max_thrust": 3}},
               {{"name": "R4", "side": "red", "colour": "red", "at": [-6, 3], "velocity": [5, -1], "max_thrust": 3}}]"#
        )
    };
    let mut stage = Stage::unseen("", &fleet("[-5, 5]"));
    stage.pieces = Stage::unseen("", &fleet("[-5, 3]")).pieces;
    stage.look(3);
    assert_eq!((stage.moved("R1"), stage.ship("R1").hex()), (None, Hex::new(-5, 3)));
}

#[test]
fn the_table_is_taken_for_both_sides_with_its_markers_and_the_damage_stays() {
    let mut stage = Stage::new("", FOUR);
    stage.by_hand(Command::SetDamage { ship: stage.ship("B2").id, damage: 3 });
    stage.follower.pause();
    after_two_turns(&mut stage.pieces);
    stage.look(2);
    assert_eq!((stage.follower.check().mends.len(), stage.history.cursor()), (4, 1));
    let mend = stage.follower.take_the_table();
    stage.carry_out(vec![mend]);
    assert_eq!(["R1", "B2"].map(|name| stage.ship(name).marker().hex()), [Hex::new(5, -1), Hex::new(-7, -10)]);
    assert_eq!((stage.turn(), stage.ship("B2").record.damage, stage.history.cursor()), (2, 3, 2));
    assert_eq!(stage.follower.check().faults().count(), 0);
}

#[test]
fn a_model_lifted_with_its_marker_leaves_play_and_undo_brings_it_back_for_good() {
    let mut stage = with_b1_lifted();
    stage.look(5);
    assert_eq!(stage.history.cursor(), 1);
    stage.look(5);
    assert!(stage.history.game().now().ship_named("B1").is_none());
    stage.undo();
    stage.look(40);
    assert!(!stage.ship("B1").removed);
    stage.expect_quiet();
}

#[test]
fn a_casualty_that_is_put_back_returns_to_play() {
    let mut stage = with_b1_lifted();
    stage.look(12);
    assert_eq!(stage.history.game().now().ships().count(), 3);
    stage.pieces.stand(at(8, 6)).counter(Blue, at(4, 6));
    stage.look(4);
    stage.fly(Blue, [[8, 6], [4, 6], [4, 6], [0, 6]]);
    stage.look(1);
    assert_eq!(stage.after(1, "B1"), ([4, 6], true));
}

#[test]
fn a_ship_destroyed_on_screen_is_to_be_taken_off_and_its_pieces_start_no_move() {
    // B2's marker lies where B1 could lay a thrust counter.
    let ships = FOUR.replace(r#""at": [9, -10]"#, r#""at": [8, 8]"#);
    let mut stage = Stage::new("", &ships);
    stage.by_hand(Command::Remove { ship: stage.ship("B2").id });
    stage.look(5);
    assert_eq!(stage.follower.wrecks().map(|ship| ship.name()).collect::<Vec<_>>(), ["B2"]);
    assert_eq!((stage.follower.previews(), stage.history.cursor()), (vec![], 1));
    stage.pieces.take(&[at(8, 8), at(4, 8)]);
    stage.look(1);
    assert_eq!(stage.follower.wrecks().count(), 0);
}

#[test]
fn a_ship_that_is_not_found_is_never_coasted_as_sure() {
    let mut stage = Stage::unseen("", DUEL);
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]);
    stage.look(2);
    stage.fly(Blue, [[8, 4], [4, 4], [4, 4], [0, 4]]);
    stage.look(1);
    close_turn(&mut stage);
    assert_eq!([stage.after(1, "R1"), stage.after(1, "B1")], [([-4, 0], false), ([4, 4], true)]);
}

#[test]
fn a_move_whose_marker_is_covered_says_so_until_the_next_move_bears_it_out() {
    let mut stage = Stage::new("", &DUEL.replace("[8, 4]", "[0, 0]").replace("[-4, 0]", "[0, 0]"));
    stage.pieces.take(&[at(-8, 0), at(-4, 0)]).stand(at(-4, 0));
    stage.look(3);
    assert_eq!(doubts(&stage, "R1"), [Doubt::MarkerUnseen]);
    stage.expect_quiet();
    stage.pieces.take(&[at(-4, 0)]).stand(at(1, -2)).counter(Red, at(6, -4));
    stage.look(3);
    assert_eq!([stage.after(1, "R1"), stage.after(2, "R1")], [([-4, 0], true), ([1, -2], true)]);
}

#[test]
fn a_swap_is_mended_two_turns_later_by_a_move_that_only_one_ship_could_make() {
    let mut stage = two_that_may_have_swapped();
    // Whoever stands at [-1, 1] flies on as only R2 could: it was at [-6, 2], and climbs away at full thrust.
    for places in [[[4, -3], [10, 1]], [[9, -9], [15, 2]]] {
        for (index, [q, r]) in places.into_iter().enumerate() {
            stage.pieces.stands[index] = at(q, r);
            stage.look(2);
        }
    }
    assert_eq!([stage.after(1, "R1"), stage.after(1, "R2")], [([2, 0], true), ([-1, 1], true)]);
    assert_eq!(stage.after(3, "R2"), ([9, -9], true));
    stage.expect_quiet();
}

#[test]
fn an_open_question_outlives_saving_and_opening_the_game() {
    let stage = two_that_may_have_swapped();
    let saved = write_save(&stage.history, &Mat { size: SIZE, grid: grid() }, &serde_json::Value::Null);
    let history = read_save(&saved).unwrap().history;
    let follower = Follower::new(history.game(), grid(), &Priors::USUAL);
    let mut opened = Stage { follower, history, pieces: stage.pieces.clone() };
    opened.look_badly(1, |sighting| sighting.changes = Changes::Unknown);
    opened.look(5);
    assert_eq!((opened.question(), opened.question().topic), (stage.question(), Topic::WhichMove));
    let labels: Vec<String> =
        opened.question().choices.into_iter().map(|choice| choice.label[2..].to_owned()).collect();
    assert!(labels.len() > 2 && labels[0] != labels[1], "{labels:?}");
}

#[test]
fn when_the_cloth_is_dragged_no_later_move_is_sure_until_the_table_is_taken() {
    let mut stage = Stage::new("", FOUR);
    let by = TableVector::new(0.0, 44.0);
    stage.pieces.stands.iter_mut().for_each(|stand| *stand = *stand + by);
    stage.pieces.counters.iter_mut().for_each(|(_, counter)| *counter = *counter + by);
    stage.look(3);
    assert_eq!(stage.follower.warning().unwrap().concern, Concern::Shifted);
    stage.fly(Red, [[-9, 2], [-5, 2], [-5, 2], [-1, 2]]);
    stage.look(3);
    assert_eq!(doubts(&stage, "R1"), [Doubt::TableDiffers]);
    let mend = stage.follower.take_the_table();
    stage.carry_out(vec![mend]);
    stage.look(2);
    assert_eq!((stage.after(1, "R1"), stage.follower.warning()), (([-5, 2], true), None));
}

#[test]
fn a_ship_that_has_never_shown_is_not_moved_to_a_faint_mark_within_its_reach() {
    let ships = r#"[
        {"name": "Dark", "side": "red", "at": [0, 0]},
        {"name": "R2", "side": "red", "at": [-10, 6]},
        {"name": "B1", "side": "blue", "at": [10, -6]}]"#;
    let mut stage = Stage::unseen(r#""markers": "virtual""#, ships);
    stage.pieces.stands = vec![at(2, 0), at(-10, 6), at(10, -6)];
    stage.look_badly(4, |sighting| sighting.stands[0].confidence = 0.25);
    close_turn(&mut stage);
    assert_eq!(stage.ship("Dark").hex(), Hex::new(0, 0));
}
