//! What the follower asks when it is not sure, and what each answer does.

use crate::geometry::TablePoint;
use crate::rules::{Command, ShipId};

/// It always has at least two choices, and no two of them read alike.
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
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a question has only a few")]
pub enum Outcome {
    /// This is carried out, as if the players had entered it.
    Do(Command),
    /// Nothing changes, and nothing more is asked until the ship's pieces do.
    Leave,
    /// The turn ends, and the ships that are left do as the table shows.
    EndTurn,
}
