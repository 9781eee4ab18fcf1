//! How long the overlay takes to build and lay out, from a game to paint, and how that grows with the battle.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ab_glyph::{Font, FontRef};
use driftwink::unstable::geometry::{Grid, HexVector, ImagePoint, MM_PER_INCH, Mat, TablePoint, TableSize};
use driftwink::unstable::overlay::{Canvas, LABEL_FONT, Layers, Paint, Palette, battle, lay_out};
use driftwink::unstable::rules::{Command, Game, NewShip, Profile, Scenario, State, Terrain};

const RUNS: usize = 200;
/// What a 6×4 ft table gets in a 1080p window.
const PX_PER_MM: f64 = 0.7;

fn main() {
    println!("{:<34} {:>8} {:>10} {:>14}", "", "drawn", "median ms", "µs per drawn");
    for (name, ships, area) in
        [("24 ships, 6×4 ft", 24, 1.0), ("240 ships, ten times the area", 240, 10.0), ("240 ships, 6×4 ft", 240, 1.0)]
    {
        let (drawn, time) = measure(ships, area);
        let secs = time.as_secs_f64();
        println!("{name:<34} {drawn:>8} {:>10.3} {:>14.3}", secs * 1e3, secs * 1e6 / drawn as f64);
    }
}

/// The segments, polygons and texts that are drawn, and the median time.
fn measure(ships: usize, area: f64) -> (usize, Duration) {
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
    let paint = || lay_out(&battle(black_box(game.now()), &mat, focus, &Layers::default()), &canvas);
    let timed = |_| {
        let began = Instant::now();
        black_box(paint());
        began.elapsed()
    };
    let mut times: Vec<Duration> = (0..RUNS).map(timed).collect();
    times.sort();
    let pieces = |paint: &Paint| match paint {
        Paint::Segments { ends, .. } => ends.len(),
        Paint::Line { points, .. } => points.len() - 1,
        Paint::Fill { .. } | Paint::Text { .. } => 1,
    };
    (paint().iter().map(pieces).sum(), times[RUNS / 2])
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
