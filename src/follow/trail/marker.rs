//! Looking for a ship's drift marker at one station, and reading the move from the two together.

use super::model::MOST_FORGIVEN_MISS;
use super::search::Search;
use super::station::{Station, Way, same_place};
use crate::follow::lengths::{CROWDED_MM, MARKER_GATE_MM, ONE_PLACE_MM, OVERLAP_MM};
use crate::follow::movement::course::{Course, is_at_rest};
use crate::follow::observe::changes::{Footprint, Moment, sameness};
use crate::follow::observe::piece::Piece;
use crate::follow::probability::{Estimate, Scatter, cost_of};
use crate::geometry::TablePoint;
use crate::sighting::Ground;

/// A counter that costs more than this as a ship's marker is not considered.
const MISLAID: f64 = 11.0;
/// The next likeliest hex is kept as a trail of its own if it has this chance of being the true one.
const LEAST_RISK: f64 = 0.001;
/// A ship that is put within so many hexes of where the players entered its move has made that move.
const AS_ENTERED_HEXES: f64 = 0.75;
/// By tape, a marker that is put down this far from where it lay has been taped again.
const RELAID_MM: f64 = 4.0;

impl Search<'_> {
    /// The ship at `station`, with each way in which this sighting may show its pieces.
    pub fn look_at(&self, station: &Station) -> Vec<Station> {
        let course = station.moved_from().map(|before| self.course(before));
        self.look_along(station, course.as_ref())
    }

    /// The same, given the move that led there if one did.
    pub fn look_along(&self, station: &Station, course: Option<&Course>) -> Vec<Station> {
        if station.way == Way::Unseen {
            return vec![station.clone()];
        }
        let is_fresh = station.seen == Moment::default();
        let mut found = Vec::new();
        for mut each in self.find_model(station) {
            let is_remeasured = is_fresh || each.place.spot != station.place.spot;
            if is_fresh && each.way != Way::Given {
                each.seen = self.tracker.now().moment;
            }
            self.claim_rear_counter(&mut each);
            let landed = match course {
                Some(course) if is_remeasured && !each.is_second_hex => self.land(course, each),
                _ => vec![each],
            };
            for each in landed {
                self.find_marker(each, course, &mut found);
            }
        }
        found
    }

    /// Reads the move from where the pieces lie. On hexes there may be a second way to read it.
    fn land(&self, course: &Course, mut station: Station) -> Vec<Station> {
        let (spot, marker) = (station.place.spot, station.place.marker);
        let mut landing = course.land(spot, marker);
        let word = self.words.get(&station.turn).filter(|word| {
            word.at == station.state.at && station.seen != self.tracker.now().moment
                || self.grid.point_of(word.at).distance(spot.at) < AS_ENTERED_HEXES * self.grid.hex_mm
        });
        if let Some(word) = word {
            let laid = marker.map_or(1.0, |marker| {
                Scatter::Laid.between(Estimate::new(self.grid.point_of(word.marker()), 0.0), marker)
            });
            (landing.to, landing.risk, landing.cost) = (word.at, 0.0, landing.cost.min(cost_of(laid)));
        }
        let laid = if self.by_tape() { marker.map(|marker| self.grid.position_at(marker.at)) } else { None };
        let state = match word {
            Some(word) => Some(laid.map_or(*word, |laid| word.with_marker(laid))),
            None => course.end(landing.to, laid),
        };
        let Some(state) = state else { return Vec::new() };
        station.open.landing = landing.cost + self.word_cost(station.turn, landing.to);
        station.place.taped = Some(course.taped(spot, landing.to));
        station.keeps_formation = course.in_formation.iter().any(|to| same_place(*to, landing.to));
        (station.state, station.risk) = (state, landing.risk);
        let second = if landing.risk > LEAST_RISK { landing.second } else { None };
        let second = second.and_then(|to| {
            let paid = station.paid + cost_of(landing.risk / (1.0 - landing.risk).max(landing.risk));
            Some(Station {
                state: course.end(to, None)?,
                paid,
                is_second_hex: true,
                keeps_formation: false,
                ..station.clone()
            })
        });
        std::iter::once(station).chain(second).collect()
    }

    /// The counter that was under the ship shows once it has left, and may be left lying.
    fn claim_rear_counter(&self, station: &mut Station) {
        if self.has_marker()
            && station.arrived.landings == self.tracker.now().landings
            && let Some(before) = station.moved_from().cloned()
        {
            self.claim_uncovered_foot(&before, station);
        }
    }

    /// Claims for `station` the counter that a model has left where it stood at `from`.
    pub fn claim_uncovered_foot(&self, from: &Station, station: &mut Station) {
        let spot = from.place.spot;
        let uncovered = self
            .counters(spot.at, ONE_PLACE_MM + 2.5 * spot.sigma_mm)
            .filter(|(piece, _)| piece.came.moment > from.seen);
        let costs = uncovered
            .map(|(piece, colour)| (piece, colour + cost_of(0.5 * Scatter::Stacked.between(spot, piece.spot))));
        let best = costs.min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((piece, cost)) =
            best.filter(|(piece, cost)| *cost < self.priors.wrong_colour && !station.has_claimed(piece.id))
        {
            station.paid += cost;
            station.claim(piece.id);
        }
    }

    pub fn find_marker(&self, mut station: Station, course: Option<&Course>, found: &mut Vec<Station>) {
        let is_there = station.own.marker.is_some_and(|id| self.tracker.present(id).is_some());
        if !self.has_marker() || is_at_rest(&station.state) || is_there {
            return found.push(station);
        }
        let target = self.grid.point_of(station.state.marker());
        let aim = station.place.marker.or(station.place.taped).map_or(target, |aim| aim.at);
        // A marker that has not been seen doubles the error in the ship's place.
        let gate_mm =
            MARKER_GATE_MM + if station.own.marker.is_none() { 4.0 * station.place.spot.sigma_mm } else { 0.0 };
        let is_near =
            |piece: &Piece| piece.spot.at.distance(aim) < gate_mm || piece.spot.at.distance(target) < MARKER_GATE_MM;
        let mut marked = Vec::new();
        for (piece, colour) in self.counters(aim, gate_mm + aim.distance(target)) {
            if is_near(piece) && !station.has_claimed(piece.id) && !station.is_loose && colour < piece.gain(self.priors)
            {
                marked.extend(self.with_marker(&station, piece, colour, course));
            }
        }
        self.keep_likeliest(&mut marked);
        found.append(&mut marked);
        station.open.marker_miss = station.open.marker_miss.max(self.marker_miss(&station));
        found.push(station);
    }

    fn with_marker(&self, station: &Station, piece: &Piece, colour: f64, course: Option<&Course>) -> Vec<Station> {
        let mut marked = station.clone();
        marked.paid += colour + std::mem::take(&mut marked.open.marker_miss).min(MOST_FORGIVEN_MISS);
        (marked.own.marker, marked.place.marker) = (Some(piece.id), Some(piece.spot));
        marked.claim(piece.id);
        let on_target =
            Scatter::Laid.between(Estimate::new(self.grid.point_of(station.state.marker()), 2.0), piece.spot);
        let last = station.own.marker.and_then(|id| self.tracker.piece(id));
        let mut landed = match (last, course) {
            // A counter that lay beside the marker is not the marker nudged.
            (Some(last), _) if piece.came.moment <= last.last_seen.moment => return Vec::new(),
            (Some(last), _) => {
                let as_it_lay = Scatter::Left.between(last.spot, piece.spot);
                let relaid = self.priors.marker_relaid * on_target;
                let is_taped_again =
                    self.by_tape() && piece.was_laid() && piece.spot.at.distance(last.spot.at) > RELAID_MM;
                match course {
                    Some(course) if is_taped_again => self.taped_again(marked, course),
                    _ => vec![Station { paid: marked.paid + cost_of(as_it_lay.max(relaid)), ..marked }],
                }
            }
            (None, Some(_)) if station.is_second_hex => return Vec::new(),
            (None, _) if colour + self.timing_cost(station, piece) > piece.gain(self.priors) => return Vec::new(),
            (None, Some(course)) => {
                marked.paid += self.timing_cost(station, piece);
                self.land(course, marked)
            }
            (None, None) => {
                // A game that is opened again knows where a marker belongs, and not how far from there it was taped.
                let roughly = 0.1
                    * Scatter::Merged
                        .between(Estimate::new(self.grid.point_of(station.state.marker()), 0.0), piece.spot);
                vec![Station {
                    paid: marked.paid + cost_of(on_target + roughly) + self.timing_cost(station, piece),
                    ..marked
                }]
            }
        };
        landed.retain(|each| each.cost() - station.cost() < MISLAID + self.priors.laid_late);
        landed
    }

    /// By tape the marker is the truth, so one that is laid afresh mends the move. The ship may have been shifted too.
    fn taped_again(&self, mut station: Station, course: &Course) -> Vec<Station> {
        if let Some((model, marker)) = station.place.model.zip(station.place.marker) {
            let (halfway, spot) = (course.halfway_to(marker).at, station.place.spot);
            if halfway.distance(model.at) < halfway.distance(spot.at)
                && model.at.distance(spot.at) > 2.0 * model.sigma_mm
            {
                station.place.spot = model.beneath();
            }
        }
        let was = station.open.landing;
        station.paid += cost_of(self.priors.marker_relaid);
        let mut landed = self.land(course, station);
        landed.iter_mut().for_each(|each| each.paid += (was - each.open.landing).max(0.0));
        landed
    }

    /// Where the marker may lie unseen, whichever of its places is the better hidden, with the cost of missing it there.
    pub fn hidden_marker(&self, station: &Station) -> (TablePoint, f64) {
        let own = Some(station.model_at());
        let at_target = self.grid.point_of(station.state.marker());
        let (target, missed) = (at_target, self.counter_miss(at_target, own));
        match (station.place.marker, station.place.taped) {
            (Some(last), _) => (last.at, self.counter_miss(last.at, own)),
            (None, Some(taped)) if taped.at.distance(target) > ONE_PLACE_MM => {
                let by_tape = self.counter_miss(taped.at, own) + 1.0;
                if by_tape < missed { (taped.at, by_tape) } else { (target, missed) }
            }
            _ => (target, missed),
        }
    }

    fn marker_miss(&self, station: &Station) -> f64 {
        let (at, miss) = self.hidden_marker(station);
        match station.own.marker.and_then(|id| self.tracker.piece(id)) {
            Some(last) if last.taken && !self.is_covered(at, station) => self.priors.marker_taken,
            None if self.is_half_made(station) => miss.min(self.priors.marker_to_come),
            Some(_) => miss,
            // A counter that the detector has missed changes the ground all the same.
            None if miss <= self.priors.in_plain_view => miss,
            None => {
                let since = station.before.as_ref().map(|before| before.seen);
                let unchanged = sameness(since.and_then(|since| self.tracker.changed(Footprint::flat(at), since)));
                miss + self.priors.marker_never_laid * unchanged
            }
        }
    }

    /// Whether something has come that could hide a marker which used to show at `at`. Its own ship did not before.
    fn is_covered(&self, at: TablePoint, station: &Station) -> bool {
        let covers = |piece: &Piece| match piece.is_stand() {
            true => !station.own.stands.contains(&piece.id),
            false => piece.spot.at.distance(at) < OVERLAP_MM,
        };
        let is_cluttered = self.tracker.ground_about(at).any(|ground| ground == Ground::Cluttered);
        self.tracker.out_of_sight(at)
            || self.tracker.near(at, CROWDED_MM).any(covers)
            || is_cluttered && station.model_at().distance(at) > CROWDED_MM
    }

    /// Whether the ship has been put down, its old counters still lie there, and no other ship has moved since.
    pub fn is_half_made(&self, station: &Station) -> bool {
        let Some(before) = station.moved_from() else { return false };
        let is_old_counter = |piece: &Piece| {
            !piece.is_stand()
                && station.own.foot != Some(piece.id)
                && piece.spot.at.distance(station.place.spot.at) > ONE_PLACE_MM
        };
        let recent = station.claims.iter().filter(|claim| claim.turn >= before.last_arrival().turn);
        station.own.marker.is_none()
            && station.arrived.landings == self.tracker.now().landings
            && recent.filter_map(|claim| self.tracker.present(claim.piece)).any(is_old_counter)
    }
}
