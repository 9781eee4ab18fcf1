//! What looks different from one still moment to the next, whatever the exposure does.

use std::collections::BTreeMap;

use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};
use multiversion::multiversion;

use super::hulls::is_model;
use super::overhead::{CELL_PX, Overhead};
use super::ranking::quantile;
use crate::geometry::{Eye, TablePoint};
use crate::sighting::{Changes, Ground, GroundMap};

/// A pixel has changed if it is off by this many levels, plus so many times the noise, plus this share of its level.
/// Raising them misses a dark piece on a dark mat, and lowering them takes grain for change.
const CHANGE_LEVELS: f32 = 5.0;
const NOISE_TIMES: f32 = 2.5;
const CHANGE_SHARE: f32 = 0.08;
/// A cell has changed if this many of its sixteen pixels have.
const CHANGED_PX: u8 = 3;
/// Beyond these the lamps or the camera are elsewhere, and every shadow or hull has shifted with them.
const MOST_UNEVEN: f32 = 1.18;
const MOST_EYE_SHIFT: f64 = 0.05;
const MOST_CHANGED_SHARE: f64 = 0.5;

/// An arm with its shadow changes at least this many cells, of which so many lie on the table's edge.
const ARM_CELLS: usize = 250;
const ARM_EDGE_CELLS: usize = 4;
/// At least this share of it does not look like the mat. Where an arm has just left, none does.
const ARM_COVERED_SHARE: f64 = 0.25;

/// Remembers each patch of the table as it last looked with nothing moving over it.
#[derive(Default)]
pub struct ChangeFinder {
    last: Option<(Overhead, Eye)>,
    /// The pixels that the last comparison found changed, in the cells that it told of.
    pub changed_points: Vec<TablePoint>,
}

impl ChangeFinder {
    /// An arm that only the change shows is marked on `ground`, and so is the `bare` mat where a model has just left it.
    pub fn compare(&mut self, now: &Overhead, bare: Option<&Overhead>, eye: Eye, ground: &mut GroundMap) -> Changes {
        self.changed_points.clear();
        let Some((then, was)) = self.last.replace((now.clone(), eye)) else { return Changes::Unknown };
        let shift_mm = was.foot.distance(eye.foot).hypot(was.height_mm - eye.height_mm);
        let lighting = then.gains_to(now);
        if shift_mm > MOST_EYE_SHIFT * eye.height_mm || lighting.unevenness() > MOST_UNEVEN {
            return Changes::Unknown;
        }
        let lit = then.relit(&lighting);
        let changed = changed_px(&lit, now);
        let counts = count_by_cell(&changed, now.width);
        hide_arms(&counts, ground);
        let (mut cells, columns) = (Vec::new(), ground.columns());
        for (cell, (_, ground)) in ground.cells().enumerate() {
            match (ground, &mut self.last) {
                (Ground::Clear | Ground::Cluttered, _) if counts[cell] >= CHANGED_PX => {
                    cells.push([cell % columns, cell / columns].map(|along| along as u16));
                }
                (Ground::Hidden | Ground::Moving | Ground::OutOfView, Some((kept, _))) => {
                    copy_cell(&lit, kept, cell % columns, cell / columns);
                }
                _ => {}
            }
        }
        if cells.len() as f64 > MOST_CHANGED_SHARE * counts.len() as f64 {
            return Changes::Unknown;
        }
        let mat = if cells.is_empty() { None } else { bare.map(|bare| bare.relit(&bare.gains_to(now))) };
        for &[column, row] in &cells {
            let first = (usize::from(row) * now.width + usize::from(column)) * CELL_PX;
            let pixels = (0..CELL_PX * CELL_PX).map(|px| first + px / CELL_PX * now.width + px % CELL_PX);
            let pixels: Vec<usize> = pixels.filter(|&px| changed[px] > 0).collect();
            self.changed_points.extend(pixels.iter().map(|&px| now.point(px)));
            // In a clump the neighbours make every cell cluttered, which would hide that one ship has gone.
            let is_bared = |mat: &Overhead| {
                2 * pixels.iter().filter(|&&px| is_model(now.rgb(px), mat.rgb(px))).count() < pixels.len()
            };
            if mat.as_ref().is_some_and(is_bared) {
                ground.as_mut_slice()[usize::from(row) * columns + usize::from(column)] = Ground::Clear;
            }
        }
        Changes::Cells(cells)
    }
}

/// Whether any cell that is in sight looks different, or the light is much brighter or dimmer.
pub fn differs(then: &Overhead, now: &Overhead, ground: &GroundMap) -> bool {
    let lighting = then.gains_to(now);
    if lighting.overall_change() > MOST_UNEVEN {
        return true;
    }
    let counts = count_by_cell(&changed_px(&then.relit(&lighting), now), now.width);
    counts.into_iter().zip(ground.as_slice()).any(|(count, ground)| count >= CHANGED_PX && ground.is_in_sight())
}

/// A sleeve of the mat's own colour may pass for shade in one picture, but nothing else changes so much from the edge in.
fn hide_arms(counts: &[u8], ground: &mut GroundMap) {
    let (columns, rows) = (ground.columns() as u32, (ground.count() / ground.columns()) as u32);
    let grounds = ground.as_mut_slice();
    let is_part = |cell: usize| counts[cell] >= CHANGED_PX || grounds[cell] == Ground::Moving;
    if counts.iter().filter(|count| **count >= CHANGED_PX).count() < ARM_CELLS {
        return;
    }
    let mask = GrayImage::from_fn(columns, rows, |x, y| Luma([u8::from(is_part((y * columns + x) as usize))]));
    let labels = connected_components(&mask, Connectivity::Eight, Luma([0]));
    let mut patches: BTreeMap<u32, (Vec<usize>, usize)> = BTreeMap::new();
    for (x, y, label) in labels.enumerate_pixels().filter(|(_, _, label)| label[0] > 0) {
        let ((cells, on_edge), cell) = (patches.entry(label[0]).or_default(), (y * columns + x) as usize);
        *on_edge += usize::from(x == 0 || y == 0 || x + 1 == columns || y + 1 == rows);
        cells.extend((counts[cell] >= CHANGED_PX).then_some(cell));
    }
    for (cells, on_edge) in patches.into_values() {
        let covered = cells.iter().filter(|&&cell| matches!(grounds[cell], Ground::Cluttered | Ground::Hidden)).count();
        if cells.len() >= ARM_CELLS
            && on_edge >= ARM_EDGE_CELLS
            && covered as f64 >= ARM_COVERED_SHARE * cells.len() as f64
        {
            for cell in cells {
                if grounds[cell].is_in_sight() {
                    grounds[cell] = Ground::Hidden;
                }
            }
        }
    }
}

fn copy_cell(from: &Overhead, to: &mut Overhead, column: usize, row: usize) {
    for (source, target) in from.planes.iter().zip(&mut to.planes) {
        for first in (0..CELL_PX).map(|line| (row * CELL_PX + line) * from.width + column * CELL_PX) {
            target[first..first + CELL_PX].copy_from_slice(&source[first..first + CELL_PX]);
        }
    }
}

/// 1 for each pixel that has changed, and 0 for the rest.
fn changed_px(then: &Overhead, now: &Overhead) -> Vec<u8> {
    let width = now.width;
    let off = |index: usize| f32::from(now.planes[1][index].abs_diff(then.planes[1][index]));
    let offs = (0..now.planes[1].len()).step_by(97).map(off);
    let floor = CHANGE_LEVELS + NOISE_TIMES * quantile(offs, 0.6).unwrap_or(0.0);
    let mut changed = vec![0_u8; now.planes[0].len()];
    for (then, now) in then.planes.iter().zip(&now.planes) {
        mark_beyond(then, now, width, floor as u16, &mut changed);
        mark_beyond(now, then, width, floor as u16, &mut changed);
    }
    changed
}

fn count_by_cell(changed: &[u8], width: usize) -> Vec<u8> {
    let columns = width / CELL_PX;
    let mut counts = vec![0; changed.len() / (CELL_PX * CELL_PX)];
    for (row, line) in changed.chunks_exact(width).enumerate() {
        for (count, run) in counts[row / CELL_PX * columns..].iter_mut().zip(line.as_chunks::<CELL_PX>().0) {
            *count += run.iter().sum::<u8>();
        }
    }
    counts
}

/// Marks the levels of `seen` that no shift of `known` by half a pixel could give, since alignment is no better.
#[multiversion(targets("x86_64+avx2"))]
fn mark_beyond(known: &[u8], seen: &[u8], width: usize, floor: u16, changed: &mut [u8]) {
    const SHARE: u16 = (CHANGE_SHARE * 256.0) as u16;
    let count = known.len() - 2 * width;
    let shifted = |by: usize| &known[by..by + count];
    let (above, left, here, right, below) =
        (shifted(0), shifted(width - 1), shifted(width), shifted(width + 1), shifted(2 * width));
    let (seen, changed) = (&seen[width..width + count], &mut changed[width..width + count]);
    for i in 0..count {
        let (level, middle) = (u16::from(seen[i]), u16::from(here[i]));
        let least = u16::from(above[i].min(below[i]).min(left[i]).min(right[i]).min(here[i]));
        let most = u16::from(above[i].max(below[i]).max(left[i]).max(right[i]).max(here[i]));
        let slack = floor + ((level.max(middle) * SHARE) >> 8);
        changed[i] |= u8::from((level + slack < (least + middle) / 2) | (level > (most + middle) / 2 + slack));
    }
}
