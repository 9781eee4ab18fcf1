//! How closely pieces lie to where they belong.
//!
//! Every cost in this module tree is in nats: minus the natural logarithm of a chance. A cost of 3 is about one
//! chance in 20, and 5 about one in 150.

use std::f64::consts::TAU;

use crate::geometry::TablePoint;

/// A reading is sure when every other outcome costs this much more. Raising it trades silent errors for questions.
pub(super) const SURE: f64 = 5.0;

/// Hypotheses that cost this much more than the best are of no further interest.
pub(super) const HOPELESS: f64 = 11.0;

/// Two pieces within an area this large are seen as one. It turns densities into chances.
const PATCH_MM2: f64 = 200.0;

/// A place on the table, as well as it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estimate {
    pub at: TablePoint,
    pub sigma_mm: f64,
}

impl Estimate {
    pub fn new(at: TablePoint, sigma_mm: f64) -> Self {
        Self { at, sigma_mm }
    }

    /// Where the counter lies under a stand that is seen here. A stand is never quite centred on it.
    pub fn beneath(self) -> Self {
        Self::new(self.at, self.sigma_mm.hypot(1.5))
    }

    /// The best estimate from two independent measurements.
    pub fn fused(self, other: Self) -> Self {
        let (mine, theirs) = (self.sigma_mm.powi(2), other.sigma_mm.powi(2));
        Self::new(self.at.towards(other.at, mine / (mine + theirs)), (mine * theirs / (mine + theirs)).sqrt())
    }
}

/// A scatter of pieces about their aim, as shares of bell curves: `(share, standard deviation in mm)`.
#[derive(Clone, Copy)]
pub(super) struct Scatter(&'static [(f64, f64)]);

impl Scatter {
    /// Put down by hand at a target or at the end of a tape: mostly with care, sometimes not.
    pub const LAID: Self = Self(&[(0.935, 3.1), (0.06, 7.0), (0.005, 13.0)]);
    /// Put on top of another piece, which the hand can feel.
    pub const STACKED: Self = Self(&[(0.97, 2.0), (0.03, 5.0)]);
    /// Left alone since it was last seen, or else nudged.
    pub const LEFT: Self = Self(&[(0.98, 1.5), (0.02, 6.5)]);
    /// Knocked well off its place, or one of the several models of a wing.
    pub const KNOCKED: Self = Self(&[(1.0, 21.0)]);

    /// The chance of lying in one patch `off_mm` from the aim, measured with an error of `sigma_mm`.
    pub fn chance(self, off_mm: f64, sigma_mm: f64) -> f64 {
        let bell = |&(share, spread): &(f64, f64)| {
            let variance = spread * spread + sigma_mm * sigma_mm;
            share * (-off_mm * off_mm / (2.0 * variance)).exp() / (TAU * variance)
        };
        PATCH_MM2 * self.0.iter().map(bell).sum::<f64>()
    }

    /// The chance that what belongs at `aim` is seen at `seen`.
    pub fn between(self, aim: Estimate, seen: Estimate) -> f64 {
        self.chance(aim.at.distance(seen.at), aim.sigma_mm.hypot(seen.sigma_mm))
    }
}

/// The chance of a model's standing in the patch at `model`, when there is no room for it at `place`.
/// It goes to any free spot within about a stand's width, and farther only in a tight crowd.
pub(super) fn beside(place: Estimate, model: Estimate) -> f64 {
    const REACH_MM: f64 = 26.0;
    const FREE_MM2: f64 = 1500.0;
    let beyond = (place.at.distance(model.at) - REACH_MM).max(0.0) / place.sigma_mm.hypot(model.sigma_mm).hypot(5.0);
    anywhere_in(FREE_MM2) * (0.95 * (-beyond * beyond / 2.0).exp() + 0.05 * (-beyond * beyond / 12.0).exp())
}

/// The chance of lying in one patch, for something that may be anywhere in `area_mm2`.
pub(super) fn anywhere_in(area_mm2: f64) -> f64 {
    PATCH_MM2 / area_mm2.max(PATCH_MM2)
}

pub(super) fn cost_of(chance: f64) -> f64 {
    -chance.max(1e-30).ln()
}
