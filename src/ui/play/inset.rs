//! A magnified view of the place that the hand is being led to, and the camera's state beside it.

use egui::epaint::{Mesh, Vertex};
use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use crate::app::App;
use crate::engine::{Following, Session};
use crate::follow::{CLOSE_ENOUGH_MM, Guide};
use crate::geometry::{TablePoint, TableVector, View};
use crate::overlay::Ink;
use crate::ui::requests::Play;
use crate::ui::table_view::Shown;
use crate::ui::theme::{self, Tones};
use crate::ui::widgets;

/// The inset shows this much of the table each way from the target.
const HALF_WIDTH_MM: f64 = 60.0;
const COUNTER_RADIUS_MM: f64 = 11.0;
const MARGIN: f32 = 12.0;
const CELLS: u32 = 6;

/// The state of the camera, large enough to read from the far end of the table.
pub(super) fn state(ui: &mut Ui, session: &Session, room: Rect) {
    let Some((ink, words)) = session.following().map(Following::state) else { return };
    let colour = theme::ink(ui, ink);
    let sign = if ink == Ink::Good || ink == Ink::Accent { "● " } else { widgets::sign(ink) };
    let text = ui.painter().layout_no_wrap(format!("{sign}{words}"), theme::bold(20.0), colour);
    let plate = Rect::from_min_size(room.left_top() + Vec2::splat(MARGIN), text.size() + vec2(24.0, 12.0));
    ui.painter().rect(plate, 8, Tones::of(ui).panel, Stroke::new(1.5, colour), StrokeKind::Inside);
    ui.place(Rect::from_center_size(plate.center(), text.size()), egui::Label::new(text).selectable(false));
}

pub(super) fn magnifier(ui: &Ui, Play { app, session }: Play, shown: &Shown) {
    let wanted = session.following().and_then(|following| following.guide).filter(|guide| !guide.is_in_place());
    let (Some(guide), Some(texture), Some(view)) = (wanted, shown.texture, app.view()) else { return };
    if !view.sees(guide.target) {
        return;
    }
    let room = shown.mapping.rect.shrink(MARGIN);
    let size = Vec2::splat((0.36 * room.size().min_elem()).min(340.0));
    // The corner that is farther from the target, so that the inset never hides it.
    let target = shown.mapping.pos_of(guide.target);
    let corner = if target.y > room.center().y { Align2::RIGHT_TOP } else { Align2::RIGHT_BOTTOM };
    let lens = Lens {
        rect: corner.align_size_within_rect(size, room),
        centre: guide.target,
        quarter_turns: app.preferences.quarter_turns,
    };
    let painter = shown.painter.with_clip_rect(lens.rect.expand(3.0));
    painter.add(lens.picture(texture, &view));
    lens.guide(ui, &painter, &guide, app);
    painter.rect_stroke(lens.rect, 4, Stroke::new(3.0, theme::ink(ui, Ink::Accent)), StrokeKind::Middle);
}

/// A square of the table seen from above, turned as the main view is.
struct Lens {
    rect: Rect,
    centre: TablePoint,
    quarter_turns: u8,
}

impl Lens {
    fn turn(&self) -> f64 {
        std::f64::consts::FRAC_PI_2 * f64::from(self.quarter_turns)
    }

    fn points_per_mm(&self) -> f32 {
        self.rect.width() / (2.0 * HALF_WIDTH_MM as f32)
    }

    fn pos_of(&self, point: TablePoint) -> egui::Pos2 {
        let offset = (point - self.centre).turned(self.turn());
        self.rect.center() + vec2(offset.x as f32, offset.y as f32) * self.points_per_mm()
    }

    fn picture(&self, texture: egui::TextureId, view: &View) -> Mesh {
        let mut mesh = Mesh::with_texture(texture);
        let [width, height] = view.picture_px.map(f64::from);
        for (column, row) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (column, row))) {
            let [x, y] = [column, row].map(|cell| (2.0 * f64::from(cell) / f64::from(CELLS) - 1.0) * HALF_WIDTH_MM);
            let point = self.centre + TableVector::new(x, y);
            let pixel = view.image_from_table(point, 0.0);
            let uv = pos2(((pixel.x + 0.5) / width) as f32, ((pixel.y + 0.5) / height) as f32);
            mesh.vertices.push(Vertex { pos: self.pos_of(point), uv, color: Color32::WHITE });
            if column < CELLS && row < CELLS {
                let (here, below) = (row * (CELLS + 1) + column, (row + 1) * (CELLS + 1) + column);
                mesh.indices.extend([here, here + 1, below, here + 1, below + 1, below]);
            }
        }
        mesh
    }

    fn guide(&self, ui: &Ui, painter: &egui::Painter, guide: &Guide, app: &App) {
        let (middle, scale) = (self.rect.center(), self.points_per_mm());
        // A dark edge keeps the marks visible on any mat.
        for stroke in [Stroke::new(6.0, Color32::from_black_alpha(170)), Stroke::new(3.0, Color32::WHITE)] {
            painter.circle_stroke(middle, (COUNTER_RADIUS_MM + CLOSE_ENOUGH_MM / 3.0) as f32 * scale, stroke);
            if let Some(seen) = guide.seen {
                painter.arrow(self.pos_of(seen), middle - self.pos_of(seen), stroke);
            }
        }
        if let Some(seen) = guide.seen {
            let words = app.preferences.units.show(seen.distance(guide.target));
            let text = painter.layout_no_wrap(words, theme::bold(22.0), theme::ink(ui, Ink::Plain));
            let plate =
                Align2::CENTER_BOTTOM.align_size_within_rect(text.size() + vec2(16.0, 6.0), self.rect.shrink(6.0));
            painter.rect_filled(plate, 6, Tones::of(ui).panel);
            painter.galley(plate.center() - text.size() / 2.0, text, Color32::WHITE);
        }
    }
}
