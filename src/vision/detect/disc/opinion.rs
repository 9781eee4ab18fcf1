//! Gathers all that is known of a disc for the last judge: its rim, its look from close up, its place in the overview
//! and its twins.

use super::polar::Polar;
use super::traits::TypicalDisc;
use super::{Disc, appearance};
use crate::vision::detect::judge::{Measurement, measures};
use crate::vision::detect::naming::saturation;
use crate::vision::detect::network::{Cover, Find, Outputs, base_cells};
use crate::vision::detect::numbers::{brightest, chance, distance};
use crate::vision::detect::scene::Scene;

/// These three log odds only save time. A rim under the first is not looked at closely. A disc whose two close opinions
/// add up to less than the second, or are both above the third, is not worth the network's time.
const HOPELESS_RIM: f32 = -9.0;
const WORTH_ASKING: f32 = -6.0;
const SETTLED: f32 = 3.0;

/// What is made of a disc from close up, in log odds.
#[derive(Clone, Copy)]
pub struct Opinion {
    /// `None` if no rim could be traced.
    rim: Option<f32>,
    appearance: f32,
}

/// The rest of the picture, as far as it bears on one disc.
pub struct Company<'a> {
    pub scene: &'a Scene<'a>,
    pub outputs: &'a Outputs<'a>,
    pub ships: &'a [Find],
    pub typical: TypicalDisc,
    /// Each place where there may be a counter, once, with its chance from close up as its confidence.
    pub discs: &'a [Disc],
}

impl Opinion {
    /// `None` for a hopeless disc.
    pub fn of(rim: Option<f32>, polar: &Polar) -> Option<Self> {
        rim.is_none_or(|rim| rim >= HOPELESS_RIM).then(|| Self { rim, appearance: appearance::log_odds(polar) })
    }

    pub fn is_settled(self) -> bool {
        self.rim.is_some_and(|rim| rim.min(self.appearance) >= SETTLED)
    }

    pub fn is_open(self) -> bool {
        !self.is_settled() && self.rim.unwrap_or(0.0) + self.appearance >= WORTH_ASKING
    }

    pub fn chance(self) -> f32 {
        chance(f32::midpoint(self.rim.unwrap_or(self.appearance), self.appearance))
    }

    pub fn measures(self, disc: &Disc, company: &Company) -> Vec<Measurement> {
        let Company { scene, outputs, ships, typical, discs } = company;
        let (overview, share) = (outputs.counter_log_odds(disc.at), |covers| outputs.share_at(disc.at, covers));
        let rim = [("rim", self.rim.unwrap_or(0.0)), ("no rim", f32::from(self.rim.is_none()))];
        let in_overview = [
            ("overview for", overview.unwrap_or(0.0).max(0.0)),
            ("overview against", overview.unwrap_or(0.0).min(0.0)),
            ("overview not asked", f32::from(overview.is_none())),
        ];
        // Counters come in sets, whereas a saucer or a round nose that looks like one is on its own.
        let twins = || discs.iter().filter(|other| are_twins(disc, other)).map(|other| other.confidence);
        let set = [("twins", (twins().count() as f32).ln_1p()), ("sure twins", twins().sum::<f32>().ln_1p())];
        let beneath = ships.iter().find(|ship| ship.at.distance(disc.at) < disc.diameter_mm / 4.0);
        let beside = |covers| outputs.shares_round(disc.at, disc.diameter_mm, covers).into_iter().fold(0.0, f32::max);
        // Only a large ship has a nose or a dome of a counter's size.
        let near_large_ship = |ship: &Find| {
            let base_mm = base_cells(&ship.details) * scene.cells.cell_mm;
            let hull = scene.source.view.eye.behind(ship.at, base_mm);
            ship.confidence
                * (base_mm / hull.distance(disc.at).max(base_mm)) as f32
                * (base_mm / disc.diameter_mm) as f32
        };
        let [worst_scale, best_scale] = scene.source.patch(disc.at).px_per_mm();
        let circumstances = [
            ("under a ship", beneath.map_or(0.0, |ship| ship.confidence)),
            ("behind a thing", beside(&[Cover::Terrain, Cover::LargeThing])),
            ("beside a hull", beside(&[Cover::Ship])),
            ("near a large ship", ships.iter().map(near_large_ship).fold(0.0, f32::max)),
            ("saturation", saturation(disc.rgb)),
            ("level", brightest(disc.rgb) / 255.0),
            ("pixels across", (worst_scale * disc.diameter_mm as f32).clamp(4.5, 22.0).ln()),
            ("slant", best_scale / worst_scale),
            ("softness of the rest", typical.softness),
            ("bare mat", f32::from(scene.bare.is_some())),
        ];
        measures("no clear round edge", rim)
            .chain(measures("does not look like a counter", [("appearance", self.appearance)]))
            .chain(measures("more like the mat's print", in_overview))
            .chain(measures(
                "more like a die or a model",
                [("hull", share(&[Cover::Ship])), ("other thing", share(&[Cover::SmallThing, Cover::Arm]))],
            ))
            .chain(measures("unlike the other counters", set))
            .chain(measures("does not look like a counter", circumstances))
            .collect()
    }
}

fn are_twins(disc: &Disc, other: &Disc) -> bool {
    !disc.lies_on(other)
        && other.diameter_mm == disc.diameter_mm
        && distance(other.rgb, disc.rgb) < 14.0 + 0.2 * brightest(disc.rgb)
}
