//! Places and lengths in the form that the players chose, written and read.

use super::length::{Measure, within};
use super::place::{FARTHEST_MM, PlaceError, PlaceStyle, parse_place, show_place};
use crate::geometry::{Mat, Orientation, Position, TableVector, Units};
use crate::rules::{HouseRules, Length, Notation};

/// Lengths are in hexes on the grid, and as the tape shows them without it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableNotation {
    pub style: PlaceStyle,
    pub units: Units,
    pub mat: Mat,
    pub rules: HouseRules,
    pub orientation: Orientation,
}

impl Notation for TableNotation {
    fn place(&self, place: Position) -> String {
        let printed = if self.style == PlaceStyle::Printed { self.rules.numbering } else { None };
        let number = printed.and_then(|numbering| numbering.number_of(place.hex()));
        number.unwrap_or_else(|| show_place(place, self.style, self.units, &self.mat, self.orientation))
    }

    fn length(&self, length: Length) -> String {
        if self.rules.grid {
            length.to_string()
        } else {
            self.units.show(self.mat.grid.hex_mm * length.0 as f64 / Position::ONE as f64)
        }
    }
}

impl TableNotation {
    /// Reads a place in any style, a number on the mat included.
    ///
    /// # Errors
    /// What is wrong with the text, with examples.
    pub fn parse_place(&self, text: &str) -> Result<Position, PlaceError> {
        match self.rules.numbering.and_then(|numbering| numbering.hex_numbered(text)) {
            Some(hex) => Ok(hex.into()),
            None => parse_place(text, self.style, self.units, &self.mat, self.orientation),
        }
    }

    /// Reads where a ship goes: a place, or a thrust from its marker such as "3 in left" or "2 up, 1 right".
    ///
    /// # Errors
    /// What is wrong with the text, with examples.
    pub fn parse_destination(&self, text: &str, marker: Position) -> Result<Position, PlaceError> {
        match self.parse_thrust(&text.to_lowercase()) {
            Some(thrust) => Ok(marker + self.mat.grid.offset_of(self.orientation.on_table(thrust))),
            None => self.parse_place(text),
        }
    }

    fn parse_thrust(&self, text: &str) -> Option<TableVector> {
        const WAYS: [(&str, TableVector); 4] = [
            ("left", TableVector::new(-1.0, 0.0)),
            ("right", TableVector::new(1.0, 0.0)),
            ("up", TableVector::new(0.0, -1.0)),
            ("down", TableVector::new(0.0, 1.0)),
        ];
        let usual_mm = if self.rules.grid { self.mat.grid.hex_mm } else { self.units.mm() };
        let (mut rest, mut thrust) = (text.trim(), None);
        while !rest.is_empty() {
            let (at, word, way) =
                WAYS.iter().filter_map(|(word, way)| Some((rest.find(word)?, word, *way))).min_by_key(|it| it.0)?;
            let length = rest[..at].trim().trim_end_matches("to the");
            let length_mm = within(Measure::parse(length).ok()?.mm(usual_mm), 0.0..=FARTHEST_MM).ok()?;
            thrust = Some(thrust.unwrap_or_default() + way * length_mm);
            rest = rest[at + word.len()..].trim_start_matches([',', ';', ' ']).trim_start_matches("and ");
        }
        thrust
    }
}
