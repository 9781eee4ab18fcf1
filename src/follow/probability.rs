//! How closely pieces lie to where they belong.

use std::f64::consts::TAU;

use super::priors::PRIORS;
use crate::geometry::TablePoint;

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

/// How pieces scatter about their aim.
#[derive(Clone, Copy)]
pub(super) enum Scatter {
    Laid,
    Stacked,
    Left,
    Knocked,
}

impl Scatter {
    fn bells(self) -> &'static [[f64; 2]] {
        match self {
            Self::Laid => &PRIORS.laid_scatter,
            Self::Stacked => &PRIORS.stacked_scatter,
            Self::Left => &PRIORS.left_scatter,
            Self::Knocked => &PRIORS.knocked_scatter,
        }
    }

    /// The chance of lying in one patch `off_mm` from the aim, measured with an error of `sigma_mm`.
    pub fn chance(self, off_mm: f64, sigma_mm: f64) -> f64 {
        let bell = |&[share, spread]: &[f64; 2]| {
            let variance = spread * spread + sigma_mm * sigma_mm;
            share * (-off_mm * off_mm / (2.0 * variance)).exp() / (TAU * variance)
        };
        PATCH_MM2 * self.bells().iter().map(bell).sum::<f64>()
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
