//! Rocks, dust, planets and their gravity.

use super::{Ink, Overlay, Pen, Symbol};
use crate::geometry::{Grid, Hex, Mat};
use crate::rules::{Feature, Planet, Turn};

pub(super) fn draw(overlay: &mut Overlay, turn: &Turn, mat: &Mat) {
    let (terrain, grid) = (turn.terrain(), &mat.grid);
    for feature in [Feature::Dust, Feature::Rock] {
        terrain.hexes_of(feature).into_iter().for_each(|hex| painted_hex(overlay, grid, hex, feature));
    }
    for each in &terrain.planets {
        planet(overlay, grid, each, turn.rules().gravity);
    }
}

pub fn painted_hex(overlay: &mut Overlay, grid: &Grid, hex: Hex, feature: Feature) {
    match feature {
        Feature::Rock => overlay.fill_hex(grid, hex, Ink::Rock, 0.65),
        Feature::Dust => {
            overlay.fill_hex(grid, hex, Ink::Dust, 0.2);
            overlay.outline_hex(grid, hex, Pen::thin(Ink::Dust).dotted().faded(0.5));
        }
    }
}

/// With `gravity`, each hex round the planet has an arrowhead that points the way it pulls.
pub fn planet(overlay: &mut Overlay, grid: &Grid, planet: &Planet, gravity: bool) {
    for hex in planet.centre.within(planet.radius) {
        overlay.fill_hex(grid, hex, Ink::Rock, 0.4);
    }
    let radius_mm = (f64::from(planet.radius) * 0.87 + 0.45) * grid.hex_mm;
    overlay.disc(grid.centre_of(planet.centre), radius_mm, Ink::Rock, 0.6);
    for (hex, pull) in planet.gravity_hexes().filter(|_| gravity) {
        overlay.fill_hex(grid, hex, Ink::Rock, 0.12);
        let (at, towards) = (grid.centre_of(hex), grid.centre_of(hex + pull));
        overlay.aimed_symbol(Symbol::Dart, at, towards, 0.16 * grid.hex_mm, Ink::Quiet);
    }
}
