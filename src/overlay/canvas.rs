//! The surface that an overlay is laid out on, and the paint that results.

use std::rc::Rc;

use super::{Palette, Rgba};
use crate::geometry::{ImagePoint, TablePoint};

/// A picture or a part of the window, measured from its top left corner.
pub struct Canvas<'a> {
    pub size_px: [f64; 2],
    pub canvas_from_table: &'a dyn Fn(TablePoint) -> ImagePoint,
    /// Whether a lens bends straight lines, so that long ones must be drawn in pieces.
    pub bent: bool,
    /// The width of some text in [`super::LABEL_FONT`], given the size of an em.
    pub text_width: &'a dyn Fn(&str, f64) -> f64,
    /// Multiplies widths, text and the least size of symbols. 1 suits a canvas about 1000 px wide.
    pub scale: f64,
    pub palette: Palette,
}

impl Canvas<'_> {
    pub(super) fn project(&self, point: TablePoint) -> ImagePoint {
        (self.canvas_from_table)(point)
    }

    /// The length on the canvas of `length_mm` on the mat near `at`.
    pub(super) fn length_px(&self, at: TablePoint, length_mm: f64) -> f64 {
        let here = self.project(at);
        let along = |dx, dy| here.distance(self.project(TablePoint::new(at.x + dx, at.y + dy)));
        f64::midpoint(along(length_mm, 0.0), along(0.0, length_mm))
    }
}

/// One thing to draw, in the canvas's pixels. Lines and fills may reach past its edges.
#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    /// Joined segments. It is closed if it ends where it began.
    Line { points: Vec<ImagePoint>, width_px: f64, colour: Rgba },
    /// Separate segments: a grid, or dashes.
    Segments { ends: Segments, width_px: f64, colour: Rgba },
    /// A convex polygon, wound either way.
    Fill { corners: Vec<ImagePoint>, colour: Rgba },
    /// One line of [`super::LABEL_FONT`], with an em of `size_px`.
    Text { centre: ImagePoint, text: String, size_px: f64, colour: Rgba },
}

/// The ends of separate segments. They are most of what is drawn, so a shadow shares its original's memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Segments {
    ends: Rc<Vec<[ImagePoint; 2]>>,
    shift_px: f64,
    taken: usize,
}

impl Segments {
    pub(super) fn new(ends: Vec<[ImagePoint; 2]>) -> Self {
        Self { ends: Rc::new(ends), shift_px: 0.0, taken: 0 }
    }

    /// The same segments, down and to the right.
    pub(super) fn shifted(&self, by_px: f64) -> Self {
        Self { shift_px: self.shift_px + by_px, ..self.clone() }
    }
}

impl Iterator for Segments {
    type Item = [ImagePoint; 2];

    fn next(&mut self) -> Option<Self::Item> {
        let ends = self.ends.get(self.taken)?;
        self.taken += 1;
        Some(ends.map(|end| ImagePoint::new(end.x + self.shift_px, end.y + self.shift_px)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.ends.len() - self.taken;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Segments {}
