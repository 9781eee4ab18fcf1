//! What a player, the camera or a scenario may ask for.
//!
//! Journals and phones carry commands in their serialised form, which `tests/data/commands.jsonl` pins. So a variant or a
//! field is never renamed, and a new field has a default.

use serde::{Deserialize, Serialize};

use super::{Doubts, Feature, FightKey, HouseRules, NewShip, Path, Planet, Profile, ShipId, State};
use crate::geometry::{Hex, HexVector, Offset, Position};

/// Where a ship is to go. On the grid, its places are snapped to their hexes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub to: Position,
    /// The new drift marker as it was laid, if not where the rules put it.
    pub marker: Option<Position>,
    /// A shortest path other than the straightest.
    pub path: Option<Path>,
    /// Accept the move even if it is out of the ship's reach.
    #[serde(default)]
    pub overrule: bool,
    #[serde(default, rename = "unsure")]
    pub doubts: Doubts,
}

impl Order {
    pub fn to(to: impl Into<Position>) -> Self {
        Self { to: to.into(), marker: None, path: None, overrule: false, doubts: Doubts::default() }
    }

    pub fn overruled(self) -> Self {
        Self { overrule: true, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Moves a ship that has not moved this turn.
    Move {
        ship: ShipId,
        order: Order,
    },
    Coast {
        ship: ShipId,
    },
    CoastTheRest,
    /// Coasts whatever has not moved, and begins the next turn.
    EndTurn,
    /// Takes back one ship's move in this turn.
    TakeBack {
        ship: ShipId,
    },
    /// Replaces one ship's move in this turn or an earlier one. Its later moves keep their destinations.
    Correct {
        turn: u32,
        ship: ShipId,
        order: Order,
    },
    /// Marks a move as a guess, or confirms it.
    SetUnsure {
        turn: u32,
        ship: ShipId,
        #[serde(rename = "unsure")]
        doubts: Doubts,
    },
    /// Drags a ship, its marker or both to the truth, whatever the thrust. If the ship has moved, this mends the move.
    Place {
        ship: ShipId,
        at: Option<Position>,
        marker: Option<Position>,
    },
    /// Sets everything that moving changes, such as fuel, for a ship as it is now.
    Restate {
        ship: ShipId,
        state: State,
    },
    /// Picks another shortest path for the last ship of its side to move.
    ChoosePath {
        ship: ShipId,
        path: Path,
    },
    Face {
        ship: ShipId,
        direction: Offset,
    },
    Add(NewShip),
    /// Adds a craft where `from` is now, to move this turn. One with a fixed speed takes that speed along `heading`,
    /// and any other has `heading` as its velocity.
    Launch {
        from: ShipId,
        profile: Profile,
        heading: Offset,
    },
    /// Renames a ship, or changes anything else in its profile. A new alliance holds for its whole side.
    Edit {
        ship: ShipId,
        profile: Profile,
    },
    /// Takes a ship out of play. If it has moved, its course still counts for this turn's assaults.
    Remove {
        ship: ShipId,
    },
    /// Drops a ship that was never in the battle, such as a rock that the camera took for one, from every turn.
    Withdraw {
        ship: ShipId,
    },
    /// Puts a ship that was removed back into play. It is guessed to have coasted through the turns that it missed.
    Return {
        ship: ShipId,
    },
    Declare {
        from: ShipId,
        to: ShipId,
    },
    /// `None` wipes the hexes clean.
    Paint {
        hexes: Vec<Hex>,
        feature: Option<Feature>,
    },
    SetPlanets(Vec<Planet>),
    SetRules(HouseRules),
    /// Shifts the whole battle, terrain included.
    Shift(HexVector),
    /// Sets the total, so that saying it twice does no harm.
    SetDamage {
        ship: ShipId,
        damage: u32,
    },
    SetNote {
        ship: ShipId,
        note: String,
    },
    /// The tick lasts until the turn ends.
    SetFired {
        ship: ShipId,
        fired: bool,
    },
    /// Marks one of this turn's assaults or strikes as fought out, or as still to fight.
    TickOff {
        fight: FightKey,
        done: bool,
    },
    /// Records a shot as the players have rolled it. The target takes the damage, and the shooter is ticked.
    Fire {
        from: ShipId,
        to: ShipId,
        damage: u32,
    },
    /// Names the side that moves first in this turn.
    SetInitiative(String),
    /// Ends the game with a result in the players' words. `None` lets it go on.
    Finish(Option<String>),
}

impl Command {
    /// The ship that it concerns, if it concerns one alone. For a shot, that is the shooter.
    pub fn subject(&self) -> Option<ShipId> {
        self.clone().subject_mut().copied()
    }

    pub(super) fn subject_mut(&mut self) -> Option<&mut ShipId> {
        match self {
            Self::Move { ship, .. }
            | Self::Coast { ship }
            | Self::TakeBack { ship }
            | Self::Correct { ship, .. }
            | Self::SetUnsure { ship, .. }
            | Self::Place { ship, .. }
            | Self::Restate { ship, .. }
            | Self::ChoosePath { ship, .. }
            | Self::Face { ship, .. }
            | Self::Edit { ship, .. }
            | Self::SetDamage { ship, .. }
            | Self::SetNote { ship, .. }
            | Self::SetFired { ship, .. }
            | Self::Launch { from: ship, .. }
            | Self::Declare { from: ship, .. }
            | Self::Fire { from: ship, .. }
            | Self::Withdraw { ship }
            | Self::Remove { ship } => Some(ship),
            Self::TickOff { fight, .. } => Some(&mut fight.ships[0]),
            _ => None,
        }
    }

    /// Whether it makes, unmakes or shapes a move, and so belongs in a plot where orders are secret.
    pub fn is_manoeuvre(&self) -> bool {
        matches!(self, Self::Move { .. } | Self::Coast { .. } | Self::CoastTheRest | Self::EndTurn)
            || matches!(self, Self::TakeBack { .. } | Self::ChoosePath { .. } | Self::Face { .. } | Self::Launch { .. })
    }
}
