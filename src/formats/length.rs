//! Lengths and table sizes as people type them.

use std::ops::RangeInclusive;

use super::error::quoted;
use crate::geometry::{MM_PER_INCH, TABLE_SIDE_MM, TableSize};

const MM_PER_FOOT: f64 = 12.0 * MM_PER_INCH;

const UNITS: [(&[&str], f64); 5] = [
    (&["mm", "millimetre", "millimetres", "millimeter", "millimeters"], 1.0),
    (&["cm", "centimetre", "centimetres", "centimeter", "centimeters"], 10.0),
    (&["m", "metre", "metres", "meter", "meters"], 1000.0),
    (&["in", "inch", "inches", "\"", "''", "″", "”", "“"], MM_PER_INCH),
    (&["ft", "foot", "feet", "'", "′", "’"], MM_PER_FOOT),
];

const FRACTIONS: [(char, f64); 7] =
    [('⅛', 0.125), ('¼', 0.25), ('⅜', 0.375), ('½', 0.5), ('⅝', 0.625), ('¾', 0.75), ('⅞', 0.875)];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LengthError {
    #[error("\"{0}\" is not a length. Write a number and a unit, such as 25.4mm or 1in.")]
    NotALength(String),
    #[error("\"{0}\" is not a unit. Use mm, cm, m, in or ft.")]
    UnknownUnit(String),
    #[error("\"{0}\" could be thousands or a decimal. Leave the comma out, or write a point.")]
    AmbiguousComma(String),
    #[error("\"{0}\" is not a size. Write a width and a height, such as 6x4ft or 1220x915.")]
    NotASize(String),
    #[error("{found_mm} mm is not between {} and {} mm. A number with no unit counts as millimetres.", .allowed_mm.start(), .allowed_mm.end())]
    OutOfRange { found_mm: f64, allowed_mm: RangeInclusive<f64> },
}

/// A length in millimetres, from text such as `25.4`, `2,5 cm`, `1¼"` or `5 ft 6 in`. A bare number is millimetres.
///
/// # Errors
/// If the text is no length, or the length is outside `allowed_mm`.
pub fn parse_length(text: &str, allowed_mm: RangeInclusive<f64>) -> Result<f64, LengthError> {
    within(Measure::parse(text)?.mm(1.0), allowed_mm)
}

/// A table's size, from text such as `6x4ft`, `48 x 36 in` or `122×91,5cm`. One unit serves both sides.
///
/// # Errors
/// If the text is no size, or a side is outside [`TABLE_SIDE_MM`].
pub fn parse_size(text: &str) -> Result<TableSize, LengthError> {
    let crossed = text.to_lowercase().replace("by", "x");
    let sides: Vec<&str> = crossed.split(['x', '×', '*', '✕']).collect();
    let [width, height] = match sides[..] {
        [width, height] if !width.trim().is_empty() && !height.trim().is_empty() => [width, height].map(Measure::parse),
        _ => return Err(LengthError::NotASize(quoted(text))),
    };
    let (width, height) = (width?, height?);
    let unit_mm = height.unit_mm.or(width.unit_mm).unwrap_or(1.0);
    Ok(TableSize::new(within(width.mm(unit_mm), TABLE_SIDE_MM)?, within(height.mm(unit_mm), TABLE_SIDE_MM)?))
}

/// The length of the unit that has this name, in lower case.
pub(super) fn unit_mm(name: &str) -> Option<f64> {
    UNITS.iter().find(|(names, _)| names.contains(&name)).map(|(_, mm)| *mm)
}

pub(super) fn within(found_mm: f64, allowed_mm: RangeInclusive<f64>) -> Result<f64, LengthError> {
    if allowed_mm.contains(&found_mm) { Ok(found_mm) } else { Err(LengthError::OutOfRange { found_mm, allowed_mm }) }
}

/// A number, and its unit if it came with one.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    number: f64,
    pub(super) unit_mm: Option<f64>,
}

impl Measure {
    pub(super) fn parse(text: &str) -> Result<Self, LengthError> {
        let not_a_length = || LengthError::NotALength(quoted(text));
        let lower = text.trim().to_lowercase();
        let unsigned = lower.strip_prefix(['-', '−']);
        let (mut measure, rest) = Self::take(unsigned.unwrap_or(&lower))?.ok_or_else(not_a_length)?;
        if !rest.is_empty() {
            let (inches, rest) = Self::take(rest)?.ok_or_else(not_a_length)?;
            let in_inches = inches.unit_mm.is_none_or(|mm| mm == MM_PER_INCH);
            if measure.unit_mm != Some(MM_PER_FOOT) || !in_inches || !rest.is_empty() {
                return Err(not_a_length());
            }
            measure.number += inches.number / 12.0;
        }
        measure.number *= if unsigned.is_some() { -1.0 } else { 1.0 };
        Ok(measure)
    }

    /// Rounded to a nanometre, so that 6 ft is 1828.8 and not a hair under.
    pub(super) fn mm(self, usual_unit_mm: f64) -> f64 {
        (self.number * self.unit_mm.unwrap_or(usual_unit_mm) * 1e6).round() / 1e6
    }

    /// The measure that `text` starts with, and what follows it.
    fn take(text: &str) -> Result<Option<(Self, &str)>, LengthError> {
        let in_number =
            |c: char| c.is_ascii_digit() || ".,/".contains(c) || FRACTIONS.iter().any(|(glyph, _)| *glyph == c);
        let (number, rest) =
            text.split_at(text.find(|c: char| !in_number(c) && !c.is_whitespace()).unwrap_or(text.len()));
        let (unit, rest) = rest.split_at(rest.find(|c| in_number(c) && c != '.').unwrap_or(rest.len()));
        let Some(number) = mixed_number(number.trim())? else { return Ok(None) };
        let unit = unit.trim().trim_end_matches('.');
        let unit_mm = unit_mm(unit);
        if unit_mm.is_none() && !unit.is_empty() {
            return Err(LengthError::UnknownUnit(quoted(unit)));
        }
        Ok(Some((Self { number, unit_mm }, rest)))
    }
}

/// A decimal, a fraction, or a whole number and a fraction.
fn mixed_number(text: &str) -> Result<Option<f64>, LengthError> {
    let whole = |digits: &str| digits.trim().parse::<u32>().ok().map(f64::from);
    let whole_or_none = |digits: &str| if digits.trim().is_empty() { Some(0.0) } else { whole(digits) };
    if let Some((start, part)) = FRACTIONS.iter().find_map(|(glyph, part)| Some((text.strip_suffix(*glyph)?, part))) {
        return Ok(whole_or_none(start).map(|start| start + part));
    }
    if let Some((start, below)) = text.split_once('/') {
        let (start, above) = start.trim().rsplit_once(' ').unwrap_or(("", start));
        let fraction = || Some(whole_or_none(start)? + whole(above)? / whole(below).filter(|below| *below > 0.0)?);
        return Ok(fraction());
    }
    if text.split_once(',').is_some_and(|(start, end)| end.len() == 3 && whole(start).is_some_and(|n| n > 0.0)) {
        return Err(LengthError::AmbiguousComma(quoted(text)));
    }
    Ok(text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()))
}

/// A whole number. With `hex_mm` it counts hexes, and may be given as a length.
pub(super) fn whole_count(cell: &str, heading_unit_mm: Option<f64>, hex_mm: Option<f64>) -> Result<u32, String> {
    let wanted = if hex_mm.is_some() { "a whole number of hexes" } else { "a whole number" };
    let wrong = || format!("\"{}\" is not {wanted}.", quoted(cell));
    let decimal = cell.parse::<f64>().map(|number| number.to_string());
    let cell = decimal.as_deref().unwrap_or(cell);
    let measure =
        Measure::parse(cell.to_lowercase().trim_start_matches('+').trim_end_matches("hexes")).map_err(|_| wrong())?;
    let number = match (measure.unit_mm.or(heading_unit_mm), hex_mm) {
        (None, _) => measure.mm(1.0),
        (Some(unit_mm), Some(hex_mm)) => measure.mm(unit_mm) / hex_mm,
        (Some(_), None) => return Err(wrong()),
    };
    let is_whole = (number - number.round()).abs() < 0.01 && (0.0..=f64::from(u32::MAX)).contains(&number);
    is_whole.then_some(number.round() as u32).ok_or_else(wrong)
}
