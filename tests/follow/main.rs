//! From sightings to moves and questions.

mod craft;
mod habits;
mod pictures;
mod pieces;
mod sim;
mod stage;
mod trust;

use driftwink::unstable::rules::Markers;

/// A short run of what `cargo bench --bench following` measures in full. It is too short to show rates, so it allows
/// the counts that a follower at the stated rates could fairly show.
#[test]
fn simulated_games_are_followed_with_few_questions_and_no_silent_error() {
    for grid in [true, false] {
        let style = sim::Style { grid, markers: Markers::Physical, noise: 1.0, blind_spots: false };
        let tally = sim::Tally::default().add(sim::play(style, 1, 5));
        assert_eq!((tally.moves, tally.silent_errors), (5 * sim::SHIPS, 0), "{:#?}", tally.notes);
        assert!(tally.interruptions <= 5, "{:#?}", tally.notes);
        assert!(tally.apart_at(5) < tally.apart_at(2) + 2.0, "{:?}", tally.apart_mm);
    }
}
