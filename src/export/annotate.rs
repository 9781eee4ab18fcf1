//! An overlay drawn into a picture, in the picture's own perspective.

use super::brush::Inker;
use super::lettering;
use crate::geometry::{ImagePoint, TablePoint, View};
use crate::overlay::{Canvas, Overlay, Palette, lay_out};
use crate::picture::Picture;

/// Lines and labels have their natural size on a picture this wide.
const NATURAL_SIDE_PX: f64 = 1400.0;

/// A copy of `picture`, which `view` describes, with `overlay` drawn on it.
pub fn annotate(picture: &Picture, view: &View, overlay: &Overlay) -> Picture {
    let (width, height) = (f64::from(picture.width()), f64::from(picture.height()));
    let zoom = width / f64::from(view.picture_px[0]);
    let canvas_from_table = |point| {
        // A canvas is measured from its corner, and a picture from the centre of its first pixel.
        let pixel = view.image_from_table(point, 0.0);
        ImagePoint::new((pixel.x + 0.5) * zoom, (pixel.y + 0.5) * zoom)
    };
    draw_on(picture.clone(), overlay, &canvas_from_table, (width.max(height) / NATURAL_SIDE_PX).max(0.7))
}

/// `scale` is how many times their natural size lines and labels have.
pub fn draw_on(
    picture: Picture,
    overlay: &Overlay,
    canvas_from_table: &dyn Fn(TablePoint) -> ImagePoint,
    scale: f64,
) -> Picture {
    let size_px = [picture.width(), picture.height()].map(f64::from);
    let canvas = Canvas {
        size_px,
        canvas_from_table,
        bent: true,
        text_width: &lettering::width,
        scale,
        palette: Palette::Picture,
    };
    let mut brush = Inker::new(picture);
    brush.paint(lay_out(overlay, &canvas));
    brush.into_picture()
}
