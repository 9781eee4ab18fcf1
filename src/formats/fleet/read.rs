//! Reading a fleet from rows as spreadsheets save them and as people type them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::columns::{Column, Heading};
use super::rows::{Row, table};
use super::{Fleet, FleetCells, FleetShip, MAX_FLEET_BYTES, unguarded};
use crate::formats::error::{FormatError, quoted};
use crate::formats::length::{Measure, whole_count};
use crate::formats::values::ColourName;
use crate::formats::weapons::parse_weapons;
use crate::rules::{Profile, Refusal, limits, plain_name, side_key};

/// What people put in a cell that has no value.
const BLANKS: [&str; 8] = ["", "-", "–", "—", "n/a", "na", "none", "null"];
const LEAST_BASE_MM: f64 = 5.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FleetRead {
    pub fleet: Fleet,
    /// A sentence about the columns and rows that were passed over, if any were.
    pub passed_over: Option<String>,
}

/// Thrusts and ranges count hexes, and `hex_mm` converts any that are given as lengths.
///
/// # Errors
/// The line and the cause.
pub fn read_fleet(bytes: &[u8], hex_mm: f64) -> Result<FleetRead, FormatError> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, malformed) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if malformed || text.contains('\0') || bytes.len() as u64 > MAX_FLEET_BYTES {
        return Err(FormatError::new(
            "This is not a table in text. In a spreadsheet, save it as CSV, or copy the cells and paste them.",
        ));
    }
    let (headings, rows) = table(&text);
    if let Some(row) = headings.iter().chain(&rows).find(|row| row.swallows_rows) {
        let cause = "A quotation mark on this line is not closed, so it would swallow the rows below. Take it out.";
        return Err(FormatError::new(cause).at(format_args!("line {}", row.line)));
    }
    let mut passed_over = Vec::new();
    let mut columns: Vec<Option<Heading>> = match &headings {
        Some(row) => row.cells.iter().map(|cell| Heading::read(cell)).collect(),
        None => Column::ALL.map(|column| Some(Heading { column, unit_mm: None })).into(),
    };
    if let Some(row) = &headings {
        // Many a sheet describes its weapons in words of its own, with no bands.
        for (index, column) in columns.iter_mut().enumerate() {
            let has_bands = |row: &Row| row.cells.get(index).is_some_and(|cell| cell.contains(':'));
            column.take_if(|heading| heading.column == Column::Weapons && !rows.iter().any(has_bands));
        }
        check_columns(&columns).map_err(|error| error.at(format_args!("line {}", row.line)))?;
        let unknown = row.cells.iter().zip(&columns).filter(|(cell, column)| column.is_none() && !cell.is_empty());
        passed_over.extend(unknown.map(|(cell, _)| format!("the column \"{}\"", quoted(cell))));
    }
    let mut fleet = Fleet::default();
    let is_repeated_heading = |row: &&Row| headings.as_ref().is_some_and(|headings| headings.cells == row.cells);
    let mut rest = rows.iter().filter(|row| !is_repeated_heading(row)).peekable();
    while let Some(row) = rest.next() {
        // A row with no figures, above a ship that has its thrust, is the heading of a section.
        let heads_a_ship = rest.peek().is_some_and(|next| next.under(Column::Thrust, &columns).is_some());
        let first = row.cells.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str);
        let is_heading = heads_a_ship && !row.has_figures(&columns) || first.starts_with('#') && row.cells.len() == 1;
        if is_heading || row.is_total(&columns) {
            passed_over.push(format!("line {} (\"{}\")", row.line, quoted(first)));
        } else {
            add_ship(&mut fleet, row, &columns, hex_mm).map_err(|error| error.at(format_args!("line {}", row.line)))?;
        }
    }
    if fleet.ships.is_empty() {
        return Err(FormatError::new(
            "There are no ships here. Give each a row: name, thrust, weapon range, hit boxes, models, base size.",
        ));
    }
    passed_over.truncate(12);
    Ok(FleetRead {
        fleet,
        passed_over: (!passed_over.is_empty()).then(|| format!("Passed over {}.", passed_over.join(", "))),
    })
}

/// The ships in the rows of a form, which has the columns of [`FleetShip::cells`]. Empty rows are passed over.
///
/// # Errors
/// The row and the cause.
pub fn read_fleet_rows(rows: &[FleetCells], hex_mm: f64) -> Result<Vec<FleetShip>, FormatError> {
    let (mut fleet, columns) =
        (Fleet::default(), Column::OF_FORM.map(|column| Some(Heading { column, unit_mm: None })));
    for (cells, line) in rows.iter().zip(1..).filter(|(cells, _)| cells.iter().any(|cell| !cell.trim().is_empty())) {
        let row = Row { line, cells: cells.iter().map(|cell| plain_name(cell)).collect(), swallows_rows: false };
        add_ship(&mut fleet, &row, &columns, hex_mm).map_err(|error| error.at(format_args!("Row {line}")))?;
    }
    Ok(fleet.ships)
}

fn check_columns(columns: &[Option<Heading>]) -> Result<(), FormatError> {
    for column in Column::ALL {
        match columns.iter().flatten().filter(|heading| heading.column == column).count() {
            0 if column == Column::Name => return Err(FormatError::new("No column is headed \"Name\".")),
            2.. => return Err(FormatError::new(format!("Two columns could be \"{}\". Rename one.", column.heading()))),
            _ => {}
        }
    }
    Ok(())
}

fn add_ship(fleet: &mut Fleet, row: &Row, columns: &[Option<Heading>], hex_mm: f64) -> Result<(), FormatError> {
    if row.cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
        return Err(FormatError::new(
            "This row has more cells than there are columns. Put a name that holds a comma in quotes.",
        ));
    }
    let mut ship = FleetShip::named("");
    for (cell, heading) in
        row.cells.iter().zip(columns).filter_map(|(cell, heading)| Some((unguarded(cell), (*heading)?)))
    {
        let in_column =
            |cause: String| FormatError::new(cause).at(format_args!("under \"{}\"", heading.column.heading()));
        let count = |hex_mm| whole_count(cell, heading.unit_mm, hex_mm).map_err(in_column);
        match heading.column {
            Column::Name => ship.name = cell.to_owned(),
            Column::Fleet if cell.is_empty() || side_key(cell) == side_key(&fleet.name) => {}
            Column::Fleet if fleet.name.is_empty() => fleet.name = cell.to_owned(),
            Column::Fleet => {
                let (first, second) = (quoted(&fleet.name), quoted(cell));
                return Err(in_column(format!(
                    "Here are two fleets, \"{first}\" and \"{second}\". Take one at a time."
                )));
            }
            _ if BLANKS.contains(&cell.to_lowercase().as_str()) => {}
            Column::Thrust => ship.thrust = count(Some(hex_mm))?,
            Column::WeaponRange => ship.weapon_range = Some(count(Some(hex_mm))?),
            Column::HitBoxes => ship.hit_boxes = Some(count(None)?).filter(|boxes| *boxes > 0),
            Column::Models => ship.models = count(None)?,
            Column::Base => ship.base_mm = Some(base_mm(cell, heading.unit_mm).map_err(in_column)?),
            Column::Weapons => ship.weapons = parse_weapons(cell, hex_mm).map_err(in_column)?,
            Column::Damage => ship.damage = count(None)?,
            Column::Counters => {
                let colour = ColourName::try_from(cell.to_owned()).map_err(in_column)?.0;
                let first = *fleet.colour.get_or_insert(colour);
                if first != colour {
                    return Err(in_column(format!(
                        "A fleet has counters of one colour, but here are {first} and {colour}."
                    )));
                }
            }
        }
    }
    let side = if fleet.name.is_empty() { "fleet" } else { &fleet.name };
    limits::check_profile(&ship.over(Profile::new("", side))).map_err(FormatError::new)?;
    limits::at_most("damage", ship.damage as usize, limits::HIT_BOXES as usize).map_err(FormatError::new)?;
    limits::at_most("number of ships", fleet.ships.len() + 1, limits::SHIPS).map_err(FormatError::new)?;
    if fleet.ships.iter().any(|other| other.name == ship.name) {
        return Err(FormatError::new(Refusal::DuplicateName(ship.name)));
    }
    fleet.ships.push(ship);
    Ok(())
}

fn base_mm(cell: &str, heading_unit_mm: Option<f64>) -> Result<u32, String> {
    let width_mm = Measure::parse(cell).map_err(|error| error.to_string())?.mm(heading_unit_mm.unwrap_or(1.0));
    let too_small = || format!("\"{}\" is too small for a base. Give its unit, such as 40mm or 1.5in.", quoted(cell));
    (width_mm >= LEAST_BASE_MM).then_some(width_mm.round() as u32).ok_or_else(too_small)
}
