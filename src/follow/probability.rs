//! How closely pieces lie to where they belong.

use std::f64::consts::TAU;

use crate::geometry::TablePoint;

/// Two pieces within an area this large are seen as one. It turns densities into chances.
const RESOLUTION_MM2: f64 = 200.0;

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
    /// Put down at a target or at a tape's end.
    Laid,
    /// Put on top of another piece, which the hand can feel.
    Stacked,
    /// Left alone since it was last seen, or else nudged.
    Left,
    /// Taken by the detector for one ship with its neighbour.
    Merged,
    /// Knocked well off its place, or one of the several models of a wing.
    Knocked,
}

impl Scatter {
    /// A mixture of bell curves, each with its share and its standard deviation in millimetres.
    fn bells(self) -> &'static [(f64, f64)] {
        match self {
            Self::Laid => &[(0.935, 3.1), (0.06, 7.0), (0.005, 13.0)],
            Self::Stacked => &[(0.97, 2.0), (0.03, 5.0)],
            Self::Left => &[(0.95, 1.5), (0.05, 5.5)],
            Self::Merged => &[(1.0, 9.0)],
            Self::Knocked => &[(1.0, 21.0)],
        }
    }

    /// The chance that what belongs at `aim` is seen at `seen`.
    pub fn between(self, aim: Estimate, seen: Estimate) -> f64 {
        let (off_mm, variance) = (aim.at.distance(seen.at), aim.sigma_mm.powi(2) + seen.sigma_mm.powi(2));
        self.bells().iter().map(|(share, spread)| share * bell(off_mm, spread * spread + variance)).sum()
    }
}

/// The chance of lying `off_mm` from the middle of a round bell curve with this variance along each axis.
pub(super) fn bell(off_mm: f64, variance_mm2: f64) -> f64 {
    RESOLUTION_MM2 * (-off_mm * off_mm / (2.0 * variance_mm2)).exp() / (TAU * variance_mm2)
}

/// The chance of a model's standing at `model`, when there is no room for it at `place`.
/// It goes to any free spot within about a stand's width, and farther only in a tight crowd.
pub(super) fn beside(place: Estimate, model: Estimate) -> f64 {
    const REACH_MM: f64 = 26.0;
    const FREE_MM2: f64 = 1500.0;
    let beyond = (place.at.distance(model.at) - REACH_MM).max(0.0) / place.sigma_mm.hypot(model.sigma_mm).hypot(5.0);
    anywhere_in(FREE_MM2) * (0.95 * (-beyond * beyond / 2.0).exp() + 0.05 * (-beyond * beyond / 12.0).exp())
}

/// The chance of lying at one place, for something that may be anywhere in `area_mm2`.
pub(super) fn anywhere_in(area_mm2: f64) -> f64 {
    RESOLUTION_MM2 / area_mm2.max(RESOLUTION_MM2)
}

/// The negative log-likelihood.
pub(super) fn cost_of(chance: f64) -> f64 {
    -chance.max(1e-30).ln()
}
