//! Shifting the whole battle, and leading the players as they lay it out again.

use crate::geometry::{HexVector, Mat, Position, TablePoint};
use crate::rules::{Markers, Ship, Turn};

/// How far the players have got with moving the pieces after a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relaying {
    pub by: HexVector,
    /// The terrain comes first if there is any, and then each ship.
    pub stage: usize,
}

/// The shift that brings the ships and their markers to the middle of the mat, unless they are there.
pub fn centring_shift(turn: &Turn, mat: &Mat) -> Option<HexVector> {
    let points = turn.ships().flat_map(|ship| [ship.at(), ship.marker()]).map(|place| mat.grid.point_of(place));
    let corner =
        |pick: fn(f64, f64) -> f64| points.clone().reduce(|a, b| TablePoint::new(pick(a.x, b.x), pick(a.y, b.y)));
    let middle = corner(f64::min)?.towards(corner(f64::max)?, 0.5);
    Some(mat.grid.offset_of(mat.size.centre() - middle).hexes()).filter(|by| *by != HexVector::ZERO)
}

pub fn has_marker_to_lay(turn: &Turn, ship: &Ship) -> bool {
    turn.rules().markers_of(ship.profile.kind) == Markers::Physical && ship.marker() != ship.at()
}

impl Relaying {
    /// `None` stands for the terrain. The foremost ships go first, so that none is put where another still stands.
    pub fn stages(self, turn: &Turn) -> Vec<Option<&Ship>> {
        let mut ships: Vec<&Ship> = turn.ships().collect();
        ships.sort_by_key(|ship| -(ship.at() - Position::default()).double_dot(self.by.into()));
        let terrain = (!turn.terrain().is_empty()).then_some(None);
        terrain.into_iter().chain(ships.into_iter().map(Some)).collect()
    }
}
