//! How long the overlay takes to build and lay out, from a game to paint, and how that grows with the battle.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ab_glyph::{Font, FontRef};
use driftwink::unstable::geometry::{Grid, HexVector, ImagePoint, MM_PER_INCH, Mat, TablePoint, TableSize};
use driftwink::unstable::overlay::{Canvas, LABEL_FONT, Layer, Layers, Paint, Palette, battle, lay_out};
use driftwink::unstable::rules::{Command, Game, NewShip, Profile, Scenario, State, Terrain};

const ROUNDS: usize = 10;
const RUNS_A_ROUND: usize = 40;
/// What a 6×4 ft table gets in a 1080p window.
const PX_PER_MM: f64 = 0.7;

/// A name, the ships, and the table's area in 6×4 ft tables.
const BATTLES: [(&str, usize, f64); 3] =
    [("24 ships, 6×4 ft", 24, 1.0), ("240 ships, ten times the area", 240, 10.0), ("240 ships, 6×4 ft", 240, 1.0)];

fn main() {
    report("Every layer", &Layers::default());
    // The grid's edges are many and cheap, and would hide how the rest grows.
    let mut without_grid = Layers::default();
    without_grid.toggle(Layer::Grid);
    report("Without the grid", &without_grid);
}

fn report(title: &str, layers: &Layers) {
    let mut results = BATTLES.map(|_| (0, Vec::new()));
    // Taking turns shares a busy spell of the machine among them all.
    for _ in 0..ROUNDS {
        for ((_, ships, area), (drawn, times)) in BATTLES.into_iter().zip(&mut results) {
            *drawn = measure(ships, area, layers, times);
        }
    }
    println!("{title:<34} {:>8} {:>10} {:>14}", "drawn", "median ms", "ns per drawn");
    for ((name, ..), (drawn, mut times)) in BATTLES.into_iter().zip(results) {
        times.sort();
        let secs = times[times.len() / 2].as_secs_f64();
        println!("  {name:<32} {drawn:>8} {:>10.3} {:>14.1}", secs * 1e3, secs * 1e9 / drawn as f64);
    }
}

/// Adds a round to `times`, and returns how many segments, polygons and texts are drawn.
fn measure(ships: usize, area: f64, layers: &Layers, times: &mut Vec<Duration>) -> usize {
    let [width_mm, height_mm] = [72.0, 48.0].map(|inches| inches * MM_PER_INCH * area.sqrt());
    let size = TableSize::new(width_mm, height_mm);
    let mat = Mat { size, grid: Grid::centred(size, MM_PER_INCH, false) };
    let game = after_every_move(ships, &mat);
    let font = FontRef::try_from_slice(LABEL_FONT).expect("the built-in font");
    let canvas = Canvas {
        size_px: [width_mm * PX_PER_MM, height_mm * PX_PER_MM],
        canvas_from_table: &|point| ImagePoint::new(point.x * PX_PER_MM, point.y * PX_PER_MM),
        bent: false,
        text_width: &|text, em_px| {
            let units: f32 = text.chars().map(|c| font.h_advance_unscaled(font.glyph_id(c))).sum();
            f64::from(units / font.units_per_em().unwrap_or(1000.0)) * em_px
        },
        scale: 1.0,
        palette: Palette::Picture,
    };
    let focus = game.now().last_moved().map(|ship| ship.id);
    let paint = || lay_out(&battle(black_box(game.now()), &mat, focus, layers), &canvas);
    let timed = |_| {
        let began = Instant::now();
        black_box(paint());
        began.elapsed()
    };
    times.extend((0..RUNS_A_ROUND).map(timed));
    let pieces = |paint: &Paint| match paint {
        Paint::Segments { ends, .. } => ends.len(),
        Paint::Line { points, .. } => points.len() - 1,
        Paint::Fill { .. } | Paint::Text { .. } => 1,
    };
    paint().iter().map(pieces).sum()
}

/// Two sides scattered among four rocks a ship, each having coasted up to 12 hexes.
fn after_every_move(ships: usize, mat: &Mat) -> Game {
    let mut dice = fastrand::Rng::with_seed(7);
    let somewhere = |dice: &mut fastrand::Rng| {
        mat.grid.hex_at(TablePoint::new(dice.f64() * mat.size.width_mm, dice.f64() * mat.size.height_mm))
    };
    let terrain = Terrain::with_rocks((0..4 * ships).map(|_| somewhere(&mut dice)));
    let ship = |number: usize| NewShip {
        profile: Profile::new(format!("S{number}"), ["red", "blue"][number % 2]),
        state: State::new(somewhere(&mut dice).into(), HexVector::new(dice.i32(-6..=6), dice.i32(-6..=6)).into()),
    };
    let scenario = Scenario { ships: (0..ships).map(ship).collect(), terrain, ..Scenario::default() };
    Game::new(&scenario).and_then(|game| game.after(&Command::CoastTheRest)).expect("a playable game")
}
