//! The choices that a group of players makes once, and that are saved with the game.

use serde::{Deserialize, Serialize};

use super::{Kind, Profile};
use crate::geometry::{HexNumbering, Offset, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HouseRules {
    /// Whether ships snap to hexes. Without it the tape leads, and hexes serve only assaults and shots.
    pub grid: bool,
    pub markers: Markers,
    pub assault_from_start_hex: bool,
    pub grazed_shots_fire: bool,
    pub ships_block: bool,
    /// In hexes.
    pub weapon_range: Option<u32>,
    /// Whether gridless play holds that range to the tape, instead of counting the hexes beneath.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub range_by_tape: bool,
    /// Whether a line of fire stays unchecked until the shot is declared.
    pub hidden_shots: bool,
    pub facing: bool,
    /// Applies only with `facing`.
    pub fire_arc: Option<FireArc>,
    pub gravity: bool,
    /// The numbers that are printed on the mat's hexes. They serve only to name places.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbering: Option<HexNumbering>,
    /// Whether enemies whose courses cross fight. Missiles strike either way.
    #[serde(skip_serializing_if = "Clone::clone")]
    pub assaults: bool,
    #[serde(skip_serializing_if = "MoveOrder::is_free")]
    pub order: MoveOrder,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            grid: true,
            markers: Markers::Physical,
            assault_from_start_hex: true,
            grazed_shots_fire: true,
            ships_block: false,
            weapon_range: None,
            hidden_shots: false,
            facing: false,
            fire_arc: None,
            gravity: false,
            range_by_tape: false,
            numbering: None,
            assaults: true,
            order: MoveOrder::Free,
        }
    }
}

impl HouseRules {
    /// How far a taped measurement may be over: a quarter of a hex, which is ¼ in by default.
    pub fn grace(&self) -> Length {
        Length(if self.grid { 0 } else { Position::ONE / 4 })
    }

    /// Where this kind of craft has its drift marker. One that flies at a fixed speed never has a counter on the table.
    pub fn markers_of(&self, kind: Kind) -> Markers {
        if kind.fixed_speed().is_some() { Markers::Virtual } else { self.markers }
    }

    /// In hexes: the ship's own, or else everyone's.
    pub fn weapon_range_of(&self, profile: &Profile) -> Option<u32> {
        profile.weapon_range.or(self.weapon_range)
    }

    /// Steps on the grid, and the straight distance without it.
    pub fn length(&self, offset: Offset) -> Length {
        Length(if self.grid { offset.step_length() } else { offset.tape_length() })
    }

    /// Where something put at `position` counts as being.
    pub fn settle(&self, position: Position) -> Position {
        if self.grid { position.snapped() } else { position }
    }

    pub fn settle_offset(&self, offset: Offset) -> Offset {
        if self.grid { offset.hexes().into() } else { offset }
    }
}

/// Whether drift markers are counters on the table or exist only on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Markers {
    Physical,
    Virtual,
}

/// In what order the ships move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveOrder {
    Free,
    /// The sides take turns to move one ship each.
    ShipByShip,
    /// One side moves all its ships, and then the next.
    SideBySide,
    /// Each side plots unseen, and all the moves are revealed together.
    Secret,
}

impl MoveOrder {
    pub const ALL: [Self; 4] = [Self::Free, Self::ShipByShip, Self::SideBySide, Self::Secret];

    pub fn takes_turns(self) -> bool {
        matches!(self, Self::ShipByShip | Self::SideBySide)
    }

    fn is_free(&self) -> bool {
        *self == Self::Free
    }
}

/// A distance in units of which a hex is [`Position::ONE`]. It prints in hexes, to a tenth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length(pub i64);

impl Length {
    pub fn of_hexes(hexes: u32) -> Self {
        Self(i64::from(hexes) * Position::ONE)
    }
}

impl std::fmt::Display for Length {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let tenths = (self.0 * 10 + Position::ONE / 2) / Position::ONE;
        if tenths % 10 == 0 { write!(f, "{}", tenths / 10) } else { write!(f, "{}.{}", tenths / 10, tenths % 10) }
    }
}

/// The whole width of the arc that a ship can fire into, centred on its facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct FireArc {
    degrees: u32,
    /// The cosine of half the arc, squared with its sign kept, in quarters.
    cosine_quarters: i8,
}

impl FireArc {
    /// The widths whose edges can be tested exactly in whole numbers.
    pub const ALL: [Self; 7] = [
        Self { degrees: 60, cosine_quarters: 3 },
        Self { degrees: 90, cosine_quarters: 2 },
        Self { degrees: 120, cosine_quarters: 1 },
        Self { degrees: 180, cosine_quarters: 0 },
        Self { degrees: 240, cosine_quarters: -1 },
        Self { degrees: 270, cosine_quarters: -2 },
        Self { degrees: 300, cosine_quarters: -3 },
    ];

    pub fn of_degrees(degrees: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|arc| arc.degrees == degrees)
    }

    pub fn degrees(self) -> u32 {
        self.degrees
    }

    /// A target on the very edge is inside, and so is one in the same place.
    pub fn holds(self, facing: Offset, to_target: Offset) -> bool {
        let dot = facing.double_dot(to_target);
        let lengths = (facing.double_dot(facing) / 2) * (to_target.double_dot(to_target) / 2);
        dot * dot.abs() >= i128::from(self.cosine_quarters) * lengths
    }
}

impl From<FireArc> for u32 {
    fn from(arc: FireArc) -> Self {
        arc.degrees
    }
}

impl TryFrom<u32> for FireArc {
    type Error = String;
    fn try_from(degrees: u32) -> Result<Self, String> {
        let widths = || Self::ALL.map(|arc| arc.degrees.to_string()).join(", ");
        Self::of_degrees(degrees).ok_or_else(|| format!("A fire arc is one of {} degrees, not {degrees}.", widths()))
    }
}
