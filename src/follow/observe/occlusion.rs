//! What it costs that a counter is not seen: little if something may be covering it, and much in plain view.

use super::nearby::{Placed, near};
use super::piece::{Absence, Piece};
use super::tracker::PieceTracker;
use crate::follow::priors::PRIORS;
use crate::geometry::TablePoint;
use crate::rules::ShipId;
use crate::sighting::Ground;

/// No stand hides a counter that is farther from it than this.
pub const FARTHEST_HIDING_MM: f64 = 60.0;

/// Where a ship is thought to stand. A stand that goes unseen still hides counters.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub ship: ShipId,
    pub at: TablePoint,
    /// Whether counters are known to show through it.
    pub clear: bool,
}

impl Placed for Model {
    fn at(&self) -> TablePoint {
        self.at
    }
}

/// The cost of a stand's hiding a counter that is `apart_mm` from it. Beyond the stand the hull still may.
fn hiding(apart_mm: f64, clear: bool) -> f64 {
    let [hidden_mm, free_mm] = PRIORS.under_a_stand_mm;
    let out = ((apart_mm - hidden_mm) / (free_mm - hidden_mm)).max(0.0);
    let cost = 0.1 + 2.0 * out.min(1.0).powi(2) + 1.2 * (out - 1.0).max(0.0);
    if clear { cost.max(PRIORS.half_hidden) } else { cost }
}

impl PieceTracker {
    /// The cost of seeing no counter at `at`, where ships that may have been missed stand at `models`.
    /// A counter that `could_be_it` is not taken to be lying on top of it.
    pub fn counter_miss(
        &self,
        at: TablePoint,
        models: impl Iterator<Item = Model>,
        could_be_it: impl Fn(&Piece) -> bool,
    ) -> f64 {
        if self.out_of_sight(at) {
            return PRIORS.out_of_sight;
        }
        let cluttered = self.ground_about(at).any(|ground| ground == Ground::Cluttered);
        let in_the_open = if cluttered { PRIORS.half_hidden } else { PRIORS.missed_counter };
        let models: Vec<Model> = models.filter(|model| model.at.distance(at) < FARTHEST_HIDING_MM).collect();
        let by_piece = |(_, piece): (usize, &Piece)| {
            let apart_mm = piece.at().distance(at);
            if piece.is_stand() {
                let unknown = models.iter().all(|model| model.at.distance(piece.at()) >= PRIORS.one_place_mm);
                (unknown && !piece.stray).then(|| hiding(apart_mm, false))
            } else {
                (!could_be_it(piece)).then(|| 0.8 + (apart_mm / PRIORS.counters_overlap_mm).powi(3))
            }
        };
        let by_model = models.iter().map(|model| hiding(model.at.distance(at), model.clear));
        self.near(at, FARTHEST_HIDING_MM).filter_map(by_piece).chain(by_model).fold(in_the_open, f64::min)
    }

    /// Whether the marker of `ship` was taken from `at`, and not merely covered. The ship stands at `own`.
    pub fn marker_was_taken(&self, at: TablePoint, ship: ShipId, own: TablePoint) -> bool {
        let was_taken =
            |piece: &Piece| !piece.is_stand() && piece.keeper == Some(ship) && piece.absence == Some(Absence::Taken);
        // Its own ship did not hide it before, so it does not now. A newcomer may.
        let covers = |piece: &Piece| match piece.is_stand() {
            true => piece.at().distance(own) > PRIORS.one_place_mm / 2.0,
            false => piece.at().distance(at) < PRIORS.same_marker_mm,
        };
        near(&self.gone, at, PRIORS.one_place_mm).any(|(_, piece)| was_taken(piece))
            && !self.out_of_sight(at)
            && own.distance(at) >= PRIORS.same_marker_mm
            && !self.near(at, PRIORS.crowded_mm).any(|(_, piece)| covers(piece))
            && !self.ground_about(at).any(|ground| ground == Ground::Cluttered && own.distance(at) > PRIORS.crowded_mm)
    }
}
