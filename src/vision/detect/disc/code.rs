//! Black counters on a black mat, of which little shows but the white code.

use super::polar::{COSINES, Circle, Polar, RAYS, RIM, RINGS, SINES, average, each_ray, ranked};
use super::rim::FACE;
use crate::geometry::{TablePoint, TableVector};
use crate::vision::detect::coarse::blobs::Spread;
use crate::vision::detect::judge::{Measure, measures};
use crate::vision::detect::numbers::{Rgb, blend, brightest, chroma, distance, grey, larger, mean};
use crate::vision::detect::scene::Scene;
use crate::vision::detect::settings::BLACK_LEVEL;

/// Writing must be at least this many levels lighter than the counter to be worth measuring.
const LEAST_INK_LEVELS: f32 = 35.0;

pub struct Code {
    pub circle: Circle,
    pub face: Rgb,
    pub measures: Vec<Measure>,
}

impl Code {
    /// Centres a counter on the light marks near `start`. `None` unless they lie on something dark.
    pub fn measure(scene: &Scene, start: TablePoint, diameter_mm: f64) -> Option<Self> {
        let (picture, patch) = (&scene.source.picture, scene.source.patch(start));
        let mut circle = Circle { centre: start, radius_mm: diameter_mm / 2.0 };
        for _ in 0..3 {
            circle.centre = Ink::on(&Polar::sample(picture, &patch, circle), circle)?.spread.centre;
        }
        let polar = Polar::sample(picture, &patch, circle);
        let ink = Ink::on(&polar, circle)?;
        let face = [0, 1, 2].map(|channel| ranked(&each_ray(|ray| polar.at(FACE + 1, ray)[channel]), 0.5));
        let ring_ink = |ring: usize| average(each_ray(|ray| ink.share(polar.at(ring, ray))));
        let ring_level = |ring: usize, share: f32| ranked(&each_ray(|ray| grey(polar.at(ring, ray))), share);
        let strokes = |ring: usize| average(polar.sideways_squared(ring).map(f32::sqrt)) / ink.contrast;
        let beside = [0, 1, 2].map(|channel| ranked(&each_ray(|ray| polar.at(RINGS - 2, ray)[channel]), 0.5));
        let colour = blend((0..FACE * RAYS).map(|i| polar.at(i / RAYS, i % RAYS)).map(|rgb| (rgb, ink.share(rgb))));
        let beyond = scene.shares(circle.centre, circle.radius_mm, 2.0 * circle.radius_mm);
        let writing = [
            ("ink contrast", (ink.contrast / (ink.dark + 10.0)).ln()),
            ("ink saturation", chroma(colour) / (brightest(colour) + 20.0)),
            ("length", (ink.spread.long_mm / circle.radius_mm) as f32),
            ("breadth", (ink.spread.short_mm / circle.radius_mm) as f32),
            ("ink at the centre", mean(&[0, 1, 2].map(ring_ink))),
            ("ink midway", mean(&[3, 4].map(ring_ink))),
            ("ink farther out", mean(&[5, 6].map(ring_ink))),
            ("strokes", mean(&[2, 3, 4].map(strokes))),
            ("pixels across", (patch.px_per_mm()[0] * diameter_mm as f32).clamp(6.0, 26.0).ln()),
        ];
        let plain_face = [
            ("ink on the rim", mean(&[FACE + 1, FACE + 2].map(ring_ink))),
            ("ink beside", mean(&[RIM + 2, RIM + 4].map(ring_ink))),
            ("face saturation", chroma(face) / (brightest(face) + 20.0)),
            ("face beside the mat", (grey(face) + 5.0) / (grey(beside) + 5.0)),
            ("face unlike the mat", distance(face, beside) / (grey(beside) + 10.0)),
            ("dark rim", (ring_level(RIM, 0.25) + 5.0) / (grey(beside) + 5.0)),
            ("bodies beside", beyond.body),
            ("shade beside", beyond.shade + beyond.black),
        ];
        let measures =
            measures("not like writing", writing).chain(measures("no black counter round it", plain_face)).collect();
        Some(Self { circle, face, measures })
    }
}

struct Ink {
    dark: f32,
    contrast: f32,
    spread: Spread,
}

impl Ink {
    fn on(polar: &Polar, circle: Circle) -> Option<Self> {
        let dark = ranked(&each_ray(|ray| grey(polar.at(RIM - 1, ray))), 0.5);
        let samples = || (1..RIM - 1).flat_map(|ring| (0..RAYS).map(move |ray| (ring, ray)));
        let contrast = samples().map(|(ring, ray)| grey(polar.at(ring, ray))).fold(0.0, larger) - dark;
        if dark > 1.8 * BLACK_LEVEL || contrast < LEAST_INK_LEVELS {
            return None;
        }
        let (cosines, sines) = (&*COSINES, &*SINES);
        let weighted = |(ring, ray): (usize, usize)| {
            let outwards = TableVector::new(cosines[ray].into(), sines[ray].into())
                * (circle.radius_mm * ring as f64 / RIM as f64);
            (circle.centre + outwards, f64::from(ink_share(polar.at(ring, ray), dark, contrast) * ring as f32))
        };
        Some(Self { dark, contrast, spread: Spread::of(samples().map(weighted)) })
    }

    fn share(&self, rgb: Rgb) -> f32 {
        ink_share(rgb, self.dark, self.contrast)
    }
}

fn ink_share(rgb: Rgb, dark: f32, contrast: f32) -> f32 {
    (((grey(rgb) - dark) / contrast - 0.15) / 0.6).clamp(0.0, 1.0)
}
