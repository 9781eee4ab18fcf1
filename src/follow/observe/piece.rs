//! One counter or stand, and what has been seen of it so far.

use crate::colour::{Colour, ColourOdds};
use crate::follow::probability::{Estimate, cost_of};
use crate::follow::solve::assign::PieceValue;
use crate::rules::ShipId;

/// What explaining a known stray is worth. It is small, so that litter lures no ship, but enough to find a missed move.
const STRAY_GAIN: f64 = 3.0;
/// A piece that no likely reading has wanted for this many looks is a stray.
const STRAY_AFTER_LOOKS: u32 = 4;
/// What stays away for this many looks and comes back is another piece in the same place.
const REPLACED_AFTER_LOOKS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Counter(ColourOdds),
    Stand,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: Kind,
    pub spot: Estimate,
    pub confidence: f64,
    /// Whether it has lain unexplained for so long that it is probably litter or terrain.
    pub stray: bool,
    /// The ship that surely had it at the last look.
    pub owner: Option<ShipId>,
    /// The last ship that surely had it, however long ago.
    pub keeper: Option<ShipId>,
    /// The numbers of the first and the latest look that showed it.
    pub first_look: u64,
    pub last_look: u64,
    /// Whether nothing was taken off its place when it turned up, so that it was laid then and not uncovered.
    pub laid_in_view: bool,
    pub looks: u32,
    /// Looks in a row at which it should have been seen and was not.
    pub misses: u32,
    /// How often it has been missed and then come back.
    gaps: u32,
    unwanted_looks: u32,
}

impl Piece {
    pub fn new(kind: Kind, spot: Estimate, confidence: f32, look: u64) -> Self {
        let spot = Estimate::new(spot.at, spot.sigma_mm.clamp(0.5, 15.0));
        Self {
            kind,
            spot,
            confidence: confidence.into(),
            stray: false,
            owner: None,
            keeper: None,
            first_look: look,
            last_look: look,
            laid_in_view: false,
            looks: 1,
            misses: 0,
            gaps: 0,
            unwanted_looks: 0,
        }
    }

    pub fn is_stand(&self) -> bool {
        self.kind == Kind::Stand
    }

    /// The cost of taking this for a counter of `colour`, or `None` for a stand.
    pub fn colour_cost(&self, colour: Option<Colour>) -> Option<f64> {
        let Kind::Counter(odds) = self.kind else { return None };
        Some(colour.map_or(1.0, |colour| cost_of(f64::from(odds.of(colour)) + 0.003)))
    }

    pub fn value(&self) -> PieceValue {
        let confidence = self.confidence.clamp(0.02, 0.99);
        let log_odds = (confidence / (1.0 - confidence)).ln();
        let (gain, sharing) =
            if self.is_stand() { ((8.0 + log_odds).min(12.5), 4.5) } else { ((8.5 + log_odds).min(12.5), 1.5) };
        PieceValue { gain: if self.stray { gain.min(STRAY_GAIN) } else { gain }, sharing }
    }

    /// Counts a look at which no likely reading wanted this piece, or starts the count again.
    pub fn age(&mut self, wanted: bool) {
        self.unwanted_looks = if wanted { 0 } else { self.unwanted_looks.saturating_add(1) };
        self.stray |= self.unwanted_looks >= STRAY_AFTER_LOOKS;
        self.keeper = self.keeper.filter(|_| !self.stray);
    }

    pub fn has_shown_steadily(&self) -> bool {
        self.looks >= 2 + self.gaps.saturating_mul(5)
    }

    pub fn has_lain_a_while(&self) -> bool {
        self.looks > STRAY_AFTER_LOOKS
    }

    /// Whether this was laid well after `other` had come to stand where it does.
    pub fn came_after(&self, other: &Self) -> bool {
        self.laid_in_view && self.first_look > other.first_look + 2
    }

    pub fn could_be(&self, other: &Self) -> bool {
        let alike = || match (self.kind, other.kind) {
            (Kind::Counter(a), Kind::Counter(b)) => a.of(b.likeliest()) > 0.02 || b.of(a.likeliest()) > 0.02,
            (a, b) => a == b,
        };
        let off_mm = self.spot.at.distance(other.spot.at);
        // The first test only saves time.
        off_mm < 60.0 && off_mm < 2.0 + 2.5 * self.spot.sigma_mm.hypot(other.spot.sigma_mm) && alike()
    }

    /// Takes over the past of `earlier`, which is the same piece at an earlier look.
    pub fn continue_from(&mut self, earlier: &Self) {
        // Errors repeat from look to look, so averaging steadies the place without shrinking its sigma.
        if self.spot.at.distance(earlier.spot.at) < 2.5 * self.spot.sigma_mm.hypot(earlier.spot.sigma_mm) {
            let past = Estimate::new(earlier.spot.at, earlier.spot.sigma_mm / f64::from(earlier.looks.min(3)).sqrt());
            self.spot = Estimate::new(past.fused(self.spot).at, self.spot.sigma_mm.min(earlier.spot.sigma_mm));
        }
        self.confidence = self.confidence.max(f64::midpoint(self.confidence, earlier.confidence));
        self.looks = earlier.looks.saturating_add(1);
        self.gaps = earlier.gaps.saturating_add(u32::from(earlier.misses > 0));
        (self.stray, self.owner, self.unwanted_looks) = (earlier.stray, earlier.owner, earlier.unwanted_looks);
        (self.keeper, self.first_look, self.laid_in_view) = (earlier.keeper, earlier.first_look, earlier.laid_in_view);
        if earlier.misses >= REPLACED_AFTER_LOOKS {
            (self.keeper, self.owner, self.first_look, self.looks, self.gaps) = (None, None, self.last_look, 1, 0);
            (self.stray, self.unwanted_looks) = (self.stray && earlier.gaps > 0, 0);
        }
    }
}
