//! The table seen from straight above, in square cells.

use std::hint::black_box;
use std::ops::Range;

use multiversion::multiversion;

use crate::geometry::{TablePoint, View};
use crate::vision::Table;
use crate::vision::detect::numbers::pixel_pair;
use crate::vision::detect::settings::{BLOCK_CELLS, CELLS_PER_COUNTER, MARGIN_MM, MOST_CELLS};
use crate::vision::detect::source::{Source, counter_range_mm};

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
        self.point_at(index % self.columns, index / self.columns)
    }

    fn point_at(&self, column: usize, row: usize) -> TablePoint {
        TablePoint::new(column as f64 * self.cell_mm - MARGIN_MM, row as f64 * self.cell_mm - MARGIN_MM)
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
    /// The first byte of a square of four pixels, and the cell that it gives. Cells outside the picture take its nearest
    /// edge. They are in the order of the picture's rows, since reading a large picture out of order is what costs.
    squares: Vec<[u32; 2]>,
    /// Whether each cell is on the mat, and in the picture.
    pub on_mat: Vec<bool>,
}

impl Map {
    pub fn new(cells: Cells, source: &Source, table: &Table) -> Self {
        let (width, height) = source.picture.dimensions();
        let (mut corners, mut on_mat) = (Vec::with_capacity(cells.count()), Vec::with_capacity(cells.count()));
        let mut next_in_row = vec![0_usize; height as usize + 1];
        for row in 0..cells.rows {
            for column in 0..cells.columns {
                let point = cells.point_at(column, row);
                let [x, y] = source.pixel(point);
                let corner = [(x as u32).min(width - 3), (y as u32).min(height - 2)];
                next_in_row[corner[1] as usize + 1] += 1;
                corners.push(corner);
                let in_picture = (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y);
                on_mat.push(in_picture && table.size.contains(point));
            }
        }
        (1..next_in_row.len()).for_each(|row| next_in_row[row] += next_in_row[row - 1]);
        let mut squares = vec![[0; 2]; corners.len()];
        for (cell, [x, y]) in (0..).zip(corners) {
            squares[next_in_row[y as usize]] = [(y * width + x) * 3, cell];
            next_in_row[y as usize] += 1;
        }
        Self { view: source.view, picture_px: (width, height), squares, on_mat }
    }

    pub fn fits(&self, source: &Source) -> bool {
        self.view == source.view && self.picture_px == source.picture.dimensions()
    }

    /// Fills `overview` with one packed colour a cell.
    pub fn sample(&self, source: &Source, overview: &mut Vec<u32>) {
        let (bytes, stride) = (source.picture.as_raw().as_slice(), source.picture.width() as usize * 3);
        overview.resize(self.squares.len(), 0);
        gather(bytes, stride, &self.squares, overview);
    }
}

/// Loads and stores go one at a time, so they are kept apart from the arithmetic, which can then run in vectors.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn gather(bytes: &[u8], stride: usize, squares: &[[u32; 2]], overview: &mut [u32]) {
    // The count of cells is a multiple of this.
    const RUN: usize = 64;
    const CACHE_LINE_BYTES: usize = 64;
    let lower_bytes = &bytes[stride..];
    let last = lower_bytes.len() - 8;
    let mut fetched = squares.first().map_or(0, |first| first[0] as usize);
    for run in squares.as_chunks::<RUN>().0 {
        // Scattered loads would each wait for memory. One straight pass over the rows ahead brings them into the cache.
        if fetched < (run[RUN - 1][0] as usize + 3 * stride).min(bytes.len()) {
            let until = (run[RUN - 1][0] as usize + 24 * stride).min(bytes.len());
            black_box(bytes[fetched..until].iter().step_by(CACHE_LINE_BYTES).fold(0, |any, byte| any | byte));
            fetched = until;
        }
        let (mut upper, mut lower, mut means) = ([0; RUN], [0; RUN], [0; RUN]);
        for i in 0..RUN {
            let offset = (run[i][0] as usize).min(last);
            (upper[i], lower[i]) = (pixel_pair(bytes, offset), pixel_pair(lower_bytes, offset));
        }
        for i in 0..RUN {
            means[i] = mean_of_four(upper[i], lower[i]);
        }
        for i in 0..RUN {
            overview[run[i][1] as usize] = means[i];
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
            let mut overview = [0];
            gather(&bytes, 9, &[[0, 0]; 64], &mut overview);
            let packed = overview[0].to_le_bytes();
            for channel in 0..3 {
                let plain = [0, 3, 9, 12].map(|at| f32::from(bytes[at + channel])).iter().sum::<f32>() / 4.0;
                assert!((f32::from(packed[channel]) - plain).abs() <= 0.5);
            }
        }
    }
}
