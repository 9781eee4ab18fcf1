//! From one picture to a [`Table`]: cards or clicks anchor a fit, and the mat's edges and printed hexes sharpen it.

mod advice;
pub(super) mod aim;
pub(super) mod by_cards;
mod cards;
mod clicks;
mod cross_check;
mod edges;
mod error;
mod hexes;
mod inspect;
mod outer_edges;
mod remarks;
mod setup;
mod size;
mod survey;

use std::borrow::Cow;
use std::sync::Arc;

use super::markers::{find_cards, repeated_cards, signed_area};
use super::{Aligner, Clicks, Evidence, Marker, Table, probe};
use crate::geometry::{Grid, View};
use crate::picture::{Picture, no_longer_than};
use crate::vision::ranking::median;
use hexes::Lock;

pub use advice::{Advice, Mend};
pub use aim::{Aim, aim};
pub(super) use cards::first_corner;
pub use error::{CORNER_NAMES, CalibrationError, MIN_PICTURE_SIDE_PX};
pub use inspect::{counter_px, inspect};
pub use remarks::remarks;
pub use setup::{CARD_SIZES_MM, COUNTER_SIZES_MM, Setup};
pub use size::sizes_by_cards;
pub(super) use survey::{Survey, TablePicture};

/// A larger picture is shrunk before it is kept with the table.
pub const MAX_KEPT_SIDE_PX: u32 = 4096;
/// An error of this much puts counters in the wrong hex.
const MOST_ERROR_MM: f64 = 3.0;
/// An edge in a sharp picture is about 2 px wide.
const MOST_EDGE_WIDTH_PX: f64 = 4.5;

#[derive(Clone, Debug)]
pub struct Calibration {
    pub table: Table,
    /// What the player should know, and might mend.
    pub advice: Vec<Advice>,
}

pub fn calibrate(picture: Arc<Picture>, setup: &Setup) -> Result<Calibration, CalibrationError> {
    setup.check()?;
    setup.check_room()?;
    let given_px = probe::size_of(&picture);
    let kept = kept(picture)?;
    let small = probe::at_working_size(&kept);
    let (kept_px, small_px, scene) = (probe::size_of(&kept), probe::size_of(&small), setup.scene(&small));

    let markers = find_cards(&small, 4);
    let mut survey = match &setup.clicks {
        None => by_cards::thoroughly(&scene, &markers, 0)?,
        Some(clicks) => {
            let mirrored = if markers.len() >= 2 { markers[0].is_mirrored() } else { setup.mirrored };
            let mut survey = Survey::by_clicks(&scene, &clicks.rescaled(given_px, small_px), mirrored, &markers)?;
            if setup.snap_to_edges {
                survey.trace_edges(&scene);
            }
            survey
        }
    };
    let centres = setup.hex_centres.map(|pixels| pixels.map(|pixel| probe::rescaled(pixel, given_px, small_px)));
    let lock = setup.hex_mat.then(|| hexes::lock_on(&scene, &mut survey, setup.hex_mm, centres)).transpose()?;
    let (grid, is_locked) = match lock {
        Some(Lock::ToPrint(grid)) => (grid, true),
        Some(Lock::ToClicks(grid)) => (grid, false),
        None => (Grid::centred(setup.size, setup.hex_mm, setup.flat_top), false),
    };

    let doubts = cross_check::doubts(&scene, &survey, setup, &markers, is_locked.then_some(grid.hex_mm));
    let fit_error_mm = survey.error_mm(&scene);
    let evidence = Evidence {
        area: setup.area,
        clicks: survey.clicks.as_ref().map(|clicks| clicks.rescaled(small_px, kept_px)),
        cards: survey.cards.iter().map(|card| card.rescaled(small_px, kept_px)).collect(),
        hex_mat: is_locked,
        error_mm: doubts
            .iter()
            .map(|doubt| doubt.error_mm)
            .fold(fit_error_mm.hypot(survey.crease_error_mm(&scene)), f64::hypot),
    };
    let table = Table {
        projector: None,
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
    let mut advice: Vec<Advice> = doubts.into_iter().map(|doubt| doubt.advice).collect();
    advice.extend(on_making(&survey, setup, &markers, &table, fit_error_mm));
    advice.extend(inspect(&table));
    Ok(Calibration { table, advice })
}

/// What only the making of the calibration can tell.
fn on_making(survey: &Survey, setup: &Setup, markers: &[Marker], table: &Table, error_mm: f64) -> Vec<Advice> {
    let by_clicks = survey.clicks.is_some();
    let missing = (0..4).filter(|id| !by_clicks && survey.cards.iter().all(|card| card.id != *id));
    let spares = repeated_cards(markers).into_iter().map(Advice::SpareCard);
    let turned = |(given, used): (&Clicks, &Clicks)| signed_area(&given.corners) * signed_area(&used.corners) < 0.0;
    let (found_mm, is_locked) = (table.grid.hex_mm, table.evidence.hex_mat);
    let edge_width_px = median(survey.edge_widths_px.iter().copied()).unwrap_or(0.0);
    let findings = [
        (table.view.is_mirrored(), Advice::Mirrored),
        (setup.clicks.as_ref().zip(survey.clicks.as_ref()).is_some_and(turned), Advice::Anticlockwise),
        (setup.hex_mat && !is_locked, Advice::HexesByClicks),
        (is_locked && (found_mm / setup.hex_mm - 1.0).abs() > 0.03, Advice::OtherHexes { found_mm }),
        (error_mm > MOST_ERROR_MM, Advice::Unsure { error_mm, by_clicks }),
        (edge_width_px > MOST_EDGE_WIDTH_PX, Advice::OutOfFocus),
        (Aligner::new(table).is_blind(), Advice::Featureless),
    ];
    let findings = findings.into_iter().filter_map(|(applies, advice)| applies.then_some(advice));
    missing.map(Advice::MissingCard).chain(spares).chain(findings).collect()
}

/// The view that the clicks alone give. It takes a millisecond, so the grid can follow a drag.
pub fn sketch_view(picture: &Picture, setup: &Setup, clicks: &Clicks) -> Result<View, CalibrationError> {
    setup.check()?;
    Ok(Survey::by_clicks(&setup.scene(picture), clicks, setup.mirrored, &[])?.fit.view)
}

/// The picture at a size fit to keep with a table.
pub(super) fn kept(picture: Arc<Picture>) -> Result<Arc<Picture>, CalibrationError> {
    let kept = match no_longer_than(&picture, MAX_KEPT_SIDE_PX) {
        Cow::Owned(smaller) => Arc::new(smaller),
        Cow::Borrowed(_) => Arc::clone(&picture),
    };
    if kept.width().min(kept.height()) < MIN_PICTURE_SIDE_PX {
        return Err(CalibrationError::TinyPicture(probe::size_of(&picture)));
    }
    Ok(kept)
}
