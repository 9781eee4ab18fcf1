//! Text in the label font, for pictures.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScale};
use image::{GrayImage, Luma};
use imageproc::drawing::{draw_text_mut, text_size};

use crate::overlay::LABEL_FONT;
use crate::rules::is_invisible;

static FONT: LazyLock<FontRef> = LazyLock::new(|| FontRef::try_from_slice(LABEL_FONT).expect("the font is built in"));

pub(super) fn width(text: &str, em_px: f64) -> f64 {
    text_size(scale(em_px), &*FONT, &drawable(text)).0.into()
}

/// The width in a browser, which has the letters that the font lacks. Most of those are as wide as they are tall.
pub(super) fn width_in_browser(text: &str, em_px: f64) -> f64 {
    let (known, lacking): (String, String) = text.chars().filter(|c| !is_invisible(*c)).partition(|c| has_glyph(*c));
    width(&known, em_px) + lacking.chars().map(|c| if c < '\u{2e80}' { 0.6 } else { 1.0 }).sum::<f64>() * em_px
}

/// One line of text, white on black.
pub(super) fn stencil(text: &str, em_px: f64) -> GrayImage {
    let mut stencil = GrayImage::new(width(text, em_px) as u32 + 2, scale(em_px).y.ceil() as u32);
    draw_text_mut(&mut stencil, Luma([255]), 1, 0, scale(em_px), &*FONT, &drawable(text));
    stencil
}

/// A letter that the font lacks is drawn as a box, which an invisible character must not be.
fn drawable(text: &str) -> String {
    text.chars().filter(|c| !is_invisible(*c)).collect()
}

fn has_glyph(c: char) -> bool {
    FONT.glyph_id(c).0 != 0
}

/// ab_glyph sizes a font by the height of its line.
fn scale(em_px: f64) -> PxScale {
    PxScale::from(em_px as f32 * FONT.height_unscaled() / FONT.units_per_em().unwrap_or(1000.0))
}
