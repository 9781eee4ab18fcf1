//! The fine search for counters: each seed is traced in the picture itself, measured and judged.

mod appearance;
mod code;
mod opinion;
mod paint;
mod polar;
mod rim;
mod traits;

use self::opinion::{Company, Opinion};
use self::polar::{Circle, Polar, RIM, average, each_ray};
use self::rim::{FACE, Rim};
use self::traits::{Traits, TypicalDisc};
use super::coarse::seeds::Seed;
use super::judge::{self, Hearing};
use super::network::{Find, Outputs, Sought};
use super::numbers::{Rgb, chance};
use super::reading::Candidate;
use super::scene::Scene;
use super::settings::{SAME_COUNTER, SEED_ROUNDNESS, SURE_ENOUGH, WORTH_A_DOUBT};
use super::source::counter_range_mm;
use crate::geometry::TablePoint;

/// With no bare mat faint rings are many, so one is traced only where the overview gives a counter these log odds.
const FAINT_SEED_LOG_ODDS: f32 = -4.5;
/// The size of a rim this plain is beyond doubt.
const PLAINLY_A_DISC: f32 = 0.5;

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

impl Disc {
    fn lies_on(&self, other: &Self) -> bool {
        other.at.distance(self.at) < SAME_COUNTER * (self.diameter_mm + other.diameter_mm) / 2.0
    }
}

/// A disc with what is made of it from close up, and its rim if one could be traced.
struct Examined {
    disc: Disc,
    rim: Option<Box<Rim>>,
    opinion: Opinion,
}

/// What the search leaves behind.
pub struct DiscsFound {
    /// Likeliest first.
    pub discs: Vec<Disc>,
    pub candidates: Vec<Candidate>,
    pub hearings: Vec<Hearing>,
}

type Traced = (Disc, Traits, Box<Rim>);

/// The search in one picture. Good rings are measured before the network looks at the overview, and others after.
#[derive(Default)]
pub struct DiscSearch {
    /// What the first discs have in common, and the plainest of them.
    typical: TypicalDisc,
    plain: Vec<Traits>,
    examined: Vec<Examined>,
    /// Where there are plain discs of another size, which the networks would take for counters.
    other_sizes: Vec<TablePoint>,
    candidates: Vec<Candidate>,
    hearings: Vec<Hearing>,
}

impl DiscSearch {
    pub fn begin(scene: &Scene, seeds: &[Seed]) -> Self {
        let mut search = Self::default();
        let traced: Vec<Traced> = seeds.iter().filter_map(|seed| search.trace_seed(scene, seed)).collect();
        let all_traits = || traced.iter().map(|(_, traits, _)| traits);
        search.typical = TypicalDisc::of(all_traits());
        // Seeds come roundest first, and this many are enough to find neighbours among.
        search.plain = all_traits().filter(|traits| traits.plainness() > 0.2).take(100).cloned().collect();
        for each in traced {
            search.measure(each);
        }
        search
    }

    /// The discs that are counters beyond doubt, whatever lies round them.
    pub fn settled(&self) -> impl Iterator<Item = &Disc> {
        self.examined.iter().filter(|each| each.opinion.is_settled()).map(|each| &each.disc)
    }

    /// The discs that need the network's opinion, even where the colour is the mat's own.
    pub fn unsettled(&self) -> impl Iterator<Item = &Disc> {
        self.examined.iter().filter(|each| each.opinion.is_open()).map(|each| &each.disc)
    }

    pub fn finish(mut self, scene: &Scene, outputs: &Outputs, ships: &[Find], faint_seeds: &[Seed]) -> DiscsFound {
        for seed in faint_seeds {
            if outputs
                .counter_log_odds(scene.cells.point(seed.index))
                .is_some_and(|log_odds| log_odds > FAINT_SEED_LOG_ODDS)
                && let Some(traced) = self.trace_seed(scene, seed)
            {
                self.measure(traced);
            }
        }
        let [_, diameter_mm] = counter_range_mm(scene.table);
        let finds = outputs.finds_on_the_mat(scene, Sought::Counter);
        for find in &finds {
            let start = Circle { centre: find.at, radius_mm: diameter_mm / 2.0 };
            if self.hearings.iter().all(|rim| rim.at.distance(find.at) > 0.15 * diameter_mm)
                && let Some(traced) = self.trace(scene, start, SEED_ROUNDNESS)
            {
                self.measure(traced);
            }
        }
        for find in &finds {
            let is_apart = |each: &Examined| each.disc.at.distance(find.at) > SAME_COUNTER * diameter_mm;
            if self.examined.iter().filter(|each| each.disc.confidence >= SURE_ENOUGH).all(is_apart)
                && self.other_sizes.iter().all(|other| other.distance(find.at) > 0.3 * diameter_mm)
            {
                self.examined.extend(without_a_rim(
                    scene,
                    code::centred_on_code(scene, find.at, diameter_mm),
                    diameter_mm,
                ));
            }
        }
        let mut discs = best_apart(self.judge(scene, outputs, ships));
        for disc in discs.iter_mut().filter(|disc| !disc.whole) {
            disc.at = code::centred_on_code(scene, disc.at, disc.diameter_mm);
        }
        DiscsFound { discs, candidates: self.candidates, hearings: self.hearings }
    }

    fn trace_seed(&mut self, scene: &Scene, seed: &Seed) -> Option<Traced> {
        let start = Circle { centre: scene.cells.point(seed.index), radius_mm: seed.diameter_mm / 2.0 };
        self.trace(scene, start, seed.roundness)
    }

    fn trace(&mut self, scene: &Scene, start: Circle, roundness: f32) -> Option<Traced> {
        trace(scene, start, roundness).map_err(|why| self.candidates.push(Candidate::dismissed(start.centre, why))).ok()
    }

    fn measure(&mut self, (disc, traits, rim): Traced) {
        if traits.is_other_size(self.typical) {
            self.candidates.push(Candidate::dismissed(disc.at, "the wrong size"));
            self.other_sizes.extend((traits.plainness() > PLAINLY_A_DISC).then_some(disc.at));
            return;
        }
        let measures = traits.compared_with(self.typical, &self.plain);
        match Opinion::of(Some(judge::RIM.log_odds(&measures)), &rim.polar) {
            Some(opinion) => {
                let disc = Disc { confidence: opinion.chance(), ..disc };
                self.examined.push(Examined { disc, rim: Some(rim), opinion });
            }
            None => self.candidates.push(Candidate::judged(disc.at, 0.0, &judge::RIM, self.hearings.len())),
        }
        self.hearings.push(Hearing { judge: "rim", at: disc.at, measures });
    }

    fn judge(&mut self, scene: &Scene, outputs: &Outputs, ships: &[Find]) -> Vec<Disc> {
        let places = best_apart(self.examined.iter().map(|each| each.disc).collect());
        let company = Company { scene, outputs, ships, typical: self.typical, discs: &places };
        let mut discs = Vec::new();
        for Examined { disc, rim, opinion } in self.examined.drain(..) {
            let measures = opinion.measures(&disc, &company);
            let confidence = chance(judge::DISC.log_odds(&measures));
            self.candidates.push(Candidate::judged(disc.at, confidence, &judge::DISC, self.hearings.len()));
            self.hearings.push(Hearing { judge: "disc", at: disc.at, measures });
            if confidence >= WORTH_A_DOUBT {
                discs.push(Disc { confidence, rgb: rim.map_or(disc.rgb, |rim| paint::colour(&rim)), ..disc });
            }
        }
        discs
    }
}

/// A counter whose edge cannot be traced: black on black, which shows only by its code, or half under a hull.
fn without_a_rim(scene: &Scene, at: TablePoint, diameter_mm: f64) -> Option<Examined> {
    let circle = Circle { centre: at, radius_mm: diameter_mm / 2.0 };
    let polar = Polar::sample(&scene.source.picture, &scene.source.patch(at), circle);
    let (opinion, sigma_mm) = (Opinion::of(None, &polar)?, 1.0 + scene.placing_error_mm(at));
    let (confidence, rgb) = (opinion.chance(), rim::face_colour(&polar));
    Some(Examined { disc: Disc { at, diameter_mm, sigma_mm, confidence, rgb, whole: false }, rim: None, opinion })
}

fn trace(scene: &Scene, start: Circle, roundness: f32) -> Result<Traced, &'static str> {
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
        .unwrap_or(2.0 * start.radius_mm);
    let traits = Traits::measure(scene, &rim, diameter_mm, roundness, patch.px_per_mm());
    let sigma_mm = scene.placing_error_mm(start.centre) + 6.0 * f64::from(1.0 - traits.close_support).powi(2);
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
    let Some(bare) = scene.bare.map(|bare| &bare.source) else { return false };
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

/// One for each group of discs that lie on one another: the likeliest, or the best placed of those that are sure.
fn best_apart(mut discs: Vec<Disc>) -> Vec<Disc> {
    discs.retain(|disc| disc.confidence >= WORTH_A_DOUBT);
    discs.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    let mut kept: Vec<Disc> = Vec::with_capacity(discs.len());
    for disc in discs {
        match kept.iter_mut().find(|other| disc.lies_on(other)) {
            None => kept.push(disc),
            Some(other) if disc.confidence > 0.9 && disc.sigma_mm < other.sigma_mm => {
                *other = Disc { confidence: other.confidence, ..disc }
            }
            Some(_) => {}
        }
    }
    kept
}
