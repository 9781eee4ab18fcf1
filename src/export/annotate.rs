//! An overlay drawn into a picture, in the picture's own perspective.

use ab_glyph::{Font, FontRef, PxScale};
use image::{GrayImage, Luma};
use imageproc::drawing::{draw_text_mut, text_size};

use super::brush::Brush;
use crate::geometry::{ImagePoint, View};
use crate::overlay::{Canvas, LABEL_FONT, Overlay, Paint, Palette, lay_out};
use crate::picture::Picture;

/// Lines and labels have their natural size on a picture this wide.
const NATURAL_SIDE_PX: f64 = 1400.0;

/// A copy of `picture`, which `view` describes, with `overlay` drawn on it.
pub fn annotate(picture: &Picture, view: &View, overlay: &Overlay) -> Picture {
    let font = FontRef::try_from_slice(LABEL_FONT).expect("the font is built in");
    let (width, height) = (f64::from(picture.width()), f64::from(picture.height()));
    let zoom = width / f64::from(view.picture_px[0]);
    let canvas = Canvas {
        size_px: [width, height],
        canvas_from_table: &|point| {
            // A canvas is measured from its corner, and a picture from the centre of its first pixel.
            let pixel = view.image_from_table(point, 0.0);
            ImagePoint::new((pixel.x + 0.5) * zoom, (pixel.y + 0.5) * zoom)
        },
        bent: true,
        text_width: &|text, em_px| text_size(scale_of(&font, em_px), &font, text).0.into(),
        scale: (width.max(height) / NATURAL_SIDE_PX).max(0.7),
        palette: Palette::Picture,
    };
    let mut brush = Brush::new(picture.clone());
    for paint in lay_out(overlay, &canvas) {
        let colour = match paint {
            Paint::Line { points, width_px, colour } => {
                points.windows(2).for_each(|ends| brush.segment([ends[0], ends[1]], width_px));
                colour
            }
            Paint::Segments { ends, width_px, colour } => {
                ends.into_iter().for_each(|ends| brush.segment(ends, width_px));
                colour
            }
            Paint::Fill { corners, colour } => {
                brush.convex(&corners);
                colour
            }
            Paint::Text { centre, text, size_px, colour } => {
                brush.stencil(&lettering(&font, &text, size_px), centre);
                colour
            }
        };
        brush.ink(colour);
    }
    brush.into_picture()
}

/// ab_glyph sizes a font by the height of its line.
fn scale_of(font: &FontRef, em_px: f64) -> PxScale {
    PxScale::from(em_px as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0))
}

/// One line of text, white on black.
fn lettering(font: &FontRef, text: &str, em_px: f64) -> GrayImage {
    let scale = scale_of(font, em_px);
    let mut stencil = GrayImage::new(text_size(scale, font, text).0 + 2, scale.y.ceil() as u32);
    draw_text_mut(&mut stencil, Luma([255]), 1, 0, scale, font, text);
    stencil
}
