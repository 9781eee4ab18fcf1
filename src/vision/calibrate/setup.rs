//! What the player says about the table, and whether any table could be like that.

use std::ops::RangeInclusive;

use super::{CalibrationError, TablePicture};
use crate::geometry::{HEX_MM, ImagePoint, TABLE_SIDE_MM, TableSize};
use crate::picture::Picture;
use crate::vision::{Area, CARD_MM, Clicks};

pub const COUNTER_SIZES_MM: RangeInclusive<f64> = 5.0..=100.0;
pub const CARD_SIZES_MM: RangeInclusive<f64> = 50.0..=200.0;
/// A table is at least this many counters across.
const LEAST_COUNTERS_ACROSS: f64 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub size: TableSize,
    /// The rectangle that the cards or clicks mark, where it is not the whole mat.
    pub area: Option<Area>,
    /// `None` to use the corner cards.
    pub clicks: Option<Clicks>,
    /// Whether clicks are drawn on to the mat's edges, where those can be traced.
    pub snap_to_edges: bool,
    /// Whether the camera mirrors its picture. Cards tell this by themselves, clicks cannot.
    pub mirrored: bool,
    /// With `hex_mat` this and `flat_top` are found from the print.
    pub hex_mm: f64,
    pub flat_top: bool,
    pub hex_mat: bool,
    /// The centres of two neighbouring printed hexes, for a print that is not found unaided.
    pub hex_centres: Option<[ImagePoint; 2]>,
    /// What a printed card measures. Without it, a size that is a few percent out passes for the printer's doing.
    pub card_mm: Option<f64>,
    pub counters_mm: Vec<f64>,
    /// Whether the picture shows the bare mat.
    pub bare: bool,
}

impl Setup {
    /// By cards, with inch hexes and 22 mm counters.
    pub fn new(size: TableSize) -> Self {
        Self {
            size,
            area: None,
            clicks: None,
            snap_to_edges: true,
            mirrored: false,
            hex_mm: 25.4,
            flat_top: false,
            hex_mat: false,
            hex_centres: None,
            card_mm: None,
            counters_mm: vec![22.0],
            bare: false,
        }
    }

    /// Refuses sizes that no table has.
    pub fn check(&self) -> Result<(), CalibrationError> {
        let within = |what: &'static str, mm: f64, range: RangeInclusive<f64>| {
            if range.contains(&mm) { Ok(()) } else { Err(CalibrationError::OutOfRange { what, mm, range }) }
        };
        within("the table's width", self.size.width_mm, TABLE_SIDE_MM)?;
        within("the table's height", self.size.height_mm, TABLE_SIDE_MM)?;
        within("the hex size", self.hex_mm, HEX_MM)?;
        if !(1..=2).contains(&self.counters_mm.len()) {
            return Err(CalibrationError::CounterSizes(self.counters_mm.len()));
        }
        self.counters_mm.iter().try_for_each(|mm| within("the counter size", *mm, COUNTER_SIZES_MM))?;
        let Some(area) = self.area else { return Ok(()) };
        within("the rectangle's width", area.size.width_mm, TABLE_SIDE_MM)?;
        within("the rectangle's height", area.size.height_mm, TABLE_SIDE_MM)?;
        if area.lies_on(self.size) { Ok(()) } else { Err(CalibrationError::AreaOffTable) }
    }

    /// Refuses a size with no room for the cards, or for a few counters. It was probably meant in inches or centimetres.
    pub(super) fn check_room(&self) -> Result<(), CalibrationError> {
        let size = self.area.map_or(self.size, |area| area.size);
        let least_mm = if self.clicks.is_some() { LEAST_COUNTERS_ACROSS * self.counters_mm[0] } else { 1.5 * CARD_MM };
        if size.width_mm.min(size.height_mm) < least_mm { Err(CalibrationError::TinyTable { size }) } else { Ok(()) }
    }

    pub(super) fn scene<'a>(&self, picture: &'a Picture) -> TablePicture<'a> {
        TablePicture {
            picture,
            size: self.size,
            area: self.area.unwrap_or(Area::whole(self.size)),
            has_printed_hexes: self.hex_mat,
        }
    }
}
