//! What came of an event, for whoever keeps a record. Screens need only the snapshot.

use crate::rules::{Refusal, ShipId};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    HistoryChanged,
    /// The camera's reading of a move was announced, changed or taken back.
    Read {
        turn: u32,
        ship: ShipId,
    },
    /// A new question or warning was put to the players.
    Asked(String),
    /// The table does not seem to be this game's. Each such thing is said once.
    Warned(String),
    /// The event changed nothing.
    Rejected(Rejection),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("The game changed just before that, so it was not done. Look again, then try again.")]
    Stale,
    #[error("That question has been settled already.")]
    QuestionGone,
    #[error("There is no picture of the table.")]
    NotFollowing,
    #[error("Another screen holds that side. The computer can release it.")]
    SideIsHeld,
    #[error(transparent)]
    Rules(#[from] Refusal),
}
