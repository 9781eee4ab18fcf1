//! Sorts each cell by how it differs from the mat.

use multiversion::multiversion;

use super::backdrop::{Light, MatColours};
use super::overview::Cells;
use crate::vision::detect::numbers::{Rgb, brightest, chroma, grey, larger, smaller, unpack};
use crate::vision::detect::settings::{BLACK_LEVEL, BLACK_SHARE, CHANGE_LEVELS, CHANGE_SHARE};
use crate::vision::light_gains::{RowGains, relit};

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
    let count = changes.len();
    let (now, mat, down) = (&now[..count], &mat[..count], gains.down);
    let above = [&gains.above[0][..count], &gains.above[1][..count], &gains.above[2][..count]];
    let below = [&gains.below[0][..count], &gains.below[1][..count], &gains.below[2][..count]];
    for i in 0..count {
        let gain = |channel: usize| above[channel][i] + (below[channel][i] - above[channel][i]) * down;
        changes[i] = classify_cell(now[i], mat[i], [gain(0), gain(1), gain(2)], least);
    }
}

#[inline(always)]
fn classify_cell(now: u32, mat: u32, gain: Rgb, least: f32) -> Change {
    let (seen, print, edge) = (unpack(now), unpack(mat), (mat >> 24) as i32 as f32);
    let lit = |channel: usize| relit(print[channel], gain[channel]);
    let expected = [lit(0), lit(1), lit(2)];
    let tolerance = least + CHANGE_SHARE * brightest(expected) + 0.5 * edge * gain[1];
    let off_by = |scale: f32| {
        let off = |channel: usize| (seen[channel] - smaller(expected[channel], 255.0) * scale).abs();
        brightest([off(0), off(1), off(2)])
    };
    let dimming = smaller(grey(seen) / larger(grey(expected), 1.0), 1.0);
    let changed = off_by(1.0) > tolerance;
    // Whatever the light has done since set-up, it has not changed a hue, so the slack for it is left out here.
    let recoloured = off_by(dimming)
        > smaller(tolerance * (0.4 + 0.4 * dimming), 9.0 + (0.09 * brightest(expected) + 0.5 * edge) * dimming);
    let black = (brightest(seen) < BLACK_LEVEL + BLACK_SHARE * brightest(expected))
        & (chroma(seen) < 8.0 + 0.25 * brightest(seen))
        & (brightest(seen) < brightest(expected));
    match (changed, black, recoloured) {
        (false, ..) => Change::None,
        (true, true, _) => Change::Black,
        (true, false, true) => Change::Body,
        (true, false, false) => Change::Shade,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::detect::numbers::pack;

    #[test]
    fn felt_is_told_from_its_shadow_a_stand_and_a_green_counter() {
        let on_felt = |rgb: Rgb| classify_cell(pack(rgb), pack([60.0, 130.0, 80.0]), [1.0; 3], 9.0);
        assert_eq!(on_felt([63.0, 126.0, 84.0]), Change::None);
        assert_eq!(on_felt([36.0, 78.0, 48.0]), Change::Shade);
        assert_eq!(on_felt([44.0, 44.0, 46.0]), Change::Black);
        assert_eq!(on_felt([55.0, 175.0, 100.0]), Change::Body);
    }

    #[test]
    fn the_vector_row_matches_cell_by_cell() {
        let mut random = fastrand::Rng::with_seed(4);
        let mat: Vec<u32> = (0..501).map(|_| random.u32(..) & 0x0f7f_7f7f).collect();
        let now: Vec<u32> = mat.iter().map(|word| word ^ (random.u32(..) & 0x1f1f3f)).collect();
        let (above, below) = ([0.8, 1.0, 0.9].map(|g| vec![g; 501]), [1.2, 1.0, 1.1].map(|g| vec![g; 501]));
        let mut changes = vec![Change::None; 501];
        classify_row(&now, &mat, &RowGains { above, below, down: 0.5 }, 9.0, &mut changes);
        let plain: Vec<Change> = (0..501).map(|i| classify_cell(now[i], mat[i], [1.0; 3], 9.0)).collect();
        assert_eq!(changes, plain);
    }
}
