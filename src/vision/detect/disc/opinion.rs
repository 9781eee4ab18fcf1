//! Weighs the three opinions on a disc: its rim's geometry, its appearance close up, and its place in the overview.
//!
//! The two networks learnt from renders alone, and may not know a real piece. So their failing to see a counter
//! counts for less than their seeing something else there.

use super::appearance;
use super::polar::Polar;
use crate::geometry::TablePoint;
use crate::vision::detect::dev::k;
use crate::vision::detect::network::{Cover, Outputs};
use crate::vision::detect::numbers::chance;

const OTHER_THINGS: [Cover; 5] = [Cover::Ship, Cover::Terrain, Cover::SmallThing, Cover::LargeThing, Cover::Arm];

/// The log odds of a counter, from a disc alone.
pub struct Opinions {
    /// `None` if no rim could be traced.
    rim: Option<f32>,
    appearance: f32,
}

pub struct Verdict {
    pub confidence: f32,
    /// What speaks against a disc whose rim is good.
    pub objection: Option<&'static str>,
    pub dev: [f32; 3],
}

impl Opinions {
    pub fn of_rim(rim: f32, polar: &Polar) -> Self {
        Self { rim: Some(rim), appearance: if rim < k("hopeless", -9.0) { -8.0 } else { appearance::log_odds(polar) } }
    }

    pub fn without_a_rim(polar: &Polar) -> Self {
        Self { rim: None, appearance: appearance::log_odds(polar) }
    }

    fn log_odds(&self) -> f32 {
        let rim = self.rim.map_or(k("norim", -4.0), |rim| rim.clamp(k("lo", -8.0), k("hi", 8.0)));
        k("b", -0.7) + k("r", 0.4) * rim + k("a", 0.5) * self.appearance
    }

    pub fn is_settled(&self) -> bool {
        self.log_odds() > k("settled", 3.5)
    }

    pub fn is_open(&self) -> bool {
        !self.is_settled() && self.log_odds() > k("open", -3.0)
    }

    pub fn verdict(&self, at: TablePoint, outputs: &Outputs) -> Verdict {
        let overview = outputs.counter_log_odds(at).unwrap_or(0.0);
        let other_share = outputs.covers(outputs.cells.index(at)).map_or(0.0, |covers| covers.of(&OTHER_THINGS));
        let trust = if overview > 0.0 { k("op", 0.15) } else { k("on", 0.2) + k("oo", 0.7) * other_share };
        let likeness = if other_share > 0.3 { "more like a die or a model" } else { "more like the mat's print" };
        Verdict {
            confidence: chance(self.log_odds() + if self.is_settled() { 0.0 } else { trust * overview }),
            objection: self.rim.is_some_and(|rim| rim > 0.0).then_some(likeness),
            dev: [overview, other_share, self.appearance],
        }
    }
}
