//! Every hypothesis that one move of one ship may be in, given what is on the table.

use super::hypothesis::{Evidence, Hypothesis, Key, Leg, Role, Stage};
use super::model_search::{Scope, Search};
use super::places::{Coverage, nearest};
use crate::follow::movement::course::{Course, Place, is_at_rest};
use crate::follow::movement::landing::Landing;
use crate::follow::priors::PRIORS;
use crate::geometry::{Position, TablePoint, TableVector};

pub struct Generator<'a> {
    pub search: &'a Search<'a>,
    pub course: &'a Course<'a>,
    pub leg: Leg,
    /// Whether to try every hex in reach, for a move that must have been made though nothing shows it.
    pub blind: bool,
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
            let worth = |evidence: &Evidence| evidence.cost - PRIORS.stand_gain * evidence.claims.len() as f64;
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
        let (drift, marker) = (self.course.drift().at, self.course.start.marker);
        let mut counters: Vec<_> = self.search.first_counters(drift, self.course.farthest_mm()).collect();
        counters.retain(|(_, piece, _)| {
            let on_its_marker = marker.is_some_and(|marker| marker.at.distance(piece.spot.at) < 6.0);
            !on_its_marker && !piece.stray
        });
        nearest(&mut counters, drift, |(_, piece, _)| piece.spot.at);
        for (index, piece, colour) in counters {
            let landing = self.course.land(piece.spot, None);
            let is_on_its_hull = |evidence: &Evidence| {
                let stand = evidence.piece_for(Role::Stand).map(|stand| &self.search.tracker.pieces[stand]);
                stand.is_some_and(|stand| {
                    piece.first_seen.moment <= stand.first_seen.moment
                        && stand.footprint.distance(piece.spot.at) < PRIORS.hull_reach_mm
                })
            };
            if resting.iter().any(is_on_its_hull) {
                continue;
            }
            for evidence in resting.iter().filter(|evidence| !evidence.has_claimed(index)) {
                let key = self.key(Stage::Aiming, landing.to, Place::bare(piece.spot));
                let hypothesis =
                    Hypothesis::new(key, evidence.claiming(index, Role::ThrustCounter, colour + landing.cost));
                hypotheses.push(Hypothesis { place_cost: landing.cost, ..hypothesis });
            }
        }
    }

    /// The ship somewhere else: at the end of the move that the game has, if it has one, at the places that were
    /// likely at the last look, or wherever pieces suggest.
    pub fn moved(&self, settled: Option<Key>, remembered: &[Key], hypotheses: &mut Vec<Hypothesis>) {
        let (places, coverage) = self.places(settled, remembered);
        for (place, settled_to) in places {
            let landing = self.course.land(place.spot, None);
            let stays = landing.to == self.course.ship.start.at;
            if landing.cost > PRIORS.out_of_reach && settled_to.is_none()
                || stays && (is_at_rest(&self.course.ship) || self.leg == Leg::NextTurn)
            {
                continue;
            }
            let landing = Landing { cost: landing.cost.min(PRIORS.out_of_reach), ..landing };
            let priced = |evidence: Evidence| evidence.costing(landing.cost);
            let found: Vec<Evidence> = self.search.ship_at(&place).into_iter().map(priced).collect();
            let first = hypotheses.len();
            if self.course.has_marker() && !stays {
                let shifted = self.with_old_counters(found.clone(), &place, PRIORS.stays_while_moving);
                hypotheses.extend(
                    shifted.into_iter().map(|evidence| self.hypothesis(Stage::Shifted, place, landing, evidence)),
                );
            }
            self.done(&found, place, landing, settled_to, hypotheses);
            if let Some(to) = settled_to {
                let lifted = self.search.lifted_from(&place).into_iter().map(|evidence| evidence.costing(landing.cost));
                let first_lifted = hypotheses.len();
                self.done(&lifted.collect::<Vec<_>>(), place, landing, Some(to), hypotheses);
                for hypothesis in &mut hypotheses[first_lifted..] {
                    hypothesis.key.lifted = true;
                }
            }
            let poorly_seen = coverage == Coverage::CutShort || self.search.tracker.is_blurred();
            for hypothesis in &mut hypotheses[first..] {
                hypothesis.place_cost = landing.cost;
                hypothesis.shaky |= poorly_seen && settled_to.is_none();
            }
        }
    }

    fn with_old_counters(&self, mut found: Vec<Evidence>, place: &Place, stays: f64) -> Vec<Evidence> {
        let (start, drift) = (self.course.start.spot, self.course.drift());
        // A stop is nothing but taking the marker up.
        let stopped = start.at.distance(place.spot.at) < PRIORS.one_place_mm;
        let old = [Some(start), (self.old_marker_shows() && !stopped).then_some(drift)];
        for counter in
            old.into_iter().flatten().filter(|counter| counter.at.distance(place.spot.at) > PRIORS.one_place_mm)
        {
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
            for evidence in self.with_old_counters(found, &place, PRIORS.stays_afterwards) {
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
        let hidden_aim = |aim: &TablePoint| search.counter_miss(*aim, place.spot.at);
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
        if place.spot.at.distance(course.start.spot.at) < PRIORS.one_place_mm {
            return;
        }
        let within_mm = PRIORS.marker_gate_mm + taped.at.distance(target) + 2.0 * place.spot.sigma_mm;
        for (index, piece, colour) in search.counters(taped.at, within_mm) {
            if search.scope != Scope::All && piece.owner.is_some_and(|owner| owner != search.ship) {
                continue;
            }
            let marked = course.land(place.spot, Some(piece.spot));
            let cost = colour + marked.cost - landing.cost;
            if cost < PRIORS.mislaid {
                let free = found.iter().filter(|so_far| !so_far.has_claimed(index));
                let cost = cost + PRIORS.laid_again * f64::from(place.marker.is_some());
                let claim = |so_far: &Evidence| Evidence {
                    marker: Some(piece.spot),
                    ..so_far.claiming(index, Role::Marker, cost + search.lateness(so_far, piece))
                };
                finish(free.map(claim).collect(), marked, aim);
            }
        }
    }

    fn hypothesis(&self, stage: Stage, place: Place, landing: Landing, evidence: Evidence) -> Hypothesis {
        let snap_margin = landing.second.map_or(f64::INFINITY, |(_, margin)| margin);
        let most_risk = match (self.course.has_marker(), self.course.turn.rules().grid) {
            (true, true) => PRIORS.risk_on_hexes,
            (true, false) if evidence.marker.is_none() => PRIORS.risk_by_tape,
            _ => PRIORS.risk_at_best,
        };
        let unmeasured = evidence.ship_piece().is_none() && evidence.marker.is_none() && landing.risk > 0.0;
        let shaky = landing.risk > most_risk || unmeasured && !self.course.has_marker();
        let other_hex = landing.second.filter(|(to, _)| *to != landing.to && shaky);
        let hypothesis = Hypothesis::new(self.key(stage, landing.to, place), evidence);
        Hypothesis { other_hex: other_hex.map(|(to, _)| to), shaky, snap_margin, ..hypothesis }
    }
}
