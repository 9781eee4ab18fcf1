//! Dark four-sided shapes, to about a pixel.

use image::{GrayImage, Luma};
use imageproc::contours::{BorderType, find_contours};
use imageproc::geometry::{contour_area, convex_hull};
use imageproc::point::Point;
use multiversion::multiversion;

use super::signed_area;
use crate::geometry::ImagePoint;
use crate::picture::Picture;
use crate::vision::probe;

/// How much darker than its surroundings a pixel must be. Lower finds fainter markers, and more noise to sift.
const DARKER_BY: u32 = 6;
/// A marker has six cells a side, and none can be read at under a pixel and a half.
const SHORTEST_SIDE_PX: f64 = 8.0;

/// Where the levels span less than this there is no marker, and nothing counts as dark.
const LEAST_RANGE: u8 = 20;

/// How a pixel is judged dark. Lengths are pixels of the shrunk picture.
#[derive(Clone, Copy)]
pub enum Threshold {
    /// It is darker than the mean around it.
    Mean { radius: u32 },
    /// It lies in the lowest quarter of the levels in its own tile and the next ones. A shadow's edge across a card's
    /// border is darker than the mean, and so joins the marker to the mat, but it is not as dark as this.
    Range { tile: u32 },
}

impl Threshold {
    /// White where the picture is dark.
    fn dark_parts(self, grey: &GrayImage) -> GrayImage {
        match self {
            Self::Mean { radius } => darker_than_the_mean(grey, radius as usize),
            Self::Range { tile } => lowest_quarter(grey, tile),
        }
    }
}

/// The inverse of imageproc's `adaptive_threshold`, which takes ten times as long.
#[multiversion(targets("x86_64+avx2"))]
fn darker_than_the_mean(grey: &GrayImage, radius: usize) -> GrayImage {
    let (width, rows) = (grey.width() as usize, grey.chunks_exact(grey.width() as usize).collect::<Vec<&[u8]>>());
    let span = |at: usize, count: usize| at.saturating_sub(radius)..(at + radius + 1).min(count);
    let widths: Vec<u32> = (0..width).map(|x| span(x, width).len() as u32).collect();
    // `running` holds the sum of the columns before each place, and begins `radius` places left of the picture.
    let (mut columns, mut running, mut summed) =
        (vec![0_u32; width + radius], vec![0_u32; width + 2 * radius + 1], 0..0);
    let mut dark = GrayImage::new(grey.width(), grey.height());
    for (y, marks) in dark.chunks_exact_mut(width).enumerate() {
        let wanted = span(y, rows.len());
        for (lines, sign) in [(summed.end..wanted.end, 1), (summed.start..wanted.start, u32::MAX)] {
            for line in &rows[lines] {
                for (sum, level) in columns.iter_mut().zip(*line) {
                    *sum = sum.wrapping_add(u32::from(*level).wrapping_mul(sign));
                }
            }
        }
        let (height, mut total) = (wanted.len() as u32, 0_u32);
        summed = wanted;
        for (running, column) in running[radius + 1..].iter_mut().zip(&columns) {
            total = total.wrapping_add(*column);
            *running = total;
        }
        let (before, through) = (&running[..width], &running[2 * radius + 1..][..width]);
        for (x, (mark, level)) in marks.iter_mut().zip(rows[y]).enumerate() {
            let least = (u32::from(*level) + DARKER_BY + 1).wrapping_mul(widths[x]).wrapping_mul(height);
            *mark = if through[x].wrapping_sub(before[x]) >= least { u8::MAX } else { 0 };
        }
    }
    dark
}

fn lowest_quarter(grey: &GrayImage, tile: u32) -> GrayImage {
    let (columns, rows) = (grey.width().div_ceil(tile), grey.height().div_ceil(tile));
    let mut ranges = vec![(u8::MAX, u8::MIN); (columns * rows) as usize];
    for (x, y, Luma([level])) in grey.enumerate_pixels() {
        let range = &mut ranges[(y / tile * columns + x / tile) as usize];
        *range = (range.0.min(*level), range.1.max(*level));
    }
    let limits = GrayImage::from_fn(columns, rows, |x, y| {
        let near = |at: u32, count: u32| at.saturating_sub(1)..(at + 2).min(count);
        let tiles = near(y, rows).flat_map(|y| near(x, columns).map(move |x| (y * columns + x) as usize));
        let (low, high) =
            tiles.fold((u8::MAX, u8::MIN), |(low, high), i| (low.min(ranges[i].0), high.max(ranges[i].1)));
        Luma([if high - low < LEAST_RANGE { 0 } else { low + (high - low) / 4 }])
    });
    let is_dark = |x: u32, y: u32| grey[(x, y)][0] < limits[(x / tile, y / tile)][0];
    GrayImage::from_fn(grey.width(), grey.height(), |x, y| Luma([u8::from(is_dark(x, y)) * u8::MAX]))
}

/// Clockwise corners of the dark shapes in the picture, which is first shrunk by `factor`.
pub fn dark_quads(picture: &Picture, factor: u32, threshold: Threshold) -> Vec<[ImagePoint; 4]> {
    let grey = probe::grey(picture, factor);
    if grey.width().min(grey.height()) < 16 {
        return Vec::new();
    }
    let mut dark = threshold.dark_parts(&grey);
    // imageproc takes a shape that touches the left border for a hole, and may then lose its neighbours.
    dark.chunks_exact_mut(grey.width() as usize).for_each(|row| row[0] = 0);
    let enlarged = |at: f64| (at + 0.5) * f64::from(factor) - 0.5;
    find_contours::<i32>(&dark)
        .into_iter()
        .filter(|contour| contour.border_type == BorderType::Outer)
        .filter(|contour| contour.points.len() as f64 >= 4.0 * SHORTEST_SIDE_PX)
        .filter_map(|contour| quad_around(contour.points))
        .map(|quad| quad.map(|corner| ImagePoint::new(enlarged(corner.x), enlarged(corner.y))))
        .collect()
}

/// Going by the convex hull forgives a bite out of one side.
fn quad_around(outline: Vec<Point<i32>>) -> Option<[ImagePoint; 4]> {
    let length = outline.len() as f64;
    let hull = convex_hull(outline);
    let points: Vec<_> = hull.iter().map(|point| ImagePoint::new(point.x.into(), point.y.into())).collect();
    let mut quad = largest_quad(&points)?;
    if signed_area(&quad) < 0.0 {
        quad.reverse();
    }
    let sides = [0, 1, 2, 3].map(|i| quad[i].distance(quad[(i + 1) % 4]));
    let perimeter: f64 = sides.iter().sum();
    let is_quad = signed_area(&quad) > 0.8 * contour_area(&hull) && length < 2.2 * perimeter;
    let is_plump = sides.iter().all(|side| *side >= SHORTEST_SIDE_PX.max(perimeter / 14.0))
        && signed_area(&quad) > perimeter * perimeter / 45.0;
    (is_quad && is_plump).then_some(quad)
}

/// The longest diagonal and the farthest point on each side of it, then each diagonal in turn chosen anew.
fn largest_quad(hull: &[ImagePoint]) -> Option<[ImagePoint; 4]> {
    let most = |score: &dyn Fn(ImagePoint) -> f64| hull.iter().copied().max_by(|a, b| score(*a).total_cmp(&score(*b)));
    let flanks = |a: ImagePoint, c: ImagePoint| {
        let leftness = |p: ImagePoint| (c.y - a.y) * (p.x - a.x) - (c.x - a.x) * (p.y - a.y);
        Some((most(&leftness)?, most(&|p| -leftness(p))?))
    };
    let start = *hull.first()?;
    let a = most(&|p| p.distance(start))?;
    let (b, d) = flanks(a, most(&|p| p.distance(a))?)?;
    let (c, a) = flanks(b, d)?;
    let (b, d) = flanks(a, c)?;
    Some([a, b, c, d])
}

/// Where two lines cross, each given by two points.
pub fn meeting([a, b]: [ImagePoint; 2], [c, d]: [ImagePoint; 2]) -> Option<ImagePoint> {
    let cross = (b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x);
    let share = ((c.x - a.x) * (d.y - c.y) - (c.y - a.y) * (d.x - c.x)) / cross;
    (share.abs() < 3.0).then(|| ImagePoint::new(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_running_threshold_is_the_inverse_of_imageprocs() {
        let mut random = fastrand::Rng::with_seed(3);
        let grey = GrayImage::from_fn(37, 20, |_, _| Luma([random.u8(100..130)]));
        for radius in [2, 7, 18] {
            let mut light = imageproc::contrast::adaptive_threshold(&grey, radius, DARKER_BY as i32);
            image::imageops::invert(&mut light);
            assert_eq!(darker_than_the_mean(&grey, radius as usize), light);
        }
    }
}
