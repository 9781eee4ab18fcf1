//! What to do about one ship's best hypothesis: nothing, tell the game, or ask.

use std::collections::BTreeSet;

use super::wording::{QuestionWriter, order_of};
use crate::follow::hypotheses::generator::CLEAR_SNAP;
use crate::follow::hypotheses::hypothesis::{Evidence, Hypothesis, Key, Leg, Stage};
use crate::follow::movement::course::CLOSE_ENOUGH_MM;
use crate::follow::movement::course::is_at_rest;
use crate::follow::probability::Estimate;
use crate::follow::question::Question;
use crate::follow::timer::Patience;
use crate::follow::track::{SAME_MARKER_MM, Track};
use crate::geometry::{Grid, Position, TablePoint};
use crate::rules::{Command, Game, Order, Ship, ShipId, SightStatus};

/// A doubt is acted on only after this, since the next look often settles it.
const DOUBT: Patience = Patience { looks: 3, secs: 1.5 };
/// While other ships have yet to move, a guess stands for this long before it is asked about.
const GUESSING: Patience = Patience { looks: 4, secs: 2.9 };
/// Changing a move that has been announced, and making one with a piece missing, wait for more than one look.
const SECOND_LOOK: Patience = Patience { looks: 2, secs: 0.0 };
const MISSING_PIECE: Patience = Patience { looks: 3, secs: 1.0 };
const LAID_AFRESH: Patience = Patience { looks: 4, secs: 8.0 };
/// A model may be in a hand for this long before it is asked about.
const IN_HAND: Patience = Patience { looks: 5, secs: 15.0 };
/// A ship may be hiding a counter that lies this near it.
const COVERED_MM: f64 = 24.0;
/// A better measurement that differs by less than this is not worth a correction.
const WORTH_MENDING_MM: f64 = 2.0;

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

pub struct Decider<'a> {
    pub game: &'a Game,
    pub ship: &'a Ship,
    pub track: &'a Track,
    pub grid: Grid,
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

    /// `leaving` are the places of the ships that have yet to move.
    pub fn verdict(&self, leaving: &[TablePoint]) -> Verdict {
        let track = self.track;
        let Some(best) = track.best().filter(|_| !track.waiting && !track.is_overridden()) else {
            return Verdict::Wait;
        };
        let may_be_lifted = best.evidence.model.is_none()
            && best.key.stage == Stage::Shifted
            && track.rivals().any(|hypothesis| hypothesis.key.lifted);
        if best.key.lifted || best.key.stage == Stage::Gone || may_be_lifted {
            let overdue = track.found && track.steady.has_lasted(IN_HAND);
            return if overdue { Verdict::Ask(self.writer().lifted(), None) } else { Verdict::Wait };
        }
        if track.agrees(self.ship, self.grid) {
            return self.agreed(best, leaving);
        }
        let at_its_start = |key: &Key| {
            key.leg == Leg::ThisTurn && (!key.has_moved() || key.to == self.ship.start.at && key.to != self.ship.at())
        };
        match (best.key.leg, best.key.stage) {
            // A ship that is put back and stopped looks just like one that is only put back.
            (Leg::ThisTurn, _) if self.ship.has_moved() && track.read && track.belief.keys().all(at_its_start) => {
                let take_back = Command::TakeBack { ship: self.ship.id };
                if track.steady.has_lasted(SECOND_LOOK) { Verdict::Do(take_back) } else { Verdict::Wait }
            }
            (Leg::ThisTurn, Stage::Done) => self.finished(best, leaving),
            // With the old counters left lying and the new marker hidden, a finished move looks half done.
            (Leg::ThisTurn, Stage::Shifted) if track.unread.has_lasted(DOUBT) => {
                let finished = |hypothesis: &&Hypothesis| {
                    hypothesis.key.stage == Stage::Done && hypothesis.key.same_place(&best.key)
                };
                self.finished(track.hypotheses.iter().find(finished).unwrap_or(best), leaving)
            }
            (Leg::NextTurn, Stage::Done) if track.is_beyond_doubt() => Verdict::NextTurn,
            (Leg::NextTurn, Stage::Done) if track.unread.has_lasted(DOUBT) => {
                Verdict::Ask(self.writer().which_move(None), None)
            }
            _ => Verdict::Wait,
        }
    }

    fn agreed(&self, best: &Hypothesis, leaving: &[TablePoint]) -> Verdict {
        let (turn, track) = (self.game.now(), self.track);
        if self.ship.is_unsure() {
            let disputed = self.disputing_marker(best).is_some();
            let confirm = Command::SetUnsure { turn: turn.number(), ship: self.ship.id, unsure: false };
            return if track.read && track.is_beyond_doubt() && !disputed {
                Verdict::Do(confirm)
            } else if track.holding_back && track.question.is_some() {
                self.doubt(best, None, leaving)
            } else {
                Verdict::Wait
            };
        }
        if let Some(order) = self.remeasured(best).filter(|_| track.is_beyond_doubt()) {
            return Verdict::Do(self.command(order));
        }
        // By tape the marker is the truth, so one that turns up late or is laid afresh mends the move.
        let by_tape = !turn.rules().grid && (track.read || track.answered) && best.key.stage == Stage::Done;
        let Some(seen) = best.evidence.marker.filter(|_| by_tape && track.is_sure() && track.is_sure_of_its_counters())
        else {
            return Verdict::Agreed;
        };
        let off_mm = seen.at.distance(self.grid.point_of(self.ship.marker()));
        // One that is far off may be a neighbour's thrust counter, which will not stay.
        let patience = if off_mm < SAME_MARKER_MM {
            SECOND_LOOK
        } else if track.marker_reckoned {
            DOUBT
        } else {
            LAID_AFRESH
        };
        if off_mm > seen.sigma_mm && track.marker_off.has_lasted(patience) {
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
        (shifted && self.track.read && course.allows(to)).then_some(to)
    }

    /// A finished move that the game does not have.
    fn finished(&self, best: &Hypothesis, leaving: &[TablePoint]) -> Verdict {
        let (turn, track) = (self.game.now(), self.track);
        if track.seems_stopped(self.ship) {
            return Verdict::Agreed;
        }
        let order = order_of(best, turn, self.grid);
        let by_hand = self.ship.has_moved() && !track.read;
        let disputed = self.disputing_marker(best);
        if !track.is_beyond_doubt() || by_hand || disputed.is_some() {
            if !track.unread.has_lasted(DOUBT) {
                return Verdict::Wait;
            }
            let may_guess = (!self.ship.has_moved() || self.ship.is_unsure())
                && track.rivals().all(|hypothesis| hypothesis.key.leg == Leg::ThisTurn);
            let guess = self.command(Order { unsure: true, ..order.overruled() });
            return match may_guess {
                true => self.doubt(best, Some(guess), leaving),
                false => Verdict::Ask(self.writer().which_move(disputed), None),
            };
        }
        let all_there =
            !best.evidence.marker_awaited && best.evidence.model.is_some() && track.is_sure_of_its_counters();
        let hasty = !all_there && !track.steady.has_lasted(MISSING_PIECE)
            || self.ship.has_moved() && !track.unread.has_lasted(SECOND_LOOK);
        match turn.check_reach(self.ship, order.to) {
            _ if hasty => Verdict::Wait,
            Ok(()) => Verdict::Do(self.command(order)),
            Err(refusal) if track.unread.has_lasted(SECOND_LOOK) => {
                Verdict::Ask(self.writer().too_much_thrust(order, &refusal), None)
            }
            Err(_) => Verdict::Wait,
        }
    }

    /// Asks where the ship went, unless the doubt is young, or a ship that has yet to move may be standing on the answer.
    fn doubt(&self, best: &Hypothesis, guess: Option<Command>, leaving: &[TablePoint]) -> Verdict {
        let question = self.writer().which_move(self.disputing_marker(best));
        let hidden = |hypothesis: &Hypothesis| {
            let Evidence { foot, marker, .. } = hypothesis.evidence;
            [Some(hypothesis.key.at()).filter(|_| foot.is_none()), hypothesis.marker_aim.filter(|_| marker.is_none())]
        };
        let covered = |at: TablePoint| leaving.iter().any(|model| model.distance(at) < COVERED_MM);
        let hypotheses = std::iter::once(best).chain(self.track.rivals());
        let already_asked = self.track.question.is_some() && !self.track.holding_back;
        let young = !leaving.is_empty() && !self.track.doubted.has_lasted(GUESSING);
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
        if !(track.read && finished && track.sharper.has_lasted(SECOND_LOOK) && track.is_sure_of_its_counters()) {
            return None;
        }
        let landing =
            track.course(turn, self.ship, self.grid, Leg::ThisTurn).land(best.seen_place().spot, best.key.place.marker);
        let off_mm = self.grid.point_of(landing.to).distance(self.grid.point_of(self.ship.at()));
        let clearly = landing.second.is_none_or(|(_, margin)| margin > CLEAR_SNAP);
        let differs = off_mm > WORTH_MENDING_MM && clearly;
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
}
