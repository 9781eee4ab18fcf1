//! Black counters on a black mat, of which little shows but the white code.

use super::polar::{COSINES, Circle, Polar, RAYS, RIM, RINGS, SINES, each_ray, ranked};
use crate::geometry::{TablePoint, TableVector};
use crate::vision::detect::numbers::{brightest, grey, larger};
use crate::vision::detect::scene::Scene;
use crate::vision::detect::settings::BLACK_LEVEL;

/// Writing must be this many levels lighter than the counter. Lowering it takes glints for writing.
const LEAST_INK_LEVELS: f32 = 70.0;
/// A counter that differs from the mat by more than this is better placed by its rim.
const MOST_CONTRAST_LEVELS: f32 = 22.0;
/// Marks farther off than this share of the diameter belong to something else.
const MOST_SHIFT: f64 = 0.27;

/// The middle of the code on a black counter at about `start`, or `start` itself if that is no such counter.
pub fn centred_on_code(scene: &Scene, start: TablePoint, diameter_mm: f64) -> TablePoint {
    let (picture, patch) = (&scene.source.picture, scene.source.patch(start));
    let closer = |centre: TablePoint, _| {
        let circle = Circle { centre, radius_mm: diameter_mm / 2.0 };
        middle_of_ink(&Polar::sample(picture, &patch, circle), circle)
    };
    (0..3).try_fold(start, closer).filter(|centre| centre.distance(start) < MOST_SHIFT * diameter_mm).unwrap_or(start)
}

fn middle_of_ink(polar: &Polar, circle: Circle) -> Option<TablePoint> {
    let level = |ring: usize| ranked(&each_ray(|ray| brightest(polar.at(ring, ray))), 0.5);
    let dark = level(RIM - 1);
    if dark > 1.8 * BLACK_LEVEL || (dark - level(RINGS - 2)).abs() > MOST_CONTRAST_LEVELS {
        return None;
    }
    let samples = || (1..RIM - 1).flat_map(|ring| (0..RAYS).map(move |ray| (ring, ray)));
    let contrast = samples().map(|(ring, ray)| grey(polar.at(ring, ray))).fold(0.0, larger) - dark;
    if contrast < LEAST_INK_LEVELS {
        return None;
    }
    let (mut sum, mut total) = (TableVector::default(), 0.0_f64);
    for (ring, ray) in samples() {
        let ink = (((grey(polar.at(ring, ray)) - dark) / contrast - 0.15) / 0.6).clamp(0.0, 1.0);
        // Outer samples lie farther apart, so each stands for more of the face.
        let weight = f64::from(ink) * ring as f64;
        let outwards = TableVector::new(COSINES[ray].into(), SINES[ray].into()) * (ring as f64 / RIM as f64);
        (sum, total) = (sum + outwards * weight, total + weight);
    }
    Some(circle.centre + sum * (circle.radius_mm / total))
}
