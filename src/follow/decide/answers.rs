//! What follows from the players' answer to a question.

use crate::follow::follower::{Author, Follower, Proposal};
use crate::follow::hypotheses::hypothesis::Leg;
use crate::follow::movement::course::{has_marker, is_at_rest};
use crate::follow::question::{Effect, Question, Topic};
use crate::follow::track::{MoveSource, Track};
use crate::rules::{Command, Game, Order, Ship, ShipId};

impl Follower {
    /// Takes one of the choices of a question, and proposes what follows from it.
    pub fn answer(&mut self, game: &Game, question: &Question, choice: usize) -> Vec<Proposal> {
        self.keep_up(game);
        let Some(choice) = question.choices.get(choice) else { return Vec::new() };
        let (turn, late) = (question.turn, question.turn < game.now().number());
        let commands = match (&choice.effect, question.ship) {
            (Effect::EndTurn { .. } | Effect::EndTurnAfterPuttingOff(_), _) if late => Vec::new(),
            (Effect::EndTurn { coast_all: true }, _) => vec![Command::EndTurn],
            (Effect::EndTurn { coast_all: false }, _) => self.turn_ending(),
            (Effect::EndTurnAfterPuttingOff(ship), _) => self.end_turn_after_putting_off(*ship),
            (Effect::Move(order), Some(ship)) => vec![Command::Correct { turn, ship, order: order.clone() }],
            (Effect::BeginNextTurn(order), Some(ship)) if late => put_off(game, turn, ship, order),
            (Effect::BeginNextTurn(order), Some(ship)) => self.begin_next_turn(ship, order),
            (Effect::NotMoved, Some(ship)) if game.now().ship(ship).is_some_and(Ship::has_moved) => {
                vec![Command::TakeBack { ship }]
            }
            (Effect::Remove, Some(ship)) => vec![Command::Remove { ship }],
            _ => Vec::new(),
        };
        self.asked_to_end.take_if(|_| question.topic == Topic::EndTurn);
        self.late.retain(|other| other != question);
        let done =
            !commands.is_empty() && self.carry_out(&commands, if late { Author::LateAnswer } else { Author::Player });
        if !late {
            self.note_answer(question, done);
        }
        let mut proposals = if done { vec![commands] } else { Vec::new() };
        proposals.extend(self.act());
        proposals
    }

    /// Ends the turn and makes `order` the first move of the next. If the ship had not moved, it had stopped.
    fn begin_next_turn(&mut self, ship: ShipId, order: &Order) -> Proposal {
        if let Some(track) = self.tracks.iter_mut().find(|track| track.id == ship) {
            track.hypotheses.clear();
        }
        let stopped = self.game.now().ship(ship).filter(|ship| !ship.has_moved() && !is_at_rest(ship));
        let stop = stopped.map(|stopped| Command::Move { ship, order: Order::to(stopped.start.at) });
        stop.into_iter()
            .chain(self.turn_ending_without(ship))
            .chain([Command::Move { ship, order: order.clone() }])
            .collect()
    }

    fn end_turn_after_putting_off(&self, ship: ShipId) -> Proposal {
        let now = self.game.now();
        let Some(order) = now.ship(ship).map(|ship| Order::to(ship.start.at)) else { return Vec::new() };
        [put_off(&self.game, now.number() - 1, ship, &order), self.turn_ending_without(ship)].concat()
    }

    fn turn_ending_without(&self, ship: ShipId) -> Proposal {
        let mut commands = self.turn_ending();
        commands.retain(|command| !matches!(command, Command::Move { ship: other, .. } if *other == ship));
        commands
    }

    /// The ship that made the last move of the turn before and none since, if with no marker to tell it may as well
    /// have stopped then and made that move first in this turn.
    pub(in crate::follow) fn may_have_moved_first(&self) -> Option<&Ship> {
        let now = self.game.now();
        let before = self.game.turn(now.number() - 1)?;
        let then = before.last_moved().filter(|ship| !has_marker(before, ship) && ship.at() != ship.start.at)?;
        let stopped = Ship { start: before.plan(then, &Order::to(then.start.at)).ok()?.end, ..then.clone() };
        now.ship(then.id).filter(|ship| !ship.has_moved() && now.check_reach(&stopped, then.at()).is_ok())
    }

    /// Makes sure that a question which has been answered is not asked again.
    fn note_answer(&mut self, question: &Question, changed_the_game: bool) {
        let begins_next_turn =
            |track: &Track| !changed_the_game && track.best().is_some_and(|best| best.key.leg == Leg::NextTurn);
        let concerned = |track: &Track| question.ship.map_or(begins_next_turn(track), |ship| ship == track.id);
        let ships: Vec<ShipId> = self.tracks.iter().filter(|track| concerned(track)).map(|track| track.id).collect();
        self.overrule(&ships);
        if let Some(track) = self.tracks.iter_mut().find(|track| changed_the_game && question.ship == Some(track.id)) {
            track.source = MoveSource::Answer;
        }
    }
}

/// Takes a move out of `turn`, in which the ship then stays where it was, and makes it in the turn after.
fn put_off(game: &Game, turn: u32, ship: ShipId, order: &Order) -> Proposal {
    let start = game.turn(turn).and_then(|turn| turn.ship(ship)).map(|ship| ship.start.at);
    let stay = start.map(|start| Command::Correct { turn, ship, order: Order::to(start) });
    stay.into_iter().chain([Command::Correct { turn: turn + 1, ship, order: order.clone() }]).collect()
}
