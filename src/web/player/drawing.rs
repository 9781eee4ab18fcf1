//! The table as one phone shows it.

use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};
use serde::{Deserialize, Serialize};

use crate::geometry::{Hex, ImagePoint, TablePoint, TableSize, TableVector};
use crate::overlay::{self, Canvas, Ink, LABEL_FONT, Layer, Overlay, Paint, Palette, Rgba, ShipStyle};
use crate::view::{Magnifier, TableStyle, Viewer};

/// Lines and labels are a little smaller than in the window, since a phone is held closer.
const SCALE: f64 = 0.8;
const MOST_SIDE_PX: f64 = 4096.0;
const FARTHEST_MM: f64 = 50_000.0;
const MAGNIFIER_SIDE_PX: f64 = 108.0;

/// The part of the table that a canvas shows.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Viewport {
    size_px: [f64; 2],
    centre: TablePoint,
    px_per_mm: f64,
    /// Clockwise.
    quarter_turns: u8,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Drawing {
    size: TableSize,
    /// What puts this player's edge at the bottom.
    quarter_turns: u8,
    mat_colour: Rgba,
    /// `None` in gridless play.
    grid: Option<Lattice>,
    /// The version of the camera's picture that lies under the paint, if one does.
    picture: Option<u64>,
    /// `None` until the page has said what it shows.
    painting: Option<Painting>,
    /// Where the page should zoom to, so that a finger can pick a hex.
    close_up: Option<CloseUp>,
    magnifier: Option<Inset>,
}

/// The grid as one tile and the two steps that repeat it, which is thousands of times shorter than its lines.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Lattice {
    corners: Vec<TablePoint>,
    steps: [TableVector; 2],
    colour: Rgba,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Painting {
    viewport: Viewport,
    paint: Vec<FlatPaint>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CloseUp {
    centre: TablePoint,
    radius_mm: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Inset {
    painting: Painting,
    caption: Option<String>,
}

/// A [`Paint`], with its points as x, y, x, y.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
enum FlatPaint {
    Line { points: Vec<f32>, width_px: f32, colour: Rgba },
    Segments { points: Vec<f32>, width_px: f32, colour: Rgba },
    Fill { points: Vec<f32>, colour: Rgba },
    Text { points: Vec<f32>, text: String, size_px: f32, colour: Rgba },
}

/// How a page wants its table.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub viewport: Option<Viewport>,
    pub palette: Palette,

    /// The version of the camera's picture, if there is one.
    pub picture: Option<u64>,
    pub wants_picture: bool,
}

pub(super) fn drawing(viewer: Viewer, style: Style) -> Drawing {
    let (session, grid) = (viewer.session, &viewer.session.mat.grid);
    let picture = if style.wants_picture { style.picture } else { None };
    let palette = if picture.is_some() { Palette::Picture } else { style.palette };
    let own_turns = viewer.wording.orientation.quarter_turns();
    let ships = if picture.is_some() { ShipStyle::Outline } else { ShipStyle::Badge };
    let mut table = TableStyle { ships, ..TableStyle::default() };
    // The page draws the grid itself, from the lattice.
    table.layers.toggle(Layer::Grid);
    let origin = Hex::new(0, 0);
    Drawing {
        size: session.mat.size,
        quarter_turns: own_turns,
        mat_colour: palette.rgba(Ink::Mat, 1.0),
        grid: session.now().rules().grid.then(|| Lattice {
            // The other three edges belong to the neighbours.
            corners: grid.corners_of(origin)[..4].to_vec(),
            steps: [Hex::new(1, 0), Hex::new(0, 1)].map(|hex| grid.centre_of(hex) - grid.centre_of(origin)),
            colour: palette.rgba(Ink::Grid, 0.18),
        }),
        picture,
        painting: style.viewport.map(|viewport| lay_out(&viewer.overlay(&table), viewport, palette)),
        close_up: viewer.close_up().map(|(centre, radius_mm)| CloseUp { centre, radius_mm }),
        magnifier: style.picture.and(viewer.magnifier()).map(|Magnifier { centre, overlay, caption }| {
            let quarter_turns = style.viewport.map_or(own_turns, |viewport| viewport.quarter_turns);
            let px_per_mm = MAGNIFIER_SIDE_PX / Magnifier::SIDE_MM;
            let viewport = Viewport { size_px: [MAGNIFIER_SIDE_PX; 2], centre, px_per_mm, quarter_turns };
            Inset { painting: lay_out(&overlay, viewport, Palette::Picture), caption }
        }),
    }
}

fn lay_out(shapes: &Overlay, viewport: Viewport, palette: Palette) -> Painting {
    let viewport = viewport.within_reason();
    let Viewport { size_px, centre, px_per_mm, quarter_turns } = viewport;
    let canvas = Canvas {
        size_px,
        canvas_from_table: &|point| {
            let offset = (point - centre).turned(FRAC_PI_2 * f64::from(quarter_turns)) * px_per_mm;
            ImagePoint::new(size_px[0] / 2.0 + offset.x, size_px[1] / 2.0 + offset.y)
        },
        bent: false,
        text_width: &text_width,
        scale: SCALE,
        palette,
    };
    Painting { viewport, paint: overlay::lay_out(shapes, &canvas).into_iter().map(FlatPaint::from).collect() }
}

fn text_width(text: &str, em_px: f64) -> f64 {
    static FONT: LazyLock<FontRef> =
        LazyLock::new(|| FontRef::try_from_slice(LABEL_FONT).expect("the font is built in"));
    let units: f32 = text.chars().map(|letter| FONT.h_advance_unscaled(FONT.glyph_id(letter))).sum();
    em_px * f64::from(units / FONT.units_per_em().unwrap_or(1000.0))
}

impl Viewport {
    fn within_reason(self) -> Self {
        let [x, y] = [self.centre.x, self.centre.y].map(|mm| mm.clamp(-FARTHEST_MM, FARTHEST_MM));
        Self {
            size_px: self.size_px.map(|px| px.clamp(1.0, MOST_SIDE_PX)),
            centre: TablePoint::new(x, y),
            px_per_mm: self.px_per_mm.clamp(0.005, 20.0),
            quarter_turns: self.quarter_turns % 4,
        }
    }
}

impl From<Paint> for FlatPaint {
    fn from(paint: Paint) -> Self {
        fn flat(points: impl IntoIterator<Item = ImagePoint>) -> Vec<f32> {
            points
                .into_iter()
                .flat_map(|point| [point.x, point.y])
                .map(|px| ((px * 10.0).round() / 10.0) as f32)
                .collect()
        }
        match paint {
            Paint::Line { points, width_px, colour } => {
                Self::Line { points: flat(points), width_px: width_px as f32, colour }
            }
            Paint::Segments { ends, width_px, colour } => {
                Self::Segments { points: flat(ends.flatten()), width_px: width_px as f32, colour }
            }
            Paint::Fill { corners, colour } => Self::Fill { points: flat(corners), colour },
            Paint::Text { centre, text, size_px, colour } => {
                Self::Text { points: flat([centre]), text, size_px: size_px as f32, colour }
            }
        }
    }
}
