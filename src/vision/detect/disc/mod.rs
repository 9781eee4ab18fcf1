//! The fine search for counters: each seed is traced in the picture itself, measured and judged.

mod code;
mod paint;
mod polar;
mod rim;
mod traits;

use self::code::Code;
use self::polar::{Circle, Polar, RIM, average, each_ray};
use self::rim::{FACE, Rim};
use self::traits::{Norm, Traits};
use super::coarse::blobs::Spread;
use super::coarse::seeds::Seed;
use super::judge;
use super::numbers::Rgb;
use super::reading::{Candidate, Clue};
use super::scene::Scene;
use super::settings::{SAME_COUNTER, SURE_ENOUGH, WORTH_A_DOUBT};
use super::source::counter_range_mm;
use crate::geometry::TablePoint;

/// With no bare mat, fewer codes than this in a picture are only doubtful.
const LEAST_CODES: usize = 4;

/// Something that may be a counter.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub at: TablePoint,
    pub diameter_mm: f64,
    pub sigma_mm: f64,
    pub confidence: f32,
    /// Its colour as the camera saw it.
    pub rgb: Rgb,
    /// Whether all of its edge shows, so that nothing lies over it.
    pub whole: bool,
}

/// The discs whose edge shows. Every seed is added to `candidates`, with what became of it.
pub fn by_rim(scene: &Scene, seeds: &[Seed], candidates: &mut Vec<Candidate>) -> Vec<Disc> {
    let mut traced: Vec<(Disc, Traits, Box<Rim>)> = Vec::new();
    for seed in seeds {
        match trace(scene, seed) {
            Ok(found) => traced.push(found),
            Err(reason) => candidates.push(Candidate::dismissed(scene.cells.point(seed.index), Clue::Rim, reason)),
        }
    }
    let norm = Norm::of(traced.iter().map(|(_, traits, _)| traits));
    let mut plain: Vec<&Traits> =
        traced.iter().map(|(_, traits, _)| traits).filter(|traits| traits.plainness() > 0.2).collect();
    // Seeds come roundest first, and this many are enough to find twins among.
    plain.truncate(100);
    let judged = traced.iter().map(|(disc, traits, rim)| {
        if traits.is_other_size(norm) {
            candidates.push(Candidate::dismissed(disc.at, Clue::Rim, "the wrong size"));
            return *disc;
        }
        let measures = traits.compared_with(norm, &plain);
        let confidence = judge::RIM.confidence(&measures);
        candidates.push(Candidate::judged(disc.at, Clue::Rim, measures, confidence));
        Disc { confidence, rgb: if confidence >= WORTH_A_DOUBT { paint::colour(rim) } else { disc.rgb }, ..*disc }
    });
    best_apart(judged.collect())
}

fn trace(scene: &Scene, seed: &Seed) -> Result<(Disc, Traits, Box<Rim>), &'static str> {
    let start = Circle { centre: scene.cells.point(seed.index), radius_mm: seed.diameter_mm / 2.0 };
    let patch = scene.source.patch(start.centre);
    let rim = Rim::trace(&scene.source.picture, &patch, start).ok_or("no round edge of the right size")?;
    if !scene.table.size.contains(rim.circle.centre) || !scene.source.view.sees(rim.circle.centre) {
        return Err("off the mat");
    }
    if scene.bare.is_none() && scene.is_on_card(rim.circle.centre) {
        return Err("on a corner card");
    }
    if is_printed(scene, &rim) {
        return Err("part of the mat's print");
    }
    let unlike = |mm: &f64| (mm / 2.0 / rim.circle.radius_mm).ln().abs();
    let diameter_mm = scene
        .table
        .counters_mm
        .iter()
        .copied()
        .min_by(|a, b| unlike(a).total_cmp(&unlike(b)))
        .unwrap_or(seed.diameter_mm);
    let traits = Traits::measure(scene, &rim, diameter_mm, seed.roundness, patch.px_per_mm());
    let sigma_mm =
        0.3 / f64::from(patch.px_per_mm()[0]).max(0.1) + 6.0 * f64::from(1.0 - traits.close_support).powi(2) + 0.5;
    let disc = Disc {
        at: rim.circle.centre,
        diameter_mm,
        sigma_mm,
        confidence: 0.0,
        rgb: rim.face,
        whole: traits.close_support > 0.65,
    };
    Ok((disc, traits, Box::new(rim)))
}

/// Whether the bare mat has the same edges in the same place, as a printed planet does in any light.
fn is_printed(scene: &Scene, rim: &Rim) -> bool {
    let Some(bare) = scene.bare else { return false };
    let (mut print, patch) = (Polar::blank(), bare.patch(rim.circle.centre));
    for ring in [FACE, RIM + 3] {
        print.resample(&bare.picture, &patch, rim.circle, ring..ring + 1);
    }
    let steps = |polar: &Polar| [0, 1, 2].map(|c| each_ray(|ray| polar.at(RIM + 3, ray)[c] - polar.at(FACE, ray)[c]));
    let (now, then) = (steps(&rim.polar), steps(&print));
    let product = |a: &[polar::Round; 3], b: &[polar::Round; 3]| {
        (0..3).map(|c| average(each_ray(|ray| a[c][ray] * b[c][ray]))).sum::<f32>()
    };
    let (strength_now, strength_then) = (product(&now, &now).sqrt(), product(&then, &then).sqrt());
    product(&now, &then) > 0.85 * strength_now * strength_then && strength_then > 0.4 * strength_now
}

/// The black counters that show only by their codes, sought among `blobs` that are small enough.
pub fn by_code(scene: &Scene, blobs: &[Vec<usize>], candidates: &mut Vec<Candidate>) -> Vec<Disc> {
    let [_, diameter_mm] = counter_range_mm(scene.table);
    let counter_cells = (diameter_mm / scene.cells.cell_mm).powi(2) * std::f64::consts::FRAC_PI_4;
    let code_sized = |blob: &&Vec<usize>| (0.08..0.9).contains(&(blob.len() as f64 / counter_cells));
    let mut discs: Vec<Disc> = Vec::new();
    for start in blobs.iter().filter(code_sized).map(|blob| Spread::of_cells(scene.cells, blob).centre) {
        if !scene.table.size.contains(start) || scene.is_on_card(start) || !scene.source.view.sees(start) {
            continue;
        }
        if let Some(Code { circle, face, measures }) = Code::measure(scene, start, diameter_mm) {
            let confidence = judge::CODE.confidence(&measures);
            candidates.push(Candidate::judged(circle.centre, Clue::Code, measures, confidence));
            // People do not write exactly in the middle.
            discs.push(Disc { at: circle.centre, diameter_mm, sigma_mm: 1.5, confidence, rgb: face, whole: true });
        }
    }
    let mut discs = best_apart(discs);
    // With no bare mat to compare with, any light mark on something dark may pass for a code; but a fleet has several.
    if scene.bare.is_none() && discs.iter().filter(|disc| disc.confidence > 0.9).count() < LEAST_CODES {
        discs.iter_mut().for_each(|disc| disc.confidence *= 0.9 * SURE_ENOUGH);
    }
    discs
}

/// One for each group of discs that lie on one another: the likeliest, or the best placed of those that are sure.
pub fn best_apart(mut discs: Vec<Disc>) -> Vec<Disc> {
    discs.retain(|disc| disc.confidence >= WORTH_A_DOUBT);
    discs.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    let mut kept: Vec<Disc> = Vec::with_capacity(discs.len());
    for disc in discs {
        let lies_on = |other: &&mut Disc| {
            other.at.distance(disc.at) < SAME_COUNTER * (disc.diameter_mm + other.diameter_mm) / 2.0
        };
        match kept.iter_mut().find(lies_on) {
            None => kept.push(disc),
            Some(other) if disc.confidence > 0.9 && disc.sigma_mm < other.sigma_mm => {
                *other = Disc { confidence: other.confidence, ..disc }
            }
            Some(_) => {}
        }
    }
    kept
}
