//! Reading a picture between its pixels, and finding edges in it to a fraction of one.

use std::borrow::Cow;

use image::GrayImage;
use multiversion::multiversion;

use super::detect::numbers::mix;
use super::sampling::for_each_colour;
use crate::geometry::ImagePoint;
use crate::picture::{Picture, no_longer_than, shrunk_by};

/// Calibration gains nothing from more pixels than this along a picture's longer side.
const WORKING_SIDE_PX: u32 = 2200;

/// The distance between the samples of a [`ColourProfile`].
pub(super) const PROFILE_STEP_PX: f64 = 0.5;

pub(super) fn size_of(picture: &Picture) -> [u32; 2] {
    [picture.width(), picture.height()]
}

pub(super) fn at_working_size(picture: &Picture) -> Cow<'_, Picture> {
    no_longer_than(picture, WORKING_SIDE_PX)
}

/// Where `pixel` of a picture of one size lies in the same picture at another.
pub(super) fn rescaled(pixel: ImagePoint, from_px: [u32; 2], to_px: [u32; 2]) -> ImagePoint {
    let along = |at: f64, axis: usize| (at + 0.5) * f64::from(to_px[axis]) / f64::from(from_px[axis]) - 0.5;
    ImagePoint::new(along(pixel.x, 0), along(pixel.y, 1))
}

/// Brightness, with each `factor` × `factor` block of pixels averaged into one.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn grey(picture: &Picture, factor: u32) -> GrayImage {
    let small = if factor > 1 { Cow::Owned(shrunk_by(picture, factor)) } else { Cow::Borrowed(picture) };
    let mut grey = GrayImage::new(small.width(), small.height());
    for (level, [red, green, blue]) in grey.iter_mut().zip(small.as_chunks::<3>().0) {
        *level = ((u16::from(*red) + 2 * u16::from(*green) + u16::from(*blue) + 2) / 4) as u8;
    }
    grey
}

/// The colour at `at`, or `None` outside the picture. [`for_each_colour`] is quicker for many places.
pub(super) fn colour_at(picture: &Picture, at: ImagePoint) -> Option<[f32; 3]> {
    let (width, height) = picture.dimensions();
    if !(at.x >= 0.0 && at.y >= 0.0 && at.x < f64::from(width) - 1.0 && at.y < f64::from(height) - 1.0) {
        return None;
    }
    // In 256ths of a pixel, which one conversion splits into the pixel and the fraction.
    let (x, y) = ((at.x * 256.0) as u32, (at.y * 256.0) as u32);
    let (right, down) = (f32::from(x as u8) / 256.0, f32::from(y as u8) / 256.0);
    let from_upper = &picture.as_raw()[((y >> 8) as usize * width as usize + (x >> 8) as usize) * 3..];
    let along = |[r, g, b, next @ ..]: [u8; 6]| mix([r, g, b].map(f32::from), next.map(f32::from), right);
    Some(mix(along(*from_upper.first_chunk()?), along(*from_upper[width as usize * 3..].first_chunk()?), down))
}

pub(super) fn brightness([red, green, blue]: [f32; 3]) -> f32 {
    (red + 2.0 * green + blue) / 4.0
}

pub(super) fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn length(colour: [f32; 3]) -> f32 {
    dot(colour, colour).sqrt()
}

pub(super) fn difference(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub(super) fn brightness_at(picture: &Picture, at: ImagePoint) -> Option<f32> {
    colour_at(picture, at).map(brightness)
}

/// A place where an edge is expected, and the unit direction across it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub at: ImagePoint,
    across: [f64; 2],
    /// How much of the edge, to either side, is averaged.
    half_length_px: f64,
}

impl Crossing {
    /// Across the middle of the stretch of edge from `from` to `to`, heading for the side on which `beyond` lies.
    pub fn of(from: ImagePoint, to: ImagePoint, beyond: ImagePoint) -> Self {
        let at = ImagePoint::new((from.x + to.x) / 2.0, (from.y + to.y) / 2.0);
        let length = from.distance(to).max(1e-9);
        let across = [(to.y - from.y) / length, (from.x - to.x) / length];
        let sign = (across[0] * (beyond.x - at.x) + across[1] * (beyond.y - at.y)).signum();
        Self { at, across: across.map(|part| part * sign), half_length_px: length / 2.0 }
    }

    pub fn point(&self, across_px: f64) -> ImagePoint {
        ImagePoint::new(self.at.x + self.across[0] * across_px, self.at.y + self.across[1] * across_px)
    }

    /// How far `pixel` lies across the edge.
    pub fn offset_of(&self, pixel: ImagePoint) -> f64 {
        self.across[0] * (pixel.x - self.at.x) + self.across[1] * (pixel.y - self.at.y)
    }

    /// The colours from `reach_px` before the edge to as far beyond it.
    pub fn profile(&self, picture: &Picture, reach_px: f64) -> ColourProfile {
        let middle = (reach_px / PROFILE_STEP_PX).ceil() as i32;
        let lanes = (self.half_length_px.round() as i32).clamp(1, 4);
        let lane_px = self.half_length_px / f64::from(lanes);
        let (count, share) = (2 * middle as usize + 1, 1.0 / (2 * lanes + 1) as f32);
        let step = self.across.map(|part| (part * PROFILE_STEP_PX) as f32);
        let (mut colours, start) = (vec![Some([0.0; 3]); count], self.point(f64::from(-middle) * PROFILE_STEP_PX));
        for along in (-lanes..=lanes).map(|lane| f64::from(lane) * lane_px) {
            let [x, y] = [start.x - self.across[1] * along, start.y + self.across[0] * along].map(|px| px as f32);
            let place = |i: usize| [x + step[0] * i as i32 as f32, y + step[1] * i as i32 as f32];
            for_each_colour(picture, count, place, |i, colour| add_share(&mut colours[i], colour, share));
        }
        ColourProfile { colours }
    }
}

/// A sum of which any part is unknown is unknown too.
#[inline(always)]
pub(super) fn add_share(sum: &mut Option<[f32; 3]>, colour: Option<[f32; 3]>, share: f32) {
    *sum = sum.zip(colour).map(|([r, g, b], more)| [r + more[0] * share, g + more[1] * share, b + more[2] * share]);
}

/// Colours along a line across an edge. Those outside the picture are `None`.
pub(super) struct ColourProfile {
    colours: Vec<Option<[f32; 3]>>,
}

/// An edge found in a [`ColourProfile`].
#[derive(Clone, Copy, Debug)]
pub(super) struct ProbeEdge {
    pub offset_px: f64,
    /// The change in level over the steepest pixel.
    pub steepness: f64,
    /// The whole change divided by the steepness: about 1.5 in a sharp picture.
    pub width_px: f64,
}

impl ColourProfile {
    fn index_of(&self, offset_px: f64) -> isize {
        (self.colours.len() / 2) as isize + (offset_px / PROFILE_STEP_PX).round() as isize
    }

    fn colour(&self, index: isize) -> Option<[f32; 3]> {
        *self.colours.get(usize::try_from(index).ok()?)?
    }

    /// The colour a little beyond `offset_px` less the colour a little before it. A thin line makes little of this.
    pub fn contrast(&self, offset_px: f64) -> Option<[f32; 3]> {
        let index = self.index_of(offset_px);
        let mut sum = [0.0; 3];
        for away in [1, 3, 5, 7] {
            let (before, beyond) = (self.colour(index - away)?, self.colour(index + away)?);
            sum = [0, 1, 2].map(|c| sum[c] + (beyond[c] - before[c]) / 4.0);
        }
        Some(sum)
    }

    /// The colours clear of an edge at `offset_px`, before it and beyond it.
    pub fn flanks(&self, offset_px: f64) -> Option<[[f32; 3]; 2]> {
        Some([self.colour(self.index_of(offset_px - 5.0))?, self.colour(self.index_of(offset_px + 5.0))?])
    }

    /// The steepest rise in `level` within `reach_px` of `near_px`.
    pub fn rise(&self, near_px: f64, reach_px: f64, level: impl Fn([f32; 3]) -> f32) -> Option<ProbeEdge> {
        let slope = |index: isize| Some(f64::from(level(self.colour(index + 1)?) - level(self.colour(index - 1)?)));
        let slopes = (self.index_of(near_px - reach_px)..=self.index_of(near_px + reach_px))
            .filter_map(|index| Some((index, slope(index)?)));
        let (peak, steepness) = slopes.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, slope)| *slope > 0.0)?;
        if slope(peak - 1)? > steepness || slope(peak + 1)? > steepness {
            return None;
        }
        // The centre of the peak's upper part: its skirts belong to noise and to neighbouring edges.
        let floor = 0.3 * steepness;
        let (mut mass, mut moment, mut rise) = (steepness - floor, 0.0, steepness);
        for direction in [-1, 1] {
            for away in (1..16).map(|steps| steps * direction) {
                let Some(slope) = slope(peak + away).filter(|slope| *slope > 0.0) else { break };
                rise += slope;
                if slope <= floor {
                    break;
                }
                mass += slope - floor;
                moment += (slope - floor) * away as f64;
            }
        }
        let offset_px = ((peak - self.index_of(0.0)) as f64 + moment / mass) * PROFILE_STEP_PX;
        Some(ProbeEdge { offset_px, steepness, width_px: rise * PROFILE_STEP_PX / steepness })
    }
}
