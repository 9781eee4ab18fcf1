//! Weighs the three opinions on a disc: its rim's geometry, its appearance close up, and its place in the overview.
//!
//! Each is in log odds. They see the same pixels, so each counts for only a part. The weights were chosen on the
//! pictures that `docs/accuracy.md` lists as tuned on.

use std::f64::consts::TAU;

use super::polar::Polar;
use super::traits::TypicalDisc;
use super::{Disc, appearance};
use crate::geometry::TableVector;
use crate::vision::detect::naming::saturation;
use crate::vision::detect::network::{Cover, Find, Outputs};
use crate::vision::detect::numbers::{brightest, chance};
use crate::vision::detect::scene::Scene;

/// Before anything is known of a disc. Raising it trades missed counters for false ones.
const PRIOR: f32 = -0.68;
const RIM_WEIGHT: f32 = 0.33;
const APPEARANCE_WEIGHT: f32 = 0.5;
/// The overview takes squares of print for counters, so its yes counts for less than its no, and its no counts for
/// most where it sees something else.
const OVERVIEW_YES_WEIGHT: f32 = 0.15;
const OVERVIEW_NO_WEIGHT: f32 = 0.3;
const OTHER_THING_WEIGHT: f32 = 0.25;

/// What stands in for the rim's opinion where none could be traced.
const NO_RIM: f32 = -4.0;
/// A rim this poor is not worth a close look.
const HOPELESS_RIM: f32 = -9.0;
/// Between these a disc needs the overview's opinion. Raising the second costs time.
const WORTH_ASKING: f32 = -3.0;
const SETTLED: f32 = 2.8;

/// Under this many pixels across, no counter looks convincing, and at the second it gets all the benefit of the doubt.
const BLURRED_PX: [f32; 2] = [11.0, 7.0];
/// So it is where the edges of a picture's plainest discs are softer than the first of these. At the second, which is a
/// picture out of focus, each gets this share of the benefit.
const BLURRED_SOFTNESS: [f32; 2] = [0.6, 1.0];
const SOFT_SHARE: f32 = 0.3;
/// That benefit, with a bare mat to rule out the print, and without one.
const BLURRED_BENEFIT: f32 = 2.0;
const BLURRED_BENEFIT_UNAIDED: f32 = 0.7;
/// A stalk spoils the look of the counter under a clear base, but that is where one is expected.
const UNDER_A_SHIP_BENEFIT: f32 = 0.8;
/// A rock or a mug that stands in front of part of a counter spoils its rim.
const BEHIND_A_THING_BENEFIT: f32 = 0.7;

/// What can pass for a counter. A rock or a mug is more often lying over one.
const OTHER_THINGS: [Cover; 3] = [Cover::Ship, Cover::SmallThing, Cover::Arm];

/// What is made of a disc from close up.
pub struct Opinion {
    log_odds: f32,
    has_good_rim: bool,
}

pub struct DiscVerdict {
    pub confidence: f32,
    /// What speaks against a disc whose rim is good.
    pub objection: Option<&'static str>,
}

impl Opinion {
    /// `rim` is `None` if no rim could be traced.
    pub fn of(scene: &Scene, disc: &Disc, rim: Option<f32>, polar: &Polar, typical: TypicalDisc) -> Self {
        let rim = rim.unwrap_or(NO_RIM);
        if rim < HOPELESS_RIM {
            return Self { log_odds: rim, has_good_rim: false };
        }
        let across_px = scene.source.patch(disc.at).px_per_mm()[0] * disc.diameter_mm as f32;
        let along = |[from, to]: [f32; 2], value: f32| ((value - from) / (to - from)).clamp(0.0, 1.0);
        let blur = along(BLURRED_PX, across_px).max(SOFT_SHARE * along(BLURRED_SOFTNESS, typical.softness));
        let benefit = blur * if scene.bare.is_some() { BLURRED_BENEFIT } else { BLURRED_BENEFIT_UNAIDED };
        let log_odds = PRIOR + benefit + RIM_WEIGHT * rim.min(8.0) + APPEARANCE_WEIGHT * appearance::log_odds(polar);
        Self { log_odds, has_good_rim: rim > 0.0 }
    }

    pub fn is_settled(&self) -> bool {
        self.log_odds >= SETTLED
    }

    pub fn is_open(&self) -> bool {
        (WORTH_ASKING..SETTLED).contains(&self.log_odds)
    }

    pub fn verdict(&self, disc: &Disc, outputs: &Outputs, ships: &[Find]) -> DiscVerdict {
        if self.is_settled() {
            return DiscVerdict { confidence: chance(self.log_odds), objection: None };
        }
        let overview = outputs.counter_log_odds(disc.at).unwrap_or(0.0);
        let other_share = outputs.share_at(disc.at, &OTHER_THINGS);
        let weight =
            if overview > 0.0 { OVERVIEW_YES_WEIGHT } else { OVERVIEW_NO_WEIGHT + OTHER_THING_WEIGHT * other_share };
        // A dark grey disc at the foot of a ship is its base.
        let is_bright = saturation(disc.rgb) > 0.3 || brightest(disc.rgb) > 128.0;
        let ship = ships.iter().find(|ship| is_bright && ship.at.distance(disc.at) < disc.diameter_mm / 4.0);
        let benefit = ship.map_or(0.0, |ship| UNDER_A_SHIP_BENEFIT * ship.confidence)
            + BEHIND_A_THING_BENEFIT * behind_a_thing(disc, outputs);
        let likeness = if other_share > 0.3 { "more like a die or a model" } else { "more like the mat's print" };
        DiscVerdict {
            confidence: chance(self.log_odds + weight * overview + benefit),
            objection: self.has_good_rim.then_some(likeness),
        }
    }
}

/// From 0 to 1, how plainly the overview sees a counter here with a rock, a mug or the like beside it.
fn behind_a_thing(disc: &Disc, outputs: &Outputs) -> f32 {
    let beside = |step: u8| {
        let at = disc.at + TableVector::new(disc.diameter_mm, 0.0).turned(f64::from(step) * TAU / 6.0);
        outputs.share_at(at, &[Cover::Terrain, Cover::LargeThing])
    };
    (2.0 * outputs.share_at(disc.at, &[Cover::Counter])).min(1.0) * (0..6).map(beside).fold(0.0, f32::max)
}

/// The weights are set for telling yes from no. Discs well on the side of yes are right more often than they imply.
pub fn calibrated(confidence: f32) -> f32 {
    const SHARPNESS: f32 = 1.7;
    let [yes, no] = [confidence, 1.0 - confidence].map(|share| share.powf(SHARPNESS));
    confidence.max(yes / (yes + no))
}
