//! What to do about one ship's best pose: nothing, tell the game, or ask.

use std::collections::BTreeSet;

use super::course::{has_marker, is_at_rest};
use super::guidance::CLOSE_ENOUGH_MM;
use super::pose::{Key, Leg, Pose, Stage};
use super::question::{Asker, Question, order_of};
use super::track::{Patience, SAME_MARKER_MM, Track};
use crate::geometry::{Grid, Position};
use crate::rules::{Command, Game, Order, Ship, ShipId, SightStatus};

/// A doubt is put to the players only after this, since the next look often settles it.
const DOUBT: Patience = Patience { looks: 3, secs: 1.5 };
/// Changing a move that has been announced, and making one whose marker is missing, wait for more than one look.
const SECOND_LOOK: Patience = Patience { looks: 2, secs: 0.0 };
const MISSING_MARKER: Patience = Patience { looks: 3, secs: 1.0 };
const LAID_AFRESH: Patience = Patience { looks: 4, secs: 8.0 };
/// A model may be in a hand for this long before it is asked about.
const IN_HAND: Patience = Patience { looks: 5, secs: 15.0 };

pub(super) enum Verdict {
    /// The table and the game agree, so any question is answered.
    Agreed,
    Wait,
    Do(Command),
    /// The command, if any, is the best guess, so that play can go on.
    Ask(Question, Option<Command>),
    /// The ship has surely begun the next turn.
    NextTurn,
}

pub(super) struct Judge<'a> {
    pub game: &'a Game,
    pub ship: &'a Ship,
    pub track: &'a Track,
    pub grid: Grid,
}

impl Judge<'_> {
    fn asker(&self) -> Asker<'_> {
        Asker { turn: self.game.now(), ship: self.ship, track: self.track, grid: self.grid }
    }

    /// The command that makes or replaces this turn's move.
    pub fn command(&self, order: Order) -> Command {
        match self.ship.moved {
            None => Command::Move { ship: self.ship.id, order },
            Some(_) => Command::Correct { turn: self.game.now().number(), ship: self.ship.id, order },
        }
    }

    fn is_guess(&self) -> bool {
        self.ship.moved.as_ref().is_some_and(|made| made.unsure)
    }

    pub fn verdict(&self) -> Verdict {
        let track = self.track;
        let Some(best) = track.best().filter(|_| !track.waiting && !track.is_hushed()) else {
            return Verdict::Wait;
        };
        if best.key.lifted || best.key.stage == Stage::Gone {
            let overdue = track.found && track.steady.outlasts(IN_HAND);
            return if overdue { Verdict::Ask(self.asker().lifted(), None) } else { Verdict::Wait };
        }
        if track.agrees(self.ship, self.grid) {
            return self.agreed(best);
        }
        let at_its_start = |key: &Key| {
            key.leg == Leg::ThisTurn && (!key.has_moved() || key.to == self.ship.start.at && key.to != self.ship.at())
        };
        match (best.key.leg, best.key.stage) {
            (Leg::ThisTurn, Stage::Done) => self.finished(best),
            (Leg::ThisTurn, Stage::Shifted) if self.may_be_finished(best) => self.finished(best),
            (Leg::NextTurn, Stage::Done) if track.is_beyond_doubt() => Verdict::NextTurn,
            (Leg::NextTurn, Stage::Done) if track.unread.outlasts(DOUBT) => {
                Verdict::Ask(self.asker().which_move(None), None)
            }
            (Leg::ThisTurn, Stage::Rest | Stage::Aiming)
                if track.read && track.belief.keys().all(at_its_start) && track.steady.outlasts(SECOND_LOOK) =>
            {
                Verdict::Do(Command::TakeBack { ship: self.ship.id })
            }
            _ => Verdict::Wait,
        }
    }

    fn agreed(&self, best: &Pose) -> Verdict {
        let (turn, track) = (self.game.now(), self.track);
        if self.is_guess() {
            let disputed = self.disputing_marker(best).is_some();
            let confirm = Command::SetUnsure { turn: turn.number(), ship: self.ship.id, unsure: false };
            return if track.read && track.is_beyond_doubt() && !disputed {
                Verdict::Do(confirm)
            } else {
                Verdict::Wait
            };
        }
        // By tape the marker is the truth, so one that turns up late or is laid afresh mends the move.
        let by_tape = !turn.rules().grid && (track.read || track.answered) && best.key.stage == Stage::Done;
        let Some(seen) = best.evidence.marker.filter(|_| by_tape && track.is_sure()) else { return Verdict::Agreed };
        let off_mm = seen.at.distance(self.grid.point_of(self.ship.marker()));
        // One that is far off may be a neighbour's thrust counter, which will not stay.
        let patience = if off_mm < SAME_MARKER_MM { SECOND_LOOK } else { LAID_AFRESH };
        if off_mm > seen.sigma_mm && track.marker_off.outlasts(patience) {
            Verdict::Do(Command::Place { ship: self.ship.id, at: None, marker: Some(self.grid.position_at(seen.at)) })
        } else {
            Verdict::Agreed
        }
    }

    /// With the old counters left lying and the new marker hidden, a finished move looks just like a half-done one.
    fn may_be_finished(&self, best: &Pose) -> bool {
        let finished = |key: &Key| key.stage == Stage::Done && key.same_place(&best.key);
        self.track.steady.outlasts(DOUBT) && self.track.belief.keys().any(finished)
    }

    /// A finished move that the game does not have.
    fn finished(&self, best: &Pose) -> Verdict {
        let (turn, track) = (self.game.now(), self.track);
        if track.seems_stopped(self.ship) {
            return Verdict::Agreed;
        }
        let order = order_of(best, turn, self.grid);
        let by_hand = self.ship.has_moved() && !track.read;
        let disputed = self.disputing_marker(best);
        if !track.is_beyond_doubt() || by_hand || disputed.is_some() {
            if !track.unread.outlasts(DOUBT) {
                return Verdict::Wait;
            }
            let may_guess =
                (!self.ship.has_moved() || self.is_guess()) && track.rivals().all(|pose| pose.key.leg == Leg::ThisTurn);
            let guess = self.command(Order { unsure: true, ..order.overruled() });
            return Verdict::Ask(self.asker().which_move(disputed), may_guess.then_some(guess));
        }
        let hasty = best.evidence.marker_awaited && !track.steady.outlasts(MISSING_MARKER)
            || self.ship.has_moved() && !track.unread.outlasts(SECOND_LOOK);
        match turn.check_reach(self.ship, order.to) {
            _ if hasty => Verdict::Wait,
            Ok(()) => Verdict::Do(self.command(order)),
            Err(refusal) if track.unread.outlasts(SECOND_LOOK) => {
                Verdict::Ask(self.asker().too_much_thrust(order, &refusal), None)
            }
            Err(_) => Verdict::Wait,
        }
    }

    /// The hex that a misplaced marker points to, if the choice between that and the ship's own matters in battle.
    fn disputing_marker(&self, best: &Pose) -> Option<Position> {
        let turn = self.game.now();
        let marker = best.evidence.marker.filter(|_| turn.rules().grid && best.key.stage == Stage::Done)?;
        let (course, to) = (self.track.course(turn, self.ship, self.grid, Leg::ThisTurn), best.key.to);
        let halfway = course.halfway_to(marker).at;
        let other = Position::from(self.grid.hex_at(halfway));
        let misplaced = marker.at.distance(course.target(to)) > CLOSE_ENOUGH_MM
            && halfway.distance(best.key.at()) > CLOSE_ENOUGH_MM
            && other != to;
        (misplaced && course.allows(other) && self.battle_after(to) != self.battle_after(other)).then_some(other)
    }

    /// Whom the ship would assault from `to`, and how its shots would fare.
    fn battle_after(&self, to: Position) -> Option<(BTreeSet<ShipId>, Vec<SightStatus>)> {
        let game = self.game.after(&self.command(Order::to(to).overruled())).ok()?;
        let (turn, id) = (game.now(), self.ship.id);
        let met =
            turn.assaults().into_iter().filter(|assault| assault.ships.contains(&id)).flat_map(|assault| assault.ships);
        let shots = turn.shots_from(turn.ship(id)?).into_iter().map(|shot| shot.sight.status);
        Some((met.collect(), shots.collect()))
    }

    /// What the ship will do if the turn ends now, when it has not moved.
    pub fn fate(&self) -> Order {
        let (turn, start) = (self.game.now(), &self.ship.start);
        let seen = self.track.best().filter(|_| !self.track.is_hushed());
        let stands_still =
            |pose: &Pose| pose.key.stage == Stage::Rest && !pose.key.lifted && pose.evidence.marker.is_none();
        match seen {
            _ if self.track.seems_stopped(self.ship) => Order::to(start.at),
            Some(pose) if pose.key.has_moved() && pose.key.leg == Leg::ThisTurn => {
                Order { unsure: !self.track.is_sure(), ..order_of(pose, turn, self.grid).overruled() }
            }
            Some(pose)
                if stands_still(pose)
                    && self.track.found
                    && !is_at_rest(self.ship)
                    && turn.check_reach(self.ship, start.at).is_ok() =>
            {
                Order::to(start.at)
            }
            _ => Order::to(start.marker()),
        }
    }

    /// The ship's move in a turn that is known to be over, if the game does not have it already.
    /// `stale` says that the table may have changed since it was last seen.
    pub fn last_word(&self, stale: bool) -> Option<Command> {
        let (turn, track, ship) = (self.game.now(), self.track, self.ship);
        let best = track.best().filter(|best| best.key.has_moved());
        let agrees = track.agrees(ship, self.grid);
        let stays_at_rest = agrees && is_at_rest(ship) && best.is_none() && track.is_sure();
        let sure = stays_at_rest || best.is_some_and(|best| self.is_sure_at_last(best, agrees));
        let unsure = !sure || stale && !ship.has_moved() || self.rests_on_a_guess(best);
        match (best, &ship.moved) {
            (Some(best), made) if !agrees && (sure || made.as_ref().is_none_or(|made| made.unsure)) => {
                Some(self.command(Order { unsure, ..order_of(best, turn, self.grid).overruled() }))
            }
            (_, None) => Some(self.command(Order { unsure, ..Order::to(ship.start.marker()) })),
            (_, Some(made)) if made.unsure == unsure => None,
            (_, Some(_)) => Some(Command::SetUnsure { turn: turn.number(), ship: ship.id, unsure }),
        }
    }

    fn is_sure_at_last(&self, best: &Pose, agrees: bool) -> bool {
        let turn = self.game.now();
        let was_sure = agrees && self.ship.has_moved() && !self.is_guess();
        let marker_unseen =
            best.evidence.marker.or(best.key.place.marker).is_none() && best.key.to != self.ship.start.at;
        let marker_matters = has_marker(turn, self.ship) && !turn.rules().grid;
        let legal = turn.check_reach(self.ship, best.key.to).is_ok();
        let undisputed = self.disputing_marker(best).is_none();
        (was_sure || self.track.is_sure() && legal && undisputed) && !(marker_unseen && marker_matters)
    }

    /// A velocity is only as sure as the place it was measured from, unless the new marker bears it out.
    fn rests_on_a_guess(&self, best: Option<&Pose>) -> bool {
        let turn = self.game.now();
        let before = self.game.turn(turn.number() - 1).and_then(|before| before.ship(self.ship.id)?.moved.as_ref());
        let course = self.track.course(turn, self.ship, self.grid, Leg::ThisTurn);
        let borne_out = |best: &Pose| {
            let marker = best.evidence.marker.or(best.key.place.marker);
            marker.is_some_and(|marker| marker.at.distance(course.target(best.key.to)) < CLOSE_ENOUGH_MM)
        };
        before.is_some_and(|made| made.unsure) && !best.is_some_and(borne_out)
    }
}
