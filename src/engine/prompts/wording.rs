//! Places and lengths in the form that a player prefers.

use crate::formats::{PlaceStyle, show_place};
use crate::geometry::{Mat, Position, Units};
use crate::rules::Ship;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wording {
    pub places: PlaceStyle,
    pub units: Units,
    pub pointer: Pointer,
}

/// What the player picks things with. A finger comes with no keys or menus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pointer {
    #[default]
    Mouse,
    Finger,
}

impl Pointer {
    pub(super) fn choose(self, for_mouse: &'static str, for_finger: &'static str) -> &'static str {
        if self == Self::Mouse { for_mouse } else { for_finger }
    }
}

impl Wording {
    pub fn place(self, place: Position, mat: &Mat) -> String {
        show_place(place, self.places, self.units, mat)
    }
}

/// How to lay the drift marker of a ship that has just moved.
pub fn tape_instruction(ship: &Ship, mat: &Mat, wording: Wording) -> String {
    let (travelled, ahead) = (ship.at() - ship.start.at, ship.marker() - ship.at());
    if !mat.contains(ship.marker()) {
        "off the mat, so it lives on screen".to_owned()
    } else if ahead.is_zero() {
        "under the ship, which is at rest".to_owned()
    } else if ahead == travelled {
        let length = wording.units.show(mat.grid.vector_of(ahead).length());
        format!("from the old counter through the ship, and {length} on")
    } else {
        // Gravity or a correction has taken it off the line of travel.
        format!("at {}", wording.place(ship.marker(), mat))
    }
}
