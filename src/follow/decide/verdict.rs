//! What is made of one ship: which of its hypotheses is acted on, and whether the game already says the same.

use super::fit::TableFit;
use crate::follow::movement::course::has_marker;
use crate::follow::track::{MENDED_TURNS, Track};
use crate::follow::trail::hypothesis::Hypothesis;
use crate::follow::trail::search::Search;
use crate::follow::trail::station::{Station, Way};
use crate::geometry::Position;
use crate::rules::{Game, Ship};

/// How far the reading of a turn has to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// A move is told once it is finished and has held for a moment.
    Patient,
    /// The turn is ending, so every ship gets its best reading.
    Closing,
    /// The players have said that the table is right, whatever they entered before.
    Overruling,
}

pub(in crate::follow) struct Verdict<'a> {
    pub search: Search<'a>,
    pub track: &'a Track,
    /// The best hypothesis, or one that is nearly as good and that the game has already.
    pub chosen: &'a Hypothesis,
    pub fit: TableFit,
    /// Whether the table may have changed since it was last seen.
    pub is_stale: bool,
}

impl<'a> Verdict<'a> {
    /// `None` before the first sighting.
    pub fn new(search: Search<'a>, track: &'a Track, fit: TableFit, is_stale: bool) -> Option<Self> {
        let mut verdict = Self { search, track, chosen: track.best()?, fit, is_stale };
        let has_read_it =
            verdict.game().now().ship(track.ship.id).is_some_and(Ship::has_moved) || !verdict.has_moved(verdict.chosen);
        let mut near_best =
            track.within(verdict.search.priors.worth_changing).filter(|each| has_read_it && each.is_on_the_table());
        verdict.chosen = near_best.find(|each| verdict.agrees(each)).unwrap_or(verdict.chosen);
        Some(verdict)
    }

    pub fn game(&self) -> &'a Game {
        self.search.game
    }

    pub fn now(&self) -> u32 {
        self.game().now().number()
    }

    /// The ship as the game has it in a turn.
    pub fn ship_in(&self, turn: u32) -> Option<&'a Ship> {
        self.game().turn(turn)?.ship(self.track.ship.id)
    }

    /// The turns whose moves may still be mended, the earliest first.
    pub fn open_turns(&self) -> std::ops::RangeInclusive<u32> {
        self.now().saturating_sub(MENDED_TURNS).max(1)..=self.now()
    }

    pub fn has_marker(&self) -> bool {
        has_marker(self.game().now(), &self.track.ship)
    }

    /// Whether the ship has been carried somewhere in the turn under way or a later one.
    pub fn has_moved(&self, hypothesis: &Hypothesis) -> bool {
        let arrival = hypothesis.station.last_arrival();
        arrival.turn >= self.now() && arrival.way != Way::Unseen
    }

    pub fn is_same(&self, a: Position, b: Position) -> bool {
        let grid = self.search.grid;
        grid.point_of(a).distance(grid.point_of(b)) < self.search.priors.worth_mending_mm
    }

    /// Whether the game has a ship's move, in a turn of the game, as a trail does.
    pub fn has_it(&self, ship: &Ship, station: &Station) -> bool {
        ship.has_moved()
            && self.is_same(ship.at(), station.state.at)
            && self.is_same(ship.marker(), station.state.marker())
    }

    /// Whether a hypothesis leaves the game as it is.
    pub fn agrees(&self, hypothesis: &Hypothesis) -> bool {
        let start = self.ship_in(self.now()).zip(hypothesis.station.in_turn(self.now() - 1));
        let starts_there = start.is_none_or(|(ship, station)| {
            station.way != Way::Displaced || self.is_same(ship.start.marker(), station.state.marker())
        });
        let in_turn = |turn: u32| match (self.ship_in(turn), hypothesis.station.in_turn(turn)) {
            (None, _) => true,
            (Some(ship), Some(station)) if ship.has_moved() => {
                self.has_it(ship, station)
                    || self.track.words.get(&turn).is_some_and(|word| word.at == station.state.at && turn < self.now())
            }
            (Some(_), Some(station)) => matches!(station.way, Way::Stayed | Way::Unseen),
            (Some(ship), None) => {
                !ship.has_moved()
                    || hypothesis.station.turn > turn
                    || ship.at() == ship.start.at && hypothesis.station.own.marker.is_none()
            }
        };
        starts_there && hypothesis.station.last_arrival().turn <= self.now() && self.open_turns().all(in_turn)
    }

    /// Whether the ship stands where it began the turn, with its marker taken away.
    pub fn seems_stopped(&self) -> bool {
        let station = self.chosen.station.in_turn(self.now());
        let marker_was_seen =
            |station: &Station| station.before.as_ref().is_some_and(|before| before.own.marker.is_some());
        self.chosen.is_on_the_table()
            && station.is_some_and(|station| station.way == Way::Stayed && marker_was_seen(station))
    }

    /// Whether the ship has visibly yet to move in the turn under way.
    pub fn is_awaited(&self) -> bool {
        let ship = self.ship_in(self.now()).filter(|ship| !ship.removed);
        ship.is_some_and(|ship| !ship.has_moved() && ship.start.marker() != ship.start.at)
            && !self.has_moved(self.chosen)
            && !self.seems_stopped()
    }
}
