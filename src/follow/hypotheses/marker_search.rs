//! Looking for a ship's drift marker, and for the counters that its move leaves behind.

use super::hypothesis::{Evidence, Role};
use super::model_search::Search;
use crate::follow::movement::course::Place;
use crate::follow::observe::piece::Piece;
use crate::follow::priors::PRIORS;
use crate::follow::probability::{Estimate, Scatter, cost_of};
use crate::geometry::TablePoint;

impl Search<'_> {
    /// The drift marker of a ship at `place`, which the game has at `target`.
    pub fn marker_at(&self, so_far: &Evidence, place: &Place, target: TablePoint) -> Vec<Evidence> {
        let (last, own) = (place.marker, place.spot.at);
        let taped = place.taped.filter(|taped| self.counter_miss(taped.at, own) < self.counter_miss(target, own));
        let (aim, target) = (last.or(taped).map_or(target, |last| last.at), Estimate::new(target, 4.0));
        let has_left = last.is_some() && self.marker_has_left(aim, own);
        let chance = |piece: &Piece| {
            let on_target = Scatter::Laid.between(target, piece.spot);
            match last {
                Some(last) => Scatter::Left.between(last, piece.spot).max(self.relaid(piece, has_left) * on_target),
                None => on_target.max(place.taped.map_or(0.0, |taped| Scatter::Laid.between(taped, piece.spot))),
            }
        };
        let lies_as_it_did =
            |piece: &Piece| last.is_some_and(|last| last.at.distance(piece.spot.at) < 1.5 + 1.5 * piece.spot.sigma_mm);
        let still_there =
            self.counters(aim, 15.0).any(|(_, piece, _)| lies_as_it_did(piece) && piece.keeper == Some(self.ship));
        // A counter that lay beside the marker is not the marker nudged, just because the marker is missed once.
        let lay_beside_it =
            |piece: &Piece| last.is_some() && !has_left && piece.has_lain_a_while() && piece.keeper != Some(self.ship);
        let may_be_it = |piece: &Piece| lies_as_it_did(piece) || !(still_there || lay_beside_it(piece));
        let within_mm = PRIORS.marker_gate_mm + last.or(place.taped).map_or(0.0, |spot| spot.at.distance(target.at));
        let mut found = Vec::new();
        for (index, piece, colour) in self.counters(target.at, within_mm) {
            let chance = chance(piece);
            if !so_far.has_claimed(index) && may_be_it(piece) && chance > 3e-5 {
                let late = if last.is_none() { self.lateness(so_far, piece) } else { 0.0 };
                let evidence = so_far.claiming(index, Role::Marker, colour + cost_of(chance) + late);
                found.push(Evidence { marker: Some(piece.spot), ..evidence });
            }
        }
        let gone = self.marker_missed(so_far, aim, own, true);
        let put_right = self.marker_missed(so_far, target.at, own, true).costing(PRIORS.put_right);
        found.push(if put_right.cost < gone.cost && !put_right.marker_awaited { put_right } else { gone });
        found
    }

    /// The chance that the marker has been laid afresh as `counter`. Most counters that turn up
    /// beside a marker are another ship's, unless the marker has plainly left its place.
    fn relaid(&self, counter: &Piece, has_left: bool) -> f64 {
        match (has_left, counter.has_lain_a_while()) {
            (true, false) => PRIORS.marker_relaid[0],
            (true, true) => PRIORS.marker_relaid[1],
            (false, false) if !self.play_has_gone_on => PRIORS.marker_doubled[0],
            (false, _) => PRIORS.marker_doubled[1],
        }
    }

    /// The cost of taking `counter` for the marker of a ship that was put down long before it.
    pub fn lateness(&self, so_far: &Evidence, counter: &Piece) -> f64 {
        let stand = so_far.piece_for(Role::Stand).map(|stand| &self.tracker.pieces[stand]);
        let late = self.play_has_gone_on && stand.is_some_and(|stand| counter.came_after(stand));
        if late { PRIORS.laid_late + self.colour_cost(counter).unwrap_or(0.0) } else { 0.0 }
    }

    /// Whether the marker that used to show at `at` has been taken from there.
    pub fn marker_has_left(&self, at: TablePoint, own: TablePoint) -> bool {
        self.tracker.marker_was_taken(at, self.ship, own)
    }

    pub fn marker_missed(&self, so_far: &Evidence, aim: TablePoint, own: TablePoint, has_been_seen: bool) -> Evidence {
        let own = so_far.model.map_or(own, |model| model.at);
        let taken = has_been_seen && self.marker_has_left(aim, own);
        let miss = if taken { PRIORS.marker_taken } else { self.counter_miss(aim, own) };
        Evidence { marker_awaited: miss > PRIORS.in_plain_view, ..so_far.clone().costing(miss) }
    }

    /// A counter from before the move, which is still there with the chance `stays`.
    pub fn old_counter(&self, so_far: Vec<Evidence>, at: Estimate, own: TablePoint, stays: f64) -> Vec<Evidence> {
        let unseen = cost_of(1.0 - stays + stays * (-self.counter_miss(at.at, own)).exp());
        let mut found = Vec::new();
        for (index, piece, colour) in self.counters(at.at, 10.0 + 2.5 * at.sigma_mm) {
            let cost = colour + cost_of(stays * Scatter::Left.between(at, piece.spot));
            let free = so_far.iter().filter(|evidence| !evidence.has_claimed(index));
            found.extend(free.map(|evidence| evidence.claiming(index, Role::Litter, cost)));
        }
        found.extend(so_far.into_iter().map(|evidence| evidence.costing(unseen)));
        found
    }
}
