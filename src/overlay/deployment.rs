//! A position that is proposed from the table, with its doubts.

use super::{Ink, Overlay, Pen, Rank, SHIP_RADIUS_MM, Symbol};
use crate::follow::{Deployment, DeploymentDoubts};
use crate::geometry::Grid;
use crate::rules::{Markers, Turn};

const RING_MM: f64 = 1.8 * SHIP_RADIUS_MM;

/// Each ship has an arrow to the marker taken for its own, dashed if that is in doubt.
pub fn deployment(deployment: &Deployment, turn: &Turn, grid: &Grid) -> Overlay {
    let mut overlay = Overlay::default();
    for piece in &deployment.terrain {
        piece.hexes.iter().for_each(|hex| overlay.fill_hex(grid, *hex, Ink::Rock, 0.35));
        overlay.outline(&piece.outline, Pen::bold(Ink::Rock));
    }
    for at in deployment.spare_markers() {
        overlay.symbol(Symbol::Cross, at, SHIP_RADIUS_MM, Ink::Warning);
        overlay.label(at, "spare", Ink::Warning, Rank::Detail);
    }
    for ship in &deployment.ships {
        let ink = Ink::Counter(ship.colour);
        overlay.symbol(if ship.is_doubted() { Symbol::Waiting } else { Symbol::Ring }, ship.at, RING_MM, ink);
        if let Some(marker) = ship.marker {
            let pen = if deployment.markers == Markers::Physical { Pen::bold(ink) } else { Pen::thin(ink) };
            let rim = ship.at.towards(marker, (RING_MM / ship.at.distance(marker)).min(0.5));
            overlay.arrow(rim, marker, if ship.doubts.marker { pen.dashed() } else { pen });
        }
        let moved = if ship.has_moved(turn) { " (moved)" } else { "" };
        let name = format!("{}{moved}", ship.name);
        match doubt_in_words(ship.doubts, ship.marker.is_some()) {
            Some(doubt) => overlay.label(ship.at, format!("{name}: {doubt}"), Ink::Warning, Rank::Name),
            None => overlay.label(ship.at, name, ink, Rank::Name),
        }
    }
    overlay
}

/// The gravest doubt, if there is any.
fn doubt_in_words(doubts: DeploymentDoubts, has_marker: bool) -> Option<&'static str> {
    match doubts {
        DeploymentDoubts { exists: true, .. } => Some("a ship?"),
        DeploymentDoubts { marker: true, .. } if has_marker => Some("its marker?"),
        DeploymentDoubts { marker: true, .. } => Some("at rest?"),
        DeploymentDoubts { side: true, .. } => Some("which side?"),
        _ => None,
    }
}
