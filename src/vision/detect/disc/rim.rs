//! Traces a disc's edge along each ray, and fits a circle to it.

use multiversion::multiversion;
use nalgebra::{Matrix3, Vector3};

use super::polar::{COSINES, Circle, Polar, RAYS, RIM, RINGS, Round, SINES, STEP, average, each_ray, ranked};
use crate::picture::Picture;
use crate::vision::detect::numbers::{Rgb, distance, larger, smaller, squared_distance};
use crate::vision::detect::source::Neighbourhood;

/// The ring that shows a counter's own colour: outside most of a written code, and inside the blur of the edge.
pub const FACE: usize = 7;

/// Tracing needs no ring inside this one.
const INNERMOST: usize = RIM - 5;
/// A circle that fewer rays agree on is dropped. Raising it saves time, and loses counters half under a hull.
const LEAST_RAYS: usize = 13;

/// A fitted circle with all that was measured on the way.
pub struct Rim {
    pub circle: Circle,
    /// Sampled round the last circle but one, which differs little from `circle`.
    pub polar: Polar,
    pub face: Rgb,
    pub edges: Edges,
    /// How far each ray's edge lies outside the circle, as a share of the radius.
    pub misfits: Round,
}

pub struct Edges {
    /// Where each ray meets its edge, as a share of the radius.
    pub radii: Round,
    /// The change of colour across each edge, in levels.
    pub strengths: Round,
}

impl Rim {
    /// `None` if the edge is no circle, or leads too far from `start` to be a counter of that size.
    pub fn trace(picture: &Picture, patch: &Neighbourhood, start: Circle) -> Option<Self> {
        let (mut circle, mut polar) = (start, Polar::blank());
        for (pass, window) in [0.3, 0.21, 0.18].into_iter().enumerate() {
            polar.resample(picture, patch, circle, INNERMOST..RINGS);
            let face = face_colour(&polar);
            let edges = find_edges(&polar, face, window);
            let (shift, scale, misfits) = fit_circle(&edges, window);
            let sampled = circle;
            circle = circle.adjusted(shift, scale);
            let size = circle.radius_mm / start.radius_mm;
            if !(0.68..1.35).contains(&size) || circle.centre.distance(start.centre) > 0.6 * start.radius_mm {
                return None;
            }
            let on_circle = misfits.iter().filter(|misfit| misfit.abs() < 0.08).count();
            if on_circle < LEAST_RAYS {
                return None;
            }
            let settled = shift[0].hypot(shift[1]) + (scale - 1.0).abs() < 0.05;
            // One pass will do if it began on the circle and nearly every ray agrees.
            if (settled && (pass > 0 || on_circle >= RAYS - 2)) || pass == 2 {
                polar.resample(picture, patch, sampled, 0..INNERMOST);
                return Some(Self { circle, polar, face, edges, misfits });
            }
        }
        None
    }
}

/// The commonest colour on the face ring, which a glint, a code or a hull over part of it does not shift.
#[multiversion(targets("x86_64+avx2"))]
pub fn face_colour(polar: &Polar) -> Rgb {
    const ALIKE_LEVELS: f32 = 45.0;
    let kinship = |colour: Rgb| {
        each_ray(|ray| larger(1.0 - squared_distance(polar.at(FACE, ray), colour) / (ALIKE_LEVELS * ALIKE_LEVELS), 0.0))
    };
    let (mut best, mut most) = ([0.0; RAYS], 0.0);
    for ray in (0..RAYS).step_by(2) {
        let weights = kinship(polar.at(FACE, ray));
        if average(weights) > most {
            (best, most) = (weights, average(weights));
        }
    }
    [0, 1, 2].map(|channel| average(each_ray(|ray| best[ray] * polar.at(FACE, ray)[channel])) / most)
}

/// The strongest change of colour on each ray, favouring those within `window` of the circle.
#[multiversion(targets("x86_64+avx2"))]
fn find_edges(polar: &Polar, face: Rgb, window: f32) -> Edges {
    const FIRST: usize = INNERMOST + 1;
    let mut slopes = [[0.0; RAYS]; RINGS];
    for (ring, slope) in slopes.iter_mut().enumerate().take(RINGS - 1).skip(FIRST) {
        *slope = each_ray(|ray| {
            let (inner, outer) = (polar.at(ring - 1, ray), polar.at(ring + 1, ray));
            // An edge that leads back to the face's colour is the end of a code or a glint.
            let leaves_face = squared_distance(outer, face) > squared_distance(inner, face);
            distance(inner, outer) * if leaves_face { 1.0 } else { 0.3 }
        });
    }
    // Past what most of the rim has, a stronger edge is no likelier to be the rim: it may be a printed line just outside.
    let enough = larger(1.3 * ranked(&each_ray(|ray| larger(slopes[RIM - 1][ray], slopes[RIM][ray])), 0.4), 18.0);
    let (mut best, mut edges) = ([-1.0; RAYS], Edges { radii: [1.0; RAYS], strengths: [0.0; RAYS] });
    for ring in FIRST + 1..RINGS - 2 {
        let favour = 1.0 / (1.0 + ((ring as f32 * STEP - 1.0) / window).powi(2) * 1.3);
        for ray in 0..RAYS {
            let (before, here, after) = (slopes[ring - 1][ray], slopes[ring][ray], slopes[ring + 1][ray]);
            let score = (smaller(here, enough) + 0.05 * here).sqrt()
                * favour
                * if (here >= before) & (here >= after) { 1.0 } else { 0.2 };
            let between =
                smaller(larger((after - before) / larger(4.0 * here - 2.0 * (before + after), 1e-3), -0.5), 0.5);
            let better = score > best[ray];
            best[ray] = if better { score } else { best[ray] };
            edges.radii[ray] = if better { (ring as f32 + between) * STEP } else { edges.radii[ray] };
            edges.strengths[ray] = if better { here } else { edges.strengths[ray] };
        }
    }
    edges
}

/// The shift and the scale that put the circle on the edges, and what is left over. Rays that disagree drop out.
#[multiversion(targets("x86_64+avx2"))]
fn fit_circle(edges: &Edges, window: f32) -> ([f32; 2], f32, Round) {
    let (cosines, sines) = (&*COSINES, &*SINES);
    let typical = ranked(&edges.strengths, 0.5).max(1.0);
    let trust = each_ray(|ray| smaller(edges.strengths[ray] / typical, 1.0));
    let mut fit = Vector3::new(0.0, 0.0, ranked(&edges.radii, 0.5));
    let misfits =
        |fit: Vector3<f32>| each_ray(|ray| edges.radii[ray] - fit.z - fit.x * cosines[ray] - fit.y * sines[ray]);
    for tolerance in [1.3 * window, 0.9 * window, 0.15, 0.13] {
        let off = misfits(fit);
        let weights = each_ray(|ray| trust[ray] * larger(1.0 - (off[ray] / tolerance).powi(2), 0.0).powi(2));
        let sum = |a: &Round, b: &Round| average(each_ray(|ray| weights[ray] * a[ray] * b[ray]));
        let ones = &[1.0; RAYS];
        let (cs, c, s) = (sum(cosines, sines), sum(cosines, ones), sum(sines, ones));
        let normal = Matrix3::new(sum(cosines, cosines), cs, c, cs, sum(sines, sines), s, c, s, average(weights));
        // The damping keeps a short arc from trading size for position.
        let Some(inverse) = (normal + Matrix3::identity() * 0.02).try_inverse() else { break };
        fit += inverse * Vector3::new(sum(cosines, &off), sum(sines, &off), sum(ones, &off));
    }
    ([fit.x, fit.y], fit.z, misfits(fit))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::TablePoint;

    #[test]
    fn a_disc_is_found_to_a_fifth_of_a_pixel_with_a_quarter_of_it_covered() {
        let picture = Picture::from_fn(60, 60, |x, y| {
            let inside = (11.5 - (x as f32 - 30.3).hypot(y as f32 - 28.6)).clamp(0.0, 1.0);
            if x > 36 { image::Rgb([150; 3]) } else { image::Rgb([40 + (inside * 180.0) as u8, 40, 50]) }
        });
        let origin = TablePoint::new(0.0, 0.0);
        let patch = Neighbourhood { origin, origin_px: [0.0; 2], px_per_mm_x: [1.0, 0.0], px_per_mm_y: [0.0, 1.0] };
        let rim =
            Rim::trace(&picture, &patch, Circle { centre: TablePoint::new(29.0, 30.0), radius_mm: 11.0 }).unwrap();
        assert!(rim.circle.centre.distance(TablePoint::new(30.3, 28.6)) < 0.2, "{:?}", rim.circle);
    }
}
