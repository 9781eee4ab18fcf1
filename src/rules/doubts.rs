//! Why a move is not sure. Every screen and report takes this from the game, so that they all say the same.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::geometry::Position;

/// Saves, journals and reports hold these names, so none is ever renamed. The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    TableDiffers,
    ShipUnseen,
    Elsewhere,
    Displaced,
    OutOfReach,
    OtherTurn,
    PoorPicture,
    RoughPlace,
    MarkerAstray,
    MarkerUnseen,
    GuessedStart,
    /// A player or a file has marked the move, and given no reason.
    Marked,
}

impl Doubt {
    /// A clause that can follow "because".
    pub fn words(self) -> &'static str {
        match self {
            Self::TableDiffers => "the table does not fit the game",
            Self::ShipUnseen => "it was not seen there",
            Self::Elsewhere => "it may have gone elsewhere",
            Self::Displaced => "no move explains where it stands",
            Self::OutOfReach => "it lacks the thrust for that",
            Self::OtherTurn => "the move may belong to another turn",
            Self::PoorPicture => "there is no good picture of it",
            Self::RoughPlace => "its place could not be measured well",
            Self::MarkerAstray => "its marker points to another place",
            Self::MarkerUnseen => "its marker cannot be seen",
            Self::GuessedStart => "its last place was a guess",
            Self::Marked => "it was marked so",
        }
    }
}

/// A move with none is sure.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Doubts {
    pub reasons: BTreeSet<Doubt>,
    /// Other places where the move may have ended. While there are any, the players are asked which it was.
    pub alternatives: Vec<Position>,
}

impl Doubts {
    /// More answers than this, with the guess itself, cannot be told apart from the far end of a table.
    pub const MOST_ALTERNATIVES: usize = 2;

    pub fn is_empty(&self) -> bool {
        self.reasons.is_empty()
    }

    /// The gravest reason, as a clause.
    pub fn words(&self) -> Option<&'static str> {
        self.reasons.first().map(|reason| reason.words())
    }
}

impl From<Doubt> for Doubts {
    fn from(reason: Doubt) -> Self {
        Self { reasons: BTreeSet::from([reason]), alternatives: Vec::new() }
    }
}

impl From<bool> for Doubts {
    fn from(unsure: bool) -> Self {
        if unsure { Doubt::Marked.into() } else { Self::default() }
    }
}

/// Doubts that have no reason are written as `true`, and none at all as `false`.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "\"unsure\" is true, false, or an object with \"reasons\".")]
enum Written {
    Flag(bool),
    Named {
        reasons: BTreeSet<Doubt>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        alternatives: Vec<Position>,
    },
}

impl From<Written> for Doubts {
    fn from(written: Written) -> Self {
        match written {
            Written::Flag(unsure) => unsure.into(),
            Written::Named { reasons, alternatives } => Self { reasons, alternatives },
        }
    }
}

impl From<Doubts> for Written {
    fn from(doubts: Doubts) -> Self {
        if doubts == Doubts::from(!doubts.is_empty()) {
            return Self::Flag(!doubts.is_empty());
        }
        Self::Named { reasons: doubts.reasons, alternatives: doubts.alternatives }
    }
}
