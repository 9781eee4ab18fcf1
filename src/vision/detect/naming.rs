//! Names a counter's colour, allowing for the lamp.

use super::numbers::{Rgb, blend, brightest, chroma, dimmest, grey, median, quantile};
use super::scene::Scene;
use crate::colour::{Colour, ColourOdds};
use crate::geometry::TableVector;
use crate::vision::TaughtColour;

/// Where each hue gives way to the next, in degrees, starting from the end of red.
const HUES: [(Colour, f32, f32); 6] = [
    (Colour::Red, -28.0, 12.0),
    (Colour::Orange, 12.0, 41.0),
    (Colour::Yellow, 41.0, 76.0),
    (Colour::Green, 76.0, 178.0),
    (Colour::Blue, 178.0, 252.0),
    (Colour::Purple, 252.0, 332.0),
];

/// The colour of the light, as the gain for each channel that takes it out.
#[derive(Clone, Copy, Debug)]
pub struct Balance {
    gains: Rgb,
    /// The further gain that brings a dim picture up to a usual one.
    exposure: f32,
}

impl Balance {
    /// From the corner cards, whose paper and ink are both neutral, or else from the counters that are nearly white.
    pub fn measure(scene: &Scene, counters: &[Rgb]) -> Self {
        let mut samples: Vec<Rgb> = Vec::new();
        for [first, _, last, _] in &scene.cards {
            for step in 0..64 {
                let [x, y] = [step % 8, step / 8].map(|place| (f64::from(place) + 0.5) / 8.0 * (last.x - first.x));
                let point = *first + TableVector::new(x, y);
                samples.extend(scene.source.view.sees(point).then(|| scene.colour(scene.cells.index(point))));
            }
        }
        let white_level = quantile(&mut samples.iter().map(|rgb| brightest(*rgb)).collect::<Vec<f32>>(), 0.9);
        let white_level = counters.iter().map(|rgb| brightest(*rgb)).fold(white_level, f32::max);
        // A table of black counters alone says nothing about the exposure.
        let exposure = if white_level > 100.0 { (225.0 / white_level).clamp(1.0, 1.7) } else { 1.0 };
        // Burnt-out white has lost its tint, and strong colour is something lying on the card.
        samples.retain(|rgb| brightest(*rgb) < 250.0 && chroma(*rgb) < 0.5 * brightest(*rgb));
        // Ivory and pale wood are not quite white, so counters are only mostly believed.
        let (neutrals, belief) =
            if samples.len() >= 16 { (samples, 1.0) } else { (nearly_white(counters, white_level), 0.7) };
        if neutrals.is_empty() {
            return Self { gains: [1.0; 3], exposure };
        }
        let tint = |channel: usize| {
            median(&mut neutrals.iter().map(|rgb| (rgb[channel] + 2.0) / (grey(*rgb) + 2.0)).collect::<Vec<f32>>())
        };
        Self { gains: [0, 1, 2].map(|channel| tint(channel).powf(-belief)), exposure }
    }

    pub fn corrected(self, rgb: Rgb) -> Rgb {
        let balanced = [0, 1, 2].map(|channel| rgb[channel] * self.gains[channel]);
        // The nearer a colour is to burning out in every channel, the less of the lamp's tint is left in it.
        let burnt = ((dimmest(rgb) - 215.0) / 35.0).clamp(0.0, 1.0);
        blend([(balanced, 1.0 - burnt), (rgb, burnt)]).map(|level| level * self.exposure)
    }
}

/// The counters that may be white under a lamp or a grey sky, which tint towards amber or blue and never to green or pink.
fn nearly_white(counters: &[Rgb], white_level: f32) -> Vec<Rgb> {
    let lamp_like = |[r, g, b]: Rgb| (r.min(b) - 6.0..=r.max(b) + 6.0).contains(&g);
    let may_be_white =
        |rgb: &Rgb| brightest(*rgb) > (0.7 * white_level).max(100.0) && saturation(*rgb) < 0.38 && lamp_like(*rgb);
    counters.iter().copied().filter(may_be_white).collect()
}

fn step(value: f32, softness: f32) -> f32 {
    1.0 / (1.0 + (-value / softness).exp())
}

fn hue_degrees([r, g, b]: Rgb) -> f32 {
    let (top, range) = (brightest([r, g, b]), chroma([r, g, b]).max(1e-3));
    let sixths = if top == r {
        (g - b) / range
    } else if top == g {
        2.0 + (b - r) / range
    } else {
        4.0 + (r - g) / range
    };
    60.0 * sixths
}

fn saturation(rgb: Rgb) -> f32 {
    chroma(rgb) / (brightest(rgb) + 12.0)
}

/// The odds of each name for a colour that is already corrected for the light.
pub fn odds(rgb: Rgb, taught: &[TaughtColour]) -> ColourOdds {
    let (hue, level) = (hue_degrees(rgb), brightest(rgb));
    // Lamps, ivory and pale wood all tint white towards yellow, so it takes more of that to make a colour.
    let warm = step(hue - 15.0, 4.0) * step(70.0 - hue, 4.0);
    // Dark colours are mostly noise, and a dark warm one is brown, which is nearest to black.
    let dark = 0.5 * step(64.0 - level, 7.0) + 0.35 * warm * step(112.0 - level, 8.0);
    let coloured = step(saturation(rgb) - 0.19 - 0.08 * warm - dark, 0.02);
    let light = step(level - 105.0, 12.0);
    let untaught = |colour: Colour| match colour {
        Colour::White => (1.0 - coloured) * light,
        Colour::Black => (1.0 - coloured) * (1.0 - light),
        Colour::Other => 0.02,
        _ => {
            let within = |&(_, from, to): &(Colour, f32, f32)| {
                [-360.0, 0.0, 360.0]
                    .map(|turn| step(hue + turn - from, 2.5) * step(to - hue - turn, 2.5))
                    .iter()
                    .sum::<f32>()
            };
            coloured * HUES.iter().find(|band| band.0 == colour).map_or(0.0, within)
        }
    };
    // A close match to a counter that the player named outweighs any rule of thumb.
    let like_taught = |each: &TaughtColour| 50.0 * (-2.0 * unlikeness(rgb, each.rgb.map(f32::from)).powi(2)).exp();
    ColourOdds::from_weights(|colour| {
        0.002 + untaught(colour) + taught.iter().filter(|each| each.name == colour).map(like_taught).sum::<f32>()
    })
}

/// How far apart two colours are, where 1 is about what light and noise do to one counter across a table.
fn unlikeness(a: Rgb, b: Rgb) -> f32 {
    let tint = |rgb: Rgb| rgb.map(|level| (level + 6.0) / (brightest(rgb) + 6.0));
    let tints = super::numbers::distance(tint(a), tint(b)) / 0.14;
    tints.hypot(((brightest(a) + 12.0) / (brightest(b) + 12.0)).ln() / 0.6)
}

/// Whether the camera is likely to confuse two colours: two counters', or a counter's and the mat's.
pub fn too_alike(a: [u8; 3], b: [u8; 3]) -> bool {
    unlikeness(a.map(f32::from), b.map(f32::from)) < 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_eight_colours_are_named_in_bright_light_and_dim() {
        let winks: [Rgb; 8] = [
            [220.0, 40.0, 35.0],
            [245.0, 130.0, 35.0],
            [240.0, 220.0, 50.0],
            [40.0, 160.0, 70.0],
            [40.0, 80.0, 210.0],
            [130.0, 50.0, 170.0],
            [235.0, 232.0, 225.0],
            [40.0, 40.0, 44.0],
        ];
        for (rgb, name) in winks.into_iter().zip(Colour::ALL) {
            for light in [0.55, 1.0] {
                assert_eq!(odds(rgb.map(|level| level * light), &[]).likeliest(), name);
            }
        }
    }

    #[test]
    fn teaching_names_pink_and_leaves_red_alone() {
        let taught = [TaughtColour { name: Colour::Other, rgb: [240, 140, 170] }];
        assert_eq!(odds([205.0, 116.0, 146.0], &[]).likeliest(), Colour::Red);
        assert_eq!(odds([205.0, 116.0, 146.0], &taught).likeliest(), Colour::Other);
        assert_eq!(odds([220.0, 40.0, 35.0], &taught).likeliest(), Colour::Red);
    }

    #[test]
    fn two_reds_are_too_alike_but_red_and_orange_are_not() {
        assert!(too_alike([220, 40, 35], [190, 45, 40]));
        assert!(!too_alike([220, 40, 35], [245, 130, 35]));
    }
}
