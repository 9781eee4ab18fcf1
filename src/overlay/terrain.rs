//! Rocks, dust and planets.

use super::{Ink, Overlay, Pen};
use crate::geometry::Mat;
use crate::rules::{Feature, Turn};

pub(super) fn draw(overlay: &mut Overlay, turn: &Turn, mat: &Mat) {
    let (terrain, grid) = (turn.terrain(), &mat.grid);
    for hex in terrain.hexes_of(Feature::Dust) {
        overlay.fill_hex(grid, hex, Ink::Dust, 0.2);
        overlay.outline_hex(grid, hex, Pen::thin(Ink::Dust).dotted().faded(0.5));
    }
    for hex in terrain.hexes_of(Feature::Rock) {
        overlay.fill_hex(grid, hex, Ink::Rock, 0.65);
    }
    for planet in &terrain.planets {
        for hex in planet.centre.within(planet.radius) {
            overlay.fill_hex(grid, hex, Ink::Rock, 0.4);
        }
        let radius_mm = (f64::from(planet.radius) * 0.87 + 0.45) * grid.hex_mm;
        overlay.disc(grid.centre_of(planet.centre), radius_mm, Ink::Rock, 0.6);
    }
}
