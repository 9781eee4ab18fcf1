//! What to do about one ship's best hypothesis: nothing, tell the game, or ask.

use std::collections::BTreeSet;

use super::wording::{QuestionWriter, order_of};
use crate::follow::hypotheses::hypothesis::{Evidence, Hypothesis, Key, Leg, Stage};
use crate::follow::movement::course::is_at_rest;
use crate::follow::observe::tracker::PieceTracker;
use crate::follow::priors::PRIORS;
use crate::follow::probability::Estimate;
use crate::follow::question::Question;
use crate::follow::track::{Condition, Inquiry, MoveSource, Presence, Track};
use crate::follow::warning::Fit;
use crate::geometry::{Grid, Position, TablePoint};
use crate::rules::{Command, Game, Order, Ship, ShipId, SightStatus};

pub enum Verdict {
    /// The table and the game agree, so any question is answered.
    Agreed,
    Wait,
    Do(Command),
    /// The command, if any, is the best guess, so that play can go on.
    Ask(Question, Option<Command>),
    /// The same, but the question is kept back for as long as this is the verdict.
    HoldBack(Question, Option<Command>),
    /// The ship has surely begun the next turn.
    NextTurn,
}

/// What the rest of the table means for one ship's verdict.
pub struct OtherShips {
    /// The places of the ships that are sure to leave them before the turn ends.
    pub leaving: Vec<TablePoint>,
    /// How many have visibly yet to move.
    pub awaited: usize,
}

pub struct Decider<'a> {
    pub game: &'a Game,
    pub ship: &'a Ship,
    pub track: &'a Track,
    pub tracker: &'a PieceTracker,
    pub grid: Grid,
    pub fit: Fit,
}

impl Decider<'_> {
    fn writer(&self) -> QuestionWriter<'_> {
        QuestionWriter { turn: self.game.now(), ship: self.ship, track: self.track, grid: self.grid }
    }

    /// The command that makes or replaces this turn's move.
    pub fn command(&self, order: Order) -> Command {
        match self.ship.moved {
            None => Command::Move { ship: self.ship.id, order },
            Some(_) => Command::Correct { turn: self.game.now().number(), ship: self.ship.id, order },
        }
    }

    /// Whether the ship has visibly yet to move.
    pub fn is_awaited(&self) -> bool {
        let shifted = |best: &Hypothesis| best.key.leg == Leg::ThisTurn && best.key.stage == Stage::Shifted;
        let under_way = self.track.best().is_some_and(shifted) && self.track.is_sure();
        !(self.ship.has_moved() || is_at_rest(self.ship) || self.track.seems_stopped(self.ship) || under_way)
    }

    /// Whether the ship could have stopped without its showing, since there is no marker to be seen.
    pub fn may_have_stopped(&self) -> bool {
        let shown = self.track.best().is_some_and(|best| !best.key.has_moved() && best.evidence.marker.is_some());
        !shown && self.game.now().check_reach(self.ship, self.ship.start.at).is_ok()
    }

    /// Where the ship's model is thought to stand.
    pub fn standing(&self) -> Option<TablePoint> {
        let key = match self.track.best() {
            Some(best) if best.key.lifted || best.key.stage == Stage::Gone => return None,
            Some(Hypothesis { evidence: Evidence { model: Some(model), .. }, .. }) => return Some(model.at),
            Some(best) if best.key.has_moved() => best.key,
            _ => self.track.game_key(self.ship, self.grid),
        };
        Some(key.place.model.unwrap_or(key.place.spot).at)
    }

    /// Whether the ship is sure to leave the place where it stands before the turn ends.
    pub fn will_leave(&self) -> bool {
        self.is_awaited() && !self.may_have_stopped() && self.track.best().is_some_and(|best| !best.key.has_moved())
    }

    pub fn verdict(&self, others: &OtherShips) -> Verdict {
        let track = self.track;
        let Some(best) = track.best().filter(|_| !track.is_waiting() && !track.is_overridden()) else {
            return Verdict::Wait;
        };
        if best.key.lifted || best.key.stage == Stage::Gone {
            let overdue = track.presence == Presence::Found && track.has_been(Condition::Steady, PRIORS.in_hand_secs);
            return if overdue { Verdict::Ask(self.writer().lifted(), None) } else { Verdict::Wait };
        }
        if track.agrees(self.ship, self.grid) {
            return self.agreed(best, others);
        }
        let at_its_start = |key: &Key| {
            key.leg == Leg::ThisTurn && (!key.has_moved() || key.to == self.ship.start.at && key.to != self.ship.at())
        };
        match (best.key.leg, best.key.stage) {
            // A ship that is put back and stopped looks just like one that is only put back.
            (Leg::ThisTurn, _)
                if self.ship.has_moved() && track.source.is_camera() && track.belief.keys().all(at_its_start) =>
            {
                let take_back = Command::TakeBack { ship: self.ship.id };
                if track.has_been(Condition::Steady, PRIORS.second_thought_secs) {
                    Verdict::Do(take_back)
                } else {
                    Verdict::Wait
                }
            }
            (Leg::ThisTurn, Stage::Done) => self.finished(best, others),
            // With the old counters left lying and the new marker hidden, a finished move looks half done.
            (Leg::ThisTurn, Stage::Shifted) if track.has_been(Condition::Unread, PRIORS.doubt_secs) => {
                let finished = |hypothesis: &&Hypothesis| {
                    hypothesis.key.stage == Stage::Done && hypothesis.key.same_place(&best.key)
                };
                self.finished(track.hypotheses.iter().find(finished).unwrap_or(best), others)
            }
            (Leg::NextTurn, Stage::Done) if track.is_beyond_doubt() => Verdict::NextTurn,
            (Leg::NextTurn, Stage::Done) if track.has_been(Condition::Unread, PRIORS.doubt_secs) => {
                Verdict::Ask(self.writer().which_move(None), None)
            }
            _ => Verdict::Wait,
        }
    }

    fn agreed(&self, best: &Hypothesis, others: &OtherShips) -> Verdict {
        let (turn, track) = (self.game.now(), self.track);
        if self.ship.is_unsure() {
            let disputed = self.disputing_marker(best).is_some();
            let confirm = Command::SetUnsure { turn: turn.number(), ship: self.ship.id, doubts: false.into() };
            return if track.source.is_camera() && track.is_beyond_doubt() && !disputed {
                if self.is_on_weak_ground(Some(best)) { Verdict::Agreed } else { Verdict::Do(confirm) }
            } else if matches!(track.inquiry, Inquiry::HeldBack(_)) {
                self.doubt(best, None, others)
            } else {
                Verdict::Wait
            };
        }
        if let Some(order) = self.remeasured(best).filter(|_| track.is_beyond_doubt()) {
            return Verdict::Do(self.command(order));
        }
        // By tape the marker is the truth, so one that turns up late or is laid afresh mends the move.
        let by_tape = !turn.rules().grid && track.source != MoveSource::Players && best.key.stage == Stage::Done;
        let Some(seen) = best.evidence.marker.filter(|_| by_tape && track.is_sure() && track.is_sure_of_its_counters())
        else {
            return Verdict::Agreed;
        };
        let off_mm = seen.at.distance(self.grid.point_of(self.ship.marker()));
        // One that is far off may be a neighbour's thrust counter, which will not stay.
        let wait_secs = if off_mm < PRIORS.same_marker_mm {
            PRIORS.second_thought_secs
        } else if !track.source.saw_the_marker() {
            PRIORS.doubt_secs
        } else {
            PRIORS.laid_afresh_secs
        };
        if off_mm > seen.sigma_mm && track.has_been(Condition::MarkerOff, wait_secs) {
            let marker = Some(self.grid.position_at(seen.at));
            Verdict::Do(match self.shifted_with_its_marker(best, seen) {
                Some(to) => self.command(Order { marker, ..Order::to(to) }),
                None => Command::Place { ship: self.ship.id, at: None, marker },
            })
        } else {
            Verdict::Agreed
        }
    }

    /// Where the ship now is, if it has been shifted a little and its marker taped again. Alone, that would be a nudge.
    fn shifted_with_its_marker(&self, best: &Hypothesis, marker: Estimate) -> Option<Position> {
        let course = self.track.course(self.game.now(), self.ship, self.grid, Leg::ThisTurn);
        let now = best.evidence.foot.or(best.evidence.model.map(Estimate::beneath))?;
        let (was, halfway) = (self.grid.point_of(self.ship.at()), course.halfway_to(marker).at);
        let shifted =
            now.at.distance(was) > 2.0 * now.sigma_mm + 1.0 && halfway.distance(now.at) < halfway.distance(was);
        let to = course.land(now, Some(marker)).to;
        (shifted && self.track.source.is_camera() && course.allows(to)).then_some(to)
    }

    /// A finished move that the game does not have.
    fn finished(&self, best: &Hypothesis, others: &OtherShips) -> Verdict {
        let (turn, track) = (self.game.now(), self.track);
        let order = Order { doubts: self.is_on_weak_ground(Some(best)).into(), ..order_of(best, turn, self.grid) };
        if track.seems_stopped(self.ship) {
            // Taking the marker up may be the start of another move, so a stop counts only once all have moved.
            let counts = others.awaited == 0
                && turn.movers().next().is_some()
                && track.is_beyond_doubt()
                && track.has_been(Condition::Steady, PRIORS.doubt_secs);
            return if counts { Verdict::Do(self.command(Order { marker: None, ..order })) } else { Verdict::Agreed };
        }
        let by_hand = self.ship.has_moved() && !track.source.is_camera();
        let disputed = self.disputing_marker(best);
        if !track.is_beyond_doubt() || by_hand || disputed.is_some() {
            if !track.has_been(Condition::Unread, PRIORS.doubt_secs) {
                return Verdict::Wait;
            }
            let may_guess = (!self.ship.has_moved() || self.ship.is_unsure())
                && track.rivals().all(|hypothesis| hypothesis.key.leg == Leg::ThisTurn);
            let guess = self.command(Order { doubts: true.into(), ..order.overruled() });
            return match may_guess {
                true => self.doubt(best, Some(guess), others),
                false => Verdict::Ask(self.writer().which_move(disputed), None),
            };
        }
        let all_there =
            !best.evidence.marker_awaited && best.evidence.ship_piece().is_some() && track.is_sure_of_its_counters();
        let hasty = !all_there && !track.has_been(Condition::Steady, PRIORS.missing_piece_secs)
            || self.ship.has_moved() && !track.has_been(Condition::Unread, PRIORS.second_thought_secs);
        match turn.check_reach(self.ship, order.to) {
            _ if hasty => Verdict::Wait,
            Ok(()) => Verdict::Do(self.command(order)),
            Err(refusal) if track.has_been(Condition::Unread, PRIORS.second_thought_secs) => {
                Verdict::Ask(self.writer().too_much_thrust(order, &refusal), None)
            }
            Err(_) => Verdict::Wait,
        }
    }

    /// Asks where the ship went, unless the doubt is young, or a ship that has yet to move may be standing on the answer.
    fn doubt(&self, best: &Hypothesis, guess: Option<Command>, others: &OtherShips) -> Verdict {
        let question = self.writer().which_move(self.disputing_marker(best));
        let hidden = |hypothesis: &Hypothesis| {
            let Evidence { foot, marker, .. } = hypothesis.evidence;
            [Some(hypothesis.key.at()).filter(|_| foot.is_none()), hypothesis.marker_aim.filter(|_| marker.is_none())]
        };
        let covered = |at: TablePoint| others.leaving.iter().any(|model| model.distance(at) < PRIORS.covered_mm);
        let hypotheses = std::iter::once(best).chain(self.track.rivals());
        let already_asked = self.track.inquiry.open().is_some();
        let young = !others.leaving.is_empty() && !self.track.has_been(Condition::Doubted, PRIORS.guessing_secs);
        match !already_asked && (young || hypotheses.flat_map(hidden).flatten().any(covered)) {
            true => Verdict::HoldBack(question, guess),
            false => Verdict::Ask(question, guess),
        }
    }

    /// The move read again, now that more of its counters show, if that makes it another.
    fn remeasured(&self, best: &Hypothesis) -> Option<Order> {
        let (turn, track) = (self.game.now(), self.track);
        let finished =
            best.key.leg == Leg::ThisTurn && best.key.stage == Stage::Done && self.ship.at() != self.ship.start.at;
        if !(track.source.is_camera()
            && finished
            && track.has_been(Condition::Sharper, PRIORS.second_thought_secs)
            && track.is_sure_of_its_counters())
        {
            return None;
        }
        let landing =
            track.course(turn, self.ship, self.grid, Leg::ThisTurn).land(best.seen_place().spot, best.key.place.marker);
        let off_mm = self.grid.point_of(landing.to).distance(self.grid.point_of(self.ship.at()));
        let clearly = landing.second.is_none_or(|(_, margin)| margin > PRIORS.clear_snap);
        let differs = off_mm > PRIORS.worth_mending_mm && clearly;
        (differs && turn.check_reach(self.ship, landing.to).is_ok()).then(|| Order {
            marker: best.key.place.marker.filter(|_| !turn.rules().grid).map(|marker| self.grid.position_at(marker.at)),
            ..Order::to(landing.to)
        })
    }

    /// The hex that a misplaced marker points to, if the choice between that and the ship's own matters in battle.
    pub fn disputing_marker(&self, best: &Hypothesis) -> Option<Position> {
        let turn = self.game.now();
        let marker = best.evidence.marker.filter(|_| turn.rules().grid && best.key.stage == Stage::Done)?;
        let (course, to) = (self.track.course(turn, self.ship, self.grid, Leg::ThisTurn), best.key.to);
        let halfway = course.halfway_to(marker).at;
        let other = Position::from(self.grid.hex_at(halfway));
        let misplaced = marker.at.distance(course.target(to)) > PRIORS.close_enough_mm
            && halfway.distance(best.key.at()) > PRIORS.close_enough_mm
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
}
