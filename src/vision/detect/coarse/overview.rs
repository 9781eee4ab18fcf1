//! The table seen from straight above, in square cells.

use std::ops::Range;

use multiversion::multiversion;

use crate::geometry::{ImagePoint, TablePoint, View, warp_rows};
use crate::vision::Table;
use crate::vision::detect::numbers::{larger, nearest_whole, pixel_pair, smaller};
use crate::vision::detect::settings::{CELLS_PER_COUNTER, MARGIN_MM, MOST_CELLS};
use crate::vision::detect::source::{PixelSource, counter_range_mm};
use crate::vision::light_gains::BLOCK_CELLS;

/// How the cells lie on the table. Both counts are whole blocks.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    pub columns: usize,
    pub rows: usize,
    pub cell_mm: f64,
}

impl Cells {
    pub fn over(table: &Table) -> Self {
        let [width_mm, height_mm] = [table.size.width_mm, table.size.height_mm].map(|mm| mm + 2.0 * MARGIN_MM);
        let finest_mm = (width_mm * height_mm / MOST_CELLS).sqrt();
        // Two sizes share one overview, in which the smaller must still be a recognisable ring.
        let [smallest_mm, largest_mm] = counter_range_mm(table);
        let cell_mm = (largest_mm.min(1.4 * smallest_mm) / CELLS_PER_COUNTER).max(finest_mm);
        let count = |mm: f64| ((mm / cell_mm) as usize + 1).next_multiple_of(BLOCK_CELLS);
        Self { columns: count(width_mm), rows: count(height_mm), cell_mm }
    }

    pub fn count(&self) -> usize {
        self.columns * self.rows
    }

    pub fn point(&self, index: usize) -> TablePoint {
        let [column, row] = self.column_and_row(index);
        self.point_at(column, row)
    }

    /// Dividing in 32 bits is quicker, and there are never more cells than that.
    #[inline(always)]
    pub fn column_and_row(&self, index: usize) -> [usize; 2] {
        let (index, columns) = (index as u32, self.columns as u32);
        [(index % columns) as usize, (index / columns) as usize]
    }

    fn point_at(&self, column: usize, row: usize) -> TablePoint {
        self.point_between([column as f64, row as f64])
    }

    /// The inverse of [`Self::place`].
    pub fn point_between(&self, [column, row]: [f64; 2]) -> TablePoint {
        TablePoint::new(column * self.cell_mm - MARGIN_MM, row * self.cell_mm - MARGIN_MM)
    }

    /// Column and row, with their fractions.
    pub fn place(&self, point: TablePoint) -> [f64; 2] {
        [point.x, point.y].map(|mm| (mm + MARGIN_MM) / self.cell_mm)
    }

    /// The nearest cell.
    pub fn index(&self, point: TablePoint) -> usize {
        let [column, row] = self.place(point).map(|along| (along + 0.5) as usize);
        row.min(self.rows - 1) * self.columns + column.min(self.columns - 1)
    }

    /// The cells within `radius_mm` of `centre`, a row at a time.
    #[inline(always)]
    pub fn disc(&self, centre: TablePoint, radius_mm: f64) -> impl Iterator<Item = Range<usize>> + use<> {
        let ([x, y], reach) = (self.place(centre).map(|along| along as f32), (radius_mm / self.cell_mm) as f32);
        let span = |middle: f32, half: f32, count: usize| {
            let [from, to] =
                [middle - half, middle + half].map(|edge| ((edge + 1.0) as i32).clamp(0, count as i32) as usize);
            from..to
        };
        let columns = self.columns;
        span(y, reach, self.rows).map(move |row| {
            let across = span(x, (reach * reach - (row as f32 - y).powi(2)).max(0.0).sqrt(), columns);
            row * columns + across.start..row * columns + across.end
        })
    }
}

/// Where each cell lies in the picture. It holds for as long as the camera stays put.
pub struct Map {
    pub view: View,
    picture_px: (u32, u32),
    /// The first byte of each cell's square of four pixels. Cells outside the picture take its nearest edge.
    offsets: Vec<u32>,
    /// Whether each cell is on the mat, and in the picture.
    pub on_mat: Vec<bool>,
}

impl Map {
    pub fn new(cells: Cells, source: &PixelSource, table: &Table) -> Self {
        let (width, height) = source.picture.dimensions();
        let (mut offsets, mut on_mat) = (vec![0; cells.count()], vec![false; cells.count()]);
        let is_on_mat = |x: f64, y: f64| table.size.contains(TablePoint::new(x, y));
        let within_width: Vec<bool> = (0..cells.columns).map(|at| is_on_mat(cells.point_at(at, 0).x, 0.0)).collect();
        let pixel_of = |column: f64, row: f64| {
            let [x, y] = source.pixel(cells.point_between([column, row]));
            ImagePoint::new(x.into(), y.into())
        };
        let whole = |at: f32, last: u32| nearest_whole(smaller(larger(at - 0.5, 0.0), last as f32));
        warp_rows([cells.columns, cells.rows], pixel_of, |row, xs, ys| {
            let (first, within_height) = (row * cells.columns, is_on_mat(0.0, cells.point_at(0, row).y));
            for (offset, (x, y)) in offsets[first..].iter_mut().zip(xs.iter().zip(ys)) {
                *offset = whole(*y, height - 2).wrapping_mul(width).wrapping_add(whole(*x, width - 3)).wrapping_mul(3);
            }
            for ((on_mat, within_width), (x, y)) in on_mat[first..].iter_mut().zip(&within_width).zip(xs.iter().zip(ys))
            {
                let in_picture = (*x >= 0.0) & (*x < width as f32) & (*y >= 0.0) & (*y < height as f32);
                *on_mat = in_picture & within_width & within_height;
            }
        });
        Self { view: source.view, picture_px: (width, height), offsets, on_mat }
    }

    pub fn fits(&self, source: &PixelSource) -> bool {
        self.view == source.view && self.picture_px == source.picture.dimensions()
    }

    /// Fills `overview` with one packed colour a cell.
    pub fn sample(&self, source: &PixelSource, overview: &mut Vec<u32>) {
        let (bytes, stride) = (source.picture.as_raw().as_slice(), source.picture.width() as usize * 3);
        overview.resize(self.offsets.len(), 0);
        gather(bytes, stride, &self.offsets, overview);
    }
}

/// The loads wait on memory, so they stand in a short loop of their own, where many can be under way at once.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn gather(bytes: &[u8], stride: usize, offsets: &[u32], overview: &mut [u32]) {
    const RUN: usize = BLOCK_CELLS * BLOCK_CELLS;
    let (bytes, lower_bytes) = (&bytes[..bytes.len() - stride], &bytes[stride..]);
    let (mut upper, mut lower) = ([0; RUN], [0; RUN]);
    for (run, means) in offsets.as_chunks::<RUN>().0.iter().zip(overview.as_chunks_mut::<RUN>().0) {
        for i in 0..RUN {
            (lower[i], upper[i]) = (pixel_pair(lower_bytes, run[i] as usize), pixel_pair(bytes, run[i] as usize));
        }
        for i in 0..RUN {
            means[i] = mean_of_four(upper[i], lower[i]);
        }
    }
}

#[inline(always)]
fn mean_of_four(upper: u64, lower: u64) -> u32 {
    let half_difference = |a: u64, b: u64| (a ^ b) >> 1 & 0x7f7f_7f7f_7f7f_7f7f;

    // One mean rounds up and the other down, so that together they are unbiased.
    let left = (upper | lower) - half_difference(upper, lower);
    let right = left >> 24;
    ((left & right) + half_difference(left, right)) as u32 & 0xff_ffff
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_packed_mean_matches_a_plain_one() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..1000 {
            let bytes: Vec<u8> = (0..18).map(|_| random.u8(..)).collect();
            let mut overview = [0; 256];
            gather(&bytes, 9, &[0; 256], &mut overview);
            let packed = overview[0].to_le_bytes();
            for channel in 0..3 {
                let plain = [0, 3, 9, 12].map(|at| f32::from(bytes[at + channel])).iter().sum::<f32>() / 4.0;
                assert!((f32::from(packed[channel]) - plain).abs() <= 0.5);
            }
        }
    }
}
