//! What tells one kind of ship from another, which way it faces, and what it can fire at.

use std::f64::consts::TAU;

use super::{Ink, Livery, Overlay, Pen, SHIP_RADIUS_MM, Symbol};
use crate::geometry::{HexVector, Mat, Offset, TableVector};
use crate::rules::{Kind, Ship, State, Turn};

/// How far an arc is drawn where weapons have no range, in hexes.
const ARC_HEXES: u32 = 6;

/// A ship is its side's badge, and a wing has others in echelon behind it. Fighters and missiles are arrowheads.
pub(super) fn body(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship, state: &State, livery: Livery) {
    let at = mat.grid.point_of(state.at);
    let facing = if turn.rules().facing && !ship.profile.kind.is_missile() { state.facing } else { None };
    let ahead = direction(mat, facing.unwrap_or(state.velocity)) * SHIP_RADIUS_MM;
    let symbol = if ship.profile.kind == Kind::Ship { Symbol::Ship(livery.badge) } else { Symbol::Dart };
    let mut draw = |symbol, offset: TableVector, size: f64| match symbol {
        Symbol::Dart => {
            overlay.aimed_symbol(symbol, at + offset, at + offset + ahead, size * SHIP_RADIUS_MM, livery.ink)
        }
        _ => overlay.symbol(symbol, at + offset, size * SHIP_RADIUS_MM, livery.ink),
    };
    for side in [-1.0, 1.0].into_iter().take(ship.profile.models as usize - 1) {
        draw(symbol, ahead.turned(side * 0.36 * TAU) * 1.7, 0.55);
    }
    draw(symbol, TableVector::default(), if ship.profile.kind.is_missile() { 0.75 } else { 1.0 });
    if facing.is_some() && ship.profile.kind == Kind::Ship {
        draw(Symbol::Dart, ahead * 1.7, 0.5);
    }
}

/// A little outside the ship's base.
pub(super) fn outline_radius_mm(ship: &Ship) -> f64 {
    const USUAL_BASE_MM: u32 = 36;
    f64::from(ship.profile.base_mm.unwrap_or(USUAL_BASE_MM)) / 2.0 + 4.0
}

/// The side's badge as a frame round the model, with an arrowhead on it where facing counts.
pub(super) fn outline(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship, livery: Livery) {
    let (at, radius_mm) = (mat.grid.point_of(ship.at()), outline_radius_mm(ship));
    overlay.symbol(Symbol::Marker(livery.badge), at, radius_mm, livery.ink);
    if let Some(facing) = ship.state().facing
        && turn.rules().facing
    {
        let ahead = direction(mat, facing) * radius_mm;
        overlay.aimed_symbol(Symbol::Dart, at + ahead * 1.3, at + ahead * 2.0, 0.5 * SHIP_RADIUS_MM, livery.ink);
    }
}

/// Of unit length. Something that points nowhere points along the table.
fn direction(mat: &Mat, offset: Offset) -> TableVector {
    let vector = mat.grid.vector_of(offset);
    if offset.is_zero() { TableVector::new(1.0, 0.0) } else { vector * (1.0 / vector.length()) }
}

/// The fire arc and the weapon range, where the house rules have them.
pub fn field_of_fire(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship) {
    let (rules, state) = (turn.rules(), ship.state());
    if ship.profile.kind.is_missile() {
        return;
    }
    let pen = Pen::thin(Ink::Quiet).dashed().faded(0.7);
    // A range that counts in steps ends in a hexagon.
    let corners = |hexes: u32| {
        let spoke = |unit: HexVector| mat.grid.vector_of(unit.into()) * (f64::from(hexes) + 0.5);
        HexVector::UNITS.map(|unit| mat.grid.centre_of(ship.hex()) + spoke(unit))
    };
    let range = rules.weapon_range_of(&ship.profile);
    match range {
        Some(range) if rules.range_by_tape && !rules.grid => {
            overlay.ring(mat.grid.point_of(state.at), f64::from(range) * mat.grid.hex_mm, pen.faded(0.4))
        }
        Some(range) => overlay.outline(&corners(range), pen.faded(0.4)),
        None => {}
    }
    let (true, Some(arc), Some(facing)) = (rules.facing, rules.fire_arc, state.facing) else { return };
    let at = mat.grid.point_of(state.at);
    let reach = direction(mat, facing) * (f64::from(range.unwrap_or(ARC_HEXES).min(ARC_HEXES)) * mat.grid.hex_mm);
    let edge = |degrees: i32| at + reach.turned(f64::from(degrees).to_radians());
    let half = arc.degrees() as i32 / 2;
    // An area must be convex, so a wide arc is drawn in halves.
    for side in [-1, 1] {
        let rim = (0..=half).step_by(5).map(|degrees| edge(side * degrees));
        overlay.area([at].into_iter().chain(rim), Ink::Plain, 0.08);
        overlay.line([at, edge(side * half)], pen);
    }
}
