//! What the follower asks when it is not sure, and what each answer does.

use crate::geometry::TablePoint;
use crate::rules::{Order, ShipId};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub topic: Topic,
    /// The turn that it is about, which may have ended since.
    pub turn: u32,
    pub ship: Option<ShipId>,
    /// What is asked, short enough to read across a table.
    pub line: String,
    /// What else helps to answer it. It may be empty.
    pub detail: String,
    /// The likeliest first.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    WhichMove,
    TooMuchThrust,
    Lifted,
    EndTurn,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: String,
    /// A place to point out on the table, and the letter that the label gives it.
    pub mark: Option<(char, TablePoint)>,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Makes, replaces or confirms the ship's move in the question's turn.
    Move(Order),
    /// Ends the turn, and makes this the first move of the next.
    BeginNextTurn(Order),
    NotMoved,
    Remove,
    /// Changes nothing, and asks no more until the ship's pieces change.
    Leave,
    /// Ends the turn. The ships that are left do as the table shows, or else all coast.
    EndTurn {
        coast_all: bool,
    },
    /// Ends the turn, once this ship's last move has been taken out of the turn before and put into this one.
    EndTurnAfterPuttingOff(ShipId),
}

impl Question {
    /// The same question as it is put once its turn has ended, if any of its answers still holds then.
    pub(super) fn for_later(mut self) -> Option<Self> {
        self.choices.retain(|choice| matches!(choice.effect, Effect::Move(_) | Effect::BeginNextTurn(_)));
        self.line = format!("In turn {}: {}", self.turn, self.line);
        (!self.choices.is_empty()).then_some(self)
    }
}
