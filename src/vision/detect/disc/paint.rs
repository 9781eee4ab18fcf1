//! Reads the colour of a counter's plastic, through glints and codes.

use super::polar::{RAYS, RIM};
use super::rim::{FACE, Rim};
use crate::vision::detect::numbers::{Rgb, blend, brightest, chroma, dimmest, distance, grey, quantile};

/// A face with less colour than this, as a share of its level, may be washed out by the lamp's reflection.
const PALE: f32 = 0.4;

/// A face this dark has no glare on it, and any richer colour near its edge is the mat's.
const DARK_LEVEL: f32 = 85.0;
/// Less colour than this at the edge of a white face is only noise. Raising it reads counters in glare as white.
const LEAST_TRACE_LEVELS: f32 = 17.0;
/// The side of a white piece that faces a window is as blue as this.
const LEAST_BLUE_TRACE_LEVELS: f32 = 60.0;

/// Glints and white codes only ever pale a colour, so the richer samples are the truer ones.
pub fn colour(rim: &Rim) -> Rgb {
    if brightest(rim.face) < DARK_LEVEL {
        return rim.face;
    }
    let face_is_pale = chroma(rim.face) < PALE * brightest(rim.face);
    let richest_on = |ray: usize| {
        let ground = rim.polar.at(RIM + 3, ray);
        let is_own = |&(ring, rgb): &(usize, Rgb)| {
            if face_is_pale {
                // A washed-out counter keeps its colour at the very edge, but there the ground's bleeds in too.
                ring <= FACE || chroma(rgb) >= chroma(ground) + 10.0 || !is_of_one_hue(rgb, ground, 0.5)
            } else {
                ring <= FACE + 1 && is_of_one_hue(rgb, rim.face, 0.8) && distance(rgb, rim.face) < 110.0
            }
        };
        let own = (FACE - 1..RIM).map(|ring| (ring, rim.polar.at(ring, ray))).filter(is_own);
        // The bits of a positive number sort as it does.
        own.map(|(_, rgb)| (chroma(rgb).to_bits(), rgb)).max_by_key(|(richness, _)| *richness)
    };
    let mut rays = Vec::with_capacity(RAYS);
    rays.extend((0..RAYS).filter(|&ray| rim.misfits[ray].abs() < 0.15).filter_map(richest_on));
    rays.sort_unstable_by_key(|(richness, _)| *richness);
    // The very richest are left out, since they may be a neighbour's.
    let richer = &rays[rays.len() * 2 / 5..rays.len() * 4 / 5];
    let richest = blend(richer.iter().map(|(_, rgb)| (*rgb, 1.0)).chain([(rim.face, 0.01)]));
    if !face_is_pale {
        return richest;
    }
    let middle: Vec<Rgb> = (0..RAYS).flat_map(|ray| [2, 4, 5].map(|ring| rim.polar.at(ring, ray))).collect();
    let of_middle = |value: fn(Rgb) -> f32, share: f32| {
        quantile(&mut middle.iter().map(|rgb| value(*rgb)).collect::<Vec<f32>>(), share)
    };
    let is_washed_out =
        of_middle(dimmest, 0.7) > (dimmest(richest) + 8.0).max(205.0) && of_middle(chroma, 0.3) < 0.5 * chroma(richest);
    let [red, green, blue] = richest;
    let least_trace = if red < green && green < blue { LEAST_BLUE_TRACE_LEVELS } else { LEAST_TRACE_LEVELS };
    if is_washed_out && chroma(richest) > least_trace {
        without_glare(richest)
    } else if of_middle(grey, 0.75) > grey(rim.face) + 40.0 && chroma(richest) < 0.15 * brightest(richest) {
        // Nobody writes in white on a white counter, so this is black with a sheen.
        rim.face.map(|level| level * (60.0 / grey(rim.face)).min(1.0))
    } else if grey(richest) > 1.3 * grey(rim.face) {
        rim.face
    } else {
        blend([(richest, 1.0), (rim.face, 1.0)])
    }
}

/// Takes away the lamp's white. The brightest channel is usually burnt out, which has turned reds towards yellow.
fn without_glare(rgb: Rgb) -> Rgb {
    let (top, paleness) = (brightest(rgb), 1.0 - (chroma(rgb) / brightest(rgb) / 0.55).min(1.0));
    let share = rgb.map(|level| (level - dimmest(rgb)) / chroma(rgb));
    share.map(|share| top * (0.45 + 0.55 * share.powf(1.0 + 1.2 * paleness)))
}

/// Whether the cosine of the angle between two hues is over `least`.
#[inline(always)]
fn is_of_one_hue(a: Rgb, b: Rgb, least: f32) -> bool {
    let hue = |rgb @ [red, green, blue]: Rgb| [red - grey(rgb), green - grey(rgb), blue - grey(rgb)];
    let (a, b, dot) = (hue(a), hue(b), |a: Rgb, b: Rgb| a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
    dot(a, b) * dot(a, b).abs() > least * least * (dot(a, a) * dot(b, b) + 1e-3)
}
