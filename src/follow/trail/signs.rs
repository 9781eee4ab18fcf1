//! The places on the table where one ship's move may have ended.

use std::collections::BTreeMap;

use super::search::Search;
use super::station::Station;
use crate::follow::lengths::{CROWDED_MM, NUDGE_MM, ONE_PLACE_MM, TETHER_MM};
use crate::follow::movement::course::Course;
use crate::follow::observe::changes::{Footprint, REPLACED_SHARE};
use crate::follow::observe::piece::{FAINT, PLAINLY_SEEN, Piece, Stamp};
use crate::follow::probability::Estimate;
use crate::geometry::{TablePoint, TableVector};

/// A bound on the work for one ship, which only a huge thrust over a crowded table comes near.
pub const MOST_SIGNS: usize = 24;
/// Changed ground is looked for within this many hexes of the marker.
const GROUND_SEARCH_HEXES: u32 = 6;
/// How well changed ground alone places a flat piece, and a model.
const FLAT_CHANGE_MM: f64 = 3.0;
const MODEL_CHANGE_MM: f64 = 6.0;
/// How well a ship keeps its place in a formation.
const IN_FORMATION_MM: f64 = 2.5;
/// A model with no room stands about this far from its true place.
const ASIDE_MM: f64 = 22.0;

/// A place that something points to, and when a ship would have come there.
#[derive(Clone, Copy, Debug)]
pub struct Sign {
    pub spot: Estimate,
    pub when: Stamp,
}

/// Keeps the few that are nearest to `aim`.
pub fn keep_nearest<T>(things: &mut Vec<T>, aim: TablePoint, at: impl Fn(&T) -> TablePoint) {
    if things.len() > MOST_SIGNS {
        things.select_nth_unstable_by(MOST_SIGNS, |a, b| at(a).distance(aim).total_cmp(&at(b).distance(aim)));
        things.truncate(MOST_SIGNS);
    }
}

impl Search<'_> {
    /// Where a stand, or a counter that may be all that shows of a ship, puts this one.
    pub fn sign_of(&self, piece: &Piece) -> Sign {
        let spot = match (piece.is_stand(), self.ship.profile.models) {
            (true, 1) if self.has_marker() => piece.spot.beneath(),
            (true, 2..) => self.bodies(piece.spot.at).last().map_or(piece.spot, |body| body.spot),
            _ => piece.spot,
        };
        Sign { spot, when: piece.came }
    }

    /// The places that stands, counters, the ship's formation and changes of the ground point to.
    pub fn signs(&self, from: &Station, course: &Course) -> Vec<Sign> {
        let (drift, farthest_mm) = (course.drift(), course.farthest_mm());
        // The trails that older signs gave have been kept, if they were worth it.
        let has_just_left = self.is_thorough || self.tracker.has_news_at(from.model_at(), NUDGE_MM);
        let is_news = |at: TablePoint| {
            let marker = course.start.spot.at.towards(at, 2.0);
            has_just_left
                || self.tracker.has_news_at(at, CROWDED_MM)
                || self.has_marker() && self.tracker.has_news_at(marker, TETHER_MM)
        };
        let mut departures = BTreeMap::new();
        let mut is_timely = |when: Stamp| {
            let cost = departures.entry(when.moment).or_insert_with(|| {
                self.leaving_cost(from, self.tracker.moments_around(when, self.priors.in_transit_secs).1)
            });
            when.moment > from.seen && *cost < self.priors.hopeless
        };
        let mut new_pieces = |at: TablePoint, within_mm: f64| {
            let pieces = self.tracker.near(at, within_mm).filter(|piece| is_timely(piece.came));
            let mut pieces: Vec<&Piece> =
                pieces.filter(|piece| piece.is_stand() || self.is_own_colour(piece)).collect();
            keep_nearest(&mut pieces, at, |piece| piece.spot.at);
            pieces
        };
        let mut pieces = new_pieces(drift.at, farthest_mm);
        // A ship that has never shown is more likely overlooked than gone, so only a firm sign moves it.
        let has_shown = from.trail().any(Station::is_shown);
        pieces.retain(|piece| is_news(piece.spot.at) && (has_shown || piece.was_laid() || piece.confidence > FAINT));
        let ahead = course.start.spot.at.towards(drift.at, 2.0);
        let mut markers = if self.has_marker() { new_pieces(ahead, 2.0 * farthest_mm) } else { Vec::new() };
        markers.retain(|piece| !piece.is_stand());
        let mut signs: Vec<Sign> = pieces.iter().map(|piece| self.sign_of(piece)).collect();
        signs.sort_by(|a, b| a.spot.sigma_mm.total_cmp(&b.spot.sigma_mm));
        // A stand that is found between two ships says little of either, so their other signs are tried as well.
        let is_measured = |signs: &[Sign], spot: Estimate| {
            signs.iter().any(|sign| {
                let off_mm = sign.spot.at.distance(spot.at);
                off_mm < 3.0
                    || off_mm < ONE_PLACE_MM && sign.spot.sigma_mm < 1.3 * spot.sigma_mm && !self.is_crowded(spot.at)
            })
        };
        let mut add = |spot: Estimate, when: Option<Stamp>| {
            if !is_news(spot.at) {
                return;
            }
            let changed = self.tracker.last_change(self.tracker.footprint_at(spot.at));
            let after_a_gap = self.tracker.stamp(self.tracker.last_gap().max(self.tracker.comparable_since()));
            let when = changed.filter(|changed| changed.moment > from.seen).or(when).unwrap_or(after_a_gap);
            if is_timely(when) && !is_measured(&signs, spot) {
                signs.push(Sign { spot, when });
            }
        };
        if self.has_marker() {
            let is_thrust_counter = |piece: &&Piece| piece.last_seen.moment >= from.seen && self.is_own_colour(piece);
            let old = self
                .tracker
                .near(drift.at, farthest_mm)
                .filter(|piece| piece.was_laid() && piece.came.moment <= from.seen);
            for counter in
                self.tracker.gone_near(drift.at, farthest_mm).chain(old).filter(is_thrust_counter).take(MOST_SIGNS)
            {
                add(counter.spot, None);
            }
        }
        for marker in &markers {
            add(course.halfway_to(marker.spot), Some(marker.came));
        }
        if has_shown {
            for &to in &course.in_formation {
                add(Estimate::new(self.grid.point_of(to), IN_FORMATION_MM), None);
            }
        }
        if self.has_marker() {
            course.drifts().for_each(|drift| add(drift, None));
            let has_its_marker = |stand: &Piece| {
                markers.iter().any(|marker| course.halfway_to(marker.spot).at.distance(stand.spot.at) < ONE_PLACE_MM)
            };
            for stand in pieces
                .iter()
                .filter(|piece| piece.is_stand() && self.ship.profile.models == 1 && !has_its_marker(piece))
            {
                self.crowded_out_of(stand).for_each(|spot| add(spot, Some(stand.came)));
            }
        }
        let is_explained = |spot: &Estimate| {
            let explains = |stand: &&Piece| {
                stand.is_stand() && stand.confidence >= PLAINLY_SEEN && stand.footprint.distance(spot.at) < CROWDED_MM
            };
            pieces.iter().any(explains) && !self.is_crowded(spot.at)
        };
        for spot in self.changed_ground(from, course).into_iter().filter(|spot| !is_explained(spot)) {
            add(spot, None);
        }
        signs.retain(|sign| sign.spot.at.distance(from.place.spot.at) > NUDGE_MM);
        signs
    }

    /// The places that a stand may be beside, if it stands where it does for want of room.
    fn crowded_out_of(&self, stand: &Piece) -> impl Iterator<Item = Estimate> {
        let spoke = |step: u32| TableVector::new(ASIDE_MM, 0.0).turned(f64::from(step) * std::f64::consts::TAU / 10.0);
        let ring = (0..10).map(move |step| Estimate::new(stand.spot.at + spoke(step), 5.0));
        ring.filter(move |spot| self.had_no_room(*spot, stand) > 0.3)
    }

    /// Where the ship would stand if it were what has just changed the ground, though the detector found nothing there.
    fn changed_ground(&self, from: &Station, course: &Course) -> Vec<Estimate> {
        let (since, _) = self.tracker.moments_around(self.tracker.now(), self.priors.in_transit_secs);
        let since = since.max(from.seen);
        if self.tracker.changed(from.footprint, since).is_none_or(|share| share == 0.0) {
            return Vec::new();
        }
        let is_flat = self.is_flat(from);
        let place = |at: TablePoint| {
            let at = if self.by_tape() {
                (0..3).fold(at, |at, _| self.tracker.middle_of_change(at, 19.0, since))
            } else {
                at
            };
            let changed = match is_flat {
                true => self.tracker.changed(Footprint::flat(at), since),
                false => self.tracker.occupied_between(self.tracker.footprint_at(at), since, self.tracker.now().moment),
            };
            changed
                .is_some_and(|share| share >= REPLACED_SHARE)
                .then_some(Estimate::new(at, if is_flat { FLAT_CHANGE_MM } else { MODEL_CHANGE_MM }))
        };
        let hexes = from.state.marker().hex().within(course.thrust_hexes().min(GROUND_SEARCH_HEXES));
        hexes.filter_map(|hex| place(self.grid.centre_of(hex))).take(MOST_SIGNS).collect()
    }
}
