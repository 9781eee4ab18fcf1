//! From sightings to moves and questions.

mod craft;
mod crowds;
mod deployment;
mod engine;
mod evening;
mod ground;
mod habits;
mod pictures;
mod pieces;
mod projector;
mod recovery;
mod sim;
mod stage;
mod trust;

use driftwink::unstable::engine::Engine;
use driftwink::unstable::rules::Markers;

/// A short run of what `cargo bench --bench following` measures in full. It is too short to show rates, so it allows
/// the counts that a follower at the stated rates could fairly show.
#[test]
fn simulated_games_are_followed_with_few_questions_and_hardly_an_error() {
    for grid in [true, false] {
        let style = sim::Style { grid, markers: Markers::Physical, noise: 1.0, blind_spots: false };
        let play = |seed| sim::play(style, seed, 5, &|history, mat| Engine::new(history, mat, 0));
        let first = play(1);
        // One ship may be lost in each of the third and fourth turns.
        assert!(first.moves >= 5 * sim::SHIPS - 3 && first.silent_errors == 0, "{:#?}", first.notes);
        // Questions come in bunches where a crowd forms, so one game says little about them.
        let tally = (2..=4).map(play).fold(first, sim::Tally::add);
        assert!(tally.silent_errors <= 1 && tally.interruptions <= 16, "{:#?}", tally.notes);
        assert!(tally.apart_mm() < if grid { 8.0 } else { 3.0 }, "{} mm apart", tally.apart_mm());
    }
}
