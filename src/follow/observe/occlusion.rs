//! What it costs that a piece is not seen: little if something may be covering it, and much in plain view.

use super::piece::Piece;
use super::tracker::PieceTracker;
use crate::geometry::{TablePoint, TableVector};
use crate::rules::ShipId;
use crate::sighting::Ground;

/// The cost of missing a counter that lies in plain view, and one behind a hull, a die or a clear stand.
pub const MISSED_COUNTER: f64 = 3.7;
const HALF_HIDDEN: f64 = 1.3;
/// What each further look adds to the cost of missing a piece that used to show steadily, up to so many looks.
const VANISHING: f64 = 1.5;
const VANISHING_LOOKS: u32 = 7;
/// A stand hides a counter whose centre is within the first of these of its own, and stops overlapping it at the second.
const UNDER_A_STAND_MM: [f64; 2] = [17.0, 31.0];

/// A ship's stand, as something that hides counters.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub at: TablePoint,
    /// Whether counters are known to show through it.
    pub clear: bool,
}

impl Model {
    /// The cost of its hiding a counter at `at`. Beyond the stand the hull still may.
    fn hiding(self, at: TablePoint) -> f64 {
        let [hidden_mm, free_mm] = UNDER_A_STAND_MM;
        let out = ((self.at.distance(at) - hidden_mm) / (free_mm - hidden_mm)).max(0.0);
        let cost = 0.1 + 2.0 * out.min(1.0).powi(2) + 1.2 * (out - 1.0).max(0.0);
        if self.clear { cost.max(HALF_HIDDEN) } else { cost }
    }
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
        let mut cost = MISSED_COUNTER;
        for ground in self.ground_about(at) {
            match ground {
                Ground::Clear => {}
                Ground::Cluttered => cost = HALF_HIDDEN,
                Ground::Hidden | Ground::Moving | Ground::OutOfView => return 0.05,
            }
        }
        let models: Vec<Model> = models.filter(|model| model.at.distance(at) < 60.0).collect();
        let hiding = |(_, piece): (usize, &Piece)| {
            if piece.is_stand() {
                let unknown = models.iter().all(|model| model.at.distance(piece.spot.at) >= 10.0);
                unknown.then(|| Model { at: piece.spot.at, clear: false }.hiding(at))
            } else {
                (!could_be_it(piece)).then(|| 0.8 + (piece.spot.at.distance(at) / 13.0).powi(3))
            }
        };
        self.near(at, 50.0).filter_map(hiding).chain(models.iter().map(|model| model.hiding(at))).fold(cost, f64::min)
    }

    /// For how many looks a piece of this ship, steadily seen just here before, has now stayed away.
    fn looks_away(&self, at: TablePoint, ship: ShipId, stand: bool) -> u32 {
        let steady = |piece: &&Piece| piece.is_stand() == stand && piece.has_shown_steadily();
        let here = |piece: &&Piece| piece.keeper == Some(ship) && piece.spot.at.distance(at) < 10.0;
        self.gone.iter().filter(steady).filter(here).map(|piece| piece.misses.min(VANISHING_LOOKS)).max().unwrap_or(0)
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
