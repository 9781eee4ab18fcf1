//! The pieces on the table, followed from one sighting to the next.
//!
//! A piece stays for as long as its ground does not change, whether or not the detector finds it again. Once its
//! ground has changed, whatever lies there is a new piece, since one ship may have taken another's place.

use std::collections::{BTreeMap, BTreeSet};

use super::changes::{ChangeLog, Counting, Footprint, Moment, REPLACED_SHARE, UNTOUCHED_SHARE};
use super::nearby::{Placed, near, sort_by_x};
use super::piece::{Arrival, Detection, PLAINLY_SEEN, Piece, PieceId, Stamp};
use super::traces::{filled_patches, middle_of, traces};
use crate::follow::lengths::{CROWDED_MM, OVERLAP_MM, STALK_MM};
use crate::geometry::{Eye, TablePoint, TableVector};
use crate::sighting::{Focus, Ground, GroundMap, Sighting};

/// No piece is measured so poorly that it may be the same as one this far away.
const FARTHEST_MATCH_MM: f64 = 60.0;
/// No hull appears farther than this from its stand.
const FARTHEST_HULL_MM: f64 = 120.0;
/// On ground that has not changed, two stands nearer than this are one.
const SAME_STAND_MM: f64 = 20.0;
/// A stand this near one that was no ship's, or that was laid less than so long ago, is the same thing.
const SAME_PLACE_MM: f64 = 6.0;
const JUST_LAID_SECS: f64 = 4.0;
/// When so many pieces go between two sightings, moves may have been made that neither shows.
const GONE_IN_A_GAP: usize = 5;
/// A piece that is gone and that no ship claims is kept this long, since it may be a thrust counter under a ship.
const KEPT_SECS: f64 = 30.0;

#[derive(Clone, Debug, Default)]
pub struct PieceTracker {
    /// What is on the table, sorted by x like the list below.
    pub pieces: Vec<Piece>,
    /// What earlier sightings showed, and has been taken or covered since.
    pub gone: Vec<Piece>,
    /// Where a piece came or went at the last sighting, sorted likewise.
    news: Vec<TablePoint>,
    /// Where each piece is in those two lists, counted on from one to the other.
    index: BTreeMap<PieceId, usize>,
    made: u32,
    view: Option<LastView>,
    changes: ChangeLog,
    /// One for each moment.
    stamps: Vec<Stamp>,
    /// The middle of each patch that something solid came to, for each moment at which any did.
    filled: BTreeMap<Moment, Vec<TablePoint>>,
    last_gap: Moment,
}

#[derive(Clone, Debug)]
struct LastView {
    ground: GroundMap,
    eye: Eye,
    focus: Focus,
    has_hulls: bool,
}

/// What the ships made of the pieces at the last sighting.
#[derive(Default)]
pub struct Claimed {
    /// By any trail that is still kept.
    pub ever: BTreeSet<PieceId>,
    /// By a ship's best trail.
    pub best: BTreeSet<PieceId>,
}

/// The middle and the rim of a piece.
fn about(at: TablePoint) -> impl Iterator<Item = TablePoint> {
    [(0.0, 0.0), (9.0, 0.0), (-9.0, 0.0), (0.0, 9.0), (0.0, -9.0)]
        .into_iter()
        .map(move |(x, y)| at + TableVector::new(x, y))
}

impl PieceTracker {
    /// True if the sighting may change how the table is read.
    pub fn observe(&mut self, sighting: &Sighting, secs: f64, claimed: &Claimed) -> bool {
        let before = self.now();
        self.changes.note(&sighting.changes, &sighting.ground);
        self.stamps.push(Stamp { moment: self.changes.now(), secs, ..before });
        let has_hulls = sighting.stands.iter().any(|stand| stand.hull.is_some());
        self.view =
            Some(LastView { ground: sighting.ground.clone(), eye: sighting.eye, focus: sighting.focus, has_hulls });
        let (mut seen, earlier) = (self.detections(sighting), std::mem::take(&mut self.pieces));
        let mut pairs = self.match_up(&seen, &earlier, claimed);
        let is_gone = |(index, piece): &(usize, &Piece)| !pairs.contains_key(index) && !self.stays(piece);
        let went = earlier.iter().enumerate().filter(is_gone).filter(|(_, piece)| piece.confidence >= PLAINLY_SEEN);
        if went.count() >= GONE_IN_A_GAP || before.moment == Moment::default() {
            self.last_gap = self.now().moment;
            // Litter that nobody wanted is still litter, but a ship's place may now be another's.
            pairs.retain(|&index, _| self.is_untouched(&earlier[index]) || !claimed.best.contains(&earlier[index].id));
        }
        let (mut left, mut is_new) = (Vec::new(), vec![true; seen.len()]);
        for (index, piece) in earlier.into_iter().enumerate() {
            match pairs.get(&index) {
                Some(&again) => {
                    seen[again].continue_from(&piece);
                    is_new[again] = false;
                }
                None => left.push(piece),
            }
        }
        self.add_traces(sighting, &mut seen);
        is_new.resize(seen.len(), true);
        self.date_arrivals(&mut seen, &is_new, &left, before);
        let gone_before = self.gone.len();
        for mut piece in left {
            let is_flicker = piece.arrival == Arrival::Overlooked && !claimed.ever.contains(&piece.id);
            if !self.stays(&piece) {
                piece.taken =
                    self.changed(piece.footprint, piece.last_seen.moment).is_some_and(|share| share >= REPLACED_SHARE);
                self.gone.push(Piece { went: Some(self.now().moment), ..piece });
            } else if !self.is_untouched(&piece) {
                seen.push(piece);
            } else if !is_flicker {
                seen.push(Piece { last_seen: self.now(), ..piece });
            }
        }
        let came = seen.iter().zip(&is_new).filter(|(_, is_new)| **is_new);
        self.news = came.map(|(piece, _)| piece).chain(&self.gone[gone_before..]).map(Piece::at).collect();
        sort_by_x(&mut self.news);
        self.gone.retain(|piece| claimed.ever.contains(&piece.id) || secs - piece.last_seen.secs < KEPT_SECS);
        self.pieces = seen;
        sort_by_x(&mut self.pieces);
        sort_by_x(&mut self.gone);
        self.index = self.pieces.iter().chain(&self.gone).enumerate().map(|(index, piece)| (piece.id, index)).collect();
        !self.news.is_empty() || !sighting.ground.as_slice().contains(&Ground::Moving)
    }

    fn detections(&mut self, sighting: &Sighting) -> Vec<Piece> {
        let counters = sighting.counters.iter().copied().map(Detection::Counter);
        let (now, first) = (self.now(), self.made);
        self.made = self.made.wrapping_add((sighting.counters.len() + sighting.stands.len()) as u32);
        (0..)
            .zip(counters.chain(sighting.stands.iter().copied().map(Detection::Stand)))
            .map(|(index, detection)| Piece::new(PieceId(first.wrapping_add(index)), detection, sighting, now))
            .filter(|piece| (piece.at().x + piece.at().y + piece.spot.sigma_mm + piece.confidence).is_finite())
            .filter(|piece| piece.footprint.hull.distance(piece.at()) < FARTHEST_MATCH_MM + FARTHEST_HULL_MM)
            .filter(|piece| match sighting.ground.at(piece.at()) {
                Ground::Moving => false,
                // Knuckles and cuffs pass for doubtful pieces.
                Ground::Hidden => piece.confidence >= PLAINLY_SEEN,
                _ => true,
            })
            .collect()
    }

    /// Adds a doubtful stand wherever something solid has come that no piece accounts for.
    fn add_traces(&mut self, sighting: &Sighting, seen: &mut Vec<Piece>) {
        let stands = seen.iter().filter(|piece| piece.is_stand());
        let explained: Vec<TablePoint> =
            stands.flat_map(|piece| [piece.footprint.base, piece.footprint.hull]).collect();
        let patches = filled_patches(sighting);
        if !patches.is_empty() {
            self.filled.insert(self.now().moment, patches.iter().map(|patch| middle_of(patch)).collect());
        }
        for trace in traces(&patches, &explained, sighting.eye) {
            seen.push(Piece::new(PieceId(self.made), Detection::Stand(trace), sighting, self.now()));
            self.made = self.made.wrapping_add(1);
        }
    }

    /// For each earlier piece that is seen again, which of `seen` it is.
    fn match_up(&self, seen: &[Piece], earlier: &[Piece], claimed: &Claimed) -> BTreeMap<usize, usize> {
        let mut candidates = Vec::new();
        for (index, piece) in seen.iter().enumerate() {
            for (other, past) in near(earlier, piece.at(), FARTHEST_MATCH_MM) {
                let off_mm = piece.at().distance(past.at());
                let overlaps = piece.is_stand() == past.is_stand()
                    && off_mm < if piece.is_stand() { SAME_STAND_MM } else { OVERLAP_MM };
                let is_replaced = || {
                    let base = self.changed(Footprint::flat(past.at()), past.last_seen.moment);
                    // A hull may have come to hang over litter, and a hand may have hidden part of a ship's coming.
                    let is_excused =
                        !claimed.best.contains(&past.id) || self.now().secs - past.came.secs < JUST_LAID_SECS;
                    piece.is_stand()
                        && !(is_excused && off_mm < SAME_PLACE_MM)
                        && base.is_some_and(|share| share >= REPLACED_SHARE)
                };
                // A trace is placed so roughly that a ship which is put down beside it would pass for it.
                let is_beside_a_trace = past.is_a_trace()
                    && self.changed(piece.footprint, past.last_seen.moment).is_none_or(|share| share >= REPLACED_SHARE);
                if !is_beside_a_trace && (piece.could_be(past) && !is_replaced() || overlaps && self.is_untouched(past))
                {
                    candidates.push((off_mm, index, other));
                }
            }
        }
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut pairs, mut is_paired) = (BTreeMap::new(), vec![false; seen.len()]);
        for (_, index, other) in candidates {
            if !is_paired[index] && !pairs.contains_key(&other) {
                is_paired[index] = true;
                pairs.insert(other, index);
            }
        }
        pairs
    }

    fn is_untouched(&self, piece: &Piece) -> bool {
        self.changed(piece.footprint, piece.last_seen.moment).is_some_and(|share| share < UNTOUCHED_SHARE)
    }

    /// Whether a piece is still there though it was not found.
    fn stays(&self, piece: &Piece) -> bool {
        let is_covered = |ground| matches!(ground, Ground::Moving | Ground::Hidden);
        let mut cells = piece.footprint.cells().map(|cell| self.ground_at(GroundMap::centre_of(cell)));
        match self.changed(piece.footprint, piece.last_seen.moment) {
            Some(share) => share < UNTOUCHED_SHARE,
            None => !self.ground_at(piece.at()).is_in_sight() || cells.any(is_covered),
        }
    }

    /// Says how and when each new piece came. `left` are the earlier pieces that this sighting does not show.
    fn date_arrivals(&mut self, seen: &mut [Piece], is_new: &[bool], left: &[Piece], before: Stamp) {
        let mut new: Vec<&mut Piece> =
            seen.iter_mut().zip(is_new).filter(|(_, is_new)| **is_new).map(|(piece, _)| piece).collect();
        for piece in &mut new {
            let covered_it = |(_, left): (usize, &Piece)| {
                let within_mm = if left.is_stand() { CROWDED_MM } else { OVERLAP_MM };
                left.is_stand() >= piece.is_stand()
                    && left.footprint.distance(piece.at()) < within_mm
                    && !self.stays(left)
            };
            piece.arrival = match self.changed(piece.footprint, before.moment) {
                Some(0.0) => Arrival::Overlooked,
                Some(REPLACED_SHARE..) if !near(left, piece.at(), FARTHEST_HULL_MM).any(covered_it) => Arrival::Laid,
                _ => Arrival::Uncovered,
            };
        }
        let landed = new.iter().any(|piece| piece.is_stand() && piece.was_laid() && piece.confidence >= PLAINLY_SEEN);
        if let Some(now) = self.stamps.last_mut() {
            now.landings += u32::from(landed);
        }
        for piece in new {
            piece.came_in_play = self.last_gap.max(self.comparable_since()) < self.now().moment;
            piece.came = match piece.arrival {
                Arrival::Overlooked => {
                    self.last_change(piece.footprint).unwrap_or(self.stamp(self.changes.comparable_since()))
                }
                Arrival::Laid | Arrival::Uncovered => self.now(),
            };
        }
    }

    /// A piece that is on the table or has been. Those that a trail claims are never forgotten.
    pub fn piece(&self, id: PieceId) -> Option<&Piece> {
        let index = *self.index.get(&id)?;
        self.pieces.get(index).or_else(|| self.gone.get(index - self.pieces.len()))
    }

    /// A piece that is still on the table.
    pub fn present(&self, id: PieceId) -> Option<&Piece> {
        self.pieces.get(*self.index.get(&id)?)
    }

    /// How much of a footprint has changed after `since`, from 0 to 1, if that can be told.
    pub fn changed(&self, footprint: Footprint, since: Moment) -> Option<f64> {
        self.changed_between(footprint, since, self.changes.now())
    }

    pub fn changed_between(&self, footprint: Footprint, from: Moment, to: Moment) -> Option<f64> {
        self.changes.share(footprint, [from, to], Counting::All, &self.view.as_ref()?.ground)
    }

    /// How much of a footprint something solid has come to, from 0 to 1, if that can be told.
    pub fn occupied_between(&self, footprint: Footprint, from: Moment, to: Moment) -> Option<f64> {
        self.changes.share(footprint, [from, to], Counting::Occupying, &self.view.as_ref()?.ground)
    }

    /// How much of a footprint has changed so that nothing solid is left, from 0 to 1, if that can be told.
    pub fn bared_between(&self, footprint: Footprint, from: Moment, to: Moment) -> Option<f64> {
        self.changes.share(footprint, [from, to], Counting::Baring, &self.view.as_ref()?.ground)
    }

    /// From 0 if a footprint has only ever changed as it does when a model is turned or nudged, to 1 if at some moment
    /// after `from` and by `to` it changed as it does when a model leaves.
    /// The moment is the one at which it changed most like that.
    pub fn emptiness(&self, footprint: Footprint, from: Moment, to: Moment) -> (f64, Moment) {
        let Some(view) = &self.view else { return (0.0, to) };
        let emptied = |by: Moment| {
            let share = |counting| self.changes.share(footprint, [Moment(by.0 - 1), by], counting, &view.ground);
            share(Counting::Baring).zip(share(Counting::Occupying)).map_or(0.0, |(bared, filled)| bared - filled)
        };
        let moments = self.changes.moments_of_change(footprint, &view.ground).into_iter();
        let changes = moments.filter(|by| from < *by && *by <= to).map(|by| (emptied(by) / REPLACED_SHARE, by));
        changes.max_by(|a, b| a.0.total_cmp(&b.0)).map_or((0.0, to), |(share, by)| (share.clamp(0.0, 1.0), by))
    }

    /// The last moment that showed a footprint before a change there that came to light at `by`.
    pub fn hidden_since(&self, footprint: Footprint, by: Moment) -> Moment {
        self.view.as_ref().and_then(|view| self.changes.last_sight_before(footprint, by, &view.ground)).unwrap_or(by)
    }

    /// Whether something solid came to any of the ground within `within_mm` of `at`, at this moment.
    pub fn was_filled_near(&self, at: TablePoint, within_mm: f64, moment: Moment) -> bool {
        self.filled.get(&moment).is_some_and(|places| places.iter().any(|place| place.distance(at) < within_mm))
    }

    pub fn last_change(&self, footprint: Footprint) -> Option<Stamp> {
        Some(self.stamp(self.changes.last_change(footprint, &self.view.as_ref()?.ground)?))
    }

    /// The middle of the ground within `reach_mm` of `at` that has changed after `since`.
    pub fn middle_of_change(&self, at: TablePoint, reach_mm: f64, since: Moment) -> TablePoint {
        self.view.as_ref().map_or(at, |view| self.changes.middle_of_change(at, reach_mm, since, &view.ground))
    }

    /// The ground that a model standing at `at` would cover, whatever its stalk.
    pub fn footprint_at(&self, at: TablePoint) -> Footprint {
        Footprint { base: at, hull: self.view.as_ref().map_or(at, |view| view.eye.behind(at, STALK_MM)) }
    }

    /// Whether the last sighting could tell any model from the mat, which takes a picture of the mat when it was bare.
    pub fn sees_hulls(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.has_hulls)
    }

    /// Whether anything but mat and counters shows where a model at `at` would.
    pub fn is_occupied(&self, at: TablePoint) -> bool {
        self.footprint_at(at).cells().any(|cell| self.ground_at(GroundMap::centre_of(cell)) == Ground::Cluttered)
    }

    pub fn now(&self) -> Stamp {
        self.stamps.last().copied().unwrap_or_default()
    }

    pub fn stamp(&self, moment: Moment) -> Stamp {
        moment.0.checked_sub(1).and_then(|index| self.stamps.get(index as usize)).copied().unwrap_or_default()
    }

    /// The last sighting that is more than `secs` before `stamp`'s, and the last that is at most so long after it.
    pub fn moments_around(&self, stamp: Stamp, secs: f64) -> (Moment, Moment) {
        let until = |last_secs: f64| Moment(self.stamps.partition_point(|each| each.secs <= last_secs) as u32);
        (until(stamp.secs - secs), until(stamp.secs + secs))
    }

    /// Whether the last sighting showed a piece come or go within `within_mm` of `at`, or the ground change there.
    pub fn has_news_at(&self, at: TablePoint, within_mm: f64) -> bool {
        let before = Moment(self.changes.now().0.saturating_sub(1));
        near(&self.news, at, within_mm).next().is_some()
            || self.changed(Footprint::flat(at), before).is_some_and(|share| share > 0.0)
    }

    /// The last sighting before which moves may have been made unseen.
    pub fn last_gap(&self) -> Moment {
        self.last_gap
    }

    /// Takes it that moves may have been made unseen before the last sighting.
    pub fn allow_a_gap(&mut self) {
        self.last_gap = self.changes.now();
    }

    /// The first of the sightings that can be compared with the last.
    pub fn comparable_since(&self) -> Moment {
        self.changes.comparable_since()
    }

    pub fn has_looked(&self) -> bool {
        self.view.is_some()
    }

    pub fn is_blurred(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.focus == Focus::Blurred)
    }

    pub fn forget_changes(&mut self) {
        self.changes.forget();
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

    pub fn near(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = &Piece> {
        near(&self.pieces, at, within_mm).map(|(_, piece)| piece)
    }

    pub fn gone_near(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = &Piece> {
        near(&self.gone, at, within_mm).map(|(_, piece)| piece)
    }
}
