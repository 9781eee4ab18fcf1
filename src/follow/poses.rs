//! Every pose that one move of one ship may be in, given what is on the table.

use super::course::{Course, Landing, Place, is_at_rest};
use super::evidence::{MARKER_GATE_MM, NUDGE_MM, Search};
use super::odds::Spot;
use super::pose::{Evidence, Key, Leg, ONE_PLACE_MM, Pose, Stage};
use super::scene::{CROWDED_MM, Piece};
use crate::geometry::{Position, TablePoint, TableVector};

/// The chance that an old counter is still there while the move is being made, and once it is finished.
const STAYS_WHILE_MOVING: f64 = 0.93;
const STAYS_AFTERWARDS: f64 = 0.15;
/// A counter whose colour costs more than this starts no move, though it may be taken where one is expected.
const WRONG_COLOUR: f64 = 3.5;
/// A place that no reach makes less costly than this is not considered.
const OUT_OF_REACH: f64 = 14.0;
/// A counter that costs more than this as a ship's new marker is not considered.
const MISLAID: f64 = 10.0;
/// A place measured more poorly than this may be in the wrong hex, unless the next hex costs `CLEAR_SNAP` more.
const POORLY_MEASURED_MM: f64 = 3.5;
pub(super) const CLEAR_SNAP: f64 = 2.5;

pub(super) struct Poser<'a> {
    pub search: &'a Search<'a>,
    pub course: &'a Course<'a>,
    pub leg: Leg,
}

impl Poser<'_> {
    fn key(&self, stage: Stage, to: Position, place: Place) -> Key {
        Key::new(self.leg, stage, to, place)
    }

    /// The ship where it began: untouched, aiming, lifted or gone.
    pub fn unmoved(&self, poses: &mut Vec<Pose>) {
        let (course, search) = (self.course, self.search);
        let key = self.key(Stage::Rest, course.ship.start.at, course.start);
        let mut resting = self.with_old_marker(search.ship_at(&course.start));
        // At rest before the next turn is the same thing as done with this one.
        if self.leg == Leg::ThisTurn {
            let marker_aim = self.old_marker_shows().then(|| course.drift().at);
            let pose = |key: Key| move |evidence: Evidence| Pose { marker_aim, ..Pose::new(key, evidence) };
            let lifted = self.with_old_marker(search.lifted_from(&course.start));
            poses.extend(resting.iter().cloned().map(pose(key)));
            poses.extend(lifted.into_iter().map(pose(Key { lifted: true, ..key })));
            let unseen = Evidence::default().costing(search.unseen_cost(self.reach_out_of_sight()));
            poses.push(pose(Key { stage: Stage::Gone, ..key })(unseen));
        }
        if course.has_marker() {
            let worth = |evidence: &Evidence| evidence.bid.cost - 8.0 * evidence.bid.claims.len() as f64;
            resting.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
            self.aiming(&resting[..resting.len().min(3)], poses);
        }
    }

    fn old_marker_shows(&self) -> bool {
        self.course.has_marker() && !is_at_rest(&self.course.ship)
    }

    fn with_old_marker(&self, found: Vec<Evidence>) -> Vec<Evidence> {
        if !self.old_marker_shows() {
            return found;
        }
        let (start, target) = (self.course.start, self.course.drift_target());
        found.iter().flat_map(|so_far| self.search.marker_at(so_far, &start, target)).collect()
    }

    fn reach_out_of_sight(&self) -> bool {
        let spoke = TableVector::new(self.course.farthest_mm() / 2.0, 0.0);
        let rim =
            (0..6).map(|step| self.course.drift().at + spoke.turned(f64::from(step) * std::f64::consts::FRAC_PI_3));
        rim.filter(|at| self.search.scene.out_of_sight(*at)).count() >= 2
    }

    fn aiming(&self, resting: &[Evidence], poses: &mut Vec<Pose>) {
        for (index, piece, colour) in self.search.counters(self.course.drift().at, self.course.farthest_mm()) {
            let on_its_marker = self.course.start.marker.is_some_and(|marker| marker.at.distance(piece.spot.at) < 6.0);
            if on_its_marker || piece.stray || colour > WRONG_COLOUR || !self.search.may_begin_from(piece) {
                continue;
            }
            let landing = self.course.land(piece.spot, None);
            for evidence in resting.iter().filter(|evidence| !evidence.bid.claims.contains(&index)) {
                let key = self.key(Stage::Aiming, landing.to, Place::bare(piece.spot));
                let pose = Pose::new(key, evidence.claiming(index, colour + landing.cost));
                poses.push(Pose { place_cost: landing.cost, ..pose });
            }
        }
    }

    /// The ship somewhere else: at the end of the move that the game has, if it has one, at the places that were
    /// likely at the last look, or wherever pieces suggest.
    /// `everywhere` adds every hex in reach, for a move that must have been made though nothing shows it.
    pub fn moved(&self, settled: Option<Key>, remembered: &[Key], everywhere: bool, poses: &mut Vec<Pose>) {
        for (place, settled_to) in self.places(settled, remembered, everywhere) {
            let landing = self.course.land(place.spot, None);
            let stays = landing.to == self.course.ship.start.at;
            if landing.cost > OUT_OF_REACH && settled_to.is_none()
                || stays && (is_at_rest(&self.course.ship) || self.leg == Leg::NextTurn)
            {
                continue;
            }
            let landing = Landing { cost: landing.cost.min(OUT_OF_REACH), ..landing };
            let found: Vec<Evidence> =
                self.search.ship_at(&place).into_iter().map(|evidence| evidence.costing(landing.cost)).collect();
            let first = poses.len();
            if self.course.has_marker() && !stays {
                let shifted = self.with_old_counters(found.clone(), &place, STAYS_WHILE_MOVING);
                poses.extend(shifted.into_iter().map(|evidence| self.pose(Stage::Shifted, place, landing, evidence)));
            }
            self.done(&found, place, landing, settled_to, poses);
            if let Some(to) = settled_to {
                let lifted = self.search.lifted_from(&place).into_iter().map(|evidence| evidence.costing(landing.cost));
                let first_lifted = poses.len();
                self.done(&lifted.collect::<Vec<_>>(), place, landing, Some(to), poses);
                poses[first_lifted..].iter_mut().for_each(|pose| pose.key.lifted = true);
            }
            poses[first..].iter_mut().for_each(|pose| pose.place_cost = landing.cost);
        }
    }

    /// Each place worth trying. One where the ship has settled comes with the hex that it was given then.
    fn places(&self, settled: Option<Key>, remembered: &[Key], everywhere: bool) -> Vec<(Place, Option<Position>)> {
        let (course, search) = (self.course, self.search);
        let mut places: Vec<_> = settled.map(|key| (key.place, Some(key.to))).into_iter().collect();
        for key in remembered.iter().filter(|key| key.leg == self.leg && key.has_destination()) {
            let is_settled = settled.is_some_and(|settled| settled.at().distance(key.at()) < ONE_PLACE_MM);
            if !is_settled && places.iter().all(|(place, _)| place.spot.at.distance(key.at()) > 2.0) {
                places.push((Place { marker: None, taped: None, ..key.place }, None));
            }
        }
        let known = places.len();
        let (drift, farthest_mm) = (course.drift(), course.farthest_mm());
        let plain = |(_, piece, colour): (usize, &Piece, f64)| {
            (colour <= WRONG_COLOUR && search.may_begin_from(piece)).then_some(piece.spot)
        };
        let mut spots: Vec<Spot> = search.counters(drift.at, farthest_mm).filter_map(plain).collect();
        let stands = search.stands(drift.at, farthest_mm).filter(|(_, piece)| search.may_begin_from(piece));
        spots.extend(stands.filter_map(|(_, piece)| match search.models {
            1 => Some(Spot::new(piece.spot.at, piece.spot.sigma_mm.hypot(1.5))),
            _ => search.bodies(piece.spot.at).last().map(|body| body.spot),
        }));
        if course.has_marker() {
            let ahead = course.start.spot.at.towards(drift.at, 2.0);
            let markers = search.counters(ahead, 2.0 * farthest_mm).filter_map(plain);
            // A piece that lies at the place itself measures it better than a marker twice as far away.
            let unmeasured = |halfway: &Spot| spots.iter().all(|spot| spot.at.distance(halfway.at) > NUDGE_MM);
            let halfways: Vec<Spot> = markers.map(|marker| course.halfway_to(marker)).filter(unmeasured).collect();
            spots.extend(halfways);
            spots.extend(
                search
                    .stands(drift.at, farthest_mm)
                    .filter(|(_, piece)| piece.owner.is_none())
                    .filter_map(|(index, _)| search.crowded_out_of(index)),
            );
        }
        // With no counter to stand on, a model near its marker is wherever it is seen.
        let seen_near =
            |drift: &Spot| !course.has_marker() && spots.iter().any(|spot| spot.at.distance(drift.at) < CROWDED_MM);
        let drifts: Vec<Spot> = course.drifts().filter(|drift| !seen_near(drift)).collect();
        spots.extend(drifts);
        if everywhere && course.turn.rules().grid {
            let hexes = course.turn.reach(&course.ship).into_iter().take(200);
            spots.extend(hexes.map(|hex| Spot::new(course.grid.centre_of(hex), 3.0)));
        }
        let stop = course.allows(course.ship.start.at).then_some(Place { marker: None, taped: None, ..course.start });
        for fresh in stop.into_iter().chain(spots.into_iter().map(Place::bare)) {
            // A known place holds against a nudge, and gives way only to a much better measurement.
            let covers = |(index, (place, _)): (usize, &(Place, Option<Position>))| {
                let sharper = fresh.spot.sigma_mm > 2.5 * place.spot.sigma_mm && fresh.spot.sigma_mm < 6.0;
                let within_mm = match (index < known, sharper) {
                    (true, _) => ONE_PLACE_MM + (fresh.spot.sigma_mm - 2.0).max(0.0),
                    (false, true) => ONE_PLACE_MM,
                    (false, false) => 2.0,
                };
                place.spot.at.distance(fresh.spot.at) < within_mm && fresh.spot.sigma_mm > 0.6 * place.spot.sigma_mm
            };
            if !places.iter().enumerate().any(covers) {
                places.push((fresh, None));
            }
        }
        places
    }

    fn with_old_counters(&self, mut found: Vec<Evidence>, place: &Place, stays: f64) -> Vec<Evidence> {
        let (start, drift) = (self.course.start.spot, self.course.drift());
        let old = [Some(start), self.old_marker_shows().then_some(drift)];
        for counter in old.into_iter().flatten().filter(|counter| counter.at.distance(place.spot.at) > ONE_PLACE_MM) {
            found = self.search.old_counter(found, counter, place.spot.at, stays);
        }
        found
    }

    fn done(
        &self,
        found: &[Evidence],
        place: Place,
        landing: Landing,
        settled_to: Option<Position>,
        poses: &mut Vec<Pose>,
    ) {
        let (course, search) = (self.course, self.search);
        let unmarked = Landing { to: settled_to.unwrap_or(landing.to), ..landing };
        if !course.has_marker() {
            return poses
                .extend(found.iter().map(|evidence| self.pose(Stage::Done, place, unmarked, evidence.clone())));
        }
        let (target, taped) = (course.target(unmarked.to), course.taped(place.spot, unmarked.to));
        let mut finish = |found: Vec<Evidence>, landing: Landing, aim: TablePoint| {
            for evidence in self.with_old_counters(found, &place, STAYS_AFTERWARDS) {
                let marker_aim = Some(evidence.marker.map_or(aim, |marker| marker.at));
                poses.push(Pose { marker_aim, taped: Some(taped), ..self.pose(Stage::Done, place, landing, evidence) });
            }
        };
        if let Some(last) = place.marker {
            let marked = found.iter().flat_map(|so_far| search.marker_at(so_far, &place, target));
            return finish(marked.collect(), Landing { second: None, ..unmarked }, last.at);
        }
        let hidden_aim = |aim: &TablePoint| search.counter_miss(*aim, Some(place.spot.at));
        let aim = if hidden_aim(&taped.at) + 1.0 < hidden_aim(&target) { taped.at } else { target };
        finish(
            found.iter().map(|so_far| search.marker_missed(so_far, aim, place.spot.at, false)).collect(),
            unmarked,
            aim,
        );
        if place.spot.at.distance(course.start.spot.at) < ONE_PLACE_MM {
            return;
        }
        let within_mm = MARKER_GATE_MM + taped.at.distance(target) + 2.0 * place.spot.sigma_mm;
        for (index, piece, colour) in search.counters(taped.at, within_mm) {
            let marked = course.land(place.spot, Some(piece.spot));
            let cost = colour + marked.cost - landing.cost;
            if cost < MISLAID {
                let free = found.iter().filter(|so_far| !so_far.bid.claims.contains(&index));
                let claim = |so_far: &Evidence| Evidence { marker: Some(piece.spot), ..so_far.claiming(index, cost) };
                finish(free.map(claim).collect(), marked, aim);
            }
        }
    }

    fn pose(&self, stage: Stage, place: Place, landing: Landing, evidence: Evidence) -> Pose {
        let snap_margin = landing.second.map_or(f64::INFINITY, |(_, margin)| margin);
        // Between two neighbouring hexes either will do, but not between the hex under a ship and one far from it.
        let far_off = self.course.grid.point_of(landing.to).distance(place.spot.at) > self.course.grid.hex_mm;
        let poorly_measured = far_off || place.spot.sigma_mm > POORLY_MEASURED_MM && evidence.marker.is_none();
        let other_hex =
            landing.second.filter(|(to, _)| *to != landing.to && poorly_measured && snap_margin < CLEAR_SNAP);
        let pose = Pose::new(self.key(stage, landing.to, place), evidence);
        Pose { other_hex: other_hex.map(|(to, _)| to), snap_margin, ..pose }
    }
}
