//! Dark four-sided shapes, to about a pixel.

use image::{GrayImage, Luma};
use imageproc::contours::{BorderType, find_contours};
use imageproc::contrast::adaptive_threshold;
use imageproc::geometry::{contour_area, convex_hull};
use imageproc::point::Point;

use super::signed_area;
use crate::geometry::ImagePoint;
use crate::picture::Picture;
use crate::vision::probe;

/// How much darker than its surroundings a pixel must be. Lower finds fainter markers, and more noise to sift.
const DARKER_BY: i32 = 6;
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
            Self::Mean { radius } => {
                let mut dark = adaptive_threshold(grey, radius, DARKER_BY);
                dark.iter_mut().for_each(|level| *level = !*level);
                dark
            }
            Self::Range { tile } => lowest_quarter(grey, tile),
        }
    }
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
