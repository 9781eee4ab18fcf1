//! One counter or stand, from the time that it is put down until it is taken up or covered.

use super::changes::{Footprint, Moment};
use super::nearby::Placed;
use super::traces::TRACE_CONFIDENCE;
use crate::follow::lengths::STALK_MM;
use crate::follow::priors::Priors;
use crate::follow::probability::Estimate;
use crate::geometry::TablePoint;
use crate::sighting::{Focus, SeenCounter, SeenStand, Sighting};

/// A piece that the detector gives this chance is taken to be there, though something is over it.
pub const PLAINLY_SEEN: f64 = 0.7;
/// One that it has never given more than this is as often a mark on the mat.
pub const FAINT: f64 = 0.35;
/// A blurred picture measures places this many times worse than the detector says.
const BLUR_TIMES: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceId(pub(super) u32);

/// What the detector last said of a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detection {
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
    Overlooked,
}

/// A sighting's place in the order of events.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamp {
    pub moment: Moment,
    pub secs: f64,
    /// How many sightings so far, this one included, have shown a model newly put down. It tells that play has gone on.
    pub landings: u32,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub id: PieceId,
    pub detection: Detection,
    pub spot: Estimate,
    pub footprint: Footprint,
    /// The most that the detector has given it.
    pub confidence: f64,
    pub arrival: Arrival,
    /// Whether it turned up while the table was being watched, and not after a gap or a change of lamps.
    pub came_in_play: bool,
    /// When it was put down or uncovered, as far as that can be told.
    pub came: Stamp,
    /// The last sighting that showed it, or showed its ground unchanged.
    pub last_seen: Stamp,
    /// The first sighting that showed it gone. It is well after the last if a hand was in the way meanwhile.
    pub went: Option<Moment>,
    /// Whether it is gone from ground that has changed as it does when a piece is taken.
    pub taken: bool,
}

impl Placed for Piece {
    fn at(&self) -> TablePoint {
        self.spot.at
    }
}

impl Piece {
    pub fn new(id: PieceId, detection: Detection, sighting: &Sighting, now: Stamp) -> Self {
        let (at, sigma_mm, confidence, hull) = match detection {
            Detection::Counter(seen) => (seen.at, seen.sigma_mm, seen.confidence, seen.at),
            Detection::Stand(seen) => {
                let hull = seen.hull.map_or(sighting.eye.behind(seen.at, STALK_MM), |hull| hull.over);
                (seen.at, seen.sigma_mm, seen.confidence, hull)
            }
        };
        let blur = if sighting.focus == Focus::Blurred { BLUR_TIMES } else { 1.0 };
        Self {
            id,
            detection,
            spot: Estimate::new(at, (blur * sigma_mm).clamp(0.5, 15.0)),
            footprint: Footprint { base: at, hull },
            confidence: confidence.into(),
            arrival: Arrival::Uncovered,
            came_in_play: false,
            came: now,
            last_seen: now,
            went: None,
            taken: false,
        }
    }

    pub fn is_stand(&self) -> bool {
        matches!(self.detection, Detection::Stand(_))
    }

    /// How much likelier the sightings are if this is some ship's piece than if it is litter or imagined.
    pub fn gain(&self, priors: &Priors) -> f64 {
        let confidence = self.confidence.clamp(0.02, 0.99);
        if self.is_a_trace() {
            return priors.trace_gain;
        }
        let usual = if self.is_stand() { priors.stand_gain } else { priors.counter_gain };
        let timing = match self.arrival {
            Arrival::Laid => priors.laid_gain,
            Arrival::Uncovered => 0.0,
            Arrival::Overlooked => -priors.laid_gain,
        };
        let gain = (usual + timing + (confidence / (1.0 - confidence)).ln()).min(priors.most_gain);
        match self.is_stand() && self.came_in_play {
            true if self.was_laid() => gain.min(priors.most_stand_gain),
            true => gain.min(priors.most_stand_gain) - priors.uncovered_loss,
            false => gain,
        }
    }

    /// What it costs that a second ship claims it too.
    pub fn sharing(&self, priors: &Priors) -> f64 {
        if self.is_stand() { priors.sharing_a_stand } else { priors.sharing_a_counter }
    }

    /// Whether the detector has never found it, and only its ground has shown it.
    pub fn is_a_trace(&self) -> bool {
        self.is_stand() && self.confidence <= f64::from(TRACE_CONFIDENCE)
    }

    pub fn was_laid(&self) -> bool {
        self.arrival == Arrival::Laid
    }

    /// Whether the two lie within the error of measuring each other, and look alike.
    pub fn could_be(&self, other: &Self) -> bool {
        let alike = match (self.detection, other.detection) {
            (Detection::Counter(a), Detection::Counter(b)) => {
                a.colour.of(b.colour.likeliest()) > 0.02 || b.colour.of(a.colour.likeliest()) > 0.02
            }
            _ => self.is_stand() == other.is_stand(),
        };
        alike && self.spot.at.distance(other.spot.at) < 2.0 + 2.5 * self.spot.sigma_mm.hypot(other.spot.sigma_mm)
    }

    /// Takes over the past of `earlier`, which is the same piece.
    pub fn continue_from(&mut self, earlier: &Self) {
        let (now, then) = (self.spot, earlier.spot);
        if then.sigma_mm < 0.8 * now.sigma_mm {
            // A ship that was measured alone is not measured better once a neighbour has come.
            self.spot = then;
        } else if now.at.distance(then.at) < 2.5 * now.sigma_mm.hypot(then.sigma_mm) {
            // A camera repeats its errors, so averaging steadies the place without shrinking its sigma.
            self.spot = Estimate::new(then.fused(now).at, now.sigma_mm.min(then.sigma_mm));
        } else if then.sigma_mm <= now.sigma_mm {
            self.spot = then;
        }
        self.confidence = self.confidence.max(earlier.confidence);
        (self.id, self.arrival) = (earlier.id, earlier.arrival);
        (self.came, self.came_in_play) = (earlier.came, earlier.came_in_play);
    }
}
