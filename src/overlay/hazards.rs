//! Planets in the way, and the edge of the table.

use super::{Ink, Livery, MARKER_RADIUS_MM, Overlay, Rank, SHIP_RADIUS_MM, Symbol};
use crate::geometry::{Mat, Position, TablePoint};
use crate::rules::{Ship, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    Crash,
    LeavesTable,
}

impl Hazard {
    /// Of a course. What lies at rest, or is off the table already, runs no new risk.
    pub fn between(turn: &Turn, mat: &Mat, from: Position, to: Position) -> Option<Self> {
        if from != to && turn.crash_between(from, to).is_some() {
            Some(Self::Crash)
        } else {
            (mat.contains(from) && !mat.contains(to)).then_some(Self::LeavesTable)
        }
    }

    /// To follow "would".
    pub fn words(self) -> &'static str {
        match self {
            Self::Crash => "hit a planet",
            Self::LeavesTable => "leave the table",
        }
    }
}

/// Says so if a ship has come to grief, or would by coasting. Players who move by camera have no other warning.
pub(super) fn warn(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship, livery: Livery) {
    let [at, marker] = [ship.at(), ship.marker()].map(|place| mat.grid.point_of(place));
    if turn.crash(ship).is_some() {
        overlay.symbol(Symbol::Burst, at, 1.6 * SHIP_RADIUS_MM, Ink::Danger);
        overlay.label(at, "hit a planet", Ink::Danger, Rank::Name);
    } else if !mat.contains(ship.at()) {
        point_off_the_mat(overlay, mat, at, livery, format!("{} is off the table", ship.name()));
    } else if !mat.contains(ship.marker()) {
        point_off_the_mat(overlay, mat, marker, livery, format!("{}’s marker is off the mat", ship.name()));
    } else if Hazard::between(turn, mat, ship.at(), ship.marker()) == Some(Hazard::Crash) {
        overlay.symbol(Symbol::Cross, marker, MARKER_RADIUS_MM, Ink::Danger);
        overlay.label(marker, format!("{} would hit a planet", ship.name()), Ink::Danger, Rank::Name);
    }
}

/// What lies off the mat may lie off the screen too, so the nearest edge points to it.
fn point_off_the_mat(overlay: &mut Overlay, mat: &Mat, far: TablePoint, livery: Livery, text: String) {
    let edge = TablePoint::new(far.x.clamp(0.0, mat.size.width_mm), far.y.clamp(0.0, mat.size.height_mm));
    overlay.aimed_symbol(Symbol::Dart, edge, far, MARKER_RADIUS_MM, livery.ink);
    overlay.label(edge, text, Ink::Warning, Rank::Detail);
}
