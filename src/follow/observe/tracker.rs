//! The pieces on the table, followed from one sighting to the next.
//!
//! A piece stays for as long as its ground does not change, whether or not the detector finds it again.

use super::changes::{ChangeLog, Footprint, Moment, middle_of, patches};
use super::nearby::{Placed, near, sort_by_x};
use super::piece::{Absence, Arrival, Kind, Piece, Stamp};
use crate::follow::priors::PRIORS;
use crate::geometry::{Eye, TablePoint, TableVector};
use crate::sighting::{Changes, Focus, Ground, GroundMap, Sighting};

/// No piece is measured so poorly that it may be the same as one this far away.
const FARTHEST_MATCH_MM: f64 = 60.0;
/// No hull appears farther than this from its stand.
const FARTHEST_HULL_MM: f64 = 120.0;

#[derive(Clone, Debug, Default)]
pub struct PieceTracker {
    /// What is on the table, sorted by x like the two lists below.
    pub pieces: Vec<Piece>,
    /// What earlier sightings showed and the last did not.
    pub gone: Vec<Piece>,
    pub unexplained: Vec<UnexplainedChange>,
    view: Option<LastView>,
    changes: ChangeLog,
    now: Stamp,
    /// When a move was last read.
    last_reading: Moment,
}

#[derive(Clone, Debug)]
struct LastView {
    ground: GroundMap,
    eye: Eye,
    focus: Focus,
}

/// A patch of about a ship's size that changed with no piece coming or going there, as when the detector misses one.
#[derive(Clone, Copy, Debug)]
pub struct UnexplainedChange {
    pub middle: TablePoint,
    pub moment: Moment,
}

impl Placed for UnexplainedChange {
    fn at(&self) -> TablePoint {
        self.middle
    }
}

/// The middle and the rim of a piece.
fn about(at: TablePoint) -> impl Iterator<Item = TablePoint> {
    [(0.0, 0.0), (9.0, 0.0), (-9.0, 0.0), (0.0, 9.0), (0.0, -9.0)]
        .into_iter()
        .map(move |(x, y)| at + TableVector::new(x, y))
}

impl PieceTracker {
    pub fn observe(&mut self, sighting: &Sighting, time_secs: f64) {
        self.changes.note(&sighting.changes, &sighting.ground);
        let before = self.now.moment;
        self.now = Stamp { moment: self.changes.now(), secs: time_secs, ..self.now };
        self.view = Some(LastView { ground: sighting.ground.clone(), eye: sighting.eye, focus: sighting.focus });
        let kinds = sighting.counters.iter().copied().map(Kind::Counter);
        let mut seen: Vec<Piece> = kinds
            .chain(sighting.stands.iter().copied().map(Kind::Stand))
            .map(|kind| Piece::new(kind, sighting.eye, self.now))
            .filter(|piece| (piece.at().x + piece.at().y + piece.spot.sigma_mm + piece.confidence).is_finite())
            .filter(|piece| piece.footprint.hull.distance(piece.at()) < FARTHEST_MATCH_MM + FARTHEST_HULL_MM)
            .filter(|piece| match sighting.ground.at(piece.at()) {
                Ground::Moving => false,
                // Knuckles and cuffs pass for doubtful pieces.
                Ground::Hidden => piece.confidence >= PRIORS.plainly_seen,
                _ => true,
            })
            .collect();
        let mut earlier = std::mem::take(&mut self.pieces);
        earlier.append(&mut self.gone);
        sort_by_x(&mut earlier);
        let mut left = self.match_up(&mut seen, earlier);
        for piece in seen.iter_mut().filter(|piece| piece.first_seen.moment == self.now.moment) {
            piece.arrival = self.arrival_of(piece, &left, before);
            piece.stray = piece.arrival == Arrival::NothingChanged;
        }
        for piece in &mut left {
            piece.absence = self.absence_of(piece);
        }
        for mut piece in left.extract_if(.., |piece| piece.absence.is_none()) {
            piece.last_seen = self.now;
            seen.push(piece);
        }
        sort_by_x(&mut seen);
        // What is nobody's and was only ever doubtful is flicker, which must not pile up over a long turn.
        left.retain(|piece| {
            piece.keeper.is_some() || piece.absence == Some(Absence::OutOfSight) || piece.confidence > 0.5
        });
        left.sort_by_key(|piece| std::cmp::Reverse(piece.last_seen.moment));
        left.truncate(200 + 2 * seen.len());
        sort_by_x(&mut left);
        (self.pieces, self.gone) = (seen, left);
        self.note_unexplained(&sighting.changes, before);
    }

    /// Lets each piece that is seen again continue from its past, and gives the earlier pieces that are left.
    fn match_up(&self, seen: &mut [Piece], earlier: Vec<Piece>) -> Vec<Piece> {
        let mut pairs = Vec::new();
        for (index, piece) in seen.iter().enumerate() {
            for (other, past) in near(&earlier, piece.at(), FARTHEST_MATCH_MM) {
                let off_mm = piece.at().distance(past.at());
                let overlap_mm = if piece.is_stand() { PRIORS.stands_overlap_mm } else { PRIORS.counters_overlap_mm };
                let overlaps = piece.is_stand() == past.is_stand() && off_mm < overlap_mm;
                if past.absence != Some(Absence::Taken) && (piece.could_be(past) || overlaps && self.is_untouched(past))
                {
                    pairs.push((off_mm, index, other));
                }
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut earlier: Vec<Option<Piece>> = earlier.into_iter().map(Some).collect();
        for (_, index, other) in pairs {
            if let Some(past) = earlier[other].take_if(|_| seen[index].first_seen.moment == self.now.moment) {
                seen[index].continue_from(&past, self.is_untouched(&past));
            }
        }
        earlier.into_iter().flatten().collect()
    }

    fn is_untouched(&self, piece: &Piece) -> bool {
        self.changed(piece.footprint, piece.last_seen.moment).is_some_and(|share| share < PRIORS.untouched_share)
    }

    /// `left` are the earlier pieces that this sighting does not show.
    fn arrival_of(&self, piece: &Piece, left: &[Piece], before: Moment) -> Arrival {
        let covered_it = |(_, left): (usize, &Piece)| {
            let within_mm = if left.is_stand() { PRIORS.crowded_mm } else { PRIORS.counters_overlap_mm };
            !piece.is_stand() && left.absence != Some(Absence::Taken) && left.footprint.distance(piece.at()) < within_mm
        };
        // A piece of the move under way may have been missed when it was laid.
        let move_began = self.last_reading.max(self.changes.comparable_since()).min(before);
        match self.changed(piece.footprint, before) {
            _ if self.changed(piece.footprint, move_began) == Some(0.0) => Arrival::NothingChanged,
            Some(share)
                if share >= PRIORS.replaced_share && !near(left, piece.at(), FARTHEST_HULL_MM).any(covered_it) =>
            {
                Arrival::Laid
            }
            _ => Arrival::Uncovered,
        }
    }

    /// `None` for a piece that is still there though it was not found.
    fn absence_of(&self, piece: &Piece) -> Option<Absence> {
        match self.changed(piece.footprint, piece.last_seen.moment) {
            _ if piece.absence == Some(Absence::Taken) => piece.absence,
            _ if !self.ground_at(piece.at()).is_in_sight() => Some(Absence::OutOfSight),
            Some(share) if share < PRIORS.untouched_share => None,
            Some(share) if share >= PRIORS.replaced_share => Some(Absence::Taken),
            _ => Some(Absence::Missed),
        }
    }

    fn note_unexplained(&mut self, changes: &Changes, before: Moment) {
        let mut kept = std::mem::take(&mut self.unexplained);
        kept.retain(|old| {
            self.changed(Footprint::flat(old.middle), old.moment).is_none_or(|share| share < PRIORS.replaced_share)
        });
        let cells = if let Changes::Cells(cells) = changes { cells.as_slice() } else { &[] };
        let explains = |at: TablePoint| {
            let came = near(&self.pieces, at, FARTHEST_HULL_MM).filter(|(_, piece)| piece.first_seen.moment > before);
            let went =
                near(&self.gone, at, FARTHEST_HULL_MM).filter(|(_, piece)| piece.absence != Some(Absence::OutOfSight));
            came.chain(went.filter(|(_, piece)| piece.keeper.is_some()))
                .any(|(_, piece)| piece.footprint.distance(at) < PRIORS.footprint_mm)
        };
        for patch in patches(cells) {
            let area_mm2 = patch.len() as f64 * GroundMap::CELL_MM.powi(2);
            let [least, most] = PRIORS.ship_area_mm2;
            if (least..most).contains(&area_mm2) && !patch.iter().copied().any(explains) {
                kept.push(UnexplainedChange { middle: middle_of(&patch), moment: self.now.moment });
            }
        }
        kept.sort_by_key(|change| std::cmp::Reverse(change.moment));
        kept.truncate(20 + self.pieces.len());
        sort_by_x(&mut kept);
        self.unexplained = kept;
    }

    /// How much of a footprint has changed after `since`, from 0 to 1, if that can be told.
    pub fn changed(&self, footprint: Footprint, since: Moment) -> Option<f64> {
        self.changes.share(footprint, since, &self.view.as_ref()?.ground)
    }

    /// The ground that a model standing at `at` would cover, whatever its stalk.
    pub fn footprint_at(&self, at: TablePoint) -> Footprint {
        Footprint { base: at, hull: self.view.as_ref().map_or(at, |view| view.eye.behind(at, PRIORS.stalk_mm)) }
    }

    /// Whether anything but mat and counters shows where a model at `at` would.
    pub fn is_occupied(&self, at: TablePoint) -> bool {
        self.footprint_at(at).cells().any(|cell| self.ground_at(GroundMap::centre_of(cell)) == Ground::Cluttered)
    }

    /// The other stands near this one that have been on the table since it came, whether or not they still are.
    pub fn stands_beside<'a>(&'a self, stand: &'a Piece) -> impl Iterator<Item = TablePoint> + 'a {
        let within_mm = PRIORS.tether_mm + 2.0 * PRIORS.crowded_mm;
        let others = self.near(stand.at(), within_mm).filter(|(_, piece)| !std::ptr::eq(*piece, stand));
        let former = near(&self.gone, stand.at(), within_mm)
            .filter(|(_, piece)| piece.last_seen.moment >= stand.first_seen.moment);
        others.chain(former).filter(|(_, piece)| piece.is_stand()).map(|(_, piece)| piece.at())
    }

    pub fn now(&self) -> Moment {
        self.now.moment
    }

    pub fn has_looked(&self) -> bool {
        self.view.is_some()
    }

    pub fn is_blurred(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.focus == Focus::Blurred)
    }

    pub fn nothing_has_changed(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn forget_changes(&mut self) {
        self.changes.forget();
    }

    pub fn note_a_reading(&mut self) {
        (self.now.readings, self.last_reading) = (self.now.readings + 1, self.now.moment);
    }

    /// Keeps only what may still be there, and markers that were taken, which may be the first stops of the next turn.
    pub fn forget_the_gone(&mut self) {
        self.gone.retain(|piece| piece.absence != Some(Absence::Taken) || piece.keeper.is_some() && !piece.is_stand());
    }

    pub fn ground_at(&self, at: TablePoint) -> Ground {
        self.view.as_ref().map_or(Ground::OutOfView, |view| view.ground.at(at))
    }

    /// The ground under the middle and the rim of a piece.
    pub fn ground_about(&self, at: TablePoint) -> impl Iterator<Item = Ground> + '_ {
        about(at).map(|at| self.ground_at(at))
    }

    pub fn out_of_sight(&self, at: TablePoint) -> bool {
        !self.ground_about(at).all(Ground::is_in_sight)
    }

    pub fn near(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = (usize, &Piece)> {
        near(&self.pieces, at, within_mm)
    }
}
