//! Why a command, a scenario or a saved fact was turned down.

use std::fmt;

use super::{InHexes, Length, Notation};
use crate::geometry::Hex;

/// It prints as its [cause](Self::cause) and then its [advice](Self::advice).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    TooMuchThrust { ship: String, has: u32, needs: Length },
    NotEnoughFuel { ship: String, has: u32, needs: Length },
    FixedSpeed { ship: String, speed: u32, flown: Length },
    PathEndsElsewhere { ship: String, ends: Hex, to: Hex },
    PathTooLong { ship: String, steps: usize, shortest: u32 },
    PathSettled { ship: String },
    AlreadyMoved { ship: String },
    NotMoved { ship: String },
    AllMoved,
    NoSuchShip,
    NoSuchTurn(u32),
    DuplicateName(String),
    Blank { what: &'static str },
    ControlCharacter { what: &'static str },
    Zero { what: &'static str },
    PastLimit { what: &'static str, found: usize, most: usize },
    Adrift { ship: String, cause: Box<Refusal> },
    NoDirection { ship: String },
    NotATarget { from: String, to: String },
    NoSuchFight,
    SplitSide { side: String },
    NoSuchSide(String),
    NoBands { weapon: String },
    BandsOutOfOrder { weapon: String },
    StraightCourseOnly,
    OrdersAreSecret,
    OrdersAreIn,
    GridFixed,
    NoChange,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.advice() {
            Some(advice) => write!(f, "{} {advice}", self.cause()),
            None => f.write_str(&self.cause()),
        }
    }
}

impl Refusal {
    /// What is wrong, with its full stop.
    pub fn cause(&self) -> String {
        self.cause_in(&InHexes)
    }

    /// The cause, with lengths as the players measure them.
    pub fn cause_in(&self, notation: &dyn Notation) -> String {
        let (length, hexes) =
            (|length: &Length| notation.length(*length), |hexes: &u32| notation.length(Length::of_hexes(*hexes)));
        match self {
            Self::TooMuchThrust { ship, has, needs } => {
                format!("{ship} has {} thrust but this move needs {}.", hexes(has), length(needs))
            }
            Self::NotEnoughFuel { ship, has, needs } => {
                format!("{ship} has {has} fuel left but this move needs {}.", length(needs))
            }
            Self::FixedSpeed { ship, speed, flown } => {
                format!("{ship} always flies {} a turn but this move is {}.", hexes(speed), length(flown))
            }
            Self::PathEndsElsewhere { ship, ends, to } => {
                format!("The path of {ship} ends at {ends} but its move ends at {to}.")
            }
            Self::PathTooLong { ship, steps, shortest } => {
                format!("The path of {ship} takes {steps} steps but the shortest takes {shortest}.")
            }
            Self::PathSettled { ship } => format!("The path of {ship} was settled when its side’s next ship moved."),
            Self::AlreadyMoved { ship } => format!("{ship} has already moved this turn."),
            Self::NotMoved { ship } => format!("{ship} has not moved yet."),
            Self::AllMoved => "Every ship has moved.".into(),
            Self::NoSuchShip => "That ship is not in play.".into(),
            Self::NoSuchTurn(turn) => format!("The game has no turn {turn}."),
            Self::DuplicateName(name) => format!("There is already a ship named {name}."),
            Self::Blank { what } => format!("A ship needs a {what}."),
            Self::ControlCharacter { what } => {
                format!("A ship's {what} cannot hold a line break or another control character.")
            }
            Self::Zero { what } => format!("The {what} must be at least 1."),
            Self::PastLimit { what, found, most } => format!("The {what} would be {found}, and the limit is {most}."),
            Self::Adrift { ship, cause } => format!("{ship} cannot drift any farther. {cause}"),
            Self::NoDirection { ship } => format!("{ship} needs a direction."),
            Self::NotATarget { from, to } => {
                format!("{from} cannot fire at {to}: only ships and fighters fire, and only at enemies.")
            }
            Self::GridFixed => "The choice between hexes and the tape is fixed once a ship has moved.".into(),
            Self::NoSuchFight => "That assault or strike is no longer on the table.".into(),
            Self::SplitSide { side } => format!("The other ships of {side} are not in that alliance."),
            Self::NoSuchSide(side) => format!("No side is named {side}."),
            Self::NoBands { weapon } => format!("The weapon {weapon} has no range bands."),
            Self::BandsOutOfOrder { weapon } => format!("Each range band of {weapon} must end beyond the one before."),
            Self::StraightCourseOnly => "By tape a ship flies only the straight course.".into(),
            Self::OrdersAreSecret => "Orders are secret in this game.".into(),
            Self::OrdersAreIn => "These orders have been handed in.".into(),
            Self::NoChange => "That would change nothing.".into(),
        }
    }

    /// What to try instead, with its full stop, unless the cause says it all.
    pub fn advice(&self) -> Option<String> {
        let advice = match self {
            Self::TooMuchThrust { .. } | Self::NotEnoughFuel { .. } => "Choose a place closer to its drift marker.",
            Self::FixedSpeed { .. } => "Choose a place just that far from where it is.",
            Self::PathEndsElsewhere { .. } => "Mend the path, or leave it out.",
            Self::PathTooLong { .. } => "Choose a shortest path.",
            Self::PathSettled { .. } => "Take back its move to change it.",
            Self::AlreadyMoved { .. } => "Take back its move, or end the turn.",
            Self::AllMoved => "End the turn.",
            Self::DuplicateName(_) => "Give each ship a name of its own.",
            Self::Adrift { .. } => "Take it out of play.",
            Self::NoDirection { .. } => "Point away from where it is.",
            Self::GridFixed => "Start a new game to change it.",
            Self::SplitSide { .. } => "Give every ship of a side the same one.",
            Self::NoBands { .. } | Self::BandsOutOfOrder { .. } => "Give each band's outer limit, as in 12, 24, 36.",
            Self::OrdersAreSecret => "Each side plots its own ships, and presses Ready.",
            Self::OrdersAreIn => "Press Not ready to change them.",
            _ => return None,
        };
        Some(advice.to_owned())
    }

    /// Whether the same order would be accepted with [`overrule`](super::Order::overrule) set.
    pub fn can_be_overruled(&self) -> bool {
        matches!(self, Self::TooMuchThrust { .. } | Self::NotEnoughFuel { .. } | Self::FixedSpeed { .. })
    }
}
