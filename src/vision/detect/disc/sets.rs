//! Counters come in sets. Many discs of one colour that all leave the same doubt are pieces of a make that the
//! networks never saw, whereas a die or a saucer that looks like a counter is doubtful on its own.

use super::Disc;
use crate::vision::detect::dev::k;
use crate::vision::detect::numbers::{brightest, chance, distance};

/// Raises the confidence of each disc that has doubtful twins. No two of `discs` may lie on one another.
pub fn favour_sets(discs: &mut [Disc]) {
    let range = chance(k("from", -0.85))..chance(k("to", 3.5));
    let doubtful: Vec<Disc> = discs.iter().copied().filter(|disc| range.contains(&disc.confidence)).collect();
    for disc in discs {
        let alike_levels = 14.0 + 0.2 * brightest(disc.rgb);
        let twins = doubtful.iter().filter(|other| other.at != disc.at && distance(other.rgb, disc.rgb) < alike_levels);
        let fullness = ((twins.count() as f32 - 1.0) / k("n", 4.5)).clamp(0.0, 1.0);
        let raised = disc.confidence * (k("co", 1.5) * fullness).exp();
        disc.confidence = raised / (raised + 1.0 - disc.confidence);
    }
}
