//! Every hypothesis of one ship at one sighting, grown from the trails that were likely at the last.

use std::sync::Arc;

use super::hypothesis::{Hypothesis, Stage};
use super::search::{Held, Search};
use super::signs::keep_nearest;
use super::station::{Station, Way};
use crate::follow::lengths::ONE_PLACE_MM;
use crate::follow::observe::piece::{Arrival, Piece, Stamp};

/// A counter this near a stand, that came no later than the stand did, may be a round part of its hull.
const HULL_REACH_MM: f64 = 45.0;
/// A counter that has lain while so many other ships moved is litter, and no thrust counter.
const STALE_AIM_LANDINGS: u32 = 3;
/// Only so many of the likeliest trails are searched for a ship that one move does not explain.
const WIDELY_SEARCHED: usize = 2;
/// Moves are looked for from no more trails than this that end in the same state.
const SOURCES_OF_ONE_STATE: usize = 2;

fn add_source(station: Arc<Station>, sources: &mut Vec<Arc<Station>>) {
    let is_alike =
        |known: &&Arc<Station>| (known.turn, known.state, known.way) == (station.turn, station.state, station.way);
    let alike: Vec<&Arc<Station>> = sources.iter().filter(is_alike).collect();
    let differs = |known: &&Arc<Station>| {
        (&known.own, known.claims.len(), known.seen) != (&station.own, station.claims.len(), station.seen)
    };
    if alike.len() < SOURCES_OF_ONE_STATE && alike.iter().all(differs) {
        sources.push(station);
    }
}

impl Search<'_> {
    /// For a ship that is out of the game, whose pieces can only lie where they are or be taken up.
    pub fn list_wreck(&self, kept: &[Arc<Station>]) -> Vec<Hypothesis> {
        let mut listed = Vec::new();
        kept.iter().for_each(|station| self.list_in_place(station, &mut listed));
        listed.retain(|each| !matches!(each.stage, Stage::Aiming { .. }));
        listed
    }

    /// `kept` are the last stations of the trails that were kept, the likeliest first.
    pub fn list(&self, kept: &[Arc<Station>]) -> Vec<Hypothesis> {
        let (mut listed, mut sources) = (Vec::new(), Vec::new());
        for station in kept {
            self.list_in_place(station, &mut listed);
            self.add_sources(station, &mut sources);
            // The last move may have been made and then thought better of.
            if let Some(again) = self.taken_back(station) {
                self.list_in_place(&again, &mut listed);
                add_source(Arc::new(again), &mut sources);
            }
        }
        for source in &sources {
            self.list_departures(source, &mut listed);
        }
        listed
    }

    /// Adds the ship after moves that were not seen. It takes none of the pieces that are `held` by others.
    pub fn list_after_unseen_moves(&self, kept: &[Arc<Station>], held: &Held, listed: &mut Vec<Hypothesis>) {
        for source in self.last_seen_at(kept) {
            self.list_standing(self.after_unseen_moves(&source, held), listed);
        }
    }

    /// Adds the ship wherever no move explains.
    pub fn list_displaced(&self, kept: &[Arc<Station>], held: &Held, listed: &mut Vec<Hypothesis>) {
        for source in self.last_seen_at(kept) {
            self.list_standing(self.displaced(&source, held), listed);
        }
    }

    /// The few likeliest stations from which a ship that is lost may have set out.
    fn last_seen_at(&self, kept: &[Arc<Station>]) -> Vec<Arc<Station>> {
        let mut sources: Vec<Arc<Station>> = Vec::new();
        kept.iter().for_each(|station| self.add_sources(station, &mut sources));
        let mut distinct: Vec<Arc<Station>> = Vec::new();
        for source in sources.into_iter().filter(|source| source.way != Way::Unseen && self.may_have_left(source)) {
            if distinct.len() < WIDELY_SEARCHED
                && distinct.iter().all(|known| (known.turn, known.state) != (source.turn, source.state))
            {
                distinct.push(source);
            }
        }
        distinct
    }

    /// A trail goes on from its last station or, since the last move may have been misread, from the one before.
    fn add_sources(&self, station: &Arc<Station>, sources: &mut Vec<Arc<Station>>) {
        add_source(station.clone(), sources);
        let moved = station.last_arrival();
        let is_settled = moved.way == Way::Given && moved.is_shown() && self.words.contains_key(&moved.turn);
        let mut earlier = std::iter::successors(moved.before.as_ref(), |station| station.before.as_ref());
        if let Some(before) = earlier.find(|station| station.way != Way::Unseen && !is_settled) {
            add_source(before.clone(), sources);
        }
    }

    fn may_have_left(&self, station: &Station) -> bool {
        self.leaving_cost(station, self.tracker.now().moment) < self.priors.hopeless
    }

    fn hypothesis(&self, station: Arc<Station>, stage: Stage, extra: f64) -> Hypothesis {
        Hypothesis { cost: station.cost() + self.order_cost(&station) + extra, station, stage, margin: 0.0 }
    }

    /// The station, and the ship's staying there for each later turn.
    fn and_stays(&self, station: Arc<Station>) -> impl Iterator<Item = Arc<Station>> {
        std::iter::successors(Some(station), |station| self.stay(station).map(Arc::new))
    }

    fn list_standing(&self, stations: Vec<Station>, listed: &mut Vec<Hypothesis>) {
        let standing = stations.into_iter().flat_map(|station| self.and_stays(Arc::new(station)));
        listed.extend(standing.map(|station| self.hypothesis(station, Stage::Standing, 0.0)));
    }

    /// The ship where it was: standing, aiming, or lifted from there.
    fn list_in_place(&self, station: &Station, listed: &mut Vec<Hypothesis>) {
        let first = listed.len();
        self.list_standing(self.look_at(station), listed);
        if self.has_marker() && station.way != Way::Unseen {
            let aiming: Vec<Hypothesis> = listed[first..].iter().flat_map(|each| self.aiming(&each.station)).collect();
            listed.extend(aiming);
        }
        let leaving =
            if station.way == Way::Unseen { 0.0 } else { self.leaving_cost(station, self.tracker.now().moment) };
        let unfound = listed[first..].iter().filter(|each| each.station.own.stands == station.own.stands);
        let miss = unfound.map(|each| each.station.open.model_miss).reduce(f64::min);
        let miss = miss.filter(|miss| *miss > self.priors.lift + self.priors.surely_taken && station.is_shown());
        let vacated = station.vacated.or(miss.map(|miss| (self.tracker.now(), miss)));
        let mut left = Station { vacated, ..station.clone() };
        if self.has_marker() && station.way != Way::Unseen {
            self.claim_uncovered_foot(station, &mut left);
        }
        let has_its_marker = left.own.marker.is_some_and(|id| self.tracker.present(id).is_some());
        let stage = if has_its_marker { Stage::Lifted } else { Stage::Taken };
        // A model that goes just as something comes within its reach has more likely moved than been lifted.
        let has_moved = |(went, _): (Stamp, f64)| {
            let reach_mm = (f64::from(self.ship.profile.max_thrust) + 2.0) * self.grid.hex_mm;
            self.tracker.was_filled_near(self.grid.point_of(station.state.marker()), reach_mm, went.moment)
        };
        let coincidence = if vacated.is_some_and(has_moved) { self.priors.lifted_as_something_came } else { 0.0 };
        let cost = self.cost_on_leaving(&left) + leaving + self.priors.lift + coincidence;
        listed.push(Hypothesis { station: Arc::new(left), stage, cost, margin: 0.0 });
    }

    fn aiming(&self, station: &Arc<Station>) -> Vec<Hypothesis> {
        if station.turn >= self.last_turn {
            return Vec::new();
        }
        let stand = station.own.stands.first().and_then(|id| self.tracker.present(*id));
        let may_be_one = |piece: &&Piece| {
            let is_on_its_hull = |stand: &Piece| {
                piece.came.moment <= stand.came.moment && stand.footprint.distance(piece.spot.at) < HULL_REACH_MM
            };
            !piece.is_stand()
                && piece.arrival != Arrival::Overlooked
                && piece.came.moment > station.arrived.moment.max(self.tracker.last_gap())
                && piece.came.landings + STALE_AIM_LANDINGS > self.tracker.now().landings
                && !station.has_claimed(piece.id)
                && !self.last.held.contains_key(&piece.id)
                && piece.spot.at.distance(station.place.spot.at) > ONE_PLACE_MM
                && !stand.is_some_and(is_on_its_hull)
                && self.is_own_colour(piece)
        };
        let drift = self.grid.point_of(station.state.marker());
        let reach_mm = (f64::from(self.ship.profile.max_thrust) + 3.0) * self.grid.hex_mm;
        let mut counters: Vec<&Piece> = self.tracker.near(drift, reach_mm).filter(may_be_one).collect();
        keep_nearest(&mut counters, drift, |piece| piece.spot.at);
        let aim = |piece: &Piece| {
            let landing = self.course(station).land(piece.spot, None);
            let stage = Stage::Aiming { counter: piece.id, at: piece.spot.at, to: landing.to };
            self.hypothesis(
                station.clone(),
                stage,
                self.priors.begin_aim + landing.cost + self.colour_cost(piece).unwrap_or(0.0),
            )
        };
        counters.into_iter().map(aim).collect()
    }

    /// The ship somewhere else than at `source`, in the next turn or after staying there for some.
    fn list_departures(&self, source: &Arc<Station>, listed: &mut Vec<Hypothesis>) {
        let is_unseen = source.way == Way::Unseen;
        if !is_unseen && !self.may_have_left(source) {
            return;
        }
        for from in self.and_stays(source.clone()).take_while(|from| from.turn < self.last_turn) {
            if !is_unseen {
                self.list_standing(self.moves(&from), listed);
            }
            let vanished = std::iter::successors(self.vanished(&from).map(Arc::new), |last| {
                (last.turn < self.last_turn).then(|| self.vanished(last).map(Arc::new)).flatten()
            });
            listed.extend(vanished.map(|station| self.hypothesis(station, Stage::Standing, 0.0)));
        }
    }
}
