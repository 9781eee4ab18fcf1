//! Works out the light that falls on each counter, so that its colour can be judged as if in white light.

use std::sync::LazyLock;

use super::coarse::change::Change;
use super::naming::saturation;
use super::numbers::{Rgb, blend, brightest, chroma, dimmest, distance, grey, median, quantile, unpack};
use super::scene::Scene;
use crate::geometry::{TablePoint, TableVector};
use crate::vision::light_gains::FLARE;

/// A dim picture is brightened until its white has this level, but by no more than [`MOST_EXPOSURE`].
const WHITE_LEVEL: f32 = 225.0;
const MOST_EXPOSURE: f32 = 1.7;
/// A shadow is taken to leave at least this share of the level. Lowering it turns dark counters in dark places white.
const DEEPEST_SHADOW: f32 = 0.33;
/// How far a channel that has burnt out is taken to have gone past the top.
const BURNT_OUT_LEVELS: f32 = 32.0;

/// A corner card, whose paper and ink are both neutral.
struct NeutralCard {
    at: TablePoint,
    tint: Rgb,
    /// How the light on it has changed since set-up.
    gain: Rgb,
}

pub struct Lighting<'a> {
    scene: &'a Scene<'a>,
    /// The cards in view or, failing those, one that stands for the whole table.
    references: Vec<NeutralCard>,
    exposure: f32,
    /// The colour of the mat's lighter parts.
    lit_mat: Rgb,
}

impl<'a> Lighting<'a> {
    /// `counters` are the colours that the camera saw.
    pub fn measure(scene: &'a Scene<'a>, counters: &[Rgb]) -> Self {
        let cards: Vec<(TablePoint, Vec<Rgb>)> = scene.cards.iter().map(|card| card_colours(scene, card)).collect();
        let mut levels: Vec<f32> = cards.iter().flat_map(|card| &card.1).map(|rgb| brightest(*rgb)).collect();
        let white_level = counters.iter().map(|rgb| brightest(*rgb)).fold(quantile(&mut levels, 0.9), f32::max);
        // A table of black counters alone says nothing about the exposure.
        let exposure = if white_level > 100.0 { (WHITE_LEVEL / white_level).clamp(1.0, MOST_EXPOSURE) } else { 1.0 };

        let reference = |(at, mut colours): (TablePoint, Vec<Rgb>)| {
            // Burnt-out white has lost its tint, and strong colour is something lying on the card.
            colours.retain(|rgb| brightest(*rgb) < 250.0 && chroma(*rgb) < 0.5 * brightest(*rgb));
            let gain = scene.light.gain(scene.cells.index(at));
            (colours.len() >= 12).then(|| NeutralCard { at, tint: tint_of(&colours), gain })
        };
        let mut references: Vec<NeutralCard> = cards.into_iter().filter_map(reference).collect();
        let mesh: Vec<usize> = scene.table.area().mesh(12, 12).map(|point| scene.cells.index(point)).collect();
        if references.is_empty() {
            // Ivory and pale wood are not quite white, so counters are only mostly believed.
            let tint = tint_of(&nearly_white(counters, white_level)).map(|share| share.powf(0.7));
            let gain = median_colour(&mesh.iter().map(|&index| scene.light.gain(index)).collect::<Vec<Rgb>>());
            references.push(NeutralCard { at: scene.table.size.centre(), tint, gain });
        }
        let lit_mat = lighter_part(mesh.into_iter().map(|index| scene.colour(index)).collect());
        Self { scene, references, exposure, lit_mat }
    }

    /// The colour that a counter at `at` would have in even white light.
    pub fn corrected(&self, rgb: Rgb, at: TablePoint, diameter_mm: f64) -> Rgb {
        // One card may be stained or half covered, so the far ones always have some say.
        let reach_mm = self.scene.table.size.width_mm / 2.0;
        let nearby = |value: fn(&NeutralCard) -> Rgb| {
            let weight = |each: &NeutralCard| (1.0 + (each.at.distance(at) / reach_mm).powi(2)).powi(-2) as f32;
            blend(self.references.iter().map(|each| (value(each), weight(each))))
        };
        let (tint, ring) = (nearby(|each| each.tint), self.ring(at, diameter_mm));
        let (level, shift) = match self.scene.bare.map(|bare| &bare.source) {
            Some(_) => self.change_since_set_up(&ring, nearby(|each| each.gain)),
            None => (self.shadow_on_a_plain_mat(&ring), [1.0; 3]),
        };
        let restored = past_the_top(rgb);
        let balanced = [0, 1, 2].map(|channel| restored[channel] / (tint[channel] * shift[channel]));
        // The nearer a colour is to burning out in every channel, the less of the lamp's tint is left in it.
        let burnt = ((dimmest(rgb) - 215.0) / 35.0).clamp(0.0, 1.0);
        let even = blend([(balanced, 1.0 - burnt), (rgb, burnt)]);
        let gain = (self.exposure / level.clamp(DEEPEST_SHADOW, 1.3)).min(255.0 / brightest(even).max(1.0));
        even.map(|channel| channel * gain)
    }

    /// Cells on the mat round a counter, clear of its own shadow.
    fn ring(&self, at: TablePoint, diameter_mm: f64) -> Vec<usize> {
        const POINTS: u32 = 20;
        static IN_DIAMETERS: LazyLock<Vec<TableVector>> = LazyLock::new(|| {
            let turn = std::f64::consts::TAU / f64::from(POINTS);
            (0..POINTS)
                .map(|i| TableVector::new(0.8 + 0.3 * f64::from(i % 2), 0.0).turned(turn * f64::from(i)))
                .collect()
        });
        let (scene, points) = (self.scene, IN_DIAMETERS.iter().map(|step| at + *step * diameter_mm));
        points.filter(|point| scene.table.size.contains(*point)).map(|point| scene.cells.index(point)).collect()
    }

    /// How much more the light has changed here than at the references: in level, and in tint.
    fn change_since_set_up(&self, ring: &[usize], at_references: Rgb) -> (f32, Rgb) {
        let scene = self.scene;
        let open: Vec<usize> = ring.iter().copied().filter(|&index| scene.changes[index] != Change::Body).collect();
        if open.len() < ring.len() / 2 + 1 {
            return (1.0, [1.0; 3]);
        }
        let ratio = |&index: &usize| {
            let (now, then) = (scene.colour(index), unpack(scene.mat.0[index]));
            [0, 1, 2].map(|channel| (now[channel] + FLARE) / (then[channel] + FLARE) / at_references[channel])
        };
        let ratios = median_colour(&open.iter().map(ratio).collect::<Vec<Rgb>>());
        let print = median_colour(&open.iter().map(|&index| unpack(scene.mat.0[index])).collect::<Vec<Rgb>>());
        let level = (0..3).map(|c| ratios[c] * (print[c] + 1.0)).sum::<f32>() / (3.0 * (grey(print) + 1.0));
        // A mat shows the light's tint only if it returns a fair amount of every colour.
        let belief = ((dimmest(print) - 45.0) / 60.0).clamp(0.0, 0.8);
        (level, ratios.map(|ratio| (ratio / level).clamp(0.75, 1.3).powf(belief)))
    }

    /// With no bare mat, only a pale mat that is much darker here, in the same tint, tells of a shadow.
    fn shadow_on_a_plain_mat(&self, ring: &[usize]) -> f32 {
        let here = lighter_part(ring.iter().map(|&index| self.scene.colour(index)).collect());
        let level = (grey(here) + FLARE) / (grey(self.lit_mat) + FLARE);
        let same_tint = distance(tint_of(&[here]), tint_of(&[self.lit_mat])) < 0.15;
        if !ring.is_empty() && brightest(self.lit_mat) > 100.0 && same_tint { (level / 0.85).min(1.0) } else { 1.0 }
    }
}

/// A card's middle, and the colours of the part that is in view.
fn card_colours(scene: &Scene, [first, _, last, _]: &[TablePoint; 4]) -> (TablePoint, Vec<Rgb>) {
    let point = |step: u32| {
        let [x, y] = [step % 8, step / 8].map(|place| (f64::from(place) + 0.5) / 8.0 * (last.x - first.x));
        *first + TableVector::new(x, y)
    };
    let in_view = (0..64).map(|step| scene.cells.index(point(step))).filter(|index| scene.on_mat[*index]);
    (first.towards(*last, 0.5), in_view.map(|index| scene.colour(index)).collect())
}

fn median_colour(colours: &[Rgb]) -> Rgb {
    [0, 1, 2].map(|channel| median(&mut colours.iter().map(|rgb| rgb[channel]).collect::<Vec<f32>>()))
}

/// Each channel's usual share of the grey. With no colours to go by, there is no tint.
fn tint_of(colours: &[Rgb]) -> Rgb {
    let shares: Vec<Rgb> = colours.iter().map(|rgb| rgb.map(|level| (level + 2.0) / (grey(*rgb) + 2.0))).collect();
    if shares.is_empty() { [1.0; 3] } else { median_colour(&shares) }
}

/// The light squares of a chequered board, and the cloth between the pieces on any other.
fn lighter_part(mut colours: Vec<Rgb>) -> Rgb {
    let first = colours.len() * 3 / 5;
    if first > 0 {
        colours.select_nth_unstable_by(first, |a, b| grey(*a).total_cmp(&grey(*b)));
    }
    median_colour(&colours[first..])
}

/// The counters that may be white under a lamp or a grey sky, which tint towards amber or blue and never to green or pink.
fn nearly_white(counters: &[Rgb], white_level: f32) -> Vec<Rgb> {
    // Amber light leaves green well short of red, unless both have burnt out. Pale yellow plastic does not.
    let is_lemon = |[r, g, b]: Rgb| r < 248.0 && g - b > 3.0 * (r - g) + 22.0 && r > b;
    let lamp_like = |rgb @ [r, g, b]: Rgb| (r.min(b) - 6.0..=r.max(b) + 6.0).contains(&g) && !is_lemon(rgb);
    let may_be_white =
        |rgb: &Rgb| brightest(*rgb) > (0.7 * white_level).max(100.0) && saturation(*rgb) < 0.38 && lamp_like(*rgb);
    counters.iter().copied().filter(may_be_white).collect()
}

/// Red burns out first in orange, which then looks yellow. In a true yellow, green is close behind it.
fn past_the_top([red, green, blue]: Rgb) -> Rgb {
    let ramp = |level: f32, from: f32, to: f32| ((level - from) / (to - from)).clamp(0.0, 1.0);
    let burnt =
        ramp(red, 244.0, 252.0) * ramp(red - blue, 70.0, 120.0) * ramp(green, 100.0, 150.0) * ramp(green, 220.0, 198.0);
    [red + BURNT_OUT_LEVELS * burnt, green, blue]
}
