//! Places and lengths in the form that a player prefers.

use serde::Serialize;

use crate::engine::Session;
use crate::formats::{PlaceStyle, TableNotation};
use crate::geometry::{HexVector, Orientation, TableVector, Units};
use crate::overlay::Ink;
use crate::rules::{Notation, Ship, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wording {
    pub places: PlaceStyle,
    pub units: Units,
    pub pointer: Pointer,
    pub orientation: Orientation,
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
    /// For the game in `session`, whose rules say whether lengths are hexes and whether the hexes are numbered.
    pub fn notation(self, session: &Session) -> TableNotation {
        let Self { places: style, units, orientation, .. } = self;
        TableNotation { style, units, mat: session.mat, rules: *session.now().rules(), orientation }
    }
}

/// A few words, and the ink that says how grave they are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remark {
    pub ink: Ink,
    pub text: String,
}

impl Remark {
    pub fn new(ink: Ink, text: impl Into<String>) -> Self {
        Self { ink, text: text.into() }
    }
}

/// Such as "speed 5 (5 in)", or without the grid "speed 5 in".
pub(super) fn speed_in_words(turn: &Turn, ship: &Ship, notation: &TableNotation) -> String {
    let taped = notation.units.show(notation.mat.grid.vector_of(ship.state().velocity).length());
    if turn.rules().grid { format!("speed {} ({taped})", turn.speed(ship)) } else { format!("speed {taped}") }
}

/// How to lay the drift marker of a ship that has just moved.
pub fn tape_instruction(ship: &Ship, notation: &TableNotation) -> String {
    let mat = &notation.mat;
    let (travelled, ahead) = (ship.at() - ship.start.at, ship.marker() - ship.at());
    if !mat.contains(ship.marker()) {
        "off the mat, so it lives on screen".to_owned()
    } else if ahead.is_zero() {
        "under the ship, which is at rest".to_owned()
    } else if ahead == travelled {
        let length = notation.units.show(mat.grid.vector_of(ahead).length());
        format!("from the old counter through the ship, and {length} on")
    } else {
        // Gravity or a correction has taken it off the line of travel.
        format!("at {}", notation.place(ship.marker()))
    }
}

/// Such as "thrust 3, speed 6", for a ship that has moved.
pub(super) fn move_in_words(turn: &Turn, ship: &Ship, notation: &TableNotation) -> String {
    let speed = notation.length(turn.speed(ship));
    match turn.rules().length(ship.thrust().unwrap_or_default()) {
        thrust if thrust > turn.rules().grace() => format!("thrust {}, speed {speed}", notation.length(thrust)),
        _ => format!("no thrust, speed {speed}"),
    }
}

pub fn shift_in_words(by: HexVector, notation: &TableNotation) -> String {
    way_in_words(notation.mat.grid.vector_of(by.into()), notation)
}

/// Such as "12 in to the left and 3½ in nearer", as the screen shows the table.
pub(super) fn way_in_words(way: TableVector, notation: &TableNotation) -> String {
    /// Less than this along one direction is not worth a mention.
    const TRIFLE_MM: f64 = 3.0;
    let TableVector { x, y } = notation.orientation.on_screen(way);
    let parts = [(x, ["to the left", "to the right"]), (y, ["farther", "nearer"])];
    let moving = parts.into_iter().filter(|(mm, _)| mm.abs() >= TRIFLE_MM);
    let told = moving.map(|(mm, ways)| format!("{} {}", notation.units.show(mm.abs()), ways[usize::from(mm > 0.0)]));
    told.collect::<Vec<_>>().join(" and ")
}
