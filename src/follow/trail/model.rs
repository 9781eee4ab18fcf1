//! Looking for a ship's model, and the counter beneath it, at one station. Each search gives every way it could turn out.

use super::search::Search;
use super::station::{Station, Way};
use crate::follow::lengths::{CLOSE_ENOUGH_MM, CROWDED_MM, NUDGE_MM, ONE_PLACE_MM, TETHER_MM, TOUCHING_MM};
use crate::follow::observe::changes::{Moment, UNTOUCHED_SHARE, sameness};
use crate::follow::observe::piece::{PLAINLY_SEEN, Piece};
use crate::follow::probability::{Estimate, Scatter, beside, cost_of};
use crate::geometry::{TablePoint, TableVector};
use crate::rules::Kind;

/// A stand is not considered for a ship if it has less than this chance of lying where it does.
const LEAST_CHANCE: f64 = 1e-4;
/// How well a wing's middle is known with all its models seen, and with some missed.
const WHOLE_WING_MM: f64 = 2.5;
const PART_OF_A_WING_MM: f64 = 14.0;
/// A measurement replaces a place if its standard deviation is less than this share of the place's.
const SHARPER: f64 = 0.75;
/// When a piece that was missed is found, no more than this of the cost of missing it is held against the trail.
pub const MOST_FORGIVEN_MISS: f64 = 2.0;

/// One stand, or the several of a wing.
pub struct Body<'a> {
    stands: Vec<&'a Piece>,
    pub spot: Estimate,
}

impl Search<'_> {
    /// The ship standing at `station` in this sighting.
    pub fn find_model(&self, station: &Station) -> Vec<Station> {
        let present: Option<Vec<&Piece>> = station.own.stands.iter().map(|id| self.tracker.present(*id)).collect();
        let with_stands = match present.as_deref() {
            Some([stand]) if self.ship.profile.models == 1 => vec![self.shown_by(station.clone(), stand, stand.spot)],
            Some([first, ..]) => vec![self.shown_by(station.clone(), first, station.place.model.unwrap_or(first.spot))],
            _ => {
                let mut found: Vec<Station> = self
                    .bodies(station.place.spot.at)
                    .iter()
                    .filter_map(|body| self.with_body(station, body))
                    .collect();
                self.keep_likeliest(&mut found);
                found.push(station.clone());
                found
            }
        };
        let mut found: Vec<Station> = with_stands.into_iter().flat_map(|station| self.find_foot(station)).collect();
        for station in &mut found {
            self.judge_travel(station);
            if !self.shows_a_stand(station) {
                self.miss_the_stand(station);
            }
            station.is_sharp |= !self.tracker.is_blurred();
        }
        found
    }

    /// Keeps the few ways of taking one more piece that are best if the ship gets it.
    pub fn keep_likeliest(&self, found: &mut Vec<Station>) {
        const MOST_WAYS: usize = 3;
        if found.len() > MOST_WAYS {
            let gain = |station: &Station| Some(self.tracker.piece(station.claims.last()?.piece)?.gain(self.priors));
            found.sort_by(|a, b| (a.cost() - gain(a).unwrap_or(0.0)).total_cmp(&(b.cost() - gain(b).unwrap_or(0.0))));
            found.truncate(MOST_WAYS);
        }
    }

    fn shows_a_stand(&self, station: &Station) -> bool {
        station.own.stands.iter().any(|id| self.tracker.present(*id).is_some())
    }

    fn shown_by(&self, mut station: Station, stand: &Piece, model: Estimate) -> Station {
        (station.place.model, station.footprint) = (Some(model), stand.footprint);
        station.is_plain |= stand.confidence >= PLAINLY_SEEN;
        if station.seen != Moment::default() || station.way == Way::Given {
            station.seen = stand.last_seen.moment;
        }
        let spot = station.place.spot;
        let beneath = if self.has_marker() { model.beneath() } else { model };
        let is_on_its_place = model.at.distance(spot.at) < 2.5 * spot.sigma_mm.hypot(model.sigma_mm);
        if beneath.sigma_mm < SHARPER * spot.sigma_mm && is_on_its_place {
            station.place.spot = beneath;
        }
        station
    }

    /// The stands that may be this ship, if it is at `at`. A wing counts as being in the middle of its models.
    pub fn bodies(&self, at: TablePoint) -> Vec<Body<'_>> {
        let models = self.ship.profile.models as usize;
        if models == 1 {
            return self.stands(at, TETHER_MM).map(|stand| Body { stands: vec![stand], spot: stand.spot }).collect();
        }
        let mut stands: Vec<&Piece> = self.stands(at, TETHER_MM + 12.0 * (models as f64).sqrt()).collect();
        stands.sort_by(|a, b| a.spot.at.distance(at).total_cmp(&b.spot.at.distance(at)));
        let group = |count: usize| {
            let sum = stands[..count].iter().fold(TableVector::default(), |sum, stand| sum + (stand.spot.at - at));
            let sigma_mm = if count < models { PART_OF_A_WING_MM } else { WHOLE_WING_MM };
            Body { stands: stands[..count].to_vec(), spot: Estimate::new(at + sum * (1.0 / count as f64), sigma_mm) }
        };
        (1..=models.min(stands.len())).map(group).collect()
    }

    /// The chance that another ship left no room at `spot` when `stand` was put down.
    pub fn had_no_room(&self, spot: Estimate, stand: &Piece) -> f64 {
        let within_mm = 2.0 * CROWDED_MM;
        let former = self.tracker.gone_near(spot.at, within_mm).filter(|it| it.last_seen.moment >= stand.came.moment);
        let seen =
            self.tracker.near(spot.at, within_mm).chain(former).filter(|it| it.is_stand() && it.confidence > 0.5);
        let nearest_mm = (seen.map(|other| other.spot.at))
            .chain(self.others_near(spot.at, within_mm).map(|other| other.at))
            .filter(|other| other.distance(stand.spot.at) > ONE_PLACE_MM)
            .map(|other| other.distance(spot.at))
            .fold(f64::INFINITY, f64::min);
        1.0 / (1.0 + ((nearest_mm - TOUCHING_MM) / (0.6 * spot.sigma_mm.hypot(2.5))).exp())
    }

    /// The chance of seeing `body` where it is, for a ship at `station`.
    fn body_chance(&self, station: &Station, body: &Body) -> f64 {
        let (priors, spot, seen) = (self.priors, station.place.spot, body.spot);
        let on_its_place = Scatter::Stacked.between(spot, seen);
        let loose = Scatter::Knocked.between(spot, seen);
        if self.ship.profile.models > 1 {
            return on_its_place + if self.has_marker() { loose } else { 0.0 };
        }
        let merged = match self.is_crowded(spot.at) {
            true => priors.merged_in_a_crowd * Scatter::Merged.between(spot, seen),
            false => priors.misjudged * Scatter::Merged.between(spot, seen),
        };
        // With no marker to say otherwise, a model that has gone farther than a nudge has moved.
        let aside = match beside(spot, seen) {
            chance if self.has_marker() && chance > LEAST_CHANCE => chance * self.had_no_room(spot, body.stands[0]),
            _ => 0.0,
        };
        let knocked = if self.has_marker() { priors.knocked_far * loose } else { 0.0 };
        merged
            + knocked
            + match station.place.model {
                None => on_its_place + aside,
                Some(model) => Scatter::Left.between(model, seen) + priors.put_back * (on_its_place + 0.02 * aside),
            }
    }

    fn with_body(&self, station: &Station, body: &Body) -> Option<Station> {
        let (stand, models) = (body.stands[0], self.ship.profile.models as usize);
        let chance = self.body_chance(station, body) * self.appearance.stand_shows;
        if chance < LEAST_CHANCE {
            return None;
        }
        let mates = self.priors.wing_mate * (body.stands.len() - 1) as f64
            + self.priors.wing_mate_missed * (models - body.stands.len()).min(5) as f64;
        // Two models that are taken for one look like neither.
        let unlike = self.appearance.model_cost(stand) * if self.is_crowded(station.place.spot.at) { 0.3 } else { 1.0 };
        let timing = match station.own.stands.is_empty() {
            true => self.timing_cost(station, stand),
            // What lay beside the model all along is not the model nudged.
            false if stand.came.moment <= station.seen && models == 1 => self.priors.lay_there_before,
            false => 0.0,
        };
        let cost = cost_of(chance) + mates + unlike + timing;
        if cost > body.stands.iter().map(|stand| stand.gain(self.priors)).sum::<f64>() + MOST_FORGIVEN_MISS {
            return None;
        }
        let mut found = station.clone();
        (found.paid, found.vacated) = (found.paid + cost, None);
        found.paid += std::mem::take(&mut found.open.model_miss).min(MOST_FORGIVEN_MISS);
        found.own.stands = body.stands.iter().map(|stand| stand.id).collect();
        body.stands.iter().for_each(|stand| found.claim(stand.id));
        Some(self.shown_by(found, stand, body.spot))
    }

    /// The counter under the ship. One that the ship covered as it came is the best evidence of where it went.
    fn find_foot(&self, station: Station) -> Vec<Station> {
        if station.own.foot.is_some_and(|id| self.tracker.present(id).is_some()) {
            return vec![station];
        }
        let (spot, is_fresh) = (station.place.spot, station.seen == Moment::default());
        let is_aside = station.model_at().distance(spot.at) > CLOSE_ENOUGH_MM + 2.0 * spot.sigma_mm;
        let shows = match is_aside {
            true => (1.0 - (-self.counter_miss(spot.at, Some(station.model_at()))).exp()).clamp(0.1, 0.97),
            false => self.appearance.foot_shows,
        };
        let within_mm = CLOSE_ENOUGH_MM + 2.5 * spot.sigma_mm;
        let (earliest, latest) = self.tracker.moments_around(station.arrived, self.priors.in_transit_secs);
        let was_covered = |piece: &&Piece| {
            is_fresh
                && self.has_marker()
                && station.way == Way::Moved
                && piece.last_seen.moment < latest
                && piece.went > Some(earliest)
        };
        let covered = self.tracker.gone_near(spot.at, within_mm).filter(was_covered).map(|piece| (piece, 1.0 - shows));
        let showing = self.tracker.near(spot.at, within_mm).map(|piece| (piece, shows));
        let with_foot = |(piece, chance): (&Piece, f64)| {
            let colour = self.colour_cost(piece)?;
            if station.own.marker == Some(piece.id) {
                return None;
            }
            // A thrust counter is laid just before the ship comes, and an old marker long before.
            let timing = match self.timing_cost(&station, piece) {
                _ if station.has_claimed(piece.id) => 0.0,
                _ if station.way == Way::Given && !is_fresh && piece.was_laid() && !self.is_flat(&station) => {
                    self.priors.laid_late
                }
                cost if cost == self.priors.marker_laid_first && self.has_marker() => 0.0,
                cost => cost,
            };
            let cost = colour + timing + cost_of(chance * Scatter::Stacked.between(spot, piece.spot));
            let worth = if station.has_claimed(piece.id) { 0.0 } else { piece.gain(self.priors) };
            let mut found = (cost < worth + MOST_FORGIVEN_MISS).then(|| station.clone())?;
            found.paid += cost;
            found.own.foot = Some(piece.id);
            found.claim(piece.id);
            if colour < self.priors.wrong_colour && piece.spot.sigma_mm < SHARPER * spot.sigma_mm {
                found.place.spot = piece.spot;
            }
            Some(found)
        };
        let mut found: Vec<Station> = showing.chain(covered).filter_map(with_foot).collect();
        self.keep_likeliest(&mut found);
        let miss = if is_fresh && !self.tracker.out_of_sight(spot.at) { cost_of(1.0 - shows) } else { 0.0 };
        found.push(Station { paid: station.paid + miss, ..station });
        found
    }

    /// Notes the cost of the ship's standing at `station` with no stand found there.
    fn miss_the_stand(&self, station: &mut Station) {
        let (priors, at) = (self.priors, station.model_at());
        if self.tracker.out_of_sight(at) {
            return;
        }
        let foot = station.own.foot.and_then(|id| self.tracker.present(id));
        let mut usual = cost_of(1.0 - self.appearance.stand_shows)
            + priors.wing_mate_missed * f64::from(self.ship.profile.models.min(6) - 1);
        let is_a_neighbour =
            |stand: &Piece| stand.confidence >= PLAINLY_SEEN && stand.spot.at.distance(at) > ONE_PLACE_MM;
        if self.is_crowded(at) || self.stands(at, CROWDED_MM).any(is_a_neighbour) {
            usual = usual.min(priors.stand_missed_in_a_crowd);
        }
        // A clear stand is all but invisible, and the counter beneath shows it well enough.
        if foot.is_some() && self.appearance.may_have_clear_stand() {
            usual = usual.min(priors.clear_stand_missed);
        }
        let is_a_counter =
            foot.is_some() && station.own.stands.is_empty() && (!self.has_marker() || self.appearance.is_flat());
        let shows = is_a_counter || self.tracker.is_occupied(at);
        let changed = self.tracker.changed(station.footprint, station.seen);
        station.is_flat |=
            station.way == Way::Given && station.seen == Moment::default() && !self.tracker.is_occupied(at);
        let miss = match changed {
            Some(_) if !is_a_counter => {
                let is_solid = shows && !self.is_anothers_ground(station.place.spot.at);
                let gone = if is_solid {
                    self.tracker.emptiness(station.footprint, station.seen, self.tracker.now().moment).0
                } else {
                    1.0
                };
                let vanished = priors.model_changed + gone * (priors.model_taken - priors.model_changed);
                let known = if station.own.stands.is_empty() { station.open.model_miss.min(usual) } else { 0.0 };
                known.max((1.0 - sameness(changed)) * (usual + vanished))
            }
            _ if shows || self.may_be_too_dark_to_see(station) => usual,
            _ => usual + priors.no_trace,
        };
        station.open.model_miss = station.open.model_miss.max(miss).max(station.vacated.map_or(0.0, |(_, cost)| cost));
        if station.own.stands.is_empty() && (is_a_counter || station.seen == Moment::default()) {
            station.footprint = match foot {
                Some(foot) if is_a_counter => foot.footprint,
                _ => self.tracker.footprint_at(at),
            };
        }
        let is_as_it_was = changed.map_or(shows || !station.is_shown(), |share| share < UNTOUCHED_SHARE);
        if (is_a_counter || is_as_it_was) && (station.seen != Moment::default() || station.way == Way::Given) {
            station.seen = self.tracker.now().moment;
        }
    }

    /// Where no model can be told from the mat, a ship that has never shown need leave no trace. A fighter or a missile
    /// that has never shown has more likely yet to be put on the table.
    fn may_be_too_dark_to_see(&self, station: &Station) -> bool {
        station.is_flat && !station.is_shown() && !self.tracker.sees_hulls() && self.ship.profile.kind == Kind::Ship
    }

    /// Whether another ship stands on this very place, which then shows nothing of this one.
    fn is_anothers_ground(&self, at: TablePoint) -> bool {
        self.others_near(at, CROWDED_MM).any(|other| other.spot.distance(at) < NUDGE_MM)
    }
}
