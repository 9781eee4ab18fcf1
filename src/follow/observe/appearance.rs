//! What one ship's pieces look like to this camera, as learnt wherever they are known to lie.

use super::piece::{Detection, Piece};
use crate::colour::{Colour, ColourOdds};
use crate::follow::priors::Priors;
use crate::follow::probability::cost_of;
use crate::sighting::{SeenCounter, SeenStand};

/// How far each new sight of a piece shifts what is known of it.
const LEARNING_SHARE: f64 = 0.5;
/// The chance that a counter is given any wrong colour, as when it mirrors a lamp.
const COLOUR_MISREAD: f64 = 0.003;
/// The cost of a counter that has the colour's name that the ship's have had, but another shade.
const NAME_ALONE: f64 = 0.7;
/// How brightness and hue vary over the table, as standard deviations of their logarithms. A hull's paint turns with it.
const COUNTER_SHADE_SPREAD: [f64; 2] = [0.3, 0.12];
const PAINT_SPREAD: [f64; 2] = [0.25, 0.07];
/// The same for a hull's area and a base's width.
const HULL_AREA_SPREAD: f64 = 0.3;
const BASE_SPREAD: f64 = 0.09;
/// How fast the cost of looking unlike keeps growing, once a piece plainly does.
const UNLIKE_WEIGHT: f64 = 3.5;

#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    priors: &'static Priors,
    /// The chance that the stand is seen.
    pub stand_shows: f64,
    /// The chance that the counter beneath it is seen, which is high for a clear stand.
    pub foot_shows: f64,
    counter: Option<CounterLook>,
    model: Option<ModelLook>,
}

#[derive(Clone, Copy, Debug)]
struct CounterLook {
    /// What the detector calls its counters.
    names: ColourOdds,
    shade: Shade,
}

#[derive(Clone, Copy, Debug)]
struct ModelLook {
    log_base: f64,
    log_area: f64,
    paint: Shade,
    confidence: f64,
}

/// The logarithms of a colour's levels, so that a change of light shifts all three alike.
#[derive(Clone, Copy, Debug)]
struct Shade([f64; 3]);

impl Shade {
    fn of(rgb: [u8; 3]) -> Self {
        Self(rgb.map(|level| (f64::from(level) + 20.0).ln()))
    }

    /// The squared distance, in standard deviations of brightness and of hue.
    fn distance2(self, other: Self, [brightness, hue]: [f64; 2]) -> f64 {
        let offs = [0, 1, 2].map(|channel| self.0[channel] - other.0[channel]);
        let mean = offs.iter().sum::<f64>() / 3.0;
        (mean / brightness).powi(2) + offs.iter().map(|off| ((off - mean) / hue).powi(2)).sum::<f64>()
    }

    fn towards(self, other: Self) -> Self {
        Self([0, 1, 2].map(|channel| towards(self.0[channel], other.0[channel])))
    }
}

fn towards(known: f64, seen: f64) -> f64 {
    known + LEARNING_SHARE * (seen - known)
}

/// Grows as a bell curve's cost does at first and then ever more slowly, since glints and shadows give wild values.
fn heavy_tailed(distance2: f64) -> f64 {
    UNLIKE_WEIGHT * (1.0 + distance2 / (2.0 * UNLIKE_WEIGHT)).ln()
}

impl ModelLook {
    fn of(stand: &SeenStand) -> Option<Self> {
        let hull = stand.hull?;
        let [log_base, log_area] = [stand.base_mm, hull.area_mm2.into()].map(|size: f64| size.max(1.0).ln());
        Some(Self { log_base, log_area, paint: Shade::of(hull.rgb), confidence: stand.confidence.into() })
    }
}

impl Appearance {
    pub fn unknown(priors: &'static Priors) -> Self {
        Self { priors, stand_shows: priors.stand_shows, foot_shows: priors.foot_shows, counter: None, model: None }
    }

    /// Whether it shows only as a counter, as a missile or a ship on an invisible stand does.
    pub fn is_flat(&self) -> bool {
        self.stand_shows < 0.5 && self.has_clear_stand()
    }

    pub fn has_clear_stand(&self) -> bool {
        self.foot_shows > 0.6
    }

    /// Whether the counter beneath the model has been showing, or may yet.
    pub fn may_have_clear_stand(&self) -> bool {
        self.foot_shows > 0.3
    }

    /// The cost of taking `piece` for one of this ship's counters, or `None` for a stand.
    /// The colour's name counts in full only until one of its counters has been seen.
    pub fn counter_cost(&self, piece: &Piece, named: Option<Colour>) -> Option<f64> {
        let Detection::Counter(seen) = piece.detection else { return None };
        let cost_of_share = |share: f32| cost_of(f64::from(share) + COLOUR_MISREAD);
        Some(match (self.counter, named) {
            (None, None) => self.priors.colour_unnamed,
            (None, Some(colour)) => cost_of_share(seen.colour.of(colour)),
            (Some(known), _) => {
                let same_name = Colour::ALL.iter().map(|name| known.names.of(*name) * seen.colour.of(*name)).sum();
                let by_shade = heavy_tailed(known.shade.distance2(Shade::of(seen.rgb), COUNTER_SHADE_SPREAD));
                by_shade.min(NAME_ALONE + cost_of_share(same_name))
            }
        })
    }

    /// The cost of taking `piece` for this ship's model. It is negative for a good likeness.
    pub fn model_cost(&self, piece: &Piece) -> f64 {
        let Detection::Stand(stand) = piece.detection else { return 0.0 };
        let Some((known, seen)) = self.model.zip(ModelLook::of(&stand)) else { return 0.0 };
        let distance2 = known.paint.distance2(seen.paint, PAINT_SPREAD)
            + ((known.log_area - seen.log_area) / HULL_AREA_SPREAD).powi(2)
            + ((known.log_base - seen.log_base) / BASE_SPREAD).powi(2);
        // What the detector is unsure of, it also measures badly.
        let trust = known.confidence.min(stand.confidence.into()).powi(2);
        trust * (heavy_tailed(distance2) - self.priors.usual_model_cost).min(self.priors.other_model)
    }

    /// Notes which of its pieces show at a place where the ship is known to be.
    pub fn learn_what_shows(&mut self, stand: bool, foot: bool) {
        self.stand_shows = towards(self.stand_shows, f64::from(stand)).clamp(0.3, 0.95);
        self.foot_shows = towards(self.foot_shows, f64::from(foot)).clamp(0.03, 0.9);
    }

    /// Learns from a piece that is surely this ship's.
    pub fn learn(&mut self, piece: &Piece, named: Option<Colour>) {
        match &piece.detection {
            Detection::Counter(counter) => self.learn_counter(counter, named),
            Detection::Stand(stand) => self.learn_model(stand),
        }
    }

    fn learn_counter(&mut self, seen: &SeenCounter, named: Option<Colour>) {
        let shade = Shade::of(seen.rgb);
        let known = self
            .counter
            .unwrap_or(CounterLook { names: ColourOdds::from_weights(|name| f32::from(Some(name) == named)), shade });
        let names =
            ColourOdds::from_weights(|name| towards(known.names.of(name).into(), seen.colour.of(name).into()) as f32);
        self.counter = Some(CounterLook { names, shade: known.shade.towards(shade) });
    }

    fn learn_model(&mut self, stand: &SeenStand) {
        let Some(seen) = ModelLook::of(stand) else { return };
        let known = self.model.unwrap_or(seen);
        self.model = Some(ModelLook {
            log_base: towards(known.log_base, seen.log_base),
            log_area: towards(known.log_area, seen.log_area),
            paint: known.paint.towards(seen.paint),
            confidence: towards(known.confidence, seen.confidence),
        });
    }
}
