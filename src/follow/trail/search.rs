//! What is known while one ship's hypotheses are listed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::station::{Station, Way};
use crate::follow::lengths::{CLOSE_ENOUGH_MM, CROWDED_MM, ONE_PLACE_MM};
use crate::follow::movement::course::{Course, has_marker};
use crate::follow::observe::appearance::Appearance;
use crate::follow::observe::changes::Moment;
use crate::follow::observe::nearby::{Placed, near};
use crate::follow::observe::occlusion::{FARTHEST_HIDING_MM, StandingModel};
use crate::follow::observe::piece::{Piece, PieceId};
use crate::follow::observe::tracker::PieceTracker;
use crate::follow::priors::Priors;
use crate::follow::probability::Estimate;
use crate::geometry::{Grid, Offset, Position, TablePoint};
use crate::rules::{Game, Ship, ShipId, State};

/// Ships fly in formation if they are this near each other.
const FORMATION_MM: f64 = 75.0;
/// A counter that costs less than this for its colour is plainly the ship's.
const OWN_COLOUR: f64 = 1.5;
/// So many hexes are added to the thrust of a ship whose velocity is a guess.
const SLACK_HEXES: u32 = 2;
/// A move that is out of order with more others than this is no less likely for it.
const MOST_OUT_OF_ORDER: usize = 3;

/// Where a ship began a turn, and how it moved in it if it has.
#[derive(Clone, Copy, Debug)]
pub struct Departure {
    pub ship: ShipId,
    pub turn: u32,
    pub at: TablePoint,
    pub velocity: Offset,
    pub by: Option<Offset>,
}

impl Placed for Departure {
    fn at(&self) -> TablePoint {
        self.at
    }
}

/// What the last reading made of the whole table.
#[derive(Default)]
pub struct LastReading {
    /// Sorted by x, like the list below.
    pub models: Vec<StandingModel>,
    pub departures: Vec<Departure>,
    /// For each recent turn, when each ship arrived, in order.
    pub arrivals: BTreeMap<u32, Vec<(Moment, ShipId)>>,
    pub held: Held,
    /// The recent turns in which some ship's move was not seen, and had to be worked out.
    pub missed_turns: BTreeSet<u32>,
}

/// The pieces that are surely some ship's, each with that ship.
pub type Held = BTreeMap<PieceId, ShipId>;

/// What the players have said of one ship's moves, by turn.
pub type Words = BTreeMap<u32, State>;

pub struct Search<'a> {
    pub game: &'a Game,
    pub grid: Grid,
    pub priors: &'static Priors,
    pub tracker: &'a PieceTracker,
    pub last: &'a LastReading,
    /// No move can belong to a later turn than this.
    pub last_turn: u32,
    /// Whether the turn is said to be over, so that no later sighting will show more of it.
    pub is_last_look: bool,
    /// Whether every sign is tried again, and not only those that the last sighting brought news of.
    pub is_thorough: bool,
    pub ship: &'a Ship,
    pub appearance: &'a Appearance,
    pub words: &'a Words,
}

impl Search<'_> {
    pub fn has_marker(&self) -> bool {
        has_marker(self.game.now(), self.ship)
    }

    pub fn by_tape(&self) -> bool {
        !self.game.now().rules().grid
    }

    /// The move that follows `from`.
    pub fn course(&self, from: &Station) -> Course<'_> {
        let mut start = from.place;
        // By tape, the game's place was measured from the marker as well as from the stand.
        if self.by_tape() && self.has_marker() && start.spot.sigma_mm > 1.5 && from.way != Way::Unseen {
            start.spot = Estimate::new(self.grid.point_of(from.state.at), (0.7 * start.spot.sigma_mm).min(2.5));
        }
        let in_the_game = self.game.turn(from.turn + 1).and_then(|turn| turn.ship(self.ship.id)?.moved.as_ref());
        Course {
            turn: self.game.now(),
            grid: self.grid,
            ship: Ship { start: from.state, moved: None, ..self.ship.clone() },
            start,
            in_formation: self.formation(from).filter_map(|mate| Some(from.state.at + mate.by?)).collect(),
            announced: in_the_game.map(|made| made.end.at),
            slack_hexes: if from.is_loose { SLACK_HEXES } else { 0 },
            priors: self.priors,
            landings: RefCell::default(),
        }
    }

    /// The other ships that begin the next turn beside `from`, at the same velocity.
    pub fn formation<'a>(&'a self, from: &'a Station) -> impl Iterator<Item = &'a Departure> {
        let at = self.grid.point_of(from.state.at);
        let flies_with_it = move |mate: &&Departure| {
            mate.ship != self.ship.id
                && mate.turn == from.turn + 1
                // One that is on the very same place is a rival for these pieces, and no leader.
                && mate.at.distance(at) > ONE_PLACE_MM
                && (mate.velocity - from.state.velocity).tape_length() < Position::ONE / 3
        };
        near(&self.last.departures, at, FORMATION_MM).map(|(_, mate)| mate).filter(flies_with_it)
    }

    /// Whether another ship begins the next turn so like `from`, in place and in course, that either could be either.
    pub fn has_a_twin(&self, from: &Station) -> bool {
        let is_twin = |(_, other): (usize, &Departure)| {
            other.ship != self.ship.id
                && other.turn == from.turn + 1
                && (other.velocity - from.state.velocity).tape_length() < 3 * Position::ONE / 2
        };
        near(&self.last.departures, self.grid.point_of(from.state.at), CLOSE_ENOUGH_MM).any(is_twin)
    }

    /// The cost of a move's having been made among those of other turns.
    pub fn order_cost(&self, station: &Station) -> f64 {
        let station = station.last_arrival();
        if station.way != Way::Moved || self.words.contains_key(&station.turn) {
            return 0.0;
        }
        let moment = station.arrived.moment;
        let others =
            |turn: u32| self.last.arrivals.get(&turn).into_iter().flatten().filter(|(_, ship)| *ship != self.ship.id);
        let later = others(station.turn - 1).rev().take_while(|(other, _)| *other > moment);
        let earlier = others(station.turn + 1).take_while(|(other, _)| *other < moment);
        self.priors.out_of_order * later.chain(earlier).take(MOST_OUT_OF_ORDER).count() as f64
    }

    /// The cost of a move's ending at `to`, if the players have said otherwise.
    pub fn word_cost(&self, turn: u32, to: Position) -> f64 {
        if self.words.get(&turn).is_some_and(|word| word.at != to) { self.priors.against_their_word } else { 0.0 }
    }

    /// Whether moves may have been made unseen since the ship was last seen at `station`.
    pub fn has_gap_since(&self, station: &Station) -> bool {
        self.tracker.last_gap() > station.seen
    }

    pub fn others_near(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = StandingModel> {
        near(&self.last.models, at, within_mm).map(|(_, model)| *model).filter(|model| model.ship != self.ship.id)
    }

    /// Whether another ship stands so near `at` that the detector may miss one of the two, or take them for one.
    pub fn is_crowded(&self, at: TablePoint) -> bool {
        self.others_near(at, CROWDED_MM).any(|other| other.at.distance(at) > ONE_PLACE_MM)
    }

    pub fn colour_cost(&self, piece: &Piece) -> Option<f64> {
        self.appearance.counter_cost(piece, self.ship.profile.colour)
    }

    /// Counters near `at`, each with the cost of its colour.
    pub fn counters(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = (&Piece, f64)> {
        self.tracker.near(at, within_mm).filter_map(|piece| Some((piece, self.colour_cost(piece)?)))
    }

    /// Whether a counter is near enough in colour to be the first sign of a move.
    pub fn is_own_colour(&self, piece: &Piece) -> bool {
        self.colour_cost(piece).is_some_and(|cost| cost <= self.priors.wrong_colour)
    }

    pub fn stands(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = &Piece> {
        self.tracker.near(at, within_mm).filter(|piece| piece.is_stand())
    }

    /// The cost of seeing no counter at `at`, while this ship stands at `own` or is off the table.
    pub fn counter_miss(&self, at: TablePoint, own: Option<TablePoint>) -> f64 {
        let own =
            own.map(|at| StandingModel { ship: self.ship.id, at, spot: at, clear: self.appearance.has_clear_stand() });
        // A counter that is nobody's does not hide this one. It is this one.
        let is_free = |piece: &Piece| {
            !self.last.held.contains_key(&piece.id) && self.colour_cost(piece).is_some_and(|cost| cost < OWN_COLOUR)
        };
        self.tracker.counter_miss(at, self.others_near(at, FARTHEST_HIDING_MM).chain(own), is_free, self.priors)
    }
}
