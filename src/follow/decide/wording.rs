//! The questions that the follower asks, in plain words.

use crate::follow::hypotheses::hypothesis::{Hypothesis, Leg, Stage};
use crate::follow::question::{Choice, Effect, Question, Topic};
use crate::follow::track::Track;
use crate::geometry::{Grid, Position};
use crate::rules::{Order, Refusal, Ship, Turn};

/// More answers than this cannot be told apart from the far end of a table.
const MOST_PLACES: usize = 3;

impl Choice {
    fn plain(label: &str, effect: Effect) -> Self {
        Self { label: label.to_owned(), mark: None, effect }
    }
}

/// The order that a hypothesis stands for. By tape, the marker as it was laid is part of it.
pub fn order_of(hypothesis: &Hypothesis, turn: &Turn, grid: Grid) -> Order {
    let laid = hypothesis.evidence.marker.or(hypothesis.key.place.marker).filter(|_| !turn.rules().grid);
    Order { marker: laid.map(|marker| grid.position_at(marker.at)), ..Order::to(hypothesis.key.to) }
}

/// Words the questions about one ship.
pub struct QuestionWriter<'a> {
    pub turn: &'a Turn,
    pub ship: &'a Ship,
    pub track: &'a Track,
    pub grid: Grid,
}

impl QuestionWriter<'_> {
    fn ask(&self, topic: Topic, line: String, detail: String, choices: Vec<Choice>) -> Question {
        Question { topic, turn: self.turn.number(), ship: Some(self.ship.id), line, detail, choices }
    }

    /// `also` is a further hex to offer.
    pub fn which_move(&self, also: Option<Position>) -> Question {
        let mut moves: Vec<(Leg, Order)> = Vec::new();
        let mut offer = |leg: Leg, order: Order| {
            let known = |(other_leg, other): &(Leg, Order)| {
                *other_leg == leg && (other.to - order.to).tape_length() < Position::ONE / 3
            };
            if moves.len() < MOST_PLACES && !moves.iter().any(known) {
                moves.push((leg, order.overruled()));
            }
        };
        for hypothesis in
            self.track.best().into_iter().chain(self.track.rivals()).filter(|hypothesis| hypothesis.key.has_moved())
        {
            offer(hypothesis.key.leg, order_of(hypothesis, self.turn, self.grid));
            [hypothesis.other_hex, also].into_iter().flatten().for_each(|to| offer(hypothesis.key.leg, Order::to(to)));
        }
        let firm = self.ship.moved.as_ref().filter(|made| made.doubts.is_empty());
        moves.retain(|(leg, order)| *leg == Leg::NextTurn || firm.is_none_or(|made| made.end.at != order.to));
        let two_turns = moves.iter().any(|(leg, _)| *leg == Leg::NextTurn);
        let mut choices: Vec<Choice> = moves
            .into_iter()
            .zip('A'..)
            .map(|((leg, order), letter)| self.offer(leg, order, letter, two_turns))
            .collect();
        choices.push(match firm {
            Some(_) => Choice::plain("Keep its move as it is", Effect::Leave),
            None => Choice::plain("It has not moved", Effect::NotMoved),
        });
        let name = self.ship.name();
        let (line, detail) = match (two_turns, firm) {
            (true, _) => (format!("Which turn does this move of {name} belong to?"), ""),
            (false, Some(_)) => (format!("{name} is not where the game has it"), "Has its move changed?"),
            (false, None) => (format!("Where did {name} go?"), ""),
        };
        self.ask(Topic::WhichMove, line, detail.to_owned(), choices)
    }

    fn offer(&self, leg: Leg, order: Order, letter: char, name_the_turn: bool) -> Choice {
        let start = self.track.course(self.turn, self.ship, self.grid, leg).ship.start;
        let thrust = self.turn.rules().length(order.to - start.marker());
        let how = match (order.to == start.at, order.to == start.marker()) {
            (true, _) => "stopped".to_owned(),
            (false, true) => "coasted".to_owned(),
            (false, false) => format!("thrust {thrust}"),
        };
        let turn = self.turn.number() + u32::from(leg == Leg::NextTurn);
        let label = if name_the_turn { format!("{letter}: turn {turn}, {how}") } else { format!("{letter}: {how}") };
        let mark = Some((letter, self.grid.point_of(order.to)));
        Choice {
            label,
            mark,
            effect: if leg == Leg::NextTurn { Effect::BeginNextTurn(order) } else { Effect::Move(order) },
        }
    }

    pub fn too_much_thrust(&self, order: Order, refusal: &Refusal) -> Question {
        let mark = Some(('A', self.grid.point_of(order.to)));
        let allow = Choice { mark, ..Choice::plain("A: allow it", Effect::Move(order.overruled())) };
        let line = refusal.cause().trim_end_matches('.').to_owned();
        self.ask(
            Topic::TooMuchThrust,
            line,
            refusal.advice().unwrap_or_default(),
            vec![Choice::plain("I will move it", Effect::Leave), allow],
        )
    }

    pub fn lifted(&self) -> Question {
        let gone = self.track.best().is_some_and(|best| best.key.stage == Stage::Gone);
        let mut choices =
            vec![Choice::plain("Still in play", Effect::Leave), Choice::plain("Destroyed", Effect::Remove)];
        if gone && !self.ship.has_moved() {
            choices.push(Choice::plain("It coasted", Effect::Move(Order::to(self.ship.start.marker()))));
        }
        self.ask(
            Topic::Lifted,
            format!("The camera cannot find {}", self.ship.name()),
            "Is it still in play?".to_owned(),
            choices,
        )
    }
}

/// Lists the ships that are left, each with what it will do, to be confirmed together.
pub fn end_turn(turn: &Turn, left: &[(&Ship, Order)], may_have_moved_first: Option<&Ship>) -> Question {
    let default_order = |ship: &Ship, order: &Order| match (order.to == ship.start.marker(), order.to == ship.start.at)
    {
        (true, true) => 0,
        (false, true) => 1,
        (true, false) => 2,
        (false, false) => 3,
    };
    let verbs = [
        ["stays at rest", "stay at rest"],
        ["stops", "stop"],
        ["coasts", "coast"],
        ["moves as shown", "move as shown"],
    ];
    let mut sentences = Vec::new();
    for (index, verb) in verbs.iter().enumerate() {
        let names: Vec<&str> = left
            .iter()
            .filter(|(ship, order)| default_order(ship, order) == index)
            .map(|(ship, _)| ship.name())
            .collect();
        match names.as_slice() {
            [] => {}
            [one] => sentences.push(format!("{one} {}.", verb[0])),
            [most @ .., last] if most.len() < 8 => {
                sentences.push(format!("{} and {last} {}.", most.join(", "), verb[1]))
            }
            many => sentences.push(format!("{} ships {}.", many.len(), verb[1])),
        }
    }
    let mut choices = vec![Choice::plain("End the turn", Effect::EndTurn { coast_all: false })];
    if left.iter().any(|(ship, order)| order.to != ship.start.marker()) {
        choices.push(Choice::plain("Coast them all", Effect::EndTurn { coast_all: true }));
    }
    if let Some(ship) = may_have_moved_first {
        let label = format!("{} stopped in turn {}, and moved first in this", ship.name(), turn.number() - 1);
        choices.push(Choice::plain(&label, Effect::EndTurnAfterPuttingOff(ship.id)));
    }
    choices.push(Choice::plain("Not yet", Effect::Leave));
    let (line, detail) = (format!("End turn {}?", turn.number()), sentences.join(" "));
    Question { topic: Topic::EndTurn, turn: turn.number(), ship: None, line, detail, choices }
}
