//! What the camera made of the table, drawn over it.

use super::{Ink, Overlay, Pen, Rank, Symbol};
use crate::geometry::TableVector;
use crate::sighting::{Ground, GroundMap, Sighting};
use crate::vision::SURE_ENOUGH;

/// Counters as rings, stands as crosses, and shade over the ground that cannot be read.
pub fn sighting(sighting: &Sighting, counter_mm: f64) -> Overlay {
    let mut overlay = Overlay::default();
    let half = GroundMap::CELL_MM / 2.0;
    for (centre, ground) in sighting.ground.cells() {
        let ink = match ground {
            Ground::Hidden => Ink::Danger,
            Ground::Moving => Ink::Warning,
            Ground::Clear | Ground::Cluttered | Ground::OutOfView => continue,
        };
        let corners = [(-half, -half), (half, -half), (half, half), (-half, half)];
        overlay.area(corners.map(|(x, y)| centre + TableVector::new(x, y)), ink, 0.25);
    }
    for stand in sighting.stands.iter().filter(|stand| stand.confidence >= SURE_ENOUGH) {
        overlay.symbol(Symbol::Cross, stand.at, 5.0, Ink::Plain);
    }
    for counter in &sighting.counters {
        let colour = counter.colour.likeliest();
        if counter.confidence >= SURE_ENOUGH {
            overlay.symbol(Symbol::Ring, counter.at, 0.7 * counter_mm, Ink::Counter(colour));
            let text = format!("{colour} {:.0}%", 100.0 * counter.confidence);
            overlay.label(counter.at, text, Ink::Counter(colour), Rank::Detail);
        } else {
            overlay.ring(counter.at, 0.7 * counter_mm, Pen::thin(Ink::Quiet).dotted());
        }
    }
    overlay
}
