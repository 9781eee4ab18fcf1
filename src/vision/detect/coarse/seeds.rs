//! Finds where edges form a ring of a counter's size, whatever its colour and however faint.

use std::f32::consts::TAU;

use multiversion::multiversion;

use super::overview::Cells;
use crate::vision::detect::numbers::signed_whole;

/// Directions and ring weights are whole numbers up to this, so that four directions fit a byte and a ring's sum two.
const UNIT: f32 = 31.0;
const RING_POINTS: usize = 24;
/// So many cells are worked on together.
const RUN: usize = 128;
pub const PERFECT_RING: f32 = UNIT * UNIT * RING_POINTS as f32;

/// A cell that may be the centre of a counter.
#[derive(Clone, Copy, Debug)]
pub struct Seed {
    pub index: usize,
    pub diameter_mm: f64,
    /// The share of a perfect ring.
    pub roundness: f32,
}

/// Each cell's edge direction as the cosine and sine of its doubled angle, so that light on dark and dark on light agree.
#[derive(Default)]
pub struct Rings {
    cosines: Vec<i8>,
    sines: Vec<i8>,
    /// How round each cell's surroundings are, for the size that was searched last.
    pub roundness: Vec<i16>,
}

/// Four points of the ring, a quarter turn apart, and the direction expected at the first. Each quarter turn negates it.
struct Tap {
    /// From the ring's top-left corner.
    offsets: [usize; 4],
    cosine: i16,
    sine: i16,
}

impl Rings {
    /// Edges much weaker than `noise` levels count for little.
    pub fn find_directions(&mut self, cells: Cells, overview: &[u32], noise: f32) {
        self.cosines.resize(cells.count(), 0);
        self.sines.resize(cells.count(), 0);
        let inner = cells.columns..cells.count() - cells.columns;
        let floor = 3.0 * (3.0 + 1.2 * noise).powi(2);
        directions(overview, cells.columns, floor, &mut self.cosines[inner.clone()], &mut self.sines[inner]);
    }

    pub fn seeds(&mut self, cells: Cells, diameter_mm: f64, least_roundness: f32) -> Vec<Seed> {
        let radius = (diameter_mm / 2.0 / cells.cell_mm) as f32;
        let reach = radius.round().max(1.0) as usize;
        let (taps, border) = (ring(radius, reach, cells.columns), reach * (cells.columns + 1));
        self.roundness.resize(cells.count(), 0);
        let least = (least_roundness * PERFECT_RING) as i16;
        let inner = border..cells.count().saturating_sub(border).max(border);
        self.roundness[..inner.start.min(cells.count())].fill(0);
        self.roundness[inner.end.saturating_sub(RUN).min(cells.count())..].fill(0);
        let promising = ring_sums(&self.cosines, &self.sines, &taps, least, &mut self.roundness[inner]);
        let is_peak = |&index: &usize| {
            let steps = [1, cells.columns - 1, cells.columns, cells.columns + 1];
            let here = self.roundness[index];
            steps.iter().all(|step| here > self.roundness[index - step] && here >= self.roundness[index + step])
        };
        let seed =
            |index: usize| Seed { index, diameter_mm, roundness: f32::from(self.roundness[index]) / PERFECT_RING };
        promising.into_iter().map(|index| index + border).filter(is_peak).map(seed).collect()
    }
}

fn ring(radius: f32, reach: usize, columns: usize) -> Vec<Tap> {
    let tap = |point: usize| {
        let (sin, cos) = (TAU * point as f32 / RING_POINTS as f32).sin_cos();
        let (x, y) = ((radius * cos).round(), (radius * sin).round());
        let (sine, cosine) = (2.0 * y.atan2(x)).sin_cos();
        let offset = |(x, y): (f32, f32)| (y + reach as f32) as usize * columns + (x + reach as f32) as usize;
        let offsets = [(x, y), (-y, x), (-x, -y), (y, -x)].map(offset);
        Tap { offsets, cosine: (cosine * UNIT).round() as i16, sine: (sine * UNIT).round() as i16 }
    };
    (0..RING_POINTS / 4).map(tap).collect()
}

/// Fills `sums`, but for a few at the end, and says which of them reach `least`.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn ring_sums(cosines: &[i8], sines: &[i8], taps: &[Tap], least: i16, sums: &mut [i16]) -> Vec<usize> {
    let mut promising = Vec::new();
    for (number, out) in sums.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
        let (first, mut run) = (number * RUN, [0_i16; RUN]);
        for tap in taps {
            for (directions, expected) in [(cosines, tap.cosine), (sines, tap.sine)] {
                let from = |point: usize| &directions[first + tap.offsets[point]..][..RUN];
                let (a, b, c, d) = (from(0), from(1), from(2), from(3));
                for i in 0..RUN {
                    // The sums fit, and a check for overflow would keep the loop out of vectors.
                    let four = a[i].wrapping_sub(b[i]).wrapping_add(c[i]).wrapping_sub(d[i]);
                    run[i] = run[i].wrapping_add(i16::from(four).wrapping_mul(expected));
                }
            }
        }
        *out = run;
        for (first, part) in (first..).step_by(16).zip(out.as_chunks::<16>().0) {
            if part.iter().fold(false, |any, sum| any | (*sum >= least)) {
                promising.extend((0..16).filter(|&i| part[i] >= least).map(|i| first + i));
            }
        }
    }
    promising
}

/// Fills in every row but the first and the last.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn directions(overview: &[u32], columns: usize, floor: f32, cosines: &mut [i8], sines: &mut [i8]) {
    let (mut differences, mut products, mut energies) = ([0.0; RUN], [0.0; RUN], [0.0; RUN]);
    for (number, (cosines, sines)) in cosines.chunks_mut(RUN).zip(sines.chunks_mut(RUN)).enumerate() {
        let count = cosines.len().min(sines.len()).min(RUN);
        let from = |first: usize| &overview[number * RUN + first..][..count];
        let (up, left, right, down) = (from(0), from(columns - 1), from(columns + 1), from(2 * columns));
        for i in 0..count {
            let (mut xx, mut yy, mut xy) = (0_i32, 0_i32, 0_i32);
            for shift in [0, 8, 16] {
                let step = |from: u32, to: u32| (to >> shift & 255) as i32 - (from >> shift & 255) as i32;
                let (x, y) = (step(left[i], right[i]), step(up[i], down[i]));
                (xx, yy, xy) = (xx + x * x, yy + y * y, xy + x * y);
            }
            (differences[i], products[i], energies[i]) = ((xx - yy) as f32, (2 * xy) as f32, (xx + yy) as f32);
        }
        // In one loop with the above, each division would wait for too long a chain of steps.
        for i in 0..count {
            let scale = UNIT / (energies[i] + floor);
            (cosines[i], sines[i]) =
                (signed_whole(differences[i] * scale) as i8, signed_whole(products[i] * scale) as i8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELLS: Cells = Cells { columns: 48, rows: 32, cell_mm: 2.75 };

    #[test]
    fn vector_roundness_matches_plain_trigonometry() {
        let mut random = fastrand::Rng::with_seed(5);
        let levels: Vec<u32> = (0..CELLS.count()).map(|_| random.u32(..256)).collect();
        let mut rings = Rings::default();
        rings.find_directions(CELLS, &levels, 0.0);
        rings.seeds(CELLS, 22.0, 0.3);
        for index in (8..24).map(|i| i * 48 + i + 5) {
            let agreement = |point: usize| {
                let angle = TAU * point as f32 / 24.0;
                let (dx, dy) = ((4.0 * angle.cos()).round(), (4.0 * angle.sin()).round());
                let at = (index as f32 + dx + 48.0 * dy) as usize;
                let (x, y) =
                    (levels[at + 1] as f32 - levels[at - 1] as f32, levels[at + 48] as f32 - levels[at - 48] as f32);
                (2.0 * (y.atan2(x) - dy.atan2(dx))).cos() * (x * x + y * y) / (x * x + y * y + 27.0)
            };
            let plain = (0..24).map(agreement).sum::<f32>() / 24.0;
            assert!((f32::from(rings.roundness[index]) / PERFECT_RING - plain).abs() < 0.02);
        }
    }

    #[test]
    fn a_disc_is_a_seed_and_a_stripe_is_not() {
        let painted = |index: usize| {
            ((index % 48) as f32 - 14.0).hypot((index / 48) as f32 - 15.0) < 4.0 || (32..40).contains(&(index % 48))
        };
        let overview: Vec<u32> =
            (0..CELLS.count()).map(|index| if painted(index) { 0x2020c0 } else { 0x303030 }).collect();
        let mut rings = Rings::default();
        rings.find_directions(CELLS, &overview, 1.0);
        let found: Vec<usize> = rings.seeds(CELLS, 22.0, 0.3).iter().map(|seed| seed.index).collect();
        assert_eq!(found, [15 * 48 + 14]);
    }
}
