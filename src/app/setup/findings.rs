//! What one picture shows of the table, so that the player need only say yes.

use std::sync::Arc;

use super::check::read;
use super::draft::{Draft, Marking};
use crate::geometry::TableSize;
use crate::picture::Picture;
use crate::vision::{self, Calibration, CalibrationError, Table};

/// Print on a bare mat can pass for a few pieces, and more often for ships than for counters.
const FEWEST_COUNTERS: usize = 2;
const FEWEST_SHIPS: usize = 4;

pub(super) struct Findings {
    /// The draft that was looked by, with whatever the player has not said filled in.
    pub draft: Draft,
    /// What the cards allow the mat to be, the likeliest first.
    pub sizes: Vec<TableSize>,
    pub calibration: Result<Calibration, CalibrationError>,
    pub looks_laid_out: bool,
}

impl Findings {
    /// `None` while there are too few clicks to calibrate by.
    pub fn of(mut draft: Draft, picture: &Arc<Picture>) -> Option<Self> {
        let sizes = if draft.marking == Marking::Cards && draft.area.is_none() {
            vision::sizes_by_cards(picture)
        } else {
            Vec::new()
        };
        if let (Some(size), false) = (sizes.first(), draft.said.size) {
            draft.resize(*size);
        }
        draft.hex_mat |= !draft.said.hexes;
        let mut calibration = vision::calibrate(Arc::clone(picture), &draft.setup()?);
        if calibration.is_err() && !draft.said.hexes {
            draft.hex_mat = false;
            calibration = vision::calibrate(Arc::clone(picture), &draft.setup()?);
        }
        let looks_laid_out = calibration.as_ref().is_ok_and(|calibration| has_pieces(&calibration.table));
        Some(Self { draft, sizes, calibration, looks_laid_out })
    }

    /// For a picture of the `lost` table in which the player has clicked its corners.
    pub fn of_lost(draft: Draft, picture: Arc<Picture>, lost: &Table) -> Option<Self> {
        let table = vision::reseated_by_clicks(lost, picture, &draft.setup()?.clicks?);
        let calibration = table.map(|table| Calibration { table, advice: Vec::new() });
        Some(Self { draft, sizes: Vec::new(), calibration, looks_laid_out: true })
    }
}

fn has_pieces(table: &Table) -> bool {
    read(table, &table.picture).is_ok_and(|reading| {
        reading.sure_counters().count() >= FEWEST_COUNTERS || reading.sure_stands().count() >= FEWEST_SHIPS
    })
}
