//! Something solid that has come where the detector finds no ship. It may be one all the same, or only dice.

use super::groups::touching_groups;
use crate::follow::lengths::{STALK_MM, TOUCHING_MM};
use crate::geometry::{Eye, TablePoint, TableVector};
use crate::sighting::{Changes, Ground, SeenStand, Sighting};

/// The chance that is given to a trace's being a ship. No stand that the detector reports has so little.
pub const TRACE_CONFIDENCE: f32 = 0.05;
/// A ship fills at least and at most so many cells of the ground map.
const LEAST_CELLS: usize = 4;
const MOST_CELLS: usize = 60;
/// More patches than this are a roll of dice.
const MOST_AT_ONCE: usize = 2;
const SIGMA_MM: f64 = 6.0;

/// The cells of each patch that something as large as a ship has just come to.
pub fn filled_patches(sighting: &Sighting) -> Vec<Vec<TablePoint>> {
    let Changes::Cells(cells) = &sighting.changes else { return Vec::new() };
    let is_filled = |cell: &[u16; 2]| {
        sighting.ground.index(*cell).is_some_and(|index| sighting.ground.as_slice()[index] == Ground::Cluttered)
    };
    let filled: Vec<[u16; 2]> = cells.iter().copied().filter(is_filled).collect();
    touching_groups(&filled).into_iter().filter(|patch| patch.len() >= LEAST_CELLS).collect()
}

pub fn middle_of(patch: &[TablePoint]) -> TablePoint {
    let sum = patch.iter().fold(TableVector::default(), |sum, at| sum + (*at - patch[0]));
    patch[0] + sum * (1.0 / patch.len() as f64)
}

/// A doubtful stand for each of the patches that none of the `explained` places is on.
pub fn traces(patches: &[Vec<TablePoint>], explained: &[TablePoint], eye: Eye) -> Vec<SeenStand> {
    let is_free = |at: &TablePoint| explained.iter().all(|place| place.distance(*at) > TOUCHING_MM / 2.0);
    let stand = |patch: &Vec<TablePoint>| {
        // The patch holds the hull as well, which seems to lean away from the camera.
        let middle = middle_of(patch);
        let at = middle + (middle - eye.behind(middle, STALK_MM / 2.0));
        SeenStand { at, sigma_mm: SIGMA_MM, base_mm: TOUCHING_MM, confidence: TRACE_CONFIDENCE, hull: None }
    };
    let unexplained = patches.iter().filter(|patch| patch.len() <= MOST_CELLS && patch.iter().all(is_free));
    let stands: Vec<SeenStand> = unexplained.map(stand).collect();
    if stands.len() > MOST_AT_ONCE { Vec::new() } else { stands }
}
