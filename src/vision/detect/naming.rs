//! Names a counter's colour, once the light is allowed for.

use super::numbers::{Rgb, brightest, chroma};
use super::settings::SURE_ENOUGH;
use crate::colour::{Colour, ColourOdds};
use crate::sighting::ColourFault;
use crate::vision::TaughtColour;

/// Where each hue gives way to the next, in degrees, starting from the end of red.
const HUES: [(Colour, f32, f32); 6] = [
    (Colour::Red, -28.0, 12.0),
    (Colour::Orange, 12.0, 39.0),
    (Colour::Yellow, 39.0, 76.0),
    (Colour::Green, 76.0, 178.0),
    (Colour::Blue, 178.0, 252.0),
    (Colour::Purple, 252.0, 332.0),
];

/// Counters whose [`unlikeness`] is about the first of these may be of one plastic, and beyond the second they are not.
const ONE_PLASTIC: f32 = 0.8;
const OTHER_PLASTIC: f32 = 1.8;
/// The share of its odds that a name can lose by being another set's.
const MOST_RIVALRY: f32 = 0.85;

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

pub fn saturation(rgb: Rgb) -> f32 {
    chroma(rgb) / (brightest(rgb) + 12.0)
}

/// Names the counters of one picture, each given with the chance that it is one. Their colours are already corrected for
/// the light.
///
/// Counters that look alike are of one plastic, and pool their evidence. A set that looks plainly different is less
/// likely to have the same name, so orange beside red is not a second red.
pub fn name_together(counters: &[(Rgb, f32)], taught: &[TaughtColour], fault: Option<ColourFault>) -> Vec<ColourOdds> {
    let own: Vec<ColourOdds> = counters.iter().map(|(rgb, _)| odds(*rgb, taught)).collect();
    let sure: Vec<usize> = (0..counters.len()).filter(|other| counters[*other].1 >= SURE_ENOUGH).collect();
    let others = |index: usize| {
        let others = sure.iter().filter(move |other| **other != index);
        others.map(move |&other| (other, unlikeness(counters[index].0, counters[other].0)))
    };
    let pool = |index: usize| {
        let alike = others(index).map(|(other, apart)| (other, (-(apart / ONE_PLASTIC).powi(2)).exp()));
        let alike: Vec<(usize, f32)> = alike.chain([(index, 1.0)]).collect();
        ColourOdds::from_weights(|colour| alike.iter().map(|(other, weight)| weight * own[*other].of(colour)).sum())
    };
    let pooled: Vec<ColourOdds> = (0..counters.len()).map(pool).collect();
    let any_colour = match fault {
        Some(ColourFault::Grey) => 0.5,
        Some(ColourFault::Overexposed) => 0.03,
        None => 0.0,
    };
    let named = |index: usize| {
        let rivals: Vec<usize> = others(index).filter(|(_, apart)| *apart > OTHER_PLASTIC).map(|it| it.0).collect();
        ColourOdds::from_weights(|colour| {
            let held: f32 = rivals.iter().map(|other| pooled[*other].of(colour).powi(2)).sum();
            let freedom = 1.0 - MOST_RIVALRY * held / (held + 1.0);
            (own[index].of(colour) * pooled[index].of(colour)).sqrt() * freedom + any_colour
        })
    };
    (0..counters.len()).map(named).collect()
}

/// The odds of each name for one colour on its own.
fn odds(rgb: Rgb, taught: &[TaughtColour]) -> ColourOdds {
    let (hue, level) = (hue_degrees(rgb), brightest(rgb));
    let band = |from: f32, to: f32| step(hue - from, 4.0) * step(to - hue, 4.0);
    // Lamps, ivory and pale wood tint white towards amber, and a window tints white and black towards blue. So it
    // takes more of those hues to make a colour.
    let (warm, cool) = (band(15.0, 52.0), band(185.0, 226.0));
    // Dark colours are mostly noise, and a dark warm one is brown, which is nearest to black.
    // No plastic is as often made dark as blue is.
    let dark = (0.5 - 0.25 * band(205.0, 260.0)) * step(64.0 - level, 7.0)
        + 0.35 * band(15.0, 70.0) * step(112.0 - level, 8.0);
    let sheen = cool * (0.08 + 0.1 * step(115.0 - level, 12.0));
    let coloured = step(saturation(rgb) - 0.19 - 0.08 * warm - sheen - dark, 0.04);
    let light = step(level - 105.0, 12.0);
    let untaught = |colour: Colour| match colour {
        Colour::White => (1.0 - coloured) * light,
        Colour::Black => (1.0 - coloured) * (1.0 - light),
        Colour::Other => 0.02,
        _ => {
            let within = |&(_, from, to): &(Colour, f32, f32)| {
                [-360.0, 0.0, 360.0]
                    .map(|turn| step(hue + turn - from, 3.0) * step(to - hue - turn, 3.0))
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
    let levels = ((brightest(a) + 12.0) / (brightest(b) + 12.0)).ln() / 0.6;
    (tints * tints + levels * levels).sqrt()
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
    fn a_window_tints_white_and_black_without_making_them_blue_but_pale_yellow_is_yellow() {
        let name = |rgb: Rgb| odds(rgb, &[]).likeliest();
        assert_eq!([[185.0, 210.0, 240.0], [44.0, 58.0, 78.0]].map(name), [Colour::White, Colour::Black]);
        assert_eq!([[110.0, 170.0, 240.0], [25.0, 45.0, 110.0]].map(name), [Colour::Blue; 2]);
        assert_eq!([[245.0, 242.0, 180.0], [240.0, 222.0, 185.0]].map(name), [Colour::Yellow, Colour::White]);
    }

    fn names(colours: &[Rgb]) -> Vec<Colour> {
        let counters: Vec<(Rgb, f32)> = colours.iter().map(|rgb| (*rgb, 1.0)).collect();
        name_together(&counters, &[], None).iter().map(ColourOdds::likeliest).collect()
    }

    #[test]
    fn a_colour_between_two_names_takes_the_one_that_no_other_set_has() {
        let (scarlet, red) = ([250.0, 72.0, 30.0], [160.0, 15.0, 50.0]);
        assert_eq!(names(&[scarlet]), [Colour::Red]);
        assert_eq!(names(&[scarlet, red, red, red]), [Colour::Orange, Colour::Red, Colour::Red, Colour::Red]);
        let (navy, black) = ([18.0, 24.0, 46.0], [24.0, 24.0, 26.0]);
        assert_eq!(names(&[navy]), [Colour::Black]);
        assert_eq!(names(&[navy, black, black, black]), [Colour::Blue, Colour::Black, Colour::Black, Colour::Black]);
    }

    #[test]
    fn one_counter_that_the_light_has_shifted_is_named_with_its_set() {
        let (orange, yellowed) = ([240.0, 145.0, 40.0], [245.0, 176.0, 45.0]);
        assert_eq!(names(&[yellowed]), [Colour::Yellow]);
        assert_eq!(names(&[yellowed, orange, orange, orange]), [Colour::Orange; 4]);
    }

    #[test]
    fn no_name_is_sure_in_a_grey_picture() {
        let odds = name_together(&[([230.0; 3], 1.0)], &[], Some(ColourFault::Grey))[0];
        assert!(odds.of(odds.likeliest()) < 0.3);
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
