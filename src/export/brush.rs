//! Smooth, translucent strokes and fills. imageproc's lines are one pixel wide, and its fills are opaque.

use std::ops::Range;

use image::GrayImage;

use super::lettering;
use crate::geometry::ImagePoint;
use crate::overlay::{Paint, Rgba};
use crate::picture::Picture;

/// Long segments are drawn in pieces of this length, so that a diagonal does not visit its whole bounding box.
const PIECE_PX: f64 = 24.0;

/// Gathers the pixels of one shape, then inks them all at once, so that its parts do not darken where they overlap.
/// Places are measured from the picture's corner.
pub(super) struct Inker {
    picture: Picture,
    cover: Vec<u8>,
    covered: Vec<usize>,
}

impl Inker {
    pub fn new(picture: Picture) -> Self {
        Self { cover: vec![0; picture.len() / 3], covered: Vec::new(), picture }
    }

    pub fn paint(&mut self, paints: impl IntoIterator<Item = Paint>) {
        for paint in paints {
            let colour = match paint {
                Paint::Line { points, width_px, colour } => {
                    points.windows(2).for_each(|ends| self.segment([ends[0], ends[1]], width_px));
                    colour
                }
                Paint::Segments { ends, width_px, colour } => {
                    ends.into_iter().for_each(|ends| self.segment(ends, width_px));
                    colour
                }
                Paint::Fill { corners, colour } => {
                    self.convex(&corners);
                    colour
                }
                Paint::Text { centre, text, size_px, colour } => {
                    self.stencil(&lettering::stencil(&text, size_px), centre);
                    colour
                }
            };
            self.ink(colour);
        }
    }

    /// A straight stroke with round ends.
    pub fn segment(&mut self, [a, b]: [ImagePoint; 2], width_px: f64) {
        let (dx, dy) = (b.x - a.x, b.y - a.y);
        let along = |share: f64| ImagePoint::new(a.x + dx * share, a.y + dy * share);
        let (per_square, reach_px) = ((dx * dx + dy * dy).max(f64::EPSILON).recip(), width_px.max(1.0) / 2.0 + 0.5);
        let cover = |p: ImagePoint| {
            let share = ((p.x - a.x) * dx + (p.y - a.y) * dy) * per_square;
            let nearest = along(share.clamp(0.0, 1.0));
            let squared = (p.x - nearest.x).powi(2) + (p.y - nearest.y).powi(2);
            if squared < reach_px * reach_px { (reach_px - squared.sqrt()).min(1.0) * width_px.min(1.0) } else { 0.0 }
        };
        let pieces = (a.distance(b) / PIECE_PX).ceil().clamp(1.0, 1000.0);
        for piece in (0..pieces as u32).map(f64::from) {
            self.shade(&[along(piece / pieces), along((piece + 1.0) / pieces)], width_px / 2.0 + 1.0, cover);
        }
    }

    /// A convex polygon, wound either way.
    fn convex(&mut self, corners: &[ImagePoint]) {
        let sides = || corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| a != b);
        let winding = sides().map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f64>().signum();
        let inward = |(a, b): (&ImagePoint, &ImagePoint)| {
            let scale = winding / a.distance(*b);
            (*a, (a.y - b.y) * scale, (b.x - a.x) * scale)
        };
        let normals: Vec<_> = sides().map(inward).collect();
        if normals.len() >= 3 {
            let depths = |p: ImagePoint| normals.iter().map(move |(a, nx, ny)| (p.x - a.x) * nx + (p.y - a.y) * ny);
            self.shade(corners, 1.0, |p| depths(p).fold(0.5, f64::min) + 0.5);
        }
    }

    /// The white of `stencil`, centred on a place.
    pub fn stencil(&mut self, stencil: &GrayImage, centre: ImagePoint) {
        let (width, height) = (f64::from(stencil.width()), f64::from(stencil.height()));
        let from = ImagePoint::new((centre.x - width / 2.0).round(), (centre.y - height / 2.0).round());
        self.shade(&[from, ImagePoint::new(from.x + width, from.y + height)], 0.0, |p| {
            let level = stencil.get_pixel_checked((p.x - from.x) as u32, (p.y - from.y) as u32);
            level.map_or(0.0, |level| f64::from(level[0]) / 255.0)
        });
    }

    /// Colours all that has been gathered since the last time.
    pub fn ink(&mut self, [red, green, blue, alpha]: Rgba) {
        let pixels = self.picture.as_chunks_mut::<3>().0;
        for index in self.covered.drain(..) {
            let share = f32::from(std::mem::take(&mut self.cover[index])) * f32::from(alpha) / (255.0 * 255.0);
            for (level, ink) in pixels[index].iter_mut().zip([red, green, blue]) {
                *level = (f32::from(*level) * (1.0 - share) + f32::from(ink) * share + 0.5) as u8;
            }
        }
    }

    pub fn into_picture(self) -> Picture {
        self.picture
    }

    /// Asks `cover` about the centre of every pixel within `margin_px` of the box round `points`.
    fn shade(&mut self, points: &[ImagePoint], margin_px: f64, cover: impl Fn(ImagePoint) -> f64) {
        let columns = span(points.iter().map(|point| point.x), margin_px, self.picture.width());
        for y in span(points.iter().map(|point| point.y), margin_px, self.picture.height()) {
            for x in columns.clone() {
                let level = (cover(ImagePoint::new(x as f64 + 0.5, y as f64 + 0.5)) * 255.0 + 0.5) as u8;
                let index = y * self.picture.width() as usize + x;
                if level > 0 && self.cover[index] == 0 {
                    self.covered.push(index);
                }
                self.cover[index] = self.cover[index].max(level);
            }
        }
    }
}

fn span(places: impl Iterator<Item = f64>, margin_px: f64, size_px: u32) -> Range<usize> {
    let (low, high) = places.fold((f64::MAX, f64::MIN), |(low, high), place| (low.min(place), high.max(place)));
    (low - margin_px) as usize..((high + margin_px).ceil() as usize).min(size_px as usize)
}
