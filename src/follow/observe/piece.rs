//! One counter or stand, and what has been seen of it so far.

use super::changes::{Footprint, Moment};
use super::nearby::Placed;
use crate::follow::priors::PRIORS;
use crate::follow::probability::Estimate;
use crate::follow::timer::Timer;
use crate::geometry::{Eye, TablePoint};
use crate::rules::ShipId;
use crate::sighting::{SeenCounter, SeenStand};

/// What the detector last said of a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Counter(SeenCounter),
    Stand(SeenStand),
}

/// How a piece came to be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// Its ground changed, and nothing was taken off it.
    Laid,
    /// Something was taken off it, or there is no telling.
    Uncovered,
    /// Its ground did not change, so it is imagined or was missed until now.
    NothingChanged,
}

/// Why a piece that used to be seen is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    OutOfSight,
    /// There is no telling whether it is still there.
    Missed,
    /// Its ground has changed.
    Taken,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: Kind,
    pub spot: Estimate,
    pub footprint: Footprint,
    pub confidence: f64,
    /// Whether it has lain unexplained for so long that it is probably litter or terrain.
    pub stray: bool,
    /// The ship that surely had it at the last sighting.
    pub owner: Option<ShipId>,
    /// The last ship that surely had it, however long ago.
    pub keeper: Option<ShipId>,
    pub arrival: Arrival,
    pub absence: Option<Absence>,
    pub first_seen: Stamp,
    pub last_seen: Stamp,
    unwanted: Timer,
}

/// A sighting's place in the order of events.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stamp {
    pub moment: Moment,
    pub secs: f64,
    /// How many times moves had been read before it.
    pub readings: u64,
}

impl Placed for Piece {
    fn at(&self) -> TablePoint {
        self.spot.at
    }
}

impl Piece {
    pub fn new(kind: Kind, eye: Eye, now: Stamp) -> Self {
        let (at, sigma_mm, confidence, hull) = match kind {
            Kind::Counter(seen) => (seen.at, seen.sigma_mm, seen.confidence, seen.at),
            Kind::Stand(seen) => {
                let hull = seen.hull.map_or(eye.behind(seen.at, PRIORS.stalk_mm), |hull| hull.over);
                (seen.at, seen.sigma_mm, seen.confidence, hull)
            }
        };
        Self {
            kind,
            spot: Estimate::new(at, sigma_mm.clamp(0.5, 15.0)),
            footprint: Footprint { base: at, hull },
            confidence: confidence.into(),
            stray: false,
            owner: None,
            keeper: None,
            arrival: Arrival::Uncovered,
            absence: None,
            first_seen: now,
            last_seen: now,
            unwanted: Timer::Stopped,
        }
    }

    pub fn is_stand(&self) -> bool {
        matches!(self.kind, Kind::Stand(_))
    }

    /// What it is worth to a reading that it explains this piece.
    pub fn gain(&self) -> f64 {
        let confidence = self.confidence.clamp(0.02, 0.99);
        let usual = if self.is_stand() { PRIORS.stand_gain } else { PRIORS.counter_gain };
        let borne_out = if self.was_laid() { PRIORS.laid_gain } else { 0.0 };
        let most = if self.stray { PRIORS.stray_gain } else { PRIORS.most_gain };
        (usual + borne_out + (confidence / (1.0 - confidence)).ln()).min(most)
    }

    /// What it costs that a second ship claims it too.
    pub fn sharing(&self) -> f64 {
        if self.is_stand() { PRIORS.sharing_a_stand } else { PRIORS.sharing_a_counter }
    }

    pub fn note_wanted(&mut self, wanted: bool, time_secs: f64) {
        self.unwanted.note(!wanted, time_secs);
        self.stray |= self.unwanted.has_lasted(PRIORS.stray_after_secs);
        self.keeper = self.keeper.filter(|_| !self.stray);
    }

    /// How sure the detector was the last time that it found this.
    pub fn last_confidence(&self) -> f64 {
        match self.kind {
            Kind::Counter(seen) => seen.confidence.into(),
            Kind::Stand(seen) => seen.confidence.into(),
        }
    }

    /// The width of a stand's base, and 0 for a counter.
    pub fn base_mm(&self) -> f64 {
        if let Kind::Stand(seen) = self.kind { seen.base_mm } else { 0.0 }
    }

    pub fn was_laid(&self) -> bool {
        self.arrival == Arrival::Laid
    }

    pub fn has_lain_a_while(&self) -> bool {
        self.last_seen.secs - self.first_seen.secs > PRIORS.stray_after_secs
    }

    /// Whether this was laid only once another move had been read since `other` came to stand where it does.
    pub fn came_after(&self, other: &Self) -> bool {
        self.was_laid() && self.first_seen.readings > other.first_seen.readings
    }

    /// Whether the two lie within the error of measuring each other, and look alike.
    pub fn could_be(&self, other: &Self) -> bool {
        let alike = match (self.kind, other.kind) {
            (Kind::Counter(a), Kind::Counter(b)) => {
                a.colour.of(b.colour.likeliest()) > 0.02 || b.colour.of(a.colour.likeliest()) > 0.02
            }
            _ => self.is_stand() == other.is_stand(),
        };
        alike && self.spot.at.distance(other.spot.at) < 2.0 + 2.5 * self.spot.sigma_mm.hypot(other.spot.sigma_mm)
    }

    /// Takes over the past of `earlier`, which is the same piece. `untouched` says that its ground has not changed.
    pub fn continue_from(&mut self, earlier: &Self, untouched: bool) {
        let (now, then) = (self.spot, earlier.spot);
        if now.at.distance(then.at) < 2.5 * now.sigma_mm.hypot(then.sigma_mm) {
            // A camera repeats its errors, so averaging steadies the place without shrinking its sigma.
            self.spot = Estimate::new(then.fused(now).at, now.sigma_mm.min(then.sigma_mm));
        } else if untouched && self.is_stand() && then.sigma_mm <= now.sigma_mm {
            self.spot = then;
        }
        *self = Self {
            kind: self.kind,
            spot: self.spot,
            footprint: self.footprint,
            confidence: self.confidence.max(earlier.confidence),
            absence: None,
            last_seen: self.last_seen,
            ..earlier.clone()
        };
    }
}
