//! The table as one phone shows it.

use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};
use serde::{Deserialize, Serialize};

use super::prompt::correction;
use super::screen::{Gesture, Piece, Screen};
use crate::follow::{CLOSE_ENOUGH_MM, Guide};
use crate::geometry::{Hex, ImagePoint, TablePoint, TableSize, TableVector, Units};
use crate::overlay::{
    self, Canvas, Ink, LABEL_FONT, Layer, Layers, Overlay, Paint, Palette, Pen, Presentation, Rank, Rgba,
    SHIP_RADIUS_MM, ShipStyle, Symbol,
};
use crate::view::{Wording, edge_of};
use crate::web::pictures::RING_SIDE_MM;

/// Lines and labels are a little smaller than in the window, since a phone is held closer.
const SCALE: f64 = 0.8;
const MOST_SIDE_PX: f64 = 4096.0;
const FARTHEST_MM: f64 = 50_000.0;
const MAGNIFIER_SIDE_PX: f64 = 144.0;
/// A place that is being chosen is shown with this many hexes round it, beyond the ship's reach.
const MARGIN_HEXES: f64 = 2.5;

/// The part of the table that a canvas shows.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Viewport {
    size_px: [f64; 2],
    centre: TablePoint,
    px_per_mm: f64,
    /// Clockwise.
    quarter_turns: u8,
}

#[derive(Serialize)]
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
    layout: Option<Layout>,
    /// Where the page should zoom to, so that a finger can pick a hex.
    close_up: Option<CloseUp>,
    magnifier: Option<Magnifier>,
}

/// The grid as one tile and the two steps that repeat it, which is thousands of times shorter than its lines.
#[derive(Serialize)]
struct Lattice {
    corners: Vec<TablePoint>,
    steps: [TableVector; 2],
    colour: Rgba,
}

#[derive(Serialize)]
struct Layout {
    viewport: Viewport,
    paint: Vec<Mark>,
}

#[derive(Serialize)]
struct CloseUp {
    centre: TablePoint,
    radius_mm: f64,
}

#[derive(Serialize)]
struct Magnifier {
    layout: Layout,
    caption: Option<String>,
}

/// A [`Paint`], with its points as x, y, x, y.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Mark {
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
    pub wording: Wording,
    /// The version of the camera's picture, if there is one.
    pub picture: Option<u64>,
    pub wants_picture: bool,
}

pub(super) fn drawing(screen: &Screen, style: Style) -> Drawing {
    let (session, grid) = (&screen.session, &screen.session.mat.grid);
    let picture = style.picture.filter(|_| style.wants_picture);
    let palette = if picture.is_some() { Palette::Picture } else { style.palette };
    let own_turns = quarter_turns(screen);
    let guide = session.following().and_then(|following| following.guide).filter(|guide| !guide.is_in_place());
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
        layout: style.viewport.map(|viewport| lay_out(&shapes(screen, style.wording, palette), viewport, palette)),
        close_up: close_up(screen),
        magnifier: guide.filter(|_| style.picture.is_some()).map(|guide| {
            magnifier(&guide, style.viewport.map_or(own_turns, |viewport| viewport.quarter_turns), style.wording.units)
        }),
    }
}

fn quarter_turns(screen: &Screen) -> u8 {
    let Some(side) = screen.side.as_deref().filter(|_| screen.plays()) else { return 0 };
    let (_, ahead) = edge_of(screen.session.history.game(), &screen.session.mat, side);
    (0..4).find(|turns| ahead.turned(FRAC_PI_2 * f64::from(*turns)).y < -0.5).unwrap_or_default()
}

fn shapes(screen: &Screen, wording: Wording, palette: Palette) -> Overlay {
    let session = &screen.session;
    let (turn, mat) = (session.now(), &session.mat);
    let mut layers = Layers::default();
    layers.toggle(Layer::Grid);
    // A move that is being tried draws the shots that it would have instead.
    if screen.aim().is_some() {
        layers.toggle(Layer::Shots);
    }
    let focus = screen.focus().filter(|_| session.relaying().is_none()).map(|ship| ship.id);
    let notation = &wording.notation(session);
    let ships = if palette == Palette::Picture { ShipStyle::Outline } else { ShipStyle::Badge };
    let mut shapes =
        overlay::presented_battle(turn, mat, focus, &layers, Presentation { notation, ships, ..Default::default() });
    shapes.append(crate::view::guidance(&session, wording.units));
    match (screen.gesture, session.mover()) {
        (Gesture::Correcting { ship, piece, to: Some(to) }, _) => {
            let after = session.history.game().after(&correction(ship, piece, to)).ok();
            if let Some((turn, ship)) = after.as_ref().and_then(|game| Some((game.now(), game.now().ship(ship)?))) {
                overlay::ghost(&mut shapes, turn, mat, ship, ship.state());
            }
            shapes.symbol(Symbol::Target, mat.grid.point_of(to), SHIP_RADIUS_MM, Ink::Accent);
        }
        (Gesture::Correcting { .. }, _) | (_, None) => {}
        (_, Some(ship)) => {
            overlay::reach(&mut shapes, turn, mat, ship);
            if let Some(to) = screen.aim() {
                overlay::trial_move(&mut shapes, turn, mat, ship, to, notation);
            }
        }
    }
    // Places are measured from the table's own edges, which are not the screen's.
    let corners = mat.size.corners();
    for (index, edge) in ["top", "right", "bottom", "left"].into_iter().enumerate() {
        shapes.label(
            corners[index].towards(corners[(index + 1) % 4], 0.5),
            format!("{edge} edge"),
            Ink::Quiet,
            Rank::Detail,
        );
    }
    shapes
}

fn close_up(screen: &Screen) -> Option<CloseUp> {
    let (turn, grid) = (screen.session.now(), &screen.session.mat.grid);
    let (ship, place) = match screen.gesture {
        Gesture::Correcting { ship, piece: Piece::Ship, .. } => turn.ship(ship).map(|ship| (ship, ship.at())),
        Gesture::Correcting { ship, piece: Piece::Marker, .. } => turn.ship(ship).map(|ship| (ship, ship.marker())),
        _ => screen.session.mover().map(|ship| (ship, ship.marker())),
    }?;
    let radius_mm = (f64::from(turn.thrust_available(ship)) + MARGIN_HEXES) * grid.hex_mm;
    Some(CloseUp { centre: grid.point_of(place), radius_mm })
}

fn magnifier(guide: &Guide, quarter_turns: u8, units: Units) -> Magnifier {
    let mut shapes = Overlay::default();
    shapes.ring(guide.target, SHIP_RADIUS_MM + CLOSE_ENOUGH_MM / 2.0, Pen::bold(Ink::Plain));
    if let Some(seen) = guide.seen {
        shapes.arrow(seen, guide.target, Pen::bold(Ink::Plain));
    }
    let px_per_mm = MAGNIFIER_SIDE_PX / RING_SIDE_MM;
    let viewport = Viewport { size_px: [MAGNIFIER_SIDE_PX; 2], centre: guide.target, px_per_mm, quarter_turns };
    let caption = guide.seen.map(|seen| format!("{} off", units.show(seen.distance(guide.target))));
    Magnifier { layout: lay_out(&shapes, viewport, Palette::Picture), caption }
}

fn lay_out(shapes: &Overlay, viewport: Viewport, palette: Palette) -> Layout {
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
    Layout { viewport, paint: overlay::lay_out(shapes, &canvas).into_iter().map(Mark::from).collect() }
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

impl From<Paint> for Mark {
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
