//! Counters come in sets. Many discs of one colour that all leave the same doubt are pieces of a make that the
//! networks never saw, whereas a die or a saucer that looks like a counter is doubtful on its own.

use std::ops::Range;

use super::Disc;
use crate::vision::detect::numbers::{brightest, distance};
use crate::vision::detect::scene::Scene;

/// A disc with a confidence in this range is doubtful.
const DOUBTFUL: Range<f32> = 0.39..0.92;
/// One twin may be chance. This many make a set, which multiplies the odds of each by [`SET_ODDS`].
const FULL_SET: f32 = 6.0;
const SET_ODDS: f32 = 3.9;
/// With no bare mat to rule out the print, a disc needs this confidence of its own to join a set.
const LEAST_UNAIDED: f32 = 0.36;

/// Raises the confidence of each disc that has doubtful twins. No two of `discs` may lie on one another.
pub fn favour_sets(scene: &Scene, discs: &mut [Disc]) {
    let doubtful: Vec<Disc> = discs.iter().copied().filter(|disc| DOUBTFUL.contains(&disc.confidence)).collect();
    for disc in discs.iter_mut().filter(|disc| scene.bare.is_some() || disc.confidence >= LEAST_UNAIDED) {
        let alike_levels = 14.0 + 0.2 * brightest(disc.rgb);
        let twins = doubtful.iter().filter(|other| other.at != disc.at && distance(other.rgb, disc.rgb) < alike_levels);
        let fullness = ((twins.count() as f32 - 1.0) / (FULL_SET - 1.0)).clamp(0.0, 1.0);
        let raised = disc.confidence * SET_ODDS.powf(fullness);
        disc.confidence = raised / (raised + 1.0 - disc.confidence);
    }
}
