//! What the overview would show with nothing on the mat, in the present light.

use super::overview::Cells;
use crate::vision::detect::numbers::{
    Rgb, brightest, chroma, grey, larger, median, mix, pack, quantile, smaller, squared_distance, unpack,
};
use crate::vision::light_gains::{BLOCK_CELLS, LightGains, relit};

/// The mat's own colours, packed. The top byte says how far a cell's neighbours differ from it, since half a
/// pixel of misalignment changes a cell at a star or a line by about that much.
pub struct MatColours(pub Vec<u32>);

impl MatColours {
    pub fn from_bare(cells: Cells, overview: &[u32]) -> Self {
        let mut words = overview.to_vec();
        for index in cells.columns..cells.count() - cells.columns {
            let here = unpack(overview[index]);
            let step = |other: usize| {
                let there = unpack(overview[other]);
                brightest([0, 1, 2].map(|channel| (here[channel] - there[channel]).abs()))
            };
            let edge = [index - 1, index + 1, index - cells.columns, index + cells.columns].map(step);
            words[index] |= (edge.into_iter().fold(0.0, f32::max) as u32) << 24;
        }
        Self(words)
    }

    /// With no picture of the bare mat, its colour is whatever is commonest over a few counters' breadth.
    pub fn guessed(cells: Cells, overview: &[u32], on_mat: &[bool]) -> Self {
        const STEP: usize = 8;
        const REACH: usize = 14;
        let (columns, rows) = (cells.columns / STEP + 1, cells.rows / STEP + 1);
        let around =
            |middle: usize, count: usize| (middle.saturating_sub(REACH)..(middle + REACH + 1).min(count)).step_by(4);
        let mut levels: [Vec<f32>; 3] = Default::default();
        let mut medians: Vec<Rgb> = Vec::with_capacity(columns * rows);
        for index in 0..columns * rows {
            levels.iter_mut().for_each(Vec::clear);
            for row in around(index / columns * STEP, cells.rows) {
                for column in around(index % columns * STEP, cells.columns) {
                    // The table round the mat must not tint the guess, or the mat's own border would look covered.
                    let cell = row * cells.columns + column;
                    if on_mat[cell] {
                        levels.iter_mut().zip(unpack(overview[cell])).for_each(|(channel, level)| channel.push(level));
                    }
                }
            }
            medians.push(levels.each_mut().map(|channel| median(channel)));
        }
        let between = |index: usize| {
            let (column, row) = (index % cells.columns, index / cells.columns);
            let (first, [across, down]) =
                (row / STEP * columns + column / STEP, [column, row].map(|at| (at % STEP) as f32 / STEP as f32));
            let along = |first: usize| mix(medians[first], medians[first + 1], across);
            pack(mix(along(first), along(first + columns), down))
        };
        Self((0..cells.count()).map(|index| if on_mat[index] { between(index) } else { overview[index] }).collect())
    }
}

/// How the light now compares with the light that the [`MatColours`] was seen in.
pub struct Light {
    cells: Cells,
    pub gains: LightGains,
    /// The typical difference that is left between picture and mat, in levels.
    pub noise: f32,
    /// The difference between neighbouring cells where the picture is plainest: the sensor's noise, without the print.
    pub grain: f32,
}

impl Light {
    pub fn measure(cells: Cells, overview: &[u32], mat: &MatColours, on_mat: &[bool]) -> Self {
        let colours = |index: usize| [unpack(mat.0[index]), unpack(overview[index])];
        let gains = LightGains::measure([cells.columns, cells.rows], colours);
        let middles = |count: usize| (BLOCK_CELLS / 2..count).step_by(BLOCK_CELLS);
        let probes =
            middles(cells.rows).flat_map(|row| middles(cells.columns).map(move |column| row * cells.columns + column));
        let probes: Vec<usize> = probes.filter(|index| on_mat[*index]).collect();
        let leftover = |&index: &usize| {
            let ([then, now], gain) = (colours(index), gains.of_block(index % cells.columns, index / cells.columns));
            let off = [0, 1, 2].map(|channel| now[channel] - relit(then[channel], gain[channel]));
            grey(off).abs() + chroma(off) / 2.0
        };
        let step = |&index: &usize| {
            let squared = |other: usize| squared_distance(unpack(overview[index]), unpack(overview[other]));
            ((squared(index + 2) + squared(index + 2 * cells.columns)) / 6.0).sqrt()
        };
        let noise = median(&mut probes.iter().map(leftover).collect::<Vec<f32>>());
        let grain = quantile(&mut probes.iter().map(step).collect::<Vec<f32>>(), 0.25);
        Self { cells, gains, noise, grain }
    }

    /// The gain of the block that holds a cell.
    pub fn gain(&self, index: usize) -> Rgb {
        self.gains.of_block(index % self.cells.columns, index / self.cells.columns)
    }

    /// Whether the light changes sharply round a cell, as it does at the edge of a deep shadow.
    pub fn is_at_an_edge(&self, index: usize) -> bool {
        const SHARP_RATIO: f32 = 1.4;
        let (column, row) = (index % self.cells.columns, index / self.cells.columns);
        let ends = |at: usize, count: usize| [at.saturating_sub(BLOCK_CELLS), (at + BLOCK_CELLS).min(count - 1)];
        let ([left, right], [top, bottom]) = (ends(column, self.cells.columns), ends(row, self.cells.rows));
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        let gains = corners.map(|(column, row)| self.gain(row * self.cells.columns + column)[1]);
        gains.into_iter().fold(0.0, larger) > SHARP_RATIO * gains.into_iter().fold(f32::MAX, smaller)
    }
}
