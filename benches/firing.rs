//! How long the grid of shots takes to open in the window, from the click on its tab to the frame that shows it.

#[path = "../tests/window/player.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod player;

use std::time::Instant;

use egui_kittest::kittest::Queryable;
use player::Player;
use serde_json::json;

const OPENINGS: usize = 15;
const MOST_MS: f64 = 100.0;

fn scenario(ships: i32) -> String {
    let weapons =
        json!([{"name": "Lance", "bands": [12, 24, 36], "arc": [-30, 90]}, {"name": "Beam", "bands": [6, 12]}]);
    let ship = |number: i32| {
        let (side, rank, file) = (number % 2, number / 40, number / 2 % 20);
        let at = [(2 * side - 1) * (8 + 3 * rank) - file + 10, 2 * file - 20];
        json!({"name": format!("S{number}"), "side": side.to_string(), "at": at, "velocity": [1 - 2 * side, 0], "weapons": weapons})
    };
    let rocks: Vec<[i32; 2]> = (-8..8).map(|row| [-row, 2 * row]).collect();
    json!({"rules": {"facing": true}, "ships": (0..ships).map(ship).collect::<Vec<_>>(), "obstacles": rocks})
        .to_string()
}

fn main() {
    println!("ships  median ms  worst ms");
    for ships in [24, 240] {
        let mut player = Player::in_scenario(&scenario(ships));
        player.click("Coast the rest");
        let open = |_| {
            player.click("History");
            player.harness.get_by_label("Shots").click();
            let began = Instant::now();
            player.harness.step();
            let spent_ms = began.elapsed().as_secs_f64() * 1e3;
            player.expect("S0 at S1");
            spent_ms
        };
        let mut times_ms: Vec<f64> = (0..OPENINGS).map(open).collect();
        times_ms.sort_by(f64::total_cmp);
        println!("{ships:5}  {:9.1}  {:8.1}", times_ms[OPENINGS / 2], times_ms[OPENINGS - 1]);
        assert!(times_ms[OPENINGS / 2] < MOST_MS);
    }
}
