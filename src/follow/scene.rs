//! The pieces on the table, followed from look to look. Knows nothing of ships.

use super::assign::Stake;
use super::odds::{Spot, cost_of};
use crate::colour::{Colour, ColourOdds};
use crate::geometry::{TablePoint, TableVector};
use crate::rules::ShipId;
use crate::sighting::{Ground, GroundMap, Sighting};

/// What explaining a known stray is worth. It is small, so that litter lures no ship, but enough to find a missed move.
const STRAY_GAIN: f64 = 3.0;
/// A piece that no likely reading has wanted for this many looks is a stray.
const STRAY_AFTER_LOOKS: u32 = 4;
/// The cost of missing a counter that lies in plain view.
const MISSED_COUNTER: f64 = 3.7;
/// What each further look adds to the cost of missing a piece that used to show steadily.
const VANISHING: f64 = 1.5;
/// Stands whose centres are nearer than this touch, so one may hide the other or have to stand aside.
pub(super) const CROWDED_MM: f64 = 34.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Counter(ColourOdds),
    Stand,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub kind: Kind,
    pub spot: Spot,
    pub confidence: f64,
    /// Whether it has lain unexplained for so long that it is probably litter or terrain.
    pub stray: bool,
    /// The ship that surely had it at the last look.
    pub owner: Option<ShipId>,
    looks: u32,
    /// Looks in a row at which it should have been seen and was not.
    misses: u32,
    /// How often it has been missed and then come back.
    gaps: u32,
    unwanted_looks: u32,
}

impl Piece {
    fn new(kind: Kind, spot: Spot, confidence: f32) -> Self {
        let spot = Spot::new(spot.at, spot.sigma_mm.clamp(0.5, 15.0));
        Self {
            kind,
            spot,
            confidence: confidence.into(),
            stray: false,
            owner: None,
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

    pub fn stake(&self) -> Stake {
        let confidence = self.confidence.clamp(0.02, 0.99);
        let log_odds = (confidence / (1.0 - confidence)).ln();
        let (gain, sharing) =
            if self.is_stand() { ((8.0 + log_odds).min(12.5), 4.5) } else { ((8.5 + log_odds).min(12.5), 1.5) };
        Stake { gain: if self.stray { gain.min(STRAY_GAIN) } else { gain }, sharing }
    }

    fn could_be(&self, other: &Self) -> bool {
        let alike = match (self.kind, other.kind) {
            (Kind::Counter(a), Kind::Counter(b)) => a.of(b.likeliest()) > 0.02 || b.of(a.likeliest()) > 0.02,
            (a, b) => a == b,
        };
        alike && self.spot.at.distance(other.spot.at) < 4.0 + 2.5 * self.spot.sigma_mm.hypot(other.spot.sigma_mm)
    }

    /// Takes over the past of `earlier`, which is the same piece at an earlier look.
    fn continue_from(&mut self, earlier: &Self) {
        // Errors repeat from look to look, so averaging steadies the place without shrinking its sigma.
        if self.spot.at.distance(earlier.spot.at) < 2.5 * self.spot.sigma_mm.hypot(earlier.spot.sigma_mm) {
            let past = Spot::new(earlier.spot.at, earlier.spot.sigma_mm / f64::from(earlier.looks.min(3)).sqrt());
            self.spot = Spot::new(past.fused(self.spot).at, self.spot.sigma_mm.min(earlier.spot.sigma_mm));
        }
        self.confidence = self.confidence.max(f64::midpoint(self.confidence, earlier.confidence));
        self.looks = earlier.looks.saturating_add(1);
        self.gaps = earlier.gaps.saturating_add(u32::from(earlier.misses > 0));
        (self.stray, self.owner, self.unwanted_looks) = (earlier.stray, earlier.owner, earlier.unwanted_looks);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    /// What the last look showed.
    pub pieces: Vec<Piece>,
    /// What earlier looks showed and the last did not.
    gone: Vec<Piece>,
    ground: Option<GroundMap>,
}

impl Scene {
    pub fn look(&mut self, sighting: &Sighting) {
        let counters = sighting.counters.iter().map(|c| (Kind::Counter(c.colour), c.at, c.sigma_mm, c.confidence));
        let stands = sighting.stands.iter().map(|s| (Kind::Stand, s.at, s.sigma_mm, s.confidence));
        let seen = counters
            .chain(stands)
            .filter(|&(_, at, sigma_mm, _)| (at.x + at.y + sigma_mm).is_finite())
            .filter(|&(_, at, ..)| sighting.ground.at(at) != Ground::Moving)
            .map(|(kind, at, sigma_mm, confidence)| Piece::new(kind, Spot::new(at, sigma_mm), confidence));
        let mut earlier = std::mem::replace(&mut self.pieces, seen.collect());
        earlier.append(&mut self.gone);
        for piece in &mut self.pieces {
            let off = |other: &Piece| piece.spot.at.distance(other.spot.at);
            let same = earlier.iter().enumerate().filter(|(_, other)| piece.could_be(other));
            if let Some((index, _)) = same.min_by(|a, b| off(a.1).total_cmp(&off(b.1))) {
                piece.continue_from(&earlier.swap_remove(index));
            }
        }
        for piece in &mut earlier {
            let in_view = matches!(sighting.ground.at(piece.spot.at), Ground::Clear | Ground::Cluttered);
            piece.misses = piece.misses.saturating_add(u32::from(in_view));
        }
        earlier.retain(|piece| piece.looks > 1 || piece.misses == 0);
        // A long turn's flicker must not pile up without end.
        earlier.sort_by_key(|piece| piece.misses);
        earlier.truncate(200 + 2 * self.pieces.len());
        self.gone = earlier;
        self.ground = Some(sighting.ground.clone());
    }

    pub fn has_looked(&self) -> bool {
        self.ground.is_some()
    }

    /// Counts a look against every piece that `wanted` does not list.
    pub fn age_unwanted(&mut self, wanted: &[bool]) {
        for (piece, &wanted) in self.pieces.iter_mut().zip(wanted) {
            piece.unwanted_looks = if wanted { 0 } else { piece.unwanted_looks.saturating_add(1) };
            piece.stray |= piece.unwanted_looks >= STRAY_AFTER_LOOKS;
        }
    }

    pub fn forget_the_gone(&mut self) {
        self.gone.retain(|piece| piece.misses < 3);
    }

    pub fn ground_at(&self, at: TablePoint) -> Ground {
        self.ground.as_ref().map_or(Ground::OutOfView, |ground| ground.at(at))
    }

    /// The ground under the middle and the rim of a piece.
    pub fn ground_about(&self, at: TablePoint) -> impl Iterator<Item = Ground> + '_ {
        let offsets = [(0.0, 0.0), (9.0, 0.0), (-9.0, 0.0), (0.0, 9.0), (0.0, -9.0)];
        offsets.into_iter().map(move |(x, y)| self.ground_at(at + TableVector::new(x, y)))
    }

    pub fn out_of_sight(&self, at: TablePoint) -> bool {
        self.ground_about(at).any(|ground| !matches!(ground, Ground::Clear | Ground::Cluttered))
    }

    pub fn near(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = (usize, &Piece)> {
        self.pieces.iter().enumerate().filter(move |(_, piece)| {
            let off = piece.spot.at - at;
            off.dot(off) <= within_mm * within_mm
        })
    }

    /// The cost of seeing no counter at `at`, where ships that may have been missed stand at `models`.
    pub fn counter_miss(&self, at: TablePoint, models: impl Iterator<Item = TablePoint>) -> f64 {
        if self.out_of_sight(at) {
            return 0.05;
        }
        let stands = self.near(at, 50.0).filter(|(_, piece)| piece.is_stand()).map(|(_, piece)| piece.spot.at);
        let to_ship_mm = stands.chain(models).map(|model| model.distance(at)).fold(f64::INFINITY, f64::min);
        let overlapped = self.near(at, 15.0).any(|(_, piece)| !piece.is_stand());
        match to_ship_mm {
            ..22.0 => 0.2,
            ..31.0 => 0.9,
            _ if overlapped || self.ground_about(at).any(|ground| ground == Ground::Cluttered) => 1.3,
            ..50.0 => 2.5,
            _ => MISSED_COUNTER,
        }
    }

    /// For how many looks a piece of this ship, steadily seen just here before, has now stayed away.
    fn looks_away(&self, at: TablePoint, ship: ShipId, stand: bool) -> u32 {
        let steady = |piece: &&Piece| piece.is_stand() == stand && piece.looks >= 2 + piece.gaps.saturating_mul(5);
        let here = |piece: &&Piece| piece.owner == Some(ship) && piece.spot.at.distance(at) < 10.0;
        self.gone.iter().filter(steady).filter(here).map(|piece| piece.misses.min(4)).max().unwrap_or(0)
    }

    /// What it adds to a miss that the stand has stayed away, and that no hull is left there either.
    pub fn stand_vanished(&self, at: TablePoint, ship: ShipId) -> f64 {
        let looks = self.looks_away(at, ship, true).saturating_sub(1);
        let around = [(0.0, 0.0), (18.0, 0.0), (-18.0, 0.0), (0.0, 18.0), (0.0, -18.0)]
            .map(|(x, y)| at + TableVector::new(x, y));
        let bare = looks > 0
            && around.into_iter().flat_map(|at| self.ground_about(at)).all(|ground| ground != Ground::Cluttered);
        if bare { VANISHING * f64::from(looks) } else { 0.0 }
    }

    /// The cost of a marker's staying away where it used to show, with its own ship at `own`.
    pub fn counter_vanished(&self, at: TablePoint, ship: ShipId, own: TablePoint) -> f64 {
        let looks = self.looks_away(at, ship, false);
        // Its own ship did not hide it before, so it does not now. A newcomer may.
        let covers = |piece: &Piece| {
            if piece.is_stand() { piece.spot.at.distance(own) > 5.0 } else { piece.spot.at.distance(at) < 15.0 }
        };
        if looks == 0
            || self.out_of_sight(at)
            || own.distance(at) < 15.0
            || self.near(at, 33.0).any(|(_, piece)| covers(piece))
        {
            return 0.0;
        }
        let cluttered = self.ground_at(at) == Ground::Cluttered && own.distance(at) > 40.0;
        if cluttered { 0.0 } else { MISSED_COUNTER + VANISHING * f64::from(looks - 1) }
    }
}
