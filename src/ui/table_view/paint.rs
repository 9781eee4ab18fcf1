//! Draws a laid-out overlay with egui.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::mapping::{Mapping, Plane};
use crate::geometry::ImagePoint;
use crate::overlay::{Canvas, Overlay, Paint, Palette, Rgba, lay_out};
use crate::ui::theme;

pub(super) fn overlay(painter: &Painter, mapping: &Mapping, overlay: &Overlay, palette: Palette, scale: f64) {
    let origin = mapping.rect.min;
    let canvas = Canvas {
        size_px: [mapping.rect.width().into(), mapping.rect.height().into()],
        canvas_from_table: &|point| {
            let offset = mapping.pos_of(point) - origin;
            ImagePoint::new(offset.x.into(), offset.y.into())
        },
        bent: matches!(mapping.plane, Plane::Picture(_)),
        text_width: &|text, size| {
            painter.layout_no_wrap(text.to_owned(), theme::bold(size as f32), Color32::WHITE).size().x.into()
        },
        scale,
        palette,
    };
    for paint in lay_out(overlay, &canvas) {
        draw(painter, origin, paint);
    }
}

fn draw(painter: &Painter, origin: Pos2, paint: Paint) {
    let pos = |point: ImagePoint| origin + vec2(point.x as f32, point.y as f32);
    let tint = |[r, g, b, a]: Rgba| Color32::from_rgba_unmultiplied(r, g, b, a);
    match paint {
        Paint::Line { points, width_px, colour } => {
            let closed = points.len() > 3 && points.first() == points.last();
            let points = points.into_iter().skip(closed.into()).map(pos).collect();
            let stroke = Stroke::new(width_px as f32, tint(colour));
            painter.add(if closed { Shape::closed_line(points, stroke) } else { Shape::line(points, stroke) });
        }
        Paint::Segments { ends, width_px, colour } => {
            let stroke = Stroke::new(width_px as f32, tint(colour));
            painter.add(Shape::Vec(ends.map(|ends| Shape::line_segment(ends.map(pos), stroke)).collect()));
        }
        Paint::Fill { corners, colour } => {
            painter.add(Shape::convex_polygon(corners.into_iter().map(pos).collect(), tint(colour), Stroke::NONE));
        }
        Paint::Text { centre, text, size_px, colour } => {
            painter.text(pos(centre), Align2::CENTER_CENTER, text, theme::bold(size_px as f32), tint(colour));
        }
    }
}
