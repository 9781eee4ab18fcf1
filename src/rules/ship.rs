//! A ship during one turn: what it is, how it began the turn, and its move.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Doubts, Path, Weapon};
use crate::colour::Colour;
use crate::geometry::{Hex, HexVector, Offset, Position};

/// Names a ship for the whole game, through any renaming. Never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShipId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Kind {
    Ship,
    /// Flies at a fixed speed, so its thrust only steers. It fights as a ship does.
    Fighter {
        speed: u32,
    },
    /// Flies as a fighter does, but strikes instead of assaulting, and fires no shots.
    Missile {
        speed: u32,
    },
}

impl Kind {
    pub fn fixed_speed(self) -> Option<u32> {
        match self {
            Self::Ship => None,
            Self::Fighter { speed } | Self::Missile { speed } => Some(speed),
        }
    }

    pub fn is_missile(self) -> bool {
        matches!(self, Self::Missile { .. })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ship => "ship",
            Self::Fighter { .. } => "fighter",
            Self::Missile { .. } => "missile",
        }
    }
}

/// What moving does not change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub side: String,
    /// The colour of its counters.
    pub colour: Option<Colour>,
    pub max_thrust: u32,
    /// More than one makes it a wing.
    pub models: u32,
    pub kind: Kind,
    /// Sides in one alliance are no enemies of each other. Every ship of a side has the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alliance: Option<String>,
    /// In hexes. It takes the place of the house rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weapon_range: Option<u32>,
    /// How much damage it can take. The players decide what happens then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hit_boxes: Option<u32>,
    /// The width of its base.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base_mm: Option<u32>,
    /// With any, they take the place of the weapon range and the fire arc.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Weapon>,
}

impl Profile {
    pub const DEFAULT_THRUST: u32 = 3;

    pub fn new(name: impl Into<String>, side: impl Into<String>) -> Self {
        let (name, side) = (name.into(), side.into());
        Self {
            name,
            side,
            colour: None,
            max_thrust: Self::DEFAULT_THRUST,
            models: 1,
            kind: Kind::Ship,
            alliance: None,
            weapon_range: None,
            hit_boxes: None,
            base_mm: None,
            weapons: Vec::new(),
        }
    }

    /// Whom it fights for: its alliance, or else its side.
    pub fn team(&self) -> &str {
        self.alliance.as_deref().unwrap_or(&self.side)
    }
}

/// What the players write down about a ship. No rule reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub damage: u32,
    pub note: Arc<str>,
    /// In this turn.
    pub has_fired: bool,
}

/// What moving changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub at: Position,
    pub velocity: Offset,
    /// How far gravity shifts the drift marker.
    #[serde(default)]
    pub pull: HexVector,
    /// A direction, of any length but zero. A ship that has none fires all round.
    pub facing: Option<Offset>,
    /// `None` is an endless supply.
    pub fuel: Option<u32>,
}

impl State {
    /// Facing the way it is going.
    pub fn new(at: Position, velocity: Offset) -> Self {
        Self { at, velocity, facing: (!velocity.is_zero()).then_some(velocity), ..Self::default() }
    }

    /// The drift marker: where the ship will end its next move without thrust.
    pub fn marker(&self) -> Position {
        self.at + self.velocity + self.pull.into()
    }

    /// With the velocity that puts the drift marker there.
    pub fn with_marker(self, marker: Position) -> Self {
        Self { velocity: marker - self.at - self.pull.into(), ..self }
    }
}

/// A ship that is not yet in a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewShip {
    pub profile: Profile,
    pub state: State,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub end: State,
    /// From the hex where the ship began the turn to the hex of `end`.
    pub path: Path,
    /// With any, the move is a best guess that nobody has confirmed.
    pub doubts: Doubts,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ship {
    pub id: ShipId,
    pub profile: Profile,
    pub start: State,
    pub moved: Option<Move>,
    /// Destroyed in this turn. If it had moved, its path still counts.
    pub removed: bool,
    pub record: Record,
}

impl Ship {
    pub fn name(&self) -> &str {
        &self.profile.name
    }

    /// After its move, or at the start of the turn if it has not moved.
    pub fn state(&self) -> &State {
        self.moved.as_ref().map_or(&self.start, |made| &made.end)
    }

    /// Whether its move this turn is only a guess.
    pub fn is_unsure(&self) -> bool {
        self.moved.as_ref().is_some_and(|made| !made.doubts.is_empty())
    }

    /// The gravest reason why its move this turn is only a guess, as a clause that can follow "because".
    pub fn doubt_in_words(&self) -> Option<&'static str> {
        self.moved.as_ref()?.doubts.words()
    }

    pub fn at(&self) -> Position {
        self.state().at
    }

    pub fn hex(&self) -> Hex {
        self.at().hex()
    }

    pub fn marker(&self) -> Position {
        self.state().marker()
    }

    pub fn has_moved(&self) -> bool {
        self.moved.is_some()
    }

    /// From the old drift marker to where the ship went, if it has moved.
    pub fn thrust(&self) -> Option<Offset> {
        self.moved.as_ref().map(|made| made.end.at - self.start.marker())
    }

    /// The hexes it has passed through this turn, the first and the last included.
    pub fn course(&self) -> impl Iterator<Item = Hex> + '_ {
        let start = self.start.at.hex();
        std::iter::once(start).chain(self.moved.iter().flat_map(move |made| made.path.hexes(start)))
    }

    pub(super) fn in_the_next_turn(&self) -> Self {
        let record = Record { has_fired: false, ..self.record.clone() };
        Self { id: self.id, profile: self.profile.clone(), start: *self.state(), moved: None, removed: false, record }
    }

    pub fn is_enemy_of(&self, other: &Self) -> bool {
        self.profile.team() != other.profile.team()
    }
}
