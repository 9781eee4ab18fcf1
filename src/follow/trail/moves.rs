//! Adding a station to a trail: a move, a stop, or a move taken back.

use std::sync::Arc;

use super::search::Search;
use super::signs::Sign;
use super::station::{OpenCosts, OwnPieces, PieceClaim, Station, Way};
use crate::follow::movement::course::{PiecePlaces, is_at_rest};
use crate::follow::probability::cost_of;
use crate::rules::State;

/// The pieces of so many turns are contested. Older ones are simply credited to every trail that claims them.
const CONTESTED_TURNS: u32 = 3;
/// A place that costs more than this to reach is not considered.
const OUT_OF_REACH: f64 = 15.0;

impl Search<'_> {
    /// What a trail has cost by the time that the ship leaves `from`. Pieces that were there and are gone cost nothing.
    pub fn cost_on_leaving(&self, from: &Station) -> f64 {
        let OpenCosts { model_miss, marker_miss, .. } = from.open;
        let taken_model = if from.is_shown() { model_miss } else { (model_miss - self.priors.no_trace).max(0.0) };
        let taken_marker = if from.own.marker.is_some() { marker_miss } else { 0.0 };
        from.cost() - taken_model - taken_marker + self.order_cost(from)
    }

    /// The station after `from`, with nothing looked for yet.
    pub fn next_station(&self, from: &Arc<Station>, way: Way, state: State, sign: Sign) -> Station {
        let (mut claims, turn) = (from.claims.clone(), from.turn + 1);
        let is_old = |claim: &mut PieceClaim| {
            claim.turn + CONTESTED_TURNS <= turn && self.tracker.present(claim.piece).is_none()
        };
        let credit: f64 = claims
            .extract_if(.., is_old)
            .filter_map(|claim| Some(self.tracker.piece(claim.piece)?.gain(self.priors)))
            .sum();
        Station {
            before: Some(from.clone()),
            way,
            place: PiecePlaces::bare(sign.spot),
            claims,
            paid: self.cost_on_leaving(from) - credit,
            arrived: sign.when,
            footprint: self.tracker.footprint_at(sign.spot.at),
            ..Station::given(turn, state, self.grid)
        }
    }

    /// Every move from `from` that the table shows a sign of.
    pub fn moves(&self, from: &Arc<Station>) -> Vec<Station> {
        let course = self.course(from);
        let in_reach =
            |sign: &Sign| self.words.contains_key(&(from.turn + 1)) || course.land(sign.spot, None).cost < OUT_OF_REACH;
        let signs = self.signs(from, &course).into_iter().filter(in_reach);
        let mut found: Vec<Station> = signs
            .flat_map(|sign| self.look_along(&self.next_station(from, Way::Moved, from.state, sign), Some(&course)))
            .collect();
        found.retain(|station| station.state.at != from.state.at);
        found
    }

    /// The ship staying where it is for the next turn, if it can and no marker says otherwise.
    pub fn stay(&self, from: &Arc<Station>) -> Option<Station> {
        let has_its_marker = from.own.marker.is_some_and(|id| self.tracker.present(id).is_some());
        if from.turn >= self.last_turn || from.way == Way::Unseen || has_its_marker {
            return None;
        }
        let (course, here) = (self.course(from), from.state.at);
        let word = self.words.get(&(from.turn + 1)).filter(|word| word.at == here);
        let (is_led, is_resting) = (!course.in_formation.is_empty(), is_at_rest(&from.state));
        let choice = match if is_resting { 1.0 } else { self.priors.stopping } {
            _ if word.is_some() => 0.0,
            _ if !is_resting && !course.allows(here) => return None,
            alone if is_led => cost_of(course.formation_chance(here) + (1.0 - self.priors.in_formation) * alone),
            // A formation stops as one, so its ships share the cost.
            alone => cost_of(alone) / (1 + self.formation(from).count()) as f64,
        };
        let state = word.copied().or_else(|| course.end(here, None))?;
        let next = self.next_station(from, Way::Stayed, state, Sign { spot: from.place.spot, when: from.arrived });
        // The model is where it was, so whatever speaks against that still does. The order of moves is judged anew.
        let paid = next.paid - self.cost_on_leaving(from) + from.cost() - from.open.model_miss - from.open.marker_miss;
        let unseen_marker =
            if from.own.marker.is_none() { from.open.marker_miss.min(self.priors.half_hidden) } else { 0.0 };
        Some(Station {
            place: PiecePlaces { marker: None, taped: None, ..from.place },
            own: OwnPieces { marker: None, ..from.own.clone() },
            paid: paid + unseen_marker + choice + self.word_cost(next.turn, here),
            open: OpenCosts { model_miss: from.open.model_miss, ..OpenCosts::default() },
            seen: from.seen,
            footprint: from.footprint,
            is_traced: from.is_traced,
            is_flat: from.is_flat,
            is_sharp: from.is_sharp,
            ..next
        })
    }

    /// The station before `moved`, as it is if that move was made and then thought better of.
    pub fn taken_back(&self, moved: &Station) -> Option<Station> {
        let before = moved.before.as_deref().filter(|before| before.way != Way::Unseen)?;
        let leaving = self.leaving_cost(moved, self.tracker.now().moment);
        if moved.turn < self.game.now().number() || moved.way == Way::Stayed || leaving >= self.priors.hopeless {
            return None;
        }
        let went_on = self.tracker.stamp(moved.seen).landings > moved.arrived.landings;
        let second_thoughts = if went_on { self.priors.late_second_thoughts } else { self.priors.second_thoughts };
        // A move that the players entered and that was never seen has only not been made yet.
        let second_thoughts = if moved.way == Way::Given && !moved.is_shown() { 0.0 } else { second_thoughts };
        Some(Station {
            claims: moved.claims.clone(),
            paid: self.cost_on_leaving(moved) + leaving + second_thoughts - before.open.landing - before.open.travel,
            open: OpenCosts { model_miss: 0.0, marker_miss: 0.0, ..before.open },
            // Its ground is watched from where it was last seen, which is where it has just been lifted from.
            seen: if moved.is_shown() { moved.seen } else { before.seen },
            footprint: moved.footprint,
            ..before.clone()
        })
    }
}
