//! Places as people type and read them: measured from two edges, as `[q, r]`, or in three-axis form.

use serde::{Deserialize, Serialize};

use super::error::quoted;
use super::length::{LengthError, Measure, within};
use crate::geometry::{Hex, Mat, Orientation, Position, TablePoint, TableSize, Units};
use crate::rules::limits;

/// A place may lie off the mat, but not absurdly far.
pub(super) const FARTHEST_MM: f64 = 50_000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlaceStyle {
    /// Measured from two edges of the mat.
    #[default]
    Edges,
    Axial,
    ThreeAxis,
    /// The numbers on the mat, where the game knows them, and otherwise from the edges.
    Printed,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlaceError {
    #[error("\"{0}\" is not a place. Try 12, 8 (from the left and far edges), 12 from right, 8 from near, or [3, -2].")]
    NotAPlace(String),
    #[error("A hex is two or three whole numbers up to {}, such as [3, -2] or [1, -2, 0].", limits::COORDINATE)]
    NotAHex,
    #[error("Measure once from the left or right, and once from the near or far edge.")]
    ParallelEdges,
    #[error(transparent)]
    Length(#[from] LengthError),
}

/// A place in a form that [`parse_place`] reads back. Measurements are from the nearest edges, to spare the tape, and
/// the edges are named as the screen shows them.
pub fn show_place(position: Position, style: PlaceStyle, units: Units, mat: &Mat, orientation: Orientation) -> String {
    match style {
        PlaceStyle::Axial => position.hex().to_string(),
        PlaceStyle::ThreeAxis => format!("{:?}", position.hex().three_axis()),
        PlaceStyle::Edges | PlaceStyle::Printed => {
            let size = orientation.size_on_screen(mat.size);
            let point = size.centre() + orientation.on_screen(mat.grid.point_of(position) - mat.size.centre());
            let from_nearer = |mm: f64, side_mm: f64, [first, second]: [&str; 2]| {
                let (mm, edge) = if mm <= side_mm / 2.0 + 0.01 { (mm, first) } else { (side_mm - mm, second) };
                format!("{} from {edge}", units.show(mm))
            };
            let across = from_nearer(point.x, size.width_mm, ["left", "right"]);
            format!("{across}, {}", from_nearer(point.y, size.height_mm, ["far edge", "near edge"]))
        }
    }
}

/// Reads a place in any style. `style` and `units` only settle what two bare numbers mean.
///
/// # Errors
/// What is wrong with the text, with examples.
pub fn parse_place(
    text: &str,
    style: PlaceStyle,
    units: Units,
    mat: &Mat,
    orientation: Orientation,
) -> Result<Position, PlaceError> {
    let lower = text.trim().to_lowercase().replace('−', "-");
    let inside = lower.trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
    let words: Vec<&str> = inside.split([',', ';', ' ']).filter(|word| !word.is_empty()).collect();
    let wholes: Option<Vec<i32>> = words.iter().map(|word| word.parse().ok()).collect();
    // "30,5 20" is two lengths with a decimal comma, not three axes.
    let has_decimal_comma = inside.contains(' ') && inside.split(", ").any(|part| part.contains(','));
    let is_hex = |numbers: &Vec<i32>| {
        matches!(style, PlaceStyle::Axial | PlaceStyle::ThreeAxis) || (numbers.len() == 3 && !has_decimal_comma)
    };
    if lower.starts_with('[') || wholes.as_ref().is_some_and(is_hex) {
        return hex_of(&wholes.unwrap_or_default()).map(Position::from).ok_or(PlaceError::NotAHex);
    }
    let mut error = PlaceError::NotAPlace(quoted(text));
    let size = orientation.size_on_screen(mat.size);
    for (first, second) in splits(inside) {
        match point_of(first, second, units, size) {
            Ok(point) => {
                return Ok(mat.grid.position_at(mat.size.centre() + orientation.on_table(point - size.centre())));
            }
            Err(PlaceError::Length(LengthError::NotALength(_) | LengthError::UnknownUnit(_))) => {}
            Err(other) => error = other,
        }
    }
    Err(error)
}

fn hex_of(numbers: &[i32]) -> Option<Hex> {
    match *numbers {
        _ if numbers.iter().any(|number| number.unsigned_abs() > limits::COORDINATE) => None,
        [q, r] => Some(Hex::new(q, r)),
        [x, y, z] => Some(Hex::from_three_axis([x, y, z])),
        _ => None,
    }
}

/// The ways to cut the text in two, likeliest first, since a comma or a space may also lie within a length.
fn splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    const MOST_TRIES: usize = 32;
    let at =
        move |mark: &'static str| text.match_indices(mark).map(move |(i, _)| (&text[..i], &text[i + mark.len()..]));
    let leaves_a_fraction = |second: &str| second.split(' ').next().is_some_and(|word| word.contains('/'));
    let cuts = [";", ", ", " and ", "×", "x", " ", ","].into_iter().flat_map(at);
    cuts.filter(move |(_, second)| !leaves_a_fraction(second) || text.contains([',', ';'])).take(MOST_TRIES)
}

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

fn point_of(first: &str, second: &str, units: Units, size: TableSize) -> Result<TablePoint, PlaceError> {
    let ((first, first_edge), (second, second_edge)) = (from_edge(first)?, from_edge(second)?);
    let unit_mm = second.unit_mm.or(first.unit_mm).unwrap_or(units.mm());
    let runs_across = |edge: Edge| matches!(edge, Edge::Left | Edge::Right);
    let other_edge = |edge: Edge| if runs_across(edge) { Edge::Top } else { Edge::Left };
    let first_edge = first_edge.or(second_edge.map(other_edge)).unwrap_or(Edge::Left);
    let second_edge = second_edge.unwrap_or(other_edge(first_edge));
    if runs_across(first_edge) == runs_across(second_edge) {
        return Err(PlaceError::ParallelEdges);
    }
    let mut point = TablePoint::default();
    for (measure, edge) in [(first, first_edge), (second, second_edge)] {
        let mm = within(measure.mm(unit_mm), -FARTHEST_MM..=FARTHEST_MM)?;
        match edge {
            Edge::Left => point.x = mm,
            Edge::Right => point.x = size.width_mm - mm,
            Edge::Top => point.y = mm,
            Edge::Bottom => point.y = size.height_mm - mm,
        }
    }
    Ok(point)
}

/// Reads "12 in from the left edge", "12 left" or just "12".
fn from_edge(text: &str) -> Result<(Measure, Option<Edge>), LengthError> {
    const EDGES: [(&str, Edge); 6] = [
        ("left", Edge::Left),
        ("right", Edge::Right),
        ("far", Edge::Top),
        ("top", Edge::Top),
        ("near", Edge::Bottom),
        ("bottom", Edge::Bottom),
    ];
    fn without<'a>(text: &'a str, word: &str) -> &'a str {
        text.trim_end().strip_suffix(word).unwrap_or(text).trim_end()
    }
    let named = EDGES.iter().find_map(|(name, edge)| Some((without(text, "edge").strip_suffix(name)?, *edge)));
    match named {
        Some((length, edge)) => Ok((Measure::parse(without(without(length, "the"), "from"))?, Some(edge))),
        None => Ok((Measure::parse(text)?, None)),
    }
}
