//! Plays simulated games in every way to play, and prints how often the follower errs or interrupts.
//!
//! `cargo bench --bench following -- [GAMES [FIRST_SEED [ROW]]] [PRIORS]`. Naming a row also lists each of its mishaps.
//! `PRIORS` is a JSON object of the follower's numbers that are to differ, such as `'{"out_of_order": 0}'`.
//! `cargo bench --bench following -- pace [SHIPS THRUST]` times the engine's steps instead.

mod pace;
#[expect(dead_code, reason = "the simulation needs only its camera")]
#[path = "../../tests/follow/pieces.rs"]
mod pieces;
#[path = "../../tests/follow/sim/mod.rs"]
mod sim;

use driftwink::unstable::engine::Engine;
use driftwink::unstable::follow::Priors;
use driftwink::unstable::rules::Markers;
use sim::{Style, Tally};

const TURNS: u32 = 10;
/// The later rows have a worse camera and sloppier players, and are played only when they are named.
const USUAL_ROWS: u64 = 4;

fn main() {
    let numbers: Vec<u64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    if std::env::args().any(|argument| argument == "pace") {
        return pace::print(&numbers);
    }
    let (games, first_seed) = (numbers.first().copied().unwrap_or(48), numbers.get(1).copied().unwrap_or(1000));
    let only = numbers.get(2).copied();
    let changes = std::env::args().find(|argument| argument.starts_with('{'));
    let priors = serde_json::from_str(changes.as_deref().unwrap_or("{}")).expect("names from src/follow/priors.rs");
    let priors: &Priors = Box::leak(Box::new(priors));
    let cameras = [
        (Markers::Physical, 1.0, false),
        (Markers::Virtual, 1.0, false),
        (Markers::Physical, 2.0, false),
        (Markers::Physical, 1.0, true),
        (Markers::Virtual, 2.0, false),
    ];
    let styles = cameras.into_iter().flat_map(|(markers, noise, blind_spots)| {
        [true, false].map(|grid| Style { grid, markers, noise, blind_spots })
    });
    println!(
        "row leads markers  noise blind  moves  silent in 1000  interruptions in 50  unsure in 100  self-corrected  apart mm"
    );
    for (row, style) in (1..).zip(styles).filter(|(row, _)| only.map_or(*row <= USUAL_ROWS, |only| only == *row)) {
        let seeds = first_seed..first_seed + games;
        let tally = seeds
            .map(|seed| sim::play(style, seed, TURNS, &|history, mat| Engine::new(history, mat, 0).with_priors(priors)))
            .fold(Tally::default(), Tally::add);
        let share = |count: usize, of: f64| of * count as f64 / tally.moves as f64;
        if only.is_some() {
            tally.notes.iter().for_each(|note| println!("{note}"));
        }
        println!(
            "{row:3} {:5} {:8} {:5} {:5} {:6} {:15.2} {:20.2} {:14.1} {:15} {:9.2}",
            if style.grid { "app" } else { "tape" },
            format!("{:?}", style.markers).to_lowercase(),
            style.noise,
            style.blind_spots,
            tally.moves,
            share(tally.silent_errors, 1000.0),
            share(tally.interruptions, 50.0),
            share(tally.unsure, 100.0),
            tally.self_corrected,
            tally.apart_mm(),
        );
    }
}
