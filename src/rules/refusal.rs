//! Why a command, a scenario or a saved fact was turned down.

use super::Length;
use crate::geometry::Hex;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{ship} has {has} thrust but this move needs {needs}. Choose a place closer to its drift marker.")]
    TooMuchThrust { ship: String, has: u32, needs: Length },
    #[error("{ship} has {has} fuel left but this move needs {needs}. Choose a place closer to its drift marker.")]
    NotEnoughFuel { ship: String, has: u32, needs: Length },
    #[error("{ship} always flies {speed} a turn but this move is {flown}. Choose a place {speed} from where it is.")]
    FixedSpeed { ship: String, speed: u32, flown: Length },
    #[error("The path of {ship} ends at {ends} but its move ends at {to}. Mend the path, or leave it out.")]
    PathEndsElsewhere { ship: String, ends: Hex, to: Hex },
    #[error("The path of {ship} takes {steps} steps but the shortest takes {shortest}. Choose a shortest path.")]
    PathTooLong { ship: String, steps: usize, shortest: u32 },
    #[error("The path of {ship} was settled when the next ship moved. Take back its move to change it.")]
    PathSettled { ship: String },
    #[error("{ship} has already moved this turn. Take back its move, or end the turn.")]
    AlreadyMoved { ship: String },
    #[error("{ship} has not moved yet.")]
    NotMoved { ship: String },
    #[error("Every ship has moved. End the turn.")]
    AllMoved,
    #[error("That ship is not in play.")]
    NoSuchShip,
    #[error("The game has no turn {0}.")]
    NoSuchTurn(u32),
    #[error("There is already a ship named {0}. Give each ship a name of its own.")]
    DuplicateName(String),
    #[error("A ship needs a {what}.")]
    Blank { what: &'static str },
    #[error("A ship's {what} cannot hold a line break or another control character.")]
    ControlCharacter { what: &'static str },
    #[error("The {what} must be at least 1.")]
    Zero { what: &'static str },
    #[error("The {what} would be {found}, and the limit is {most}.")]
    PastLimit { what: &'static str, found: usize, most: usize },
    #[error("{ship} cannot drift any farther. {cause} Take it out of play.")]
    Adrift { ship: String, cause: Box<Refusal> },
    #[error("{ship} needs a direction. Point away from where it is.")]
    NoDirection { ship: String },
    #[error("{from} cannot fire at {to}: only ships and fighters fire, and only at enemies.")]
    NotATarget { from: String, to: String },
    #[error("The choice between hexes and the tape is fixed once a ship has moved. Start a new game to change it.")]
    GridFixed,
    #[error("That would change nothing.")]
    NoChange,
}

impl Refusal {
    /// Whether the same order would be accepted with [`overrule`](super::Order::overrule) set.
    pub fn can_be_overruled(&self) -> bool {
        matches!(self, Self::TooMuchThrust { .. } | Self::NotEnoughFuel { .. } | Self::FixedSpeed { .. })
    }
}
