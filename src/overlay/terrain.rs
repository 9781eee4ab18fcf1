//! Rocks, dust, planets and their gravity.

use super::shapes::circle;
use super::{Ink, Overlay, Pen, Symbol};
use crate::geometry::{Grid, Hex, HexVector, Mat, TablePoint, TableVector};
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
    overlay.outline(&footprint(grid, planet), Pen::thin(Ink::Planet).faded(0.45));
    globe(overlay, grid.centre_of(planet.centre), (f64::from(planet.radius) * 0.866 + 0.45) * grid.hex_mm);
    if gravity {
        for (hex, pull) in planet.gravity_hexes() {
            overlay.fill_hex(grid, hex, Ink::Planet, 0.1);
            let (at, towards) = (grid.centre_of(hex), grid.centre_of(hex + pull));
            overlay.aimed_symbol(Symbol::Dart, at, towards, 0.16 * grid.hex_mm, Ink::Quiet);
        }
    }
}

/// The corners of the edge of the hexes that a planet fills, clockwise.
fn footprint(grid: &Grid, planet: &Planet) -> Vec<TablePoint> {
    let mut outline = Vec::new();
    for hex in planet.centre.ring(planet.radius) {
        let is_open = |edge: usize| !planet.covers(hex + HexVector::UNITS[edge % 6]);
        let first = (0..6).find(|edge| is_open(*edge) && !is_open(edge + 5)).unwrap_or(0);
        let corners = grid.corners_of(hex);
        outline.extend((first..first + 6).take_while(|edge| is_open(*edge)).map(|edge| corners[edge % 6]));
    }
    outline
}

/// A banded ball, lit from the top left.
fn globe(overlay: &mut Overlay, centre: TablePoint, radius_mm: f64) {
    const SHADES: u8 = 9;
    const BANDS: [[f64; 2]; 3] = [[-0.62, -0.46], [-0.2, 0.06], [0.34, 0.46]];
    const TILT_RADIANS: f64 = -0.35;
    overlay.disc(centre, radius_mm, Ink::Night, 1.0);
    for shade in 0..SHADES {
        let share = f64::from(shade) / f64::from(SHADES);
        let lit = circle(centre + TableVector::new(-0.25, -0.25) * radius_mm, (1.25 - 0.8 * share) * radius_mm);
        let on_globe = |point: TablePoint| centre.towards(point, (radius_mm / centre.distance(point)).min(1.0));
        overlay.area(lit.into_iter().map(on_globe), Ink::Planet, 0.2);
    }
    for [top, bottom] in BANDS {
        let rim = |side: f64, y: f64| {
            centre + TableVector::new(side * (1.0 - y * y).sqrt(), y).turned(TILT_RADIANS) * radius_mm
        };
        let middle = f64::midpoint(top, bottom);
        let corners = [(1.0, top), (1.0, middle), (1.0, bottom), (-1.0, bottom), (-1.0, middle), (-1.0, top)];
        overlay.area(corners.map(|(side, y)| rim(side, y)), Ink::Night, 0.22);
    }
    overlay.ring(centre, radius_mm, Pen::thin(Ink::Planet).faded(0.7));
}
