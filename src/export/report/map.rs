//! A map of some turns, framed on the ships, as paint or as SVG.

use std::fmt::Write;

use maud::{Markup, html};

use crate::export::lettering;
use crate::geometry::{ImagePoint, TablePoint};
use crate::overlay::{Canvas, Ink, Paint, Palette, Rgba, Tracks, lay_out};

/// Room round the outermost ships for their names, before scaling.
const MARGIN_PX: [f64; 2] = [70.0, 42.0];
/// A close fight is still shown with some of the table round it.
const LEAST_SPAN_MM: f64 = 380.0;

/// Narrow enough that its labels can be read when a phone shrinks it.
const SVG_WIDTH_PX: f64 = 640.0;
/// More names than this are written smaller, on a taller map, so that they all find room.
const MOST_IN_LARGE_TYPE: usize = 12;

pub(super) fn is_crowded(tracks: &Tracks) -> bool {
    tracks.overlay.labels.len() > MOST_IN_LARGE_TYPE
}

pub(super) fn framed(
    tracks: &Tracks,
    size_px: [f64; 2],
    scale: f64,
    palette: Palette,
    text_width: fn(&str, f64) -> f64,
) -> Vec<Paint> {
    let [(middle_x, span_x), (middle_y, span_y)] = [0, 1].map(|axis| {
        let along = || tracks.places.iter().map(move |place| [place.x, place.y][axis]);
        let [low, high] = [f64::min, f64::max].map(|pick| along().reduce(pick).unwrap_or_default());
        (f64::midpoint(low, high), (high - low).max(LEAST_SPAN_MM))
    });
    let room = |axis: usize| size_px[axis] - 2.0 * scale * MARGIN_PX[axis];
    let px_per_mm = (room(0) / span_x).min(room(1) / span_y);
    let canvas_from_table = &|point: TablePoint| {
        ImagePoint::new(
            size_px[0] / 2.0 + (point.x - middle_x) * px_per_mm,
            size_px[1] / 2.0 + (point.y - middle_y) * px_per_mm,
        )
    };
    lay_out(
        &tracks.overlay,
        &Canvas { size_px, canvas_from_table, bent: false, text_width: &text_width, scale, palette },
    )
}

pub(super) fn svg(tracks: &Tracks, description: &str) -> Markup {
    let (height_px, scale) = if is_crowded(tracks) { (640.0, 0.85) } else { (460.0, 1.1) };
    html! {
        svg.map viewBox={ "0 0 " (SVG_WIDTH_PX) " " (height_px) } role="img" aria-label=(description) {
            @for paint in framed(tracks, [SVG_WIDTH_PX, height_px], scale, Palette::Light, lettering::width_in_browser) {
                @match paint {
                    Paint::Line { points, width_px, colour } => {
                        path d=(path(points)) stroke=(css(colour)) stroke-width=(format!("{width_px:.1}")) {}
                    }
                    Paint::Segments { ends, width_px, colour } => {
                        path d=(ends.map(path).collect::<String>()) stroke=(css(colour)) stroke-width=(format!("{width_px:.1}")) {}
                    }
                    Paint::Fill { corners, colour } => { path d=(path(corners)) fill=(css(colour)) {} }
                    Paint::Text { centre, text, size_px, colour } => {
                        // The reader's font is not ours, so the text is held to the width of its plate.
                        text x=(format!("{:.1}", centre.x)) y=(format!("{:.1}", centre.y + 0.36 * size_px))
                            font-size=(format!("{size_px:.1}")) fill=(css(colour)) lengthAdjust="spacingAndGlyphs"
                            textLength=(format!("{:.0}", lettering::width_in_browser(&text, size_px))) { (text) }
                    }
                }
            }
        }
    }
}

pub(super) fn path(points: impl IntoIterator<Item = ImagePoint>) -> String {
    let mut path = String::from("M");
    for point in points {
        write!(path, "{:.1} {:.1} ", point.x, point.y).ok();
    }
    path
}

pub(super) fn css_of(ink: Ink) -> String {
    css(Palette::Light.rgba(ink, 1.0))
}

fn css(colour: Rgba) -> String {
    format!("#{:08x}", u32::from_be_bytes(colour))
}
