//! What tells one kind of ship from another, and which way it faces.

use std::f64::consts::TAU;

use super::{Livery, Overlay, SHIP_RADIUS_MM, Symbol};
use crate::geometry::{Mat, Offset, TableVector};
use crate::rules::{Kind, Ship, State, Turn};

/// A ship is its side's badge with an arrowhead for its bow, and a wing has others in echelon behind it. Fighters and
/// missiles are arrowheads.
pub(super) fn body(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship, state: &State, livery: Livery) {
    let (at, radius_mm) = (mat.grid.point_of(state.at), body_radius_mm(ship));
    let facing = if turn.rules().facing && !ship.profile.kind.is_missile() { state.facing } else { None };
    let heading = facing.unwrap_or(state.velocity);
    let ahead = direction(mat, heading);
    let symbol = if ship.profile.kind == Kind::Ship { Symbol::Ship(livery.badge) } else { Symbol::Dart };
    let mut draw = |symbol, offset: TableVector, radius_mm: f64| match symbol {
        Symbol::Dart => overlay.aimed_symbol(symbol, at + offset, at + offset + ahead * 10.0, radius_mm, livery.ink),
        _ => overlay.symbol(symbol, at + offset, radius_mm, livery.ink),
    };
    for side in [-1.0, 1.0].into_iter().take(ship.profile.models as usize - 1) {
        draw(symbol, ahead.turned(side * 0.36 * TAU) * (1.7 * radius_mm), 0.55 * radius_mm);
    }
    draw(symbol, TableVector::default(), if ship.profile.kind.is_missile() { 0.75 * radius_mm } else { radius_mm });
    if !heading.is_zero() && ship.profile.kind == Kind::Ship {
        draw(Symbol::Dart, ahead * (radius_mm + 0.7 * SHIP_RADIUS_MM), 0.6 * SHIP_RADIUS_MM);
    }
}

/// A little within its base, so that ships which touch are still told apart.
pub(super) fn body_radius_mm(ship: &Ship) -> f64 {
    ship.profile.base_mm.map_or(SHIP_RADIUS_MM, |base_mm| (0.36 * f64::from(base_mm)).max(0.7 * SHIP_RADIUS_MM))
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
pub(super) fn direction(mat: &Mat, offset: Offset) -> TableVector {
    let vector = mat.grid.vector_of(offset);
    if offset.is_zero() { TableVector::new(1.0, 0.0) } else { vector * (1.0 / vector.length()) }
}
