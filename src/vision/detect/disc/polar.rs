//! The picture round one point, sampled along rays.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::LazyLock;

use multiversion::multiversion;

use crate::geometry::{TablePoint, TableVector};
use crate::picture::Picture;
use crate::vision::detect::numbers::{Rgb, larger};
use crate::vision::detect::source::Neighbourhood;
use crate::vision::sampling::{RUN, read_run};

pub const RAYS: usize = RUN;
pub const RINGS: usize = 16;
/// Ring `k` lies `k` steps from the centre, so this one is the circle itself.
pub const RIM: usize = 10;
/// The space between rings, as a share of the radius.
pub const STEP: f32 = 1.0 / RIM as f32;

/// One value for each ray.
pub type Round = [f32; RAYS];

pub static COSINES: LazyLock<Round> = LazyLock::new(|| each_ray(|ray| (TAU * ray as f32 / RAYS as f32).cos()));
pub static SINES: LazyLock<Round> = LazyLock::new(|| each_ray(|ray| (TAU * ray as f32 / RAYS as f32).sin()));

#[inline(always)]
pub fn each_ray(value: impl Fn(usize) -> f32) -> Round {
    let mut round = [0.0; RAYS];
    for (ray, slot) in round.iter_mut().enumerate() {
        *slot = value(ray);
    }
    round
}

/// Adds in eight lanes, which a plain sum may not do because it changes the rounding.
#[inline(always)]
pub fn average(round: Round) -> f32 {
    let lanes: [f32; 8] = std::array::from_fn(|i| (round[i] + round[i + 8]) + (round[i + 16] + round[i + 24]));
    let half: [f32; 4] = std::array::from_fn(|i| lanes[i] + lanes[i + 4]);
    ((half[0] + half[2]) + (half[1] + half[3])) / RAYS as f32
}

/// The value that `share` of the rays lie below. Counting ranks runs in vectors, where sorting would branch.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn ranked(round: &Round, share: f32) -> f32 {
    let mut below = [0_i32; RAYS];
    for other in round {
        for ray in 0..RAYS {
            below[ray] += i32::from(*other < round[ray]);
        }
    }
    let rank = (RAYS as f32 * share) as i32;
    let mut best = each_ray(|ray| if below[ray] <= rank { round[ray] } else { f32::MIN });
    for half in [16, 8, 4, 2, 1] {
        for ray in 0..half {
            best[ray] = larger(best[ray], best[ray + half]);
        }
    }
    best[0]
}

#[derive(Clone, Copy, Debug)]
pub struct Circle {
    pub centre: TablePoint,
    pub radius_mm: f64,
}

impl Circle {
    /// Shifted and scaled by shares of its own radius.
    pub fn adjusted(self, [x, y]: [f32; 2], scale: f32) -> Self {
        let centre = self.centre + TableVector::new(x.into(), y.into()) * self.radius_mm;
        Self { centre, radius_mm: self.radius_mm * f64::from(scale) }
    }
}

/// Colours by ring, channel and ray.
pub struct Polar([[Round; 3]; RINGS]);

impl Polar {
    pub fn blank() -> Self {
        Self([[[0.0; RAYS]; 3]; RINGS])
    }

    pub fn sample(picture: &Picture, patch: &Neighbourhood, circle: Circle) -> Self {
        let mut polar = Self::blank();
        polar.resample(picture, patch, circle, 0..RINGS);
        polar
    }

    /// Replaces some of the rings.
    pub fn resample(&mut self, picture: &Picture, patch: &Neighbourhood, circle: Circle, rings: Range<usize>) {
        sample_rings(picture, patch, circle, rings.start, &mut self.0[rings]);
    }

    #[inline(always)]
    pub fn at(&self, ring: usize, ray: usize) -> Rgb {
        [self.0[ring][0][ray], self.0[ring][1][ray], self.0[ring][2][ray]]
    }

    #[inline(always)]
    pub fn levels(&self, ring: usize, channel: usize) -> &Round {
        &self.0[ring][channel]
    }

    /// The squared difference of colour between the two neighbours of each sample on a ring.
    #[inline(always)]
    pub fn sideways_squared(&self, ring: usize) -> Round {
        let mut squared = [0.0; RAYS];
        for levels in &self.0[ring] {
            let mut wrapped = [0.0; RAYS + 2];
            wrapped[1..=RAYS].copy_from_slice(levels);
            (wrapped[0], wrapped[RAYS + 1]) = (levels[RAYS - 1], levels[0]);
            squared = each_ray(|ray| squared[ray] + (wrapped[ray + 2] - wrapped[ray]).powi(2));
        }
        squared
    }
}

fn sample_rings(picture: &Picture, patch: &Neighbourhood, circle: Circle, first: usize, rings: &mut [[Round; 3]]) {
    let project = |axis: usize, x: f32, y: f32| patch.px_per_mm_x[axis] * x + patch.px_per_mm_y[axis] * y;
    let (shift, step_mm) = (circle.centre - patch.origin, circle.radius_mm as f32 * STEP);
    let centre = [0, 1].map(|axis| patch.origin_px[axis] + project(axis, shift.x as f32, shift.y as f32));
    let (cosines, sines) = (&*COSINES, &*SINES);
    let steps = [0, 1].map(|axis| each_ray(|ray| project(axis, cosines[ray], sines[ray]) * step_mm));
    for (ring, colours) in (first..).zip(rings) {
        let along = |axis: usize| each_ray(|ray| centre[axis] + steps[axis][ray] * ring as f32);
        read_run(picture, &along(0), &along(1), colours);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranking_matches_sorting() {
        let mut random = fastrand::Rng::with_seed(8);
        for share in [0.0, 0.12, 0.5, 0.88].repeat(50) {
            let mut round: Round = std::array::from_fn(|_| f32::from(random.i8(-9..9)));
            assert_eq!(ranked(&round, share), crate::vision::detect::numbers::quantile(&mut round, share));
        }
    }

    #[test]
    fn vector_sampling_matches_plain_interpolation() {
        let mut random = fastrand::Rng::with_seed(7);
        let picture = Picture::from_fn(60, 50, |_, _| image::Rgb([random.u8(..), random.u8(..), random.u8(..)]));
        let origin = TablePoint::new(0.0, 0.0);
        let patch =
            Neighbourhood { origin, origin_px: [30.3, 24.6], px_per_mm_x: [1.1, 0.2], px_per_mm_y: [-0.1, 0.8] };
        let polar = Polar::sample(&picture, &patch, Circle { centre: origin, radius_mm: 10.0 });
        for (ring, ray) in (0..RINGS * RAYS).map(|i| (i / RAYS, i % RAYS)) {
            let (x, y) = (ring as f32 * COSINES[ray], ring as f32 * SINES[ray]);
            let plain =
                image::imageops::interpolate_bilinear(&picture, 30.3 + 1.1 * x - 0.1 * y, 24.6 + 0.2 * x + 0.8 * y)
                    .unwrap();
            assert!((0..3).all(|channel| (polar.at(ring, ray)[channel] - f32::from(plain[channel])).abs() <= 1.0));
        }
    }
}
