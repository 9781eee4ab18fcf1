//! Tells a blurred picture, by how much softer the table's own edges are in it than they were at calibration.

use super::{Table, sampling};
use crate::geometry::{TablePoint, TableVector, View};
use crate::picture::Picture;
use crate::sighting::Focus;

/// A patch has this many samples a side.
const SIDE: usize = 10;
/// Samples lie at least this far apart, on the table and in the picture. Blur finer than that does no harm.
const STEP_MM: f64 = 2.5;
const STEP_PX: f64 = 2.0;
/// The patches with the most contrast are used, if their levels have at least this standard deviation.
const MOST_PATCHES: usize = 48;
const LEAST_PATCHES: usize = 6;
const LEAST_CONTRAST: f32 = 18.0;
/// A patch that correlates less than this with how it was has something on it.
const LEAST_LIKENESS: f32 = 0.5;
/// A picture is blurred if its edges keep less than this share of their steepness, along any direction.
const BLURRED_BELOW: f32 = 0.55;

/// Green levels with a mean of 0 and a standard deviation of 1.
type Patch = [f32; SIDE * SIDE];

pub struct FocusMeter {
    step_mm: f64,
    /// Each with its top left corner and its steepness.
    patches: Vec<(TablePoint, Patch, [f32; 4])>,
}

impl FocusMeter {
    pub fn new(table: &Table) -> Self {
        let step_mm = STEP_MM.max(STEP_PX / table.view.px_per_mm(table.size.centre()).max(0.05));
        let side_mm = step_mm * SIDE as f64;
        let along = |mm: f64| (0..(mm / side_mm) as usize).map(move |patch| patch as f64 * side_mm);
        let corners = along(table.size.height_mm)
            .flat_map(|y| along(table.size.width_mm).map(move |x| TablePoint::new(x, y)))
            .filter_map(|corner| Some((corner, sample(&table.picture, &table.view, corner, step_mm)?)));
        let mut found: Vec<_> = corners.filter(|(_, (_, contrast))| *contrast >= LEAST_CONTRAST).collect();
        found.sort_by(|(_, (_, a)), (_, (_, b))| b.total_cmp(a));
        let patches = found
            .into_iter()
            .take(MOST_PATCHES)
            .map(|(corner, (patch, _))| (corner, patch, steepness(&patch)))
            .collect();
        Self { step_mm, patches }
    }

    /// A table with too few edges to go by always counts as sharp.
    pub fn judge(&self, picture: &Picture, view: &View) -> Focus {
        let alike = |(corner, then, steepness_then): &(TablePoint, Patch, [f32; 4])| {
            let (now, _) = sample(picture, view, *corner, self.step_mm)?;
            let likeness = now.iter().zip(then).map(|(a, b)| a * b).sum::<f32>() / now.len() as f32;
            (likeness >= LEAST_LIKENESS).then(|| (*steepness_then, steepness(&now)))
        };
        let pairs: Vec<_> = self.patches.iter().filter_map(alike).collect();
        let kept = |way: usize| {
            pairs.iter().map(|(_, now)| now[way]).sum::<f32>() / pairs.iter().map(|(then, _)| then[way]).sum::<f32>()
        };
        if pairs.len() >= LEAST_PATCHES && (0..4).any(|way| kept(way) < BLURRED_BELOW) {
            Focus::Blurred
        } else {
            Focus::Sharp
        }
    }
}

/// The patch and its contrast, or `None` if part of it is out of view.
fn sample(picture: &Picture, view: &View, corner: TablePoint, step_mm: f64) -> Option<(Patch, f32)> {
    let side_mm = step_mm * SIDE as f64;
    let [first, right, below] = [(0.0, 0.0), (side_mm, 0.0), (0.0, side_mm)]
        .map(|(x, y)| view.image_from_table(corner + TableVector::new(x, y), 0.0));
    let steps = [right, below].map(|end| [end.x - first.x, end.y - first.y].map(|px| px / SIDE as f64));
    let patch: Patch =
        *sampling::square::<SIDE>(picture, 1, [first.x, first.y], steps)?.as_flattened().first_chunk()?;
    let mean = patch.iter().sum::<f32>() / patch.len() as f32;
    let contrast = (patch.iter().map(|level| (level - mean).powi(2)).sum::<f32>() / patch.len() as f32).sqrt();
    Some((patch.map(|level| (level - mean) / contrast.max(1.0)), contrast))
}

/// The sum of squared steps between neighbours: across, down and along both diagonals.
fn steepness(patch: &Patch) -> [f32; 4] {
    let mut sums = [0.0; 4];
    for first in (0..SIDE - 1).flat_map(|row| (0..SIDE - 1).map(move |column| row * SIDE + column)) {
        for (sum, (from, to)) in sums.iter_mut().zip([(0, 1), (0, SIDE), (0, SIDE + 1), (1, SIDE)]) {
            *sum += (patch[first + to] - patch[first + from]).powi(2);
        }
    }
    sums
}
