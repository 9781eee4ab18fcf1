//! What the overview would show with nothing on the mat, in the present light.

use super::overview::Cells;
use crate::vision::detect::numbers::{
    Rgb, brightest, dimmest, grey, larger, median, mix, pack, quantile, smaller, squared_distance, unpack,
};
use crate::vision::detect::settings::BLOCK_CELLS;

/// Added to both sides of a ratio of levels, so that noise in the near-black does not swing it.
pub const FLARE: f32 = 8.0;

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
    /// One gain a channel for each block of cells.
    gains: Vec<Rgb>,
    /// The typical difference that is left between picture and mat, in levels.
    pub noise: f32,
    /// The difference between neighbouring cells where the picture is plainest: the sensor's noise, without the print.
    pub grain: f32,
}

impl Light {
    pub fn measure(cells: Cells, overview: &[u32], mat: &MatColours, on_mat: &[bool]) -> Self {
        let (columns, rows) = (cells.columns / BLOCK_CELLS, cells.rows / BLOCK_CELLS);
        let probes = |block: usize| {
            let first = (block / columns * cells.columns + block % columns) * BLOCK_CELLS;
            [(2, 3), (8, 2), (13, 4), (3, 8), (8, 8), (13, 9), (2, 13), (7, 13), (12, 14)]
                .map(|(x, y)| first + y * cells.columns + x)
        };
        let ratios = |index: usize| {
            let (now, then) = (unpack(overview[index]), unpack(mat.0[index]));
            [0, 1, 2].map(|channel| (now[channel] + FLARE) / (then[channel] + FLARE))
        };
        let own: Vec<Rgb> = (0..columns * rows).map(|block| median_colour(probes(block).map(ratios))).collect();
        // An arm fills whole blocks, so each takes the median of blocks around it, spaced wider than an arm.
        let gains = spread_median(&spread_median(&own, columns, 2), columns, 1);
        let leftover = |block: usize| {
            let index = probes(block)[4];
            let (now, then) = (unpack(overview[index]), unpack(mat.0[index]));
            let off = [0, 1, 2].map(|channel| now[channel] + FLARE - (then[channel] + FLARE) * gains[block][channel]);
            on_mat[index].then(|| grey(off).abs() + (brightest(off) - dimmest(off)) / 2.0)
        };
        let noise = median(&mut (0..gains.len()).filter_map(leftover).collect::<Vec<f32>>());
        let step = |index: usize| {
            let squared = |other: usize| squared_distance(unpack(overview[index]), unpack(overview[other]));
            on_mat[index].then(|| ((squared(index + 2) + squared(index + 2 * cells.columns)) / 6.0).sqrt())
        };
        let grain =
            quantile(&mut (0..gains.len()).filter_map(|block| step(probes(block)[4])).collect::<Vec<f32>>(), 0.25);
        Self { cells, gains, noise, grain }
    }

    /// The gain of the block that holds a cell.
    pub fn gain(&self, index: usize) -> Rgb {
        let (column, row) = (index % self.cells.columns / BLOCK_CELLS, index / self.cells.columns / BLOCK_CELLS);
        self.gains[row * (self.cells.columns / BLOCK_CELLS) + column]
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

    /// The gain at a cell, interpolated between the middles of the blocks.
    pub fn gain_between(&self, column: usize, row: usize) -> Rgb {
        let columns = self.cells.columns / BLOCK_CELLS;
        let either_side = |cell: usize, count: usize| {
            let along = cell.saturating_sub(BLOCK_CELLS / 2);
            let blocks = [0, 1].map(|step| (along / BLOCK_CELLS + step).min(count - 1));
            (blocks, (along % BLOCK_CELLS) as f32 / BLOCK_CELLS as f32)
        };
        let (([left, right], across), (rows, down)) =
            (either_side(column, columns), either_side(row, self.cells.rows / BLOCK_CELLS));
        let [upper, lower] =
            rows.map(|row| mix(self.gains[row * columns + left], self.gains[row * columns + right], across));
        mix(upper, lower, down)
    }

    /// Each channel's gain at every cell along the middle of one row of blocks.
    pub fn along_block_row(&self, block_row: usize, gains: &mut [Vec<f32>; 3]) {
        let columns = self.cells.columns / BLOCK_CELLS;
        let blocks = &self.gains[block_row.min(self.gains.len() / columns - 1) * columns..][..columns];
        for (channel, line) in gains.iter_mut().enumerate() {
            line.clear();
            line.extend([blocks[0][channel]; BLOCK_CELLS / 2]);
            for pair in blocks.windows(2) {
                let (from, slope) = (pair[0][channel], (pair[1][channel] - pair[0][channel]) / BLOCK_CELLS as f32);
                line.extend((0..BLOCK_CELLS).map(|step| from + slope * step as f32));
            }
            line.extend([blocks[columns - 1][channel]; BLOCK_CELLS / 2]);
        }
    }
}

fn spread_median(blocks: &[Rgb], columns: usize, spacing: usize) -> Vec<Rgb> {
    let rows = blocks.len() / columns;
    let three = |at: usize, count: usize| [at.saturating_sub(spacing), at, (at + spacing).min(count - 1)];
    let around = |block: usize| {
        let (xs, ys) = (three(block % columns, columns), three(block / columns, rows));
        median_colour(std::array::from_fn(|i| blocks[ys[i / 3] * columns + xs[i % 3]]))
    };
    (0..blocks.len()).map(around).collect()
}

fn median_colour(nine: [Rgb; 9]) -> Rgb {
    [0, 1, 2].map(|channel| median_of_nine(nine.map(|rgb| rgb[channel])))
}

/// Free of branches: the middle one of the largest least, the middle middle and the least largest of three triples.
#[inline(always)]
fn median_of_nine([a, b, c, d, e, f, g, h, i]: [f32; 9]) -> f32 {
    let middle = |a: f32, b: f32, c: f32| larger(smaller(a, b), smaller(larger(a, b), c));
    let least = larger(larger(dimmest([a, b, c]), dimmest([d, e, f])), dimmest([g, h, i]));
    let most = smaller(smaller(brightest([a, b, c]), brightest([d, e, f])), brightest([g, h, i]));
    middle(least, middle(middle(a, b, c), middle(d, e, f), middle(g, h, i)), most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_branchless_median_matches_sorting() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..1000 {
            let mut nine: [f32; 9] = std::array::from_fn(|_| f32::from(random.u8(..12)));
            assert_eq!(median_of_nine(nine), median(&mut nine));
        }
    }
}
