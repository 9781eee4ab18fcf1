//! Where the ships of a new game start.

use crate::geometry::{Mat, Position, TableVector};
use crate::rules::State;

/// Clear of the corner cards, with room for a stand.
const EDGE_MM: f64 = 130.0;
/// Room for a model between neighbours.
const BERTH_MM: f64 = 85.0;

/// Abreast along one edge (left, right, top, then bottom), in as many ranks as it takes.
pub(super) fn line_up(
    ships: u32,
    speed: u32,
    widest_base_mm: f64,
    edge: usize,
    mat: &Mat,
) -> impl Iterator<Item = State> {
    let (width, height) = (mat.size.width_mm, mat.size.height_mm);
    let (inwards, depth_mm, front_mm) = match edge {
        0 => (TableVector::new(1.0, 0.0), width, height),
        1 => (TableVector::new(-1.0, 0.0), width, height),
        2 => (TableVector::new(0.0, 1.0), height, width),
        _ => (TableVector::new(0.0, -1.0), height, width),
    };
    let abreast = TableVector::new(inwards.y.abs(), inwards.x.abs());

    let berth_mm = BERTH_MM.max(1.5 * mat.grid.hex_mm).max(1.3 * widest_base_mm);
    let room_mm = (front_mm - 2.0 * EDGE_MM).max(0.0);
    let per_rank = ((room_mm / berth_mm) as u32 + 1).min(ships).max(1);
    let spacing_mm = (room_mm / f64::from(per_rank)).clamp(berth_mm, 2.0 * berth_mm);
    let velocity = mat.grid.offset_of(inwards * (f64::from(speed) * mat.grid.hex_mm));
    let rank_mm = berth_mm + f64::from(speed) * mat.grid.hex_mm;
    (0..ships).map(move |number| {
        let along_mm = (f64::from(number % per_rank) - f64::from(per_rank - 1) / 2.0) * spacing_mm;
        let in_mm = EDGE_MM.min(depth_mm / 4.0) + f64::from(number / per_rank) * rank_mm - depth_mm / 2.0;
        let at: Position = mat.grid.hex_at(mat.size.centre() + inwards * in_mm + abreast * along_mm).into();
        State::new(at, velocity)
    })
}
