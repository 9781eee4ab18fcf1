//! From one picture to a [`Table`]: cards or clicks anchor a fit, and the mat's edges and printed hexes sharpen it.

mod advice;
mod cards;
mod clicks;
mod edges;
mod error;
mod hex_mat;
mod lattice;
mod survey;

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::markers::find_cards;
use super::{Area, Clicks, Evidence, Table, probe};
use crate::geometry::{Grid, HEX_MM, TABLE_SIDE_MM, TableSize, View};
use crate::picture::Picture;

pub use advice::{Advice, counter_px, inspect};
pub(super) use cards::first_corner;
pub use error::{CORNER_NAMES, CalibrationError};
pub(super) use survey::{Scene, Survey};

pub const COUNTER_SIZES_MM: RangeInclusive<f64> = 5.0..=100.0;
pub const MAX_EDGE_CLICKS: usize = 1000;

/// A larger picture is shrunk before it is kept with the table.
pub const MAX_KEPT_SIDE_PX: u32 = 4096;
/// No table can be made out in fewer pixels than this.
pub const MIN_PICTURE_SIDE_PX: u32 = 64;

/// What the player says about the table.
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

    fn scene<'a>(&self, picture: &'a Picture) -> Scene<'a> {
        Scene { picture, size: self.size, area: self.area.unwrap_or(Area::whole(self.size)) }
    }
}

#[derive(Clone, Debug)]
pub struct Calibration {
    pub table: Table,
    /// What the player should know, and might mend.
    pub advice: Vec<Advice>,
}

pub fn calibrate(picture: Arc<Picture>, setup: &Setup) -> Result<Calibration, CalibrationError> {
    setup.check()?;
    let given_px = probe::size_of(&picture);
    let kept = kept(picture)?;
    let small = probe::at_working_size(&kept);
    let (kept_px, small_px, scene) = (probe::size_of(&kept), probe::size_of(&small), setup.scene(&small));

    let markers = find_cards(&small, 4);
    let mut survey = match &setup.clicks {
        None => Survey::by_cards(&scene, &markers, 0, None)?,
        Some(clicks) => {
            let mirrored = if markers.len() >= 2 { markers[0].is_mirrored() } else { setup.mirrored };
            Survey::by_clicks(&scene, &clicks.rescaled(given_px, small_px), mirrored, &markers)?
        }
    };
    if setup.clicks.is_none() || setup.snap_to_edges {
        survey.trace_edges(&scene);
    }
    let grid = if setup.hex_mat {
        hex_mat::lock_on(&scene, &mut survey, setup.hex_mm)?
    } else {
        Grid::centred(setup.size, setup.hex_mm, setup.flat_top)
    };

    let evidence = Evidence {
        area: setup.area,
        clicks: survey.clicks.as_ref().map(|clicks| clicks.rescaled(small_px, kept_px)),
        cards: survey.cards.iter().map(|card| card.rescaled(small_px, kept_px)).collect(),
        hex_mat: setup.hex_mat,
        error_mm: survey.error_mm(&scene),
    };
    let table = Table {
        size: setup.size,
        grid,
        counters_mm: setup.counters_mm.clone(),
        view: survey.fit.view.resized(kept_px),
        picture: Arc::clone(&kept),
        bare: setup.bare,
        has_cards: !survey.cards.is_empty(),
        taught: Vec::new(),
        evidence,
    };
    let mut advice = advice::on_survey(&survey, &scene, setup, &table);
    advice.extend(inspect(&table));
    Ok(Calibration { table, advice })
}

/// The view that the clicks alone give. It takes a millisecond, so the grid can follow a drag.
pub fn sketch_view(picture: &Picture, setup: &Setup, clicks: &Clicks) -> Result<View, CalibrationError> {
    setup.check()?;
    Ok(Survey::by_clicks(&setup.scene(picture), clicks, setup.mirrored, &[])?.fit.view)
}

/// The picture at a size fit to keep with a table.
pub(super) fn kept(picture: Arc<Picture>) -> Result<Arc<Picture>, CalibrationError> {
    let kept = match probe::shrunk(&picture, MAX_KEPT_SIDE_PX) {
        Cow::Owned(smaller) => Arc::new(smaller),
        Cow::Borrowed(_) => Arc::clone(&picture),
    };
    if kept.width().min(kept.height()) < MIN_PICTURE_SIDE_PX {
        return Err(CalibrationError::TinyPicture(probe::size_of(&picture)));
    }
    Ok(kept)
}
