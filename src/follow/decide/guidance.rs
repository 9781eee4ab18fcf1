//! What the follower can tell the hand: where a move would end, and where each piece belongs.

use super::fit::TableFit;
use super::verdict::Verdict;
use crate::follow::lengths::CLOSE_ENOUGH_MM;
use crate::follow::movement::course::is_at_rest;
use crate::follow::track::Fate;
use crate::follow::trail::hypothesis::{Hypothesis, Stage};
use crate::follow::trail::station::{Station, Way};
use crate::geometry::{Position, TablePoint};
use crate::rules::{Refusal, ShipId, State};

/// A model farther than this from its true place is shown tethered to it.
const ASIDE_MM: f64 = 19.0;
/// A ring is faint if its hex has this chance of being wrong.
const DOUBTFUL_RISK: f64 = 0.05;

/// A move that is being made.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub ship: ShipId,
    pub progress: Progress,
    /// How the ship begins this move, which may be its first of the next turn.
    pub start: State,
    pub to: Position,
    /// Where the new drift marker goes.
    pub marker: TablePoint,
    pub certainty: Certainty,
    /// Why the rules would not allow it.
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    Sure,
    /// The counter may be another ship's, or the move may end elsewhere.
    Doubtful,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    /// The marker has gone and the ship has not. It counts as a stop when the turn ends.
    Stopped,
    ThrustCounterDown,
    ShipMoved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Model,
    Marker,
}

/// Where a piece belongs, and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guide {
    pub ship: ShipId,
    pub part: Part,
    pub target: TablePoint,
    /// `None` if it is missing.
    pub seen: Option<TablePoint>,
}

impl Guide {
    pub fn is_in_place(&self) -> bool {
        self.seen.is_some_and(|seen| seen.distance(self.target) <= CLOSE_ENOUGH_MM)
    }
}

impl Verdict<'_> {
    /// The move that the ship is making. `is_thrust_counter` says whether any ship's best reading has one at a place.
    pub fn preview(&self, is_thrust_counter: impl Fn(TablePoint) -> bool) -> Option<Preview> {
        let (track, priors) = (self.track, self.search.priors);
        if track.is_overridden() || track.fate != Fate::InPlay {
            return None;
        }
        let aims = |each: &&Hypothesis| matches!(each.stage, Stage::Aiming { at, .. } if is_thrust_counter(at));
        let (from, to, progress): (&Station, _, _) = match track.within(priors.plausible).find(aims) {
            Some(Hypothesis { station, stage: Stage::Aiming { to, .. }, .. }) => {
                (station, *to, Progress::ThrustCounterDown)
            }
            _ if self.is_under_way() && !self.agrees(self.chosen) => {
                (self.chosen.station.before.as_ref()?, self.chosen.station.state.at, Progress::ShipMoved)
            }
            _ if self.seems_stopped() && !self.ship_in(self.now())?.has_moved() => {
                let stop = self.chosen.station.in_turn(self.now())?;
                (stop.before.as_ref()?, stop.state.at, Progress::Stopped)
            }
            _ => return None,
        };
        let ends_there = |each: &Hypothesis| match each.stage {
            Stage::Aiming { to: aim, .. } => self.is_same(aim, to),
            _ => {
                progress != Progress::ThrustCounterDown
                    && self.is_same(each.station.state.at, to)
                    && each.station.risk < DOUBTFUL_RISK
            }
        };
        let is_sure = track.within(priors.plausible).all(ends_there)
            && self.fit == TableFit::Fits
            && !self.search.tracker.is_blurred();
        let course = self.search.course(from);
        Some(Preview {
            ship: track.ship.id,
            progress,
            start: from.state,
            to,
            marker: course.target(to),
            certainty: if is_sure { Certainty::Sure } else { Certainty::Doubtful },
            refusal: if course.allows(to) { None } else { course.turn.check_reach(&course.ship, to).err() },
        })
    }

    /// The drift marker against where the game has it, or the ship if its move was entered before it was made.
    pub fn guide(&self) -> Option<Guide> {
        let (ship, station) = (self.ship_in(self.now()).filter(|ship| !ship.removed)?, &self.chosen.station);
        let guide =
            |part, place, seen| Some(Guide { ship: ship.id, part, target: self.search.grid.point_of(place), seen });
        if !self.agrees(self.chosen) {
            let is_behind = self.track.words.contains_key(&self.now())
                && !self.has_moved(self.chosen)
                && self.chosen.is_on_the_table();
            let seen = station.place.model.map(|model| model.at);
            return if is_behind { guide(Part::Model, ship.at(), seen) } else { None };
        }
        // A marker that is shifted to fit a guess can no longer show it to be wrong.
        if ship.is_unsure() || !self.chosen.is_on_the_table() {
            return None;
        }
        let marker = station.own.marker.and_then(|id| self.search.tracker.present(id)).map(|piece| piece.spot.at);
        let should_show = self.has_marker()
            && !is_at_rest(&station.state)
            && self.search.hidden_marker(station).1 > self.search.priors.in_plain_view;
        match marker {
            None if !should_show => guide(Part::Model, ship.at(), Some(self.search.grid.point_of(ship.at()))),
            seen => guide(Part::Marker, ship.marker(), seen),
        }
    }

    /// The model if it stands aside, with its true place as the target.
    pub fn tether(&self) -> Option<Guide> {
        let (ship, station, grid) = (self.ship_in(self.now())?, &self.chosen.station, self.search.grid);
        let (model, target) = (station.place.model?.at, grid.point_of(ship.at()));
        let is_aside =
            model.distance(target) > ASIDE_MM.max(0.7 * grid.hex_mm) && ship.profile.models == 1 && !ship.removed;
        let is_there = self.chosen.is_on_the_table() && station.way != Way::Unseen && self.agrees(self.chosen);
        (is_aside && is_there).then_some(Guide { ship: ship.id, part: Part::Model, target, seen: Some(model) })
    }
}
