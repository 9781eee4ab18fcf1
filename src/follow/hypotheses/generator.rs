//! Every hypothesis that one move of one ship may be in, given what is on the table.

use super::hypothesis::{Evidence, Hypothesis, Key, Leg, ONE_PLACE_MM, Stage};
use super::marker_search::MARKER_GATE_MM;
use super::model_search::{Search, WRONG_COLOUR};
use crate::follow::movement::course::{Course, Place, is_at_rest};
use crate::follow::movement::landing::Landing;
use crate::follow::probability::Estimate;
use crate::geometry::{Position, TablePoint, TableVector};

/// The chance that an old counter is still there while the move is being made, and once it is finished.
const STAYS_WHILE_MOVING: f64 = 0.96;
const STAYS_AFTERWARDS: f64 = 0.15;
/// The cost of a ship's having moved, though its model stands just where it did.
const MODEL_UNTOUCHED: f64 = 5.0;
/// What it adds to a new marker that it takes the place of another, and that it has been lying about unwanted.
const LAID_AGAIN: f64 = 3.0;
const STRAY_MARKER: f64 = 1.0;
/// A place is asked about if it is this likely to be wrong: on hexes, by tape with no marker in sight, and where the
/// camera could do no better. The last is high because the same doubt would come at every move.
const RISK_ON_HEXES: f64 = 0.035;
const RISK_BY_TAPE: f64 = 0.015;
const RISK_AT_BEST: f64 = 0.3;
/// A place that no reach makes less costly than this is not considered.
const OUT_OF_REACH: f64 = 14.0;
/// A counter that costs more than this as a ship's new marker is not considered.
const MISLAID: f64 = 10.0;
/// A move that has been snapped goes to another hex only if the next likeliest then costs this much more.
pub const CLEAR_SNAP: f64 = 2.5;

pub struct Generator<'a> {
    pub search: &'a Search<'a>,
    pub course: &'a Course<'a>,
    pub leg: Leg,
}

impl Generator<'_> {
    fn key(&self, stage: Stage, to: Position, place: Place) -> Key {
        Key::new(self.leg, stage, to, place)
    }

    /// The ship where it began: untouched, aiming, lifted or gone.
    pub fn unmoved(&self, hypotheses: &mut Vec<Hypothesis>) {
        let (course, search) = (self.course, self.search);
        let key = self.key(Stage::Rest, course.ship.start.at, course.start);
        let mut resting = self.with_old_marker(search.ship_at(&course.start));
        // At rest before the next turn is the same thing as done with this one.
        if self.leg == Leg::ThisTurn {
            let marker_aim = self.old_marker_shows().then(|| course.drift().at);
            let hypothesis =
                |key: Key| move |evidence: Evidence| Hypothesis { marker_aim, ..Hypothesis::new(key, evidence) };
            let lifted = self.with_old_marker(search.lifted_from(&course.start));
            hypotheses.extend(resting.iter().cloned().map(hypothesis(key)));
            hypotheses.extend(lifted.into_iter().map(hypothesis(Key { lifted: true, ..key })));
            let unseen = Evidence::default().costing(search.unseen_cost(self.reach_out_of_sight()));
            hypotheses.push(hypothesis(Key { stage: Stage::Gone, ..key })(unseen));
        }
        if course.has_marker() {
            let worth = |evidence: &Evidence| evidence.bid.cost - 8.0 * evidence.bid.claims.len() as f64;
            resting.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
            self.aiming(&resting[..resting.len().min(3)], hypotheses);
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
        rim.filter(|at| self.search.tracker.out_of_sight(*at)).count() >= 2
    }

    fn aiming(&self, resting: &[Evidence], hypotheses: &mut Vec<Hypothesis>) {
        for (index, piece, colour) in self.search.counters(self.course.drift().at, self.course.farthest_mm()) {
            let on_its_marker = self.course.start.marker.is_some_and(|marker| marker.at.distance(piece.spot.at) < 6.0);
            if on_its_marker || piece.stray || colour > WRONG_COLOUR || !self.search.may_begin_from(piece) {
                continue;
            }
            let landing = self.course.land(piece.spot, None);
            for evidence in resting.iter().filter(|evidence| !evidence.bid.claims.contains(&index)) {
                let key = self.key(Stage::Aiming, landing.to, Place::bare(piece.spot));
                let hypothesis = Hypothesis::new(key, evidence.claiming(index, colour + landing.cost));
                hypotheses.push(Hypothesis { place_cost: landing.cost, ..hypothesis });
            }
        }
    }

    /// The ship somewhere else: at the end of the move that the game has, if it has one, at the places that were
    /// likely at the last look, or wherever pieces suggest.
    /// `everywhere` adds every hex in reach, for a move that must have been made though nothing shows it.
    pub fn moved(&self, settled: Option<Key>, remembered: &[Key], everywhere: bool, hypotheses: &mut Vec<Hypothesis>) {
        for (place, settled_to) in self.places(settled, remembered, everywhere) {
            let landing = self.course.land(place.spot, None);
            let stays = landing.to == self.course.ship.start.at;
            if landing.cost > OUT_OF_REACH && settled_to.is_none()
                || stays && (is_at_rest(&self.course.ship) || self.leg == Leg::NextTurn)
            {
                continue;
            }
            let landing = Landing { cost: landing.cost.min(OUT_OF_REACH), ..landing };
            let was = self.course.start.model.filter(|_| !stays && settled_to.is_none());
            let untouched = |(is, was): (Estimate, Estimate)| is.at.distance(was.at) < 2.0 + 1.5 * is.sigma_mm;
            let priced = |evidence: Evidence| {
                let untouched = evidence.model.zip(was).is_some_and(untouched);
                evidence.costing(landing.cost + MODEL_UNTOUCHED * f64::from(untouched))
            };
            let found: Vec<Evidence> = self.search.ship_at(&place).into_iter().map(priced).collect();
            let first = hypotheses.len();
            if self.course.has_marker() && !stays {
                let shifted = self.with_old_counters(found.clone(), &place, STAYS_WHILE_MOVING);
                hypotheses.extend(
                    shifted.into_iter().map(|evidence| self.hypothesis(Stage::Shifted, place, landing, evidence)),
                );
            }
            self.done(&found, place, landing, settled_to, hypotheses);
            if let Some(to) = settled_to {
                let lifted = self.search.lifted_from(&place).into_iter().map(|evidence| evidence.costing(landing.cost));
                let first_lifted = hypotheses.len();
                self.done(&lifted.collect::<Vec<_>>(), place, landing, Some(to), hypotheses);
                hypotheses[first_lifted..].iter_mut().for_each(|hypothesis| hypothesis.key.lifted = true);
            }
            hypotheses[first..].iter_mut().for_each(|hypothesis| hypothesis.place_cost = landing.cost);
        }
    }

    fn with_old_counters(&self, mut found: Vec<Evidence>, place: &Place, stays: f64) -> Vec<Evidence> {
        let (start, drift) = (self.course.start.spot, self.course.drift());
        // A stop is nothing but taking the marker up.
        let stopped = start.at.distance(place.spot.at) < ONE_PLACE_MM;
        let old = [Some(start), (self.old_marker_shows() && !stopped).then_some(drift)];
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
        hypotheses: &mut Vec<Hypothesis>,
    ) {
        let (course, search) = (self.course, self.search);
        let unmarked = settled_to.map_or(landing, |to| Landing { to, risk: 0.0, ..landing });
        if !course.has_marker() {
            return hypotheses
                .extend(found.iter().map(|evidence| self.hypothesis(Stage::Done, place, unmarked, evidence.clone())));
        }
        let (target, taped) = (course.target(unmarked.to), course.taped(place.spot, unmarked.to));
        let mut finish = |found: Vec<Evidence>, landing: Landing, aim: TablePoint| {
            for evidence in self.with_old_counters(found, &place, STAYS_AFTERWARDS) {
                let marker_aim = Some(evidence.marker.map_or(aim, |marker| marker.at));
                hypotheses.push(Hypothesis {
                    marker_aim,
                    taped: Some(taped),
                    ..self.hypothesis(Stage::Done, place, landing, evidence)
                });
            }
        };
        if let Some(last) = place.marker {
            let marked = found.iter().flat_map(|so_far| search.marker_at(so_far, &place, target));
            finish(marked.collect(), Landing { second: None, ..unmarked }, last.at);
            // A marker that has left may have been laid again for another hex.
            if !search.marker_has_left(last.at, place.spot.at) {
                return;
            }
        }
        let hidden_aim = |aim: &TablePoint| search.counter_miss(*aim, Some(place.spot.at));
        let aim = if hidden_aim(&taped.at) + 1.0 < hidden_aim(&target) { taped.at } else { target };
        if place.marker.is_none() {
            let missed = |aim: TablePoint, extra: f64| {
                found
                    .iter()
                    .map(|so_far| search.marker_missed(so_far, aim, place.spot.at, false).costing(extra))
                    .collect()
            };
            finish(missed(aim, 0.0), unmarked, aim);
            // Of two hexes that would both do, the one whose marker could be hidden is the likelier.
            if let Some((to, margin)) = landing.second.filter(|_| settled_to.is_none())
                && hidden_aim(&course.target(to)) + margin.max(0.0) < hidden_aim(&aim)
            {
                let other = Landing { to, second: Some((landing.to, 0.0)), ..landing };
                finish(missed(course.target(to), margin.max(0.0)), other, course.target(to));
            }
        }
        if place.spot.at.distance(course.start.spot.at) < ONE_PLACE_MM {
            return;
        }
        let within_mm = MARKER_GATE_MM + taped.at.distance(target) + 2.0 * place.spot.sigma_mm;
        for (index, piece, colour) in search.counters(taped.at, within_mm) {
            if !search.thorough && piece.owner.is_some_and(|owner| owner != search.ship) {
                continue;
            }
            let marked = course.land(place.spot, Some(piece.spot));
            let cost = colour + marked.cost - landing.cost;
            if cost < MISLAID {
                let free = found.iter().filter(|so_far| !so_far.bid.claims.contains(&index));
                let cost =
                    cost + LAID_AGAIN * f64::from(place.marker.is_some()) + STRAY_MARKER * f64::from(piece.stray);
                let claim = |so_far: &Evidence| Evidence {
                    marker: Some(piece.spot),
                    ..so_far.claiming(index, cost + search.lateness(so_far, piece))
                };
                finish(free.map(claim).collect(), marked, aim);
            }
        }
    }

    fn hypothesis(&self, stage: Stage, place: Place, landing: Landing, evidence: Evidence) -> Hypothesis {
        let snap_margin = landing.second.map_or(f64::INFINITY, |(_, margin)| margin);
        let most_risk = match (self.course.has_marker(), self.course.turn.rules().grid) {
            (true, true) => RISK_ON_HEXES,
            (true, false) if evidence.marker.is_none() => RISK_BY_TAPE,
            _ => RISK_AT_BEST,
        };
        // A marker that is not where this hex puts it may lie, unseen, where the next hex does.
        let unconfirmed =
            stage == Stage::Done && evidence.marker_awaited && landing.risk > 0.0 && snap_margin < CLEAR_SNAP;
        let shaky = landing.risk > most_risk || unconfirmed;
        let other_hex = landing.second.filter(|(to, _)| *to != landing.to && shaky);
        let hypothesis = Hypothesis::new(self.key(stage, landing.to, place), evidence);
        Hypothesis { other_hex: other_hex.map(|(to, _)| to), shaky, snap_margin, ..hypothesis }
    }
}
