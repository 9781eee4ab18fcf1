//! What it costs that a counter is not seen: little if something may be covering it, and much in plain view.

use super::nearby::Placed;
use super::piece::{PLAINLY_SEEN, Piece};
use super::tracker::PieceTracker;
use crate::follow::lengths::{ONE_PLACE_MM, OVERLAP_MM};
use crate::follow::priors::Priors;
use crate::geometry::TablePoint;
use crate::rules::ShipId;
use crate::sighting::Ground;

/// No stand hides a counter that is farther from it than this.
pub const FARTHEST_HIDING_MM: f64 = 60.0;
/// A stand hides a counter whose centre is within the first of these, and stops overlapping it at the second.
const HIDDEN_MM: f64 = 17.0;
const FREE_MM: f64 = 31.0;

/// Where a ship is thought to stand. A stand that goes unseen still hides counters.
#[derive(Clone, Copy, Debug)]
pub struct StandingModel {
    pub ship: ShipId,
    pub at: TablePoint,
    /// Its true place, from which its stand may be seen some way off.
    pub spot: TablePoint,
    /// Whether counters are known to show through it.
    pub clear: bool,
}

impl Placed for StandingModel {
    fn at(&self) -> TablePoint {
        self.at
    }
}

/// The cost of a stand's hiding a counter that is `apart_mm` from it. Beyond the stand the hull still may.
fn hiding(apart_mm: f64, clear: bool, priors: &Priors) -> f64 {
    let out = ((apart_mm - HIDDEN_MM) / (FREE_MM - HIDDEN_MM)).max(0.0);
    let cost = 0.1 + 2.0 * out.min(1.0).powi(2) + 1.2 * (out - 1.0).max(0.0);
    if clear { cost.max(priors.half_hidden) } else { cost }
}

impl PieceTracker {
    /// The cost of seeing no counter at `at`, where ships that may have been missed stand at `models`.
    /// A counter that `could_be_it` is not taken to be lying on top of it.
    pub fn counter_miss(
        &self,
        at: TablePoint,
        models: impl Iterator<Item = StandingModel>,
        could_be_it: impl Fn(&Piece) -> bool,
        priors: &Priors,
    ) -> f64 {
        if self.out_of_sight(at) {
            return 0.0;
        }
        let cluttered = self.ground_about(at).any(|ground| ground == Ground::Cluttered);
        let in_the_open = if cluttered { priors.half_hidden } else { priors.missed_counter };
        let models: Vec<StandingModel> = models.filter(|model| model.at.distance(at) < FARTHEST_HIDING_MM).collect();
        let by_piece = |piece: &Piece| {
            let apart_mm = piece.at().distance(at);
            if piece.is_stand() {
                let unknown = models.iter().all(|model| model.at.distance(piece.at()) >= ONE_PLACE_MM);
                (unknown && piece.confidence >= PLAINLY_SEEN).then(|| hiding(apart_mm, false, priors))
            } else {
                (!could_be_it(piece)).then(|| 0.8 + (apart_mm / OVERLAP_MM).powi(3))
            }
        };
        let by_model = models.iter().map(|model| hiding(model.at.distance(at), model.clear, priors));
        self.near(at, FARTHEST_HIDING_MM).filter_map(by_piece).chain(by_model).fold(in_the_open, f64::min)
    }
}
