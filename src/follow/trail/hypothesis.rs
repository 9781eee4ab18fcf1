//! What one ship may be doing at this moment.

use std::sync::Arc;

use super::station::Station;
use crate::follow::observe::piece::PieceId;
use crate::geometry::{Position, TablePoint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Standing,
    /// It stands there, and a thrust counter is down for its next move.
    Aiming {
        counter: PieceId,
        at: TablePoint,
        to: Position,
    },
    /// The model is off the table, and its marker is not.
    Lifted,
    /// The model is off the table, and so is its marker if it had one.
    Taken,
}

#[derive(Clone, Debug)]
pub struct Hypothesis {
    /// The last of its trail.
    pub station: Arc<Station>,
    pub stage: Stage,
    /// Before the gains of its pieces, and whatever turn the fleets are in.
    pub cost: f64,
    /// How much more the best reading of the whole table costs with this hypothesis than without.
    pub margin: f64,
}

impl Hypothesis {
    pub fn pieces(&self) -> impl Iterator<Item = PieceId> {
        let thrust_counter = if let Stage::Aiming { counter, .. } = self.stage { Some(counter) } else { None };
        self.station.claims.iter().map(|claim| claim.piece).chain(thrust_counter)
    }

    pub fn is_on_the_table(&self) -> bool {
        matches!(self.stage, Stage::Standing | Stage::Aiming { .. })
    }

    /// The last turn in which the ship has moved, or has begun to.
    pub fn last_turn(&self) -> u32 {
        self.station.turn + u32::from(matches!(self.stage, Stage::Aiming { .. }))
    }
}

/// One line of the log.
impl std::fmt::Display for Hypothesis {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Station { place, own, open, risk, .. } = &*self.station;
        write!(out, "{:4.1} {:?}", self.margin, self.stage)?;
        for station in self.station.trail().take(3) {
            write!(out, " {}:{:?}{}", station.turn, station.way, station.state.at.hex())?;
        }
        let (TablePoint { x, y }, sigma_mm) = (place.spot.at, place.spot.sigma_mm);
        write!(out, " at {x:.0},{y:.0}±{sigma_mm:.1} risk {risk:.3} {own:?} {open:.1?} cost {:.1}", self.cost)
    }
}
