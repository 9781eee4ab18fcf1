//! From shapes on the mat to paint on a canvas.

use super::clip::{Bounds, between};
use super::labels::{self, Room};
use super::{Canvas, Dash, Ink, Overlay, Paint, Palette, Pen, Segments, Shape, Symbol};
use crate::geometry::{Grid, Hex, ImagePoint, TablePoint, TableSize};

/// A lens bends a piece this long by well under a pixel.
const STRAIGHT_MM: f64 = 60.0;
const MOST_PIECES: f64 = 48.0;
/// Smaller hexes would only grey the picture.
const LEAST_HEX_PX: f64 = 6.0;

/// A wider clearing would leave the labels within it nowhere to go.
const MOST_CLEARING_PX: f64 = 44.0;

/// Everything to draw, bottom first.
pub fn lay_out(overlay: &Overlay, canvas: &Canvas) -> Vec<Paint> {
    let visible = Bounds::sized(canvas.size_px).grown(20.0);
    let paint = Vec::with_capacity(2 * overlay.shapes.len() + 3 * overlay.labels.len());
    let mut layout = Layout { canvas, visible, room: Room::new(canvas.size_px), paint };
    for shape in &overlay.shapes {
        match shape {
            Shape::Grid { grid, size } => layout.grid(grid, *size),
            Shape::Line { points, pen, arrow } => layout.line(points, *pen, *arrow),
            Shape::Area { corners, ink, opacity } => layout.area(corners, *ink, *opacity),
            Shape::Clearing { centre, radius_mm } => layout.clearing(*centre, *radius_mm),
            &Shape::Symbol { symbol, at, towards, radius_mm, ink, opacity } => {
                layout.symbol(symbol, at, towards, radius_mm, Pen { width_px: 2.2, ..Pen::thin(ink).faded(opacity) });
            }
        }
    }
    labels::place(&overlay.labels, canvas, &mut layout.room, &mut layout.paint);
    layout.paint
}

struct Layout<'a> {
    canvas: &'a Canvas<'a>,
    visible: Bounds,
    room: Room,
    paint: Vec<Paint>,
}

impl Layout<'_> {
    fn shows(&self, points: &[ImagePoint]) -> bool {
        let finite = points.iter().all(|point| point.x.is_finite() && point.y.is_finite());
        finite && Bounds::of(points.iter().map(|point| [point.x, point.y])).grown(1.0).overlaps(self.visible)
    }

    fn grid(&mut self, grid: &Grid, size: TableSize) {
        let hex_px = self.canvas.length_px(size.centre(), grid.hex_mm);
        if hex_px < LEAST_HEX_PX {
            return;
        }
        let mat = Bounds::sized([size.width_mm, size.height_mm]);
        let near = self.visible.grown(2.0 * hex_px);
        let hexes = Bounds::of(size.corners().map(|corner| grid.hex_at(corner)).map(|h| [h.q.into(), h.r.into()]));
        let [qs, rs] = [0, 1].map(|axis| hexes.min[axis] as i32 - 1..=hexes.max[axis] as i32 + 1);
        let origin = grid.centre_of(Hex::new(0, 0));
        let [q_step, r_step] = [Hex::new(1, 0), Hex::new(0, 1)].map(|hex| grid.centre_of(hex) - origin);
        let spokes = grid.corners_of(Hex::new(0, 0)).map(|corner| corner - origin);
        let mut ends = Vec::with_capacity(3 * hexes_in(mat, grid.hex_mm).min(hexes_in(near, hex_px)));
        for (q, r) in rs.flat_map(|r| qs.clone().map(move |q| (q, r))) {
            let centre = origin + q_step * f64::from(q) + r_step * f64::from(r);
            let on_mat = mat.grown(grid.hex_mm).holds(ImagePoint::new(centre.x, centre.y));
            if !on_mat || !near.holds(self.canvas.project(centre)) {
                continue;
            }
            // The other three edges belong to the neighbours.
            for edge in 0..3 {
                let (from, to) = (centre + spokes[edge], centre + spokes[edge + 1]);
                let span = mat.span([from.x, from.y], [to.x, to.y]);
                ends.extend(span.map(|span| span.map(|share| self.canvas.project(from.towards(to, share)))));
            }
        }
        let (ends, palette) = (Segments::new(ends), self.canvas.palette);
        if palette == Palette::Picture {
            // A shadow beside each light line shows the grid on a pale mat too.
            let shadow = ends.shifted(0.8);
            self.paint.push(Paint::Segments { ends: shadow, width_px: 1.0, colour: palette.rgba(Ink::Shade, 0.3) });
        }
        let opacity = if palette == Palette::Picture { 0.2 } else { 0.13 };
        self.paint.push(Paint::Segments { ends, width_px: 1.0, colour: palette.rgba(Ink::Grid, opacity) });
    }

    fn project_line(&self, points: &[TablePoint]) -> Vec<ImagePoint> {
        let mut projected = Vec::with_capacity(points.len());
        projected.extend(points.first().map(|first| self.canvas.project(*first)));
        for pair in points.windows(2) {
            let length_mm = if self.canvas.bent { pair[0].distance(pair[1]) } else { 0.0 };
            let pieces = (length_mm / STRAIGHT_MM).ceil().clamp(1.0, MOST_PIECES);
            let end = |piece| self.canvas.project(pair[0].towards(pair[1], f64::from(piece) / pieces));
            projected.extend((1..=pieces as u8).map(end));
        }
        projected.dedup();
        projected
    }

    fn line(&mut self, points: &[TablePoint], pen: Pen, arrow: bool) {
        let mut points = self.project_line(points);
        if points.len() < 2 || !self.shows(&points) {
            return;
        }
        let head = match &mut points[..] {
            [.., from, tip] if arrow => Some(arrowhead(*from, tip, (5.0 + 2.4 * pen.width_px) * self.canvas.scale)),
            _ => None,
        };
        self.stroke(points, pen);
        if let Some(corners) = head {
            self.paint.push(Paint::Fill { corners, colour: self.canvas.palette.rgba(pen.ink, pen.opacity) });
        }
    }

    fn stroke(&mut self, points: Vec<ImagePoint>, pen: Pen) {
        let Canvas { scale, palette, .. } = *self.canvas;
        let width_px = pen.width_px * scale;
        let ends = match pen.dash {
            Dash::Solid => None,
            Dash::Dashed => Some(self.dashes(&points, 8.0 * scale, 6.0 * scale)),
            Dash::Dotted => Some(self.dashes(&points, width_px, width_px + 3.0 * scale)),
        };
        let paint = |ends, points, width_px, colour| match ends {
            Some(ends) => Paint::Segments { ends, width_px, colour },
            None => Paint::Line { points, width_px, colour },
        };
        // A dark edge keeps a line legible on a mat of its own colour.
        if palette == Palette::Picture && pen.opacity > 0.5 {
            let shade = palette.rgba(Ink::Shade, 0.55 * pen.opacity);
            self.paint.push(paint(ends.clone(), points.clone(), width_px + 2.0 * scale, shade));
        }
        self.paint.push(paint(ends, points, width_px, palette.rgba(pen.ink, pen.opacity)));
    }

    /// Only the visible stretch is walked, so that a line to a far-off ship costs no more than a short one.
    fn dashes(&self, points: &[ImagePoint], on_px: f64, off_px: f64) -> Segments {
        let period = (on_px + off_px).max(1.0);
        let (mut ends, mut walked) = (Vec::new(), 0.0);
        for pair in points.windows(2) {
            let (from, to, length) = (pair[0], pair[1], pair[0].distance(pair[1]));
            if let Some(span) = self.visible.span([from.x, from.y], [to.x, to.y]) {
                let [enter, leave] = span.map(|share| walked + share * length);
                let per_px = length.recip();
                ends.reserve(((leave - enter) / period) as usize + 2);
                for dash in (enter / period) as i64..=(leave / period) as i64 {
                    let (start, end) = ((dash as f64 * period).max(enter), (dash as f64 * period + on_px).min(leave));
                    if start < end {
                        ends.push([start, end].map(|along| between(from, to, (along - walked) * per_px)));
                    }
                }
            }
            walked += length;
        }
        Segments::new(ends)
    }

    fn area(&mut self, corners: &[TablePoint], ink: Ink, opacity: f32) {
        let corners: Vec<_> = corners.iter().map(|corner| self.canvas.project(*corner)).collect();
        // In a picture the planet on the table shows through.
        let covers_a_model = self.canvas.palette == Palette::Picture && matches!(ink, Ink::Planet | Ink::Night);
        let opacity = opacity * if covers_a_model { 0.3 } else { 1.0 };
        if corners.len() >= 3 && self.shows(&corners) {
            self.paint.push(Paint::Fill { corners, colour: self.canvas.palette.rgba(ink, opacity) });
        }
    }

    fn clearing(&mut self, centre: TablePoint, radius_mm: f64) {
        let radius = self.canvas.length_px(centre, radius_mm).min(MOST_CLEARING_PX * self.canvas.scale);
        // It is off centre by a hair, so that it is not mistaken for the reach of a symbol that lies there.
        let centre = self.canvas.project(centre);
        self.room.take(Bounds::around(ImagePoint::new(centre.x, centre.y + 1.0), [radius; 2]));
    }

    fn symbol(&mut self, symbol: Symbol, at: TablePoint, towards: Option<TablePoint>, radius_mm: f64, pen: Pen) {
        let centre = self.canvas.project(at);
        let radius = self.canvas.length_px(at, radius_mm).max(symbol.least_radius_px() * self.canvas.scale);
        let bounds = Bounds::around(centre, [radius + self.canvas.scale; 2]);
        if !bounds.overlaps(self.visible) {
            return;
        }
        self.room.take(bounds);
        let front = towards.map_or(centre, |towards| self.canvas.project(towards));
        let (sin, cos) = (front.y - centre.y).atan2(front.x - centre.x).sin_cos();
        let placed = |points: Vec<[f64; 2]>| -> Vec<ImagePoint> {
            let turned = points.into_iter().map(|[x, y]| (x * cos - y * sin, x * sin + y * cos));
            turned.map(|(x, y)| ImagePoint::new(centre.x + radius * x, centre.y + radius * y)).collect()
        };
        let figure = symbol.figure();
        if !figure.fill.is_empty() {
            let covers_a_model = self.canvas.palette == Palette::Picture && matches!(symbol, Symbol::Ship(_));
            let opacity = pen.opacity * if covers_a_model { 0.45 } else { 1.0 };
            let colour = self.canvas.palette.rgba(pen.ink, opacity);
            self.paint.push(Paint::Fill { corners: placed(figure.fill), colour });
        }
        for line in figure.lines {
            self.stroke(placed(line), pen);
        }
    }
}

/// About how many hexes, `across` their flats, touch `bounds`.
fn hexes_in(bounds: Bounds, across: f64) -> usize {
    let Bounds { min, max } = bounds.grown(across);
    ((max[0] - min[0]) * (max[1] - min[1]) / (0.866 * across * across)) as usize
}

/// The head's corners. Pulls `tip` back into the head, so that the shaft does not blunt it.
fn arrowhead(from: ImagePoint, tip: &mut ImagePoint, length_px: f64) -> Vec<ImagePoint> {
    let (point, shaft_px) = (*tip, from.distance(*tip));
    let base = between(point, from, length_px / shaft_px);
    let (dx, dy) = (0.45 * (point.y - base.y), 0.45 * (base.x - point.x));
    *tip = between(point, from, (0.9 * length_px / shaft_px).min(0.9));
    vec![point, ImagePoint::new(base.x + dx, base.y + dy), ImagePoint::new(base.x - dx, base.y - dy)]
}
