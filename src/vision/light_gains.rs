//! How the light on the table differs between two pictures of it from straight above.

use super::detect::numbers::{Rgb, brightest, dimmest, larger, mix, smaller};
use super::ranking::quantile;

/// The light is taken to be even over a block of this many cells a side. Raising it follows a desk lamp less closely.
pub const BLOCK_CELLS: usize = 16;
/// Added to both sides of a ratio of levels, so that noise in the near-black does not swing it.
pub const FLARE: f32 = 8.0;
/// The cells of a block that are compared, by column and row.
const PROBES: [(usize, usize); 9] = [(2, 3), (8, 2), (13, 4), (3, 8), (8, 8), (13, 9), (2, 13), (7, 13), (12, 14)];

/// One gain a channel for each block of cells.
pub struct LightGains {
    columns: usize,
    gains: Vec<Rgb>,
}

/// A level as it would be in light that is `gain` times as strong.
#[inline(always)]
pub fn relit(level: f32, gain: f32) -> f32 {
    (level + FLARE) * gain - FLARE
}

impl LightGains {
    /// `then_and_now` gives the two colours of a cell, which are counted row by row.
    pub fn measure([width, height]: [usize; 2], then_and_now: impl Fn(usize) -> [Rgb; 2]) -> Self {
        let [columns, rows] = [width, height].map(|cells| cells.div_ceil(BLOCK_CELLS));
        let (mut own, mut ratios) = (Vec::new(), [(); 9].map(|()| vec![[0.0; 3]; columns]));
        for top in (0..rows).map(|row| row * BLOCK_CELLS) {
            for ((x, y), ratios) in PROBES.into_iter().zip(&mut ratios) {
                let first = (top + y).min(height - 1) * width;
                for (block, ratio) in ratios.iter_mut().enumerate() {
                    let [then, now] = then_and_now(first + (block * BLOCK_CELLS + x).min(width - 1));
                    *ratio = [0, 1, 2].map(|channel| (now[channel] + FLARE) / (then[channel] + FLARE));
                }
            }
            add_medians(ratios.each_ref().map(Vec::as_slice), columns, &mut own);
        }
        // An arm fills whole blocks, so each takes the median of blocks around it, spaced wider than an arm.
        Self { columns, gains: spread_median(&spread_median(&own, columns, 2), columns, 1) }
    }

    /// The gain of the block that holds a cell.
    pub fn of_block(&self, column: usize, row: usize) -> Rgb {
        self.gains[row / BLOCK_CELLS * self.columns + column / BLOCK_CELLS]
    }

    /// The gain at a cell, interpolated between the middles of the blocks.
    pub fn between(&self, column: usize, row: usize) -> Rgb {
        let either_side = |cell: usize, count: usize| {
            let along = cell.saturating_sub(BLOCK_CELLS / 2);
            let blocks = [0, 1].map(|step| (along / BLOCK_CELLS + step).min(count - 1));
            (blocks, (along % BLOCK_CELLS) as f32 / BLOCK_CELLS as f32)
        };
        let (([left, right], across), (rows, down)) =
            (either_side(column, self.columns), either_side(row, self.gains.len() / self.columns));
        let [upper, lower] =
            rows.map(|row| mix(self.gains[row * self.columns + left], self.gains[row * self.columns + right], across));
        mix(upper, lower, down)
    }

    /// Calls `work` with each of the first `rows` rows of cells, and the same gains along it, in a form that suits vectors.
    pub fn for_each_row(&self, rows: usize, mut work: impl FnMut(usize, &RowGains)) {
        let mut gains = RowGains::default();
        self.along_block_row(0, &mut gains.above);
        self.along_block_row(0, &mut gains.below);
        for row in 0..rows {
            let (block_row, step) = ((row + BLOCK_CELLS / 2) / BLOCK_CELLS, (row + BLOCK_CELLS / 2) % BLOCK_CELLS);
            if step == 0 {
                std::mem::swap(&mut gains.above, &mut gains.below);
                self.along_block_row(block_row, &mut gains.below);
            }
            gains.down = step as f32 / BLOCK_CELLS as f32;
            work(row, &gains);
        }
    }

    /// The gain in green that `share` of the blocks lie below.
    pub fn ranked(&self, share: f32) -> f32 {
        quantile(self.gains.iter().map(|gain| gain[1]), share).unwrap_or(1.0)
    }

    /// How much more the brighter parts have gained than the dimmer. It is 1 if only the exposure has changed.
    pub fn unevenness(&self) -> f32 {
        self.ranked(0.8) / self.ranked(0.2)
    }

    /// By what factor most of the table has become brighter or dimmer.
    pub fn overall_change(&self) -> f32 {
        let gain = self.ranked(0.5);
        gain.max(gain.recip())
    }

    fn along_block_row(&self, block_row: usize, gains: &mut [Vec<f32>; 3]) {
        let columns = self.columns;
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

/// Each channel's gains along a row of cells that lies `down` of the way between the middles of two rows of blocks.
#[derive(Default)]
pub struct RowGains {
    pub above: [Vec<f32>; 3],
    pub below: [Vec<f32>; 3],
    pub down: f32,
}

fn spread_median(blocks: &[Rgb], columns: usize, spacing: usize) -> Vec<Rgb> {
    let widened = |row: &[Rgb]| [&vec![row[0]; spacing], row, &vec![row[columns - 1]; spacing]].concat();
    let (rows, mut medians): (Vec<Vec<Rgb>>, _) = (blocks.chunks_exact(columns).map(widened).collect(), Vec::new());
    for row in 0..rows.len() {
        let three = [row.saturating_sub(spacing), row, (row + spacing).min(rows.len() - 1)];
        add_medians(std::array::from_fn(|i| &rows[three[i / 3]][i % 3 * spacing..]), columns, &mut medians);
    }
    medians
}

/// Adds the median of the nine lines' first colours, then of their second ones, and so on up to `count`.
fn add_medians(lines: [&[Rgb]; 9], count: usize, medians: &mut Vec<Rgb>) {
    let ([a, b, c, d, e, f, g, h, i], first) = (lines.map(<[Rgb]>::as_flattened), medians.len());
    medians.resize(first + count, [0.0; 3]);
    let medians = medians[first..].as_flattened_mut();
    assert!([a, b, c, d, e, f, g, h, i].iter().all(|line| line.len() >= medians.len()));
    for (at, median) in medians.iter_mut().enumerate() {
        *median = median_of_nine([a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at], i[at]]);
    }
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
    use crate::vision::ranking::median;

    #[test]
    fn the_branchless_median_matches_sorting() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..1000 {
            let nine: [f32; 9] = std::array::from_fn(|_| f32::from(random.u8(..12)));
            assert_eq!(median_of_nine(nine), median(nine).unwrap());
        }
    }
}
