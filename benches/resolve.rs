//! How long `resolve` takes for each turn of a battle ten times the usual size: `cargo bench --bench resolve`.

use std::time::Instant;

use driftwink::unstable::formats::{Report, read_scenario};
use serde_json::{Value, json};

const TURNS: usize = 10;
const OBSTACLES: usize = 2000;

fn scenario(ships: usize, radius: i32) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut pair = |most: i32| [random.i32(-most..=most), random.i32(-most..=most)];
    let side = |i: usize| ["red", "blue"][i % 2];
    let fleet: Value = (0..ships)
        .map(|i| json!({"name": i.to_string(), "side": side(i), "at": pair(radius), "velocity": pair(3)}))
        .collect();
    let mut obstacles = std::collections::BTreeSet::new();
    while obstacles.len() < OBSTACLES {
        obstacles.insert(pair(radius));
    }
    let mut orders = || (0..ships).map(|i| (i.to_string(), json!({"thrust": pair(1)}))).collect::<Value>();
    let turns: Value = (0..TURNS).map(|_| orders()).collect();
    json!({"ships": fleet, "obstacles": obstacles, "turns": turns}).to_string().into_bytes()
}

fn milliseconds_a_turn(scenario: &[u8]) -> f64 {
    let start = Instant::now();
    let played = read_scenario(scenario, None).expect("the scenario is sound");
    std::hint::black_box(
        serde_json::to_vec(&Report::of(played.history.game(), &played.mat)).expect("it fits in memory"),
    );
    start.elapsed().as_secs_f64() * 1000.0 / TURNS as f64
}

fn main() {
    println!("Reading, playing and reporting, with {OBSTACLES} obstacles (best of 5)");
    // A wider field has longer lines of fire, and fewer of them are stopped early.
    for (ships, radius) in [(24, 40), (240, 40), (240, 120)] {
        let scenario = scenario(ships, radius);
        let best = (0..5).map(|_| milliseconds_a_turn(&scenario)).fold(f64::INFINITY, f64::min);
        println!("{ships:4} ships on a field {:3} hexes across: {best:5.1} ms a turn", 2 * radius + 1);
    }
}
