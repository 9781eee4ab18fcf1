//! Finds where ships stand. A hull rides high, so it appears away from its stand: the base or the counter under a clear
//! stand places a ship where either shows, and the hull only where neither does.

mod base;
mod hull;

use self::base::{Base, outline};
use self::hull::Hull;
use super::disc::Disc;
use super::judge::{self, Measure, measures};
use super::numbers::{brightest, median};
use super::reading::{Candidate, Clue};
use super::scene::Scene;
use super::settings::{HULL_HEIGHT_MM, STAND_RADIUS_MM, SURE_ENOUGH, WORTH_A_DOUBT};
use crate::geometry::{Eye, TablePoint};
use crate::sighting::SeenStand;

/// What may lie at the foot of a hull's stalk.
#[derive(Clone, Copy, Debug)]
enum Foot {
    Base(Base),
    Counter(Disc),
}

impl Foot {
    fn at(self) -> TablePoint {
        match self {
            Self::Base(base) => base.at,
            Self::Counter(disc) => disc.at,
        }
    }

    fn sigma_mm(self) -> f64 {
        match self {
            Self::Base(base) => 1.2 + 4.0 * (1.0 - base.fit).powi(3) + 20.0 * (0.3 - base.outline).max(0.0),
            Self::Counter(disc) => disc.sigma_mm,
        }
    }
}

/// The stalks' height in one picture, and the camera that they are seen from.
#[derive(Clone, Copy)]
struct Stalks {
    eye: Eye,
    height_mm: f64,
}

impl Stalks {
    fn foot_of(self, hull: &Hull) -> TablePoint {
        hull.spread.centre.towards(self.eye.foot, self.height_mm / self.eye.height_mm)
    }

    /// How far from [`Self::foot_of`] the real foot may be. Stalks differ, which matters more the more slanted the view.
    fn sigma_mm(self, hull: &Hull) -> f64 {
        let slant = hull.spread.centre.distance(self.eye.foot) / self.eye.height_mm;
        (3.0 + 5.0 * slant) * if hull.crowded { 1.6 } else { 1.0 }
    }

    /// Each hull's foot, nearest pairs first, and the feet that are left over.
    fn pair(self, hulls: &[Hull], feet: &[Foot]) -> (Vec<Option<Foot>>, Vec<Foot>) {
        let mut near: Vec<(f64, usize, usize)> = Vec::new();
        for (h, hull) in hulls.iter().enumerate() {
            let (expected, reach_mm) = (self.foot_of(hull), 2.5 * self.sigma_mm(hull) + 4.0);
            let apart = feet.iter().enumerate().map(|(f, foot)| (foot.at().distance(expected) / reach_mm, h, f));
            near.extend(apart.filter(|pair| pair.0 < 1.0));
        }
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut paired, mut free) = (vec![None; hulls.len()], feet.iter().copied().map(Some).collect::<Vec<_>>());
        for (_, h, f) in near {
            if paired[h].is_none() {
                paired[h] = free[f].take();
            }
        }
        (paired, free.into_iter().flatten().collect())
    }

    /// The height that the hulls with a foot in view agree on.
    fn fitted(self, scene: &Scene, hulls: &[Hull], feet: &[Foot]) -> Self {
        let height = |(hull, foot): (&Hull, Option<Foot>)| {
            let (foot, outwards) = (foot.filter(|foot| foot.sigma_mm() < 3.0)?, hull.spread.centre - self.eye.foot);
            let slanted = outwards.length() > 0.25 * self.eye.height_mm;
            slanted.then(|| {
                ((hull.spread.centre - foot.at()).dot(outwards) / outwards.dot(outwards) * self.eye.height_mm) as f32
            })
        };
        let mut heights: Vec<f32> = hulls.iter().zip(self.pair(hulls, feet).0).filter_map(height).collect();
        if heights.len() < 3 {
            self.fitted_by_outlines(scene, hulls)
        } else {
            Self { height_mm: median(&mut heights).into(), ..self }
        }
    }

    /// Black on black, one base's outline is too faint to find, but a fleet's together show how high its stalks are.
    fn fitted_by_outlines(self, scene: &Scene, hulls: &[Hull]) -> Self {
        let worth = |step: i32| {
            let stalks = Self { height_mm: self.height_mm + 2.0 * f64::from(step), ..self };
            let outlines: f32 = hulls.iter().take(24).map(|hull| outline(scene, stalks.foot_of(hull))).sum();
            (stalks, outlines - 0.012 * (step * step) as f32)
        };
        (-6..=9).map(worth).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(self, |best| best.0)
    }
}

/// `bodies` and `blacks` are the blobs that are neither counters nor part of something large.
pub fn find(
    scene: &Scene,
    bodies: &[Vec<usize>],
    blacks: &[Vec<usize>],
    discs: &[Disc],
    candidates: &mut Vec<Candidate>,
) -> Vec<SeenStand> {
    let hulls = hull::find(scene, bodies);
    let counters = discs.iter().filter(|disc| disc.confidence >= SURE_ENOUGH).copied().map(Foot::Counter);
    let feet: Vec<Foot> = base::find(scene, blacks).into_iter().map(Foot::Base).chain(counters).collect();
    let stalks = Stalks { eye: scene.source.view.eye, height_mm: HULL_HEIGHT_MM }.fitted(scene, &hulls, &feet);
    let (paired, spare) = stalks.pair(&hulls, &feet);
    let lone_bases = spare.into_iter().filter(|foot| matches!(foot, Foot::Base(_))).map(|foot| (None, Some(foot)));
    let mut stands: Vec<SeenStand> = Vec::new();
    for (hull, foot) in hulls.iter().map(Some).zip(paired).chain(lone_bases) {
        let by_hull = hull.map(|hull| (stalks.foot_of(hull), stalks.sigma_mm(hull)));
        let by_foot = foot.map(|foot| (foot.at(), foot.sigma_mm()));
        let Some((at, sigma_mm)) = by_hull.into_iter().chain(by_foot).reduce(weigh_together) else { continue };
        if !scene.table.size.contains(at)
            || !scene.source.view.sees(at)
            || (scene.bare.is_none() && scene.is_on_card(at))
        {
            continue;
        }
        let measures = measure(scene, stalks, hull, foot, at);
        let confidence = judge::STAND.confidence(&measures);
        candidates.push(Candidate::judged(at, Clue::Stand, measures, confidence));
        stands.push(SeenStand { at, sigma_mm, base_mm: 2.0 * STAND_RADIUS_MM, confidence, hull: None });
    }
    stands.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    let mut kept: Vec<SeenStand> = Vec::new();
    for stand in stands.into_iter().filter(|stand| stand.confidence >= WORTH_A_DOUBT) {
        if kept.iter().all(|other| other.at.distance(stand.at) > 1.3 * STAND_RADIUS_MM) {
            kept.push(stand);
        }
    }
    kept
}

fn weigh_together((a, sigma_a): (TablePoint, f64), (b, sigma_b): (TablePoint, f64)) -> (TablePoint, f64) {
    let share_of_b = sigma_a.powi(2) / (sigma_a.powi(2) + sigma_b.powi(2));
    (a.towards(b, share_of_b), sigma_b * share_of_b.sqrt())
}

fn measure(scene: &Scene, stalks: Stalks, hull: Option<&Hull>, foot: Option<Foot>, at: TablePoint) -> Vec<Measure> {
    let under = scene.shares(at, 0.0, 0.9 * STAND_RADIUS_MM);
    let beside = scene.shares(at, 1.2 * STAND_RADIUS_MM, 1.7 * STAND_RADIUS_MM);
    let aloft = stalks.eye.foot.towards(at, stalks.eye.height_mm / (stalks.eye.height_mm - stalks.height_mm));
    let astray =
        hull.zip(foot).map_or(0.0, |(hull, foot)| stalks.foot_of(hull).distance(foot.at()) / stalks.sigma_mm(hull));
    let base = [
        ("base fit", if let Some(Foot::Base(base)) = foot { base.fit as f32 } else { 0.0 }),
        ("counter at the foot", f32::from(matches!(foot, Some(Foot::Counter(_))))),
        ("foot astray", astray as f32),
        ("black under", under.black),
        ("shade under", under.shade),
        ("bare under", under.unchanged),
        ("black beside", beside.black),
        ("bodies beside", beside.body),
        ("mat level", (brightest(scene.mat_colour(scene.cells.index(at))) / 255.0).min(0.5)),
        ("bare mat known", f32::from(scene.bare.is_some())),
        ("outline", outline(scene, at)),
        ("slant", (at.distance(stalks.eye.foot) / stalks.eye.height_mm) as f32),
    ];
    let above = [
        ("bodies aloft", scene.shares(aloft, 0.0, 12.0).body),
        ("bodies round about", scene.shares(aloft, 32.0, 42.0).body),
    ];
    measures("no stand under it", base).chain(measures("no hull over it", above)).chain(hull::measure(hull)).collect()
}
