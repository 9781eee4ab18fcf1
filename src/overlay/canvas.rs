//! The surface that an overlay is laid out on, and the paint that results.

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
    Segments { ends: Vec<[ImagePoint; 2]>, width_px: f64, colour: Rgba },
    /// A convex polygon, wound either way.
    Fill { corners: Vec<ImagePoint>, colour: Rgba },
    /// One line of [`super::LABEL_FONT`], with an em of `size_px`.
    Text { centre: ImagePoint, text: String, size_px: f64, colour: Rgba },
}
