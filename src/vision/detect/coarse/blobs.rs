//! Groups changed cells into the things that lie on the mat.

use super::change::Change;
use super::overview::Cells;
use crate::geometry::{TablePoint, TableVector};

/// The cells of every connected patch of one kind. Takes them out of `changes` as it goes.
///
/// The labelling in `imageproc` visits every cell twice; this touches only the few that changed.
pub fn take_blobs(cells: Cells, changes: &mut [Change], kind: Change) -> Vec<Vec<usize>> {
    const RUN: usize = 32;
    let mut blobs = Vec::new();
    for first in (0..changes.len()).step_by(RUN) {
        let run = first..(first + RUN).min(changes.len());
        if !changes[run.clone()].iter().fold(false, |any, change| any | (*change == kind)) {
            continue;
        }
        for index in run {
            if changes[index] == kind {
                blobs.push(flood(cells, changes, kind, index));
            }
        }
    }
    blobs
}

/// The solid parts of `blobs`. With no bare mat to tell them apart, printed lines join everything that lies on them.
pub fn without_lines(cells: Cells, blobs: &[Vec<usize>], scratch: &mut [Change]) -> Vec<Vec<usize>> {
    scratch.fill(Change::None);
    blobs.iter().flatten().for_each(|&index| scratch[index] = Change::Body);
    let square = |index: usize| {
        [index.wrapping_sub(cells.columns), index, index + cells.columns]
            .into_iter()
            .flat_map(|middle| [middle.wrapping_sub(1), middle, middle.wrapping_add(1)])
    };
    let is_solid = |index: &usize| square(*index).all(|near| scratch.get(near) == Some(&Change::Body));
    let cores: Vec<usize> = blobs.iter().flatten().copied().filter(is_solid).collect();
    scratch.fill(Change::None);
    cores.into_iter().flat_map(square).for_each(|index| scratch[index] = Change::Body);
    take_blobs(cells, scratch, Change::Body)
}

fn flood(cells: Cells, changes: &mut [Change], kind: Change, start: usize) -> Vec<usize> {
    changes[start] = Change::None;
    let (mut blob, mut done) = (vec![start], 0);
    while let Some(&index) = blob.get(done) {
        done += 1;
        let (column, row) = (index % cells.columns, index / cells.columns);
        for y in row.saturating_sub(1)..(row + 2).min(cells.rows) {
            let beside =
                y * cells.columns + column.saturating_sub(1)..y * cells.columns + (column + 2).min(cells.columns);
            for (next, change) in beside.clone().zip(&mut changes[beside]).filter(|(_, change)| **change == kind) {
                *change = Change::None;
                blob.push(next);
            }
        }
    }
    blob
}

/// Where some points lie and how they are spread.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub centre: TablePoint,
    /// The standard deviations along the longest direction and across it.
    pub long_mm: f64,
    pub short_mm: f64,
    /// A unit vector in the longest direction.
    pub axis: TableVector,
}

impl Spread {
    pub fn of(points: impl IntoIterator<Item = (TablePoint, f64)>) -> Self {
        let mut sums = [0.0; 6];
        for (TablePoint { x, y }, weight) in points {
            sums.iter_mut().zip([1.0, x, y, x * x, y * y, x * y]).for_each(|(sum, term)| *sum += weight * term);
        }
        let [_, x, y, xx, yy, xy] = sums.map(|sum| sum / sums[0].max(1e-9));
        let (xx, yy, xy) = (xx - x * x, yy - y * y, xy - x * y);
        let (middle, apart) = ((xx + yy) / 2.0, ((xx - yy) / 2.0).hypot(xy));
        Self {
            centre: TablePoint::new(x, y),
            long_mm: (middle + apart).max(0.0).sqrt(),
            short_mm: (middle - apart).max(0.0).sqrt(),
            axis: TableVector::new(1.0, 0.0).turned((2.0 * xy).atan2(xx - yy) / 2.0),
        }
    }

    pub fn of_cells(cells: Cells, blob: &[usize]) -> Self {
        Self::of(blob.iter().map(|&index| (cells.point(index), 1.0)))
    }
}

#[cfg(test)]
mod tests {
    use imageproc::region_labelling::{Connectivity, connected_components};

    use super::*;

    #[test]
    fn blobs_match_plain_labelling() {
        let (cells, mut random) = (Cells { columns: 48, rows: 16, cell_mm: 1.0 }, fastrand::Rng::with_seed(6));
        let mask = image::GrayImage::from_fn(48, 16, |_, _| image::Luma([u8::from(random.f32() < 0.3)]));
        let labels = connected_components(&mask, Connectivity::Eight, image::Luma([0])).into_raw();
        let mut changes: Vec<Change> =
            mask.iter().map(|&set| if set == 1 { Change::Body } else { Change::Shade }).collect();
        let blobs = take_blobs(cells, &mut changes, Change::Body);
        assert_eq!(Some(blobs.len() as u32), labels.iter().copied().max());
        for mut blob in blobs {
            blob.sort_unstable();
            assert_eq!(blob, (0..labels.len()).filter(|&i| labels[i] == labels[blob[0]]).collect::<Vec<_>>());
        }
    }
}
