//! Splitting a fleet's text into rows, and telling a ship's row from the others that people put in a list.

use super::columns::{Column, Heading};
use crate::rules::plain_name;

/// In order of preference where there are no headings to tell by.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
const WORDS_FOR_TOTAL: [&str; 6] = ["total", "totals", "subtotal", "subtotals", "sum", "average"];
/// What may follow such a word in the label of a total.
const THINGS_TOTALLED: [&str; 9] = ["points", "pts", "cost", "ships", "hull", "mass", "fleet", "value", "thrust"];

pub(super) struct Row {
    pub line: u64,
    pub cells: Vec<String>,
    /// Whether a quotation mark has taken what look like later rows into one of its cells.
    pub swallows_rows: bool,
}

impl Row {
    /// `None` if the cell is empty, or there is no such column.
    pub fn under(&self, column: Column, columns: &[Option<Heading>]) -> Option<&str> {
        let index = columns.iter().position(|heading| heading.is_some_and(|heading| heading.column == column))?;
        self.cells.get(index).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn has_figures(&self, columns: &[Option<Heading>]) -> bool {
        Column::OF_FORM.into_iter().any(|column| column != Column::Name && self.under(column, columns).is_some())
    }

    /// A ship may be called Total Eclipse, but then it has a thrust.
    pub fn is_total(&self, columns: &[Option<Heading>]) -> bool {
        let first = self.cells.iter().map(String::as_str).find(|cell| !cell.is_empty());
        let label = self.under(Column::Name, columns).or(first).unwrap_or_default().to_lowercase();
        let words: Vec<&str> = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let Some(at) = words.iter().position(|word| WORDS_FOR_TOTAL.contains(word)) else { return false };
        words[at + 1..].iter().all(|word| THINGS_TOTALLED.contains(word))
            || label.contains(':')
            || self.has_figures(columns) && self.under(Column::Thrust, columns).is_none()
    }
}

/// The row of headings, if there is one, and the rows after it. Whatever stands above the headings is a title.
pub(super) fn table(text: &str) -> (Option<Row>, Vec<Row>) {
    let known = |row: &Row| row.cells.iter().filter(|cell| Heading::read(cell).is_some()).count();
    let mut best: Option<(usize, usize, Vec<Row>)> = None;
    for separator in
        SEPARATORS.into_iter().filter(|separator| text.as_bytes().contains(separator) || *separator == b',')
    {
        let rows = rows(text, separator);
        // A row that holds figures is a ship, even one that is called "Vessel".
        let has_no_figure = |row: &Row| row.cells.iter().all(|cell| cell.parse::<f64>().is_err());
        let candidates = rows.iter().enumerate().filter(|(_, row)| has_no_figure(row));
        let (index, count) =
            candidates.map(|(index, row)| (index, known(row))).rev().max_by_key(|it| it.1).unwrap_or_default();
        if best.as_ref().is_none_or(|(most, ..)| count > *most) {
            best = Some((count, index, rows));
        }
    }
    match best {
        Some((1.., index, mut rows)) => {
            let after = rows.split_off(index + 1);
            (rows.pop(), after)
        }
        other => (None, other.map(|(.., rows)| rows).unwrap_or_default()),
    }
}

/// Without the empty ones, or the rules and fences of a table in Markdown.
fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| Row {
        swallows_rows: record.iter().enumerate().any(|(index, cell)| holds_rows(cell, index, separator)),
        line: record.position().map_or(0, csv::Position::line),
        cells: record.iter().map(|cell| plain_name(&cell.split_whitespace().collect::<Vec<_>>().join(" "))).collect(),
    };
    let holds_something = |cell: &String| !cell.starts_with("```") && !cell.chars().all(|c| c == '-' || c == ':');
    reader
        .records()
        .flatten()
        .map(row)
        .filter(|row| row.swallows_rows || row.cells.iter().any(holds_something))
        .collect()
}

/// A cell may well have several lines, but not ones that reach as far as its own column and hold figures.
fn holds_rows(cell: &str, column: usize, separator: u8) -> bool {
    let is_row = |line: &str| {
        let cells: Vec<&str> = line.split(char::from(separator)).collect();
        cells.len() >= column.max(2) && cells.iter().any(|cell| cell.trim().parse::<f64>().is_ok())
    };
    cell.lines().skip(1).any(is_row) || cell.trim().contains('\n') && cell.ends_with('\n')
}
