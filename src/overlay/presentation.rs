//! How one screen shows a battle.

use crate::rules::{InHexes, Notation, ShipId};

#[derive(Clone, Copy)]
pub struct Presentation<'a> {
    pub notation: &'a dyn Notation,
    pub ships: ShipStyle,
    /// How many of the nearest shots are captioned.
    pub captioned_shots: usize,
    /// With one, only the shot at that ship is drawn.
    pub target: Option<ShipId>,
    /// The place among its weapons of the one that is drawn for the ship in focus.
    pub weapon: usize,
    /// The ships of the fight in hand. All others are dimmed, and lose their names.
    pub spotlight: Option<[ShipId; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShipStyle {
    Badge,
    /// Round its base, for a picture in which the model should show.
    Outline,
}

impl Default for Presentation<'_> {
    fn default() -> Self {
        Self {
            notation: &InHexes,
            ships: ShipStyle::Badge,
            captioned_shots: 4,
            target: None,
            weapon: 0,
            spotlight: None,
        }
    }
}
