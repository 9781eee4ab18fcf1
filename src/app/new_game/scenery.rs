//! The terrain of a new game, scattered between the fleets.

use std::collections::HashSet;

use crate::geometry::{Hex, HexVector, Mat, TablePoint};
use crate::rules::{Feature, NewShip, Planet, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenery {
    Empty,
    Rocks,
    RocksAndDust,
    Planet,
}

impl Scenery {
    /// The same `seed` always scatters the same way, so the preview is the game that begins.
    pub(super) fn scattered(self, seed: u64, mat: &Mat, ships: &[NewShip]) -> Terrain {
        let mut terrain = Terrain::default();
        let area_m2 = mat.size.width_mm * mat.size.height_mm / 1e6;
        let (rocks, dust) = match self {
            Self::Empty => (0.0, 0.0),
            Self::Rocks => (5.0, 0.0),
            Self::RocksAndDust => (4.0, 2.0),
            Self::Planet => {
                terrain.planets.push(Planet { centre: mat.grid.hex_at(mat.size.centre()), radius: 2 });
                (2.0, 0.0)
            }
        };
        let berths = ships.iter().flat_map(|ship| [ship.state.at, ship.state.marker()]);
        let taken: HashSet<Hex> = berths.flat_map(|place| place.hex().within(2)).collect();
        let mut dice = fastrand::Rng::with_seed(seed);
        for (feature, patches_per_m2, hexes) in [(Feature::Dust, dust, 18), (Feature::Rock, rocks, 5)] {
            for _ in 0..(patches_per_m2 * area_m2).ceil().min(60.0) as u32 {
                let (across, down) = (0.22 + 0.56 * dice.f64(), 0.1 + 0.8 * dice.f64());
                let mut hex = mat.grid.hex_at(TablePoint::new(across * mat.size.width_mm, down * mat.size.height_mm));
                for _ in 0..hexes {
                    if mat.contains(hex.into()) && !taken.contains(&hex) && terrain.planet_at(hex).is_none() {
                        terrain.paint(hex, Some(feature));
                    }
                    hex = hex + HexVector::UNITS[usize::from(dice.u8(..6))];
                }
            }
        }
        terrain
    }
}
