//! What the overview would show with nothing on the mat, in the present light.

use super::overview::Cells;
use crate::vision::detect::numbers::{
    Rgb, brightest, chroma, grey, larger, median, mix, nearest_whole, pack, quantile, smaller, squared_distance, unpack,
};
use crate::vision::light_gains::{BLOCK_CELLS, LightGains, relit};

/// The mat's own colours, packed. The top byte says how far a cell's neighbours differ from it, since half a
/// pixel of misalignment changes a cell at a star or a line by about that much.
pub struct MatColours(pub Vec<u32>);

impl MatColours {
    pub fn from_bare(cells: Cells, overview: &[u32]) -> Self {
        let mut words = overview.to_vec();
        let inner = &mut words[cells.columns..cells.count() - cells.columns];
        let [up, left, right, down] =
            [0, cells.columns - 1, cells.columns + 1, 2 * cells.columns].map(|first| &overview[first..][..inner.len()]);
        for (i, word) in inner.iter_mut().enumerate() {
            let here = unpack(*word);
            let step = |other: u32| {
                let there = unpack(other);
                brightest([(here[0] - there[0]).abs(), (here[1] - there[1]).abs(), (here[2] - there[2]).abs()])
            };
            let edge = larger(larger(step(left[i]), step(right[i])), larger(step(up[i]), step(down[i])));
            *word |= nearest_whole(edge) << 24;
        }
        Self(words)
    }

    /// With no picture of the bare mat, its colour is whatever is commonest over a few counters' breadth.
    pub fn guessed(cells: Cells, overview: &[u32], on_mat: &[bool]) -> Self {
        const STEP: usize = 8;
        const REACH: usize = 14;
        let around =
            |middle: usize, count: usize| (middle.saturating_sub(REACH)..(middle + REACH + 1).min(count)).step_by(4);
        let usual = |x: usize, y: usize| {
            let (mut levels, mut count) = ([[u8::MAX; MOST_SAMPLES]; 3], 0);
            for first in around(y, cells.rows).map(|row| row * cells.columns) {
                // The table round the mat must not tint the guess, or the mat's own border would look covered.
                for cell in around(x, cells.columns).map(|column| first + column).filter(|cell| on_mat[*cell]) {
                    [levels[0][count], levels[1][count], levels[2][count], _] = overview[cell].to_le_bytes();
                    count += 1;
                }
            }
            levels.each_ref().map(|levels| if count == 0 { 0.0 } else { f32::from(ranked_level(levels, count / 2)) })
        };
        let share = |step: usize| step as f32 / STEP as f32;
        let knotted_row = |y: usize| -> Vec<Rgb> {
            let knots: Vec<Rgb> = (0..=cells.columns).step_by(STEP).map(|x| usual(x, y)).collect();
            knots.windows(2).flat_map(|pair| (0..STEP).map(|step| mix(pair[0], pair[1], share(step)))).collect()
        };
        let (mut words, mut above) = (overview.to_vec(), knotted_row(0));
        for top in (0..cells.rows).step_by(STEP) {
            let below = knotted_row(top + STEP);
            for step in 0..STEP {
                let first = (top + step) * cells.columns;
                for ((word, on_mat), (a, b)) in
                    words[first..].iter_mut().zip(&on_mat[first..]).zip(above.iter().zip(&below))
                {
                    *word = if *on_mat { pack(mix(*a, *b, share(step))) } else { *word };
                }
            }
            above = below;
        }
        Self(words)
    }
}

const MOST_SAMPLES: usize = 64;

/// The level that has `rank` others below it. Finding its bits by counting runs in vectors, where sorting would branch.
fn ranked_level(levels: &[u8; MOST_SAMPLES], rank: usize) -> u8 {
    (0..8).rev().fold(0, |level, bit| {
        let higher = level | 1 << bit;
        let below = levels.iter().fold(0_u8, |count, each| count.wrapping_add(u8::from(*each < higher)));
        if usize::from(below) <= rank { higher } else { level }
    })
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
    #[inline(always)]
    pub fn gain(&self, index: usize) -> Rgb {
        let [column, row] = self.cells.column_and_row(index);
        self.gains.of_block(column, row)
    }

    /// Whether the light changes sharply round a cell, as it does at the edge of a deep shadow.
    pub fn is_at_an_edge(&self, index: usize) -> bool {
        const SHARP_RATIO: f32 = 1.4;
        let [column, row] = self.cells.column_and_row(index);
        let ends = |at: usize, count: usize| [at.saturating_sub(BLOCK_CELLS), (at + BLOCK_CELLS).min(count - 1)];
        let ([left, right], [top, bottom]) = (ends(column, self.cells.columns), ends(row, self.cells.rows));
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        let gains = corners.map(|(column, row)| self.gain(row * self.cells.columns + column)[1]);
        gains.into_iter().fold(0.0, larger) > SHARP_RATIO * gains.into_iter().fold(f32::MAX, smaller)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranking_by_bits_matches_sorting() {
        let mut random = fastrand::Rng::with_seed(6);
        for rank in 0..MOST_SAMPLES {
            let mut levels = std::array::from_fn(|_| random.u8(..));
            let ranked = ranked_level(&levels, rank);
            levels.sort_unstable();
            assert_eq!(ranked, levels[rank]);
        }
    }
}
