//! The pieces on the table, followed from look to look.

use super::piece::{Kind, Piece};
use crate::follow::probability::Estimate;
use crate::geometry::{TablePoint, TableVector};
use crate::rules::ShipId;
use crate::sighting::{Ground, GroundMap, Sighting};

/// Stands whose centres are nearer than this touch, so one may hide the other or have to stand aside.
pub const CROWDED_MM: f64 = 34.0;

#[derive(Clone, Debug, Default)]
pub struct PieceTracker {
    /// What the last look showed.
    pub pieces: Vec<Piece>,
    /// What earlier looks showed and the last did not.
    pub gone: Vec<Piece>,
    ground: Option<GroundMap>,
    /// The ground as it last was with no hand over it.
    still_ground: Option<GroundMap>,
    looks: u64,
}

/// The middle and the rim of a piece.
fn about(at: TablePoint) -> impl Iterator<Item = TablePoint> {
    [(0.0, 0.0), (9.0, 0.0), (-9.0, 0.0), (0.0, 9.0), (0.0, -9.0)]
        .into_iter()
        .map(move |(x, y)| at + TableVector::new(x, y))
}

impl PieceTracker {
    pub fn look(&mut self, sighting: &Sighting) {
        self.looks += 1;
        let counters = sighting.counters.iter().map(|c| (Kind::Counter(c.colour), c.at, c.sigma_mm, c.confidence));
        let stands = sighting.stands.iter().map(|s| (Kind::Stand, s.at, s.sigma_mm, s.confidence));
        let seen = counters
            .chain(stands)
            .filter(|&(_, at, sigma_mm, _)| (at.x + at.y + sigma_mm).is_finite())
            .filter(|&(_, at, ..)| sighting.ground.at(at) != Ground::Moving)
            .map(|(kind, at, sigma_mm, confidence)| {
                Piece::new(kind, Estimate::new(at, sigma_mm), confidence, self.looks)
            })
            .collect();
        let mut earlier = std::mem::replace(&mut self.pieces, seen);
        earlier.append(&mut self.gone);
        for piece in &mut self.pieces {
            let off = |other: &Piece| piece.spot.at.distance(other.spot.at);
            let same = earlier.iter().enumerate().filter(|(_, other)| piece.could_be(other));
            if let Some((index, _)) = same.min_by(|a, b| off(a.1).total_cmp(&off(b.1))) {
                piece.continue_from(&earlier.swap_remove(index));
            }
        }
        self.tell_laid_from_uncovered(&earlier, &sighting.ground);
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

    /// `left` are the pieces that this look no longer shows.
    fn tell_laid_from_uncovered(&mut self, left: &[Piece], ground: &GroundMap) {
        let Some(before) = &mut self.still_ground else { return self.still_ground = Some(ground.clone()) };
        for piece in self.pieces.iter_mut().filter(|piece| piece.first_look == self.looks) {
            let at = piece.spot.at;
            let covered_it = |left: &Piece| {
                let within_mm = if left.is_stand() { 30.0 } else { 13.0 };
                left.misses == 0 && left.looks > 1 && left.spot.at.distance(at) < within_mm
            };
            let cleared = about(at).any(|at| before.at(at) != Ground::Clear && before.at(at) != ground.at(at));
            piece.laid_in_view = !cleared && !left.iter().any(covered_it);
        }
        for ((_, before), (_, now)) in before.cells_mut().zip(ground.cells()) {
            if !matches!(now, Ground::Hidden | Ground::Moving) {
                *before = now;
            }
        }
    }

    /// The other stands that have been on the table since this one came, whether or not they still are.
    pub fn stands_beside(&self, stand: &Piece) -> impl Iterator<Item = TablePoint> {
        let lasted = |piece: &&Piece| piece.looks > 1 && piece.last_look > stand.first_look;
        let others = self.pieces.iter().filter(|piece| !std::ptr::eq(*piece, stand));
        others.chain(self.gone.iter().filter(lasted)).filter(|piece| piece.is_stand()).map(|piece| piece.spot.at)
    }

    pub fn has_looked(&self) -> bool {
        self.ground.is_some()
    }

    /// Records that `ship` surely has these pieces. Unless a hand may be hiding some, it has no others.
    pub fn give(&mut self, ship: ShipId, pieces: impl Iterator<Item = usize>, no_others: bool) {
        for piece in self.pieces.iter_mut().filter(|piece| no_others && piece.keeper == Some(ship)) {
            piece.keeper = None;
        }
        for index in pieces {
            let piece = &mut self.pieces[index];
            (piece.owner, piece.keeper, piece.stray) = (Some(ship), Some(ship), false);
        }
    }

    /// Keeps only what has just gone, and lately taken markers, which may be the first stops of the next turn.
    pub fn forget_the_gone(&mut self) {
        self.gone.retain(|piece| piece.misses < 3 || piece.keeper.is_some() && !piece.is_stand() && piece.misses < 40);
    }

    pub fn ground_at(&self, at: TablePoint) -> Ground {
        self.ground.as_ref().map_or(Ground::OutOfView, |ground| ground.at(at))
    }

    /// The ground under the middle and the rim of a piece.
    pub fn ground_about(&self, at: TablePoint) -> impl Iterator<Item = Ground> + '_ {
        about(at).map(|at| self.ground_at(at))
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
}
