//! Sorts each cell by how it differs from the mat.

use multiversion::multiversion;

use super::backdrop::{Light, MatColours};
use super::overview::Cells;
use crate::vision::detect::numbers::{Rgb, brightest, chroma, grey, larger, smaller, unpack};
use crate::vision::detect::settings::{BLACK_LEVEL, BLACK_SHARE, CHANGE_LEVELS, CHANGE_SHARE};
use crate::vision::light_gains::{BLOCK_CELLS, RowGains, relit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Change {
    None,
    /// The mat's own colour, but darker: most likely a shadow.
    Shade,
    /// Darker than the mat and without colour, like a stand.
    Black,
    /// Anything else that lies on the mat or over it.
    Body,
}

pub fn classify(cells: Cells, overview: &[u32], mat: &MatColours, light: &Light, changes: &mut Vec<Change>) {
    changes.resize(cells.count(), Change::None);
    let least = CHANGE_LEVELS + 2.0 * light.noise;
    light.gains.for_each_row(cells.rows, |row, gains| {
        let first = row * cells.columns;
        classify_row(&overview[first..], &mat.0[first..], gains, least, &mut changes[first..][..cells.columns]);
    });
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn classify_row(now: &[u32], mat: &[u32], gains: &RowGains, least: f32, changes: &mut [Change]) {
    const RUN: usize = BLOCK_CELLS;
    for (number, changes) in changes.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
        let first = number * RUN;
        let (now, mat, mut gain) = (&now[first..][..RUN], &mat[first..][..RUN], [[0.0; RUN]; 3]);
        for (channel, gain) in gain.iter_mut().enumerate() {
            let (above, below) = (&gains.above[channel][first..][..RUN], &gains.below[channel][first..][..RUN]);
            for i in 0..RUN {
                gain[i] = above[i] + (below[i] - above[i]) * gains.down;
            }
        }
        let cell = |i: usize| Comparison::new(now[i], mat[i], [gain[0][i], gain[1][i], gain[2][i]], least);
        // Most runs show only the mat, and that is quicker to tell than what kind a change is.
        let mut changed = 0;
        for i in 0..RUN {
            changed |= u32::from(cell(i).has_changed());
        }
        *changes = [Change::None; RUN];
        if changed != 0 {
            for (i, change) in changes.iter_mut().enumerate() {
                *change = cell(i).change();
            }
        }
    }
}

/// One cell, beside what the mat would show there.
struct Comparison {
    seen: Rgb,
    expected: Rgb,
    edge: f32,
    tolerance: f32,
}

impl Comparison {
    #[inline(always)]
    fn new(now: u32, mat: u32, gain: Rgb, least: f32) -> Self {
        let (print, edge) = (unpack(mat), (mat >> 24) as i32 as f32);
        let expected = [relit(print[0], gain[0]), relit(print[1], gain[1]), relit(print[2], gain[2])];
        let tolerance = least + CHANGE_SHARE * brightest(expected) + 0.5 * edge * gain[1];
        Self { seen: unpack(now), expected, edge, tolerance }
    }

    /// How far the cell is from the mat in `share` of its light.
    #[inline(always)]
    fn off_by(&self, share: f32) -> f32 {
        let off = |channel: usize| (self.seen[channel] - smaller(self.expected[channel], 255.0) * share).abs();
        brightest([off(0), off(1), off(2)])
    }

    #[inline(always)]
    fn has_changed(&self) -> bool {
        self.off_by(1.0) > self.tolerance
    }

    #[inline(always)]
    fn change(&self) -> Change {
        let Self { seen, expected, edge, tolerance } = *self;
        let dimming = smaller(grey(seen) / larger(grey(expected), 1.0), 1.0);
        // Whatever the light has done since set-up, it has not changed a hue, so the slack for it is left out here.
        let recoloured = self.off_by(dimming)
            > smaller(tolerance * (0.4 + 0.4 * dimming), 9.0 + (0.09 * brightest(expected) + 0.5 * edge) * dimming);
        let black = (brightest(seen) < BLACK_LEVEL + BLACK_SHARE * brightest(expected))
            & (chroma(seen) < 8.0 + 0.25 * brightest(seen))
            & (brightest(seen) < brightest(expected));
        match (self.has_changed(), black, recoloured) {
            (false, ..) => Change::None,
            (true, true, _) => Change::Black,
            (true, false, true) => Change::Body,
            (true, false, false) => Change::Shade,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::detect::numbers::pack;

    #[test]
    fn felt_is_told_from_its_shadow_a_stand_and_a_green_counter() {
        let on_felt = |rgb: Rgb| Comparison::new(pack(rgb), pack([60.0, 130.0, 80.0]), [1.0; 3], 9.0).change();
        assert_eq!(on_felt([63.0, 126.0, 84.0]), Change::None);
        assert_eq!(on_felt([36.0, 78.0, 48.0]), Change::Shade);
        assert_eq!(on_felt([44.0, 44.0, 46.0]), Change::Black);
        assert_eq!(on_felt([55.0, 175.0, 100.0]), Change::Body);
    }

    #[test]
    fn the_vector_row_matches_cell_by_cell() {
        let mut random = fastrand::Rng::with_seed(4);
        let mat: Vec<u32> = (0..512).map(|_| random.u32(..) & 0x0f7f_7f7f).collect();
        let now: Vec<u32> =
            (0..512).map(|i| mat[i] ^ (random.u32(..) & if i % 70 < 30 { 0x1f1f3f } else { 1 })).collect();
        let (above, below) = ([0.8, 1.0, 0.9].map(|g| vec![g; 512]), [1.2, 1.0, 1.1].map(|g| vec![g; 512]));
        let mut changes = vec![Change::None; 512];
        classify_row(&now, &mat, &RowGains { above, below, down: 0.5 }, 9.0, &mut changes);
        let plain: Vec<Change> = (0..512).map(|i| Comparison::new(now[i], mat[i], [1.0; 3], 9.0).change()).collect();
        assert_eq!(changes, plain);
    }
}
