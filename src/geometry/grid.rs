//! The one bridge between hexes and millimetres.

use std::f64::consts::{FRAC_PI_3, FRAC_PI_6};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Hex, MM_PER_INCH, Offset, Position, TablePoint, TableSize, TableVector};

pub const TABLE_SIDE_MM: RangeInclusive<f64> = 20.0..=10_000.0;
pub const HEX_MM: RangeInclusive<f64> = 5.0..=500.0;

const ROW_SPACING: f64 = 0.866_025_403_784_438_6;

/// Far beyond where the rules let a ship go, and near enough that sums of such places cannot overflow.
const FARTHEST_HEXES: f64 = 1e7;

/// The playing surface without a camera: how large it is, and how the hexes lie on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mat {
    pub size: TableSize,
    pub grid: Grid,
}

impl Mat {
    pub fn contains(&self, position: Position) -> bool {
        self.size.contains(self.grid.point_of(position))
    }
}

impl Default for Mat {
    /// 6×4 ft, with pointy-top hexes of one inch.
    fn default() -> Self {
        let size = TableSize::new(1828.8, 1219.2);
        Self { size, grid: Grid::centred(size, MM_PER_INCH, false) }
    }
}

/// How the hexes lie on the table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The centre of hex [0, 0].
    pub origin: TablePoint,
    /// The size across flats.
    pub hex_mm: f64,
    pub flat_top: bool,
    /// A further clockwise turn, for a print that is not square with the mat.
    pub turn_radians: f64,
}

impl Grid {
    pub fn centred(size: TableSize, hex_mm: f64, flat_top: bool) -> Self {
        Self { origin: size.centre(), hex_mm, flat_top, turn_radians: 0.0 }
    }

    /// The direction of the step [1, 0]. A flat-top grid is a pointy one turned by 30°.
    fn heading(&self) -> f64 {
        self.turn_radians + if self.flat_top { FRAC_PI_6 } else { 0.0 }
    }

    pub fn point_of(&self, position: Position) -> TablePoint {
        let [q, r] = [position.q, position.r].map(|units| units as f64 / Position::ONE as f64);
        self.origin + TableVector::new(q + r / 2.0, r * ROW_SPACING).turned(self.heading()) * self.hex_mm
    }

    pub fn position_at(&self, point: TablePoint) -> Position {
        let offset = (point - self.origin).turned(-self.heading()) * (1.0 / self.hex_mm);
        let r = offset.y / ROW_SPACING;
        let units = |hexes: f64| (hexes.clamp(-FARTHEST_HEXES, FARTHEST_HEXES) * Position::ONE as f64).round() as i64;
        Position { q: units(offset.x - r / 2.0), r: units(r) }
    }

    pub fn vector_of(&self, offset: Offset) -> TableVector {
        self.point_of(Position::default() + offset) - self.origin
    }

    pub fn offset_of(&self, vector: TableVector) -> Offset {
        self.position_at(self.origin + vector) - Position::default()
    }

    pub fn centre_of(&self, hex: Hex) -> TablePoint {
        self.point_of(hex.into())
    }

    pub fn hex_at(&self, point: TablePoint) -> Hex {
        self.position_at(point).hex()
    }

    /// Clockwise, starting with the corner between the steps [1, 0] and [0, 1].
    pub fn corners_of(&self, hex: Hex) -> [TablePoint; 6] {
        let (centre, spoke) = (self.centre_of(hex), TableVector::new(self.hex_mm / 2.0 / ROW_SPACING, 0.0));
        std::array::from_fn(|i| centre + spoke.turned(self.heading() + FRAC_PI_6 + FRAC_PI_3 * i as f64))
    }

    /// How far a point is from the nearest edge of its hex.
    pub fn margin_mm(&self, point: TablePoint) -> f64 {
        let offset = point - self.centre_of(self.hex_at(point));
        let along = |axis: u8| offset.turned(-self.heading() - FRAC_PI_3 * f64::from(axis)).x.abs();
        self.hex_mm / 2.0 - along(0).max(along(1)).max(along(2))
    }
}
