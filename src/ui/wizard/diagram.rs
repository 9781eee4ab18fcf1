//! A drawing for the first step: what is needed, and where the camera goes.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};

use crate::colour::Colour;
use crate::overlay::Ink;
use crate::ui::theme::{self, Tones};

/// The drawing is laid out on a sheet of this size, and scaled to fit.
const SHEET: Vec2 = vec2(760.0, 520.0);
/// Clockwise from the far left.
const MAT: [Vec2; 4] = [vec2(230.0, 270.0), vec2(560.0, 270.0), vec2(650.0, 430.0), vec2(140.0, 430.0)];
const LENS: Vec2 = vec2(300.0, 78.0);
const DESCRIPTION: &str = "You need a mat with a printed card in each corner, counters, and a phone or webcam fixed \
                           1 to 1.5 m above it, with all four cards in view.";

struct Diagram {
    painter: Painter,
    origin: Pos2,
    scale: f32,
    tones: Tones,
}

pub fn show(ui: &mut Ui) {
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, DESCRIPTION));
    let scale = (room.size() / SHEET).min_elem().clamp(0.1, 1.3);
    let origin = room.center() - SHEET * scale / 2.0;
    let sheet = Diagram { painter: ui.painter_at(room), origin, scale, tones: Tones::of(ui) };
    sheet.table();
    sheet.camera();
    sheet.note(vec2(360.0, 40.0), "A phone or a webcam", "Fixed 1 to 1.5 m up, at any side or overhead");
    sheet.note(vec2(540.0, 150.0), "All four cards in view", "No lamp mirrored in the mat");
    sheet.note(
        vec2(110.0, 462.0),
        "A printed card in each corner",
        "Flush with the edges. No printer? Click the edges",
    );
    sheet.note(vec2(500.0, 462.0), "Ships and counters", "Keep them off the mat for now");
}

/// The point at these shares of the mat's width and height.
fn on_mat(across: f32, down: f32) -> Vec2 {
    let (far, near) = (MAT[0] + (MAT[1] - MAT[0]) * across, MAT[3] + (MAT[2] - MAT[3]) * across);
    far + (near - far) * down
}

fn patch([left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> [Vec2; 4] {
    [on_mat(left, top), on_mat(right, top), on_mat(right, bottom), on_mat(left, bottom)]
}

impl Diagram {
    fn at(&self, point: Vec2) -> Pos2 {
        self.origin + point * self.scale
    }

    fn pen(&self, width: f32, ink: Ink) -> Stroke {
        Stroke::new(width * self.scale, self.tones.ink(ink))
    }

    fn fill(&self, corners: [Vec2; 4], fill: Color32, edge: Stroke) {
        self.painter.add(Shape::convex_polygon(corners.map(|corner| self.at(corner)).to_vec(), fill, edge));
    }

    fn table(&self) {
        self.fill(patch([-0.06, -0.1], [1.06, 1.1]), self.tones.raised, Stroke::new(1.0, self.tones.line));
        self.fill(MAT, Color32::from_rgb(24, 30, 58), self.pen(1.0, Ink::Quiet));
        for (id, [left, top]) in [[0.0, 0.0], [0.89, 0.0], [0.89, 0.82], [0.0, 0.82]].into_iter().enumerate() {
            self.fill(patch([left, top], [left + 0.11, top + 0.18]), Color32::WHITE, Stroke::NONE);
            self.fill(patch([left + 0.017, top + 0.028], [left + 0.093, top + 0.152]), Color32::BLACK, Stroke::NONE);
            let (middle, font) = (self.at(on_mat(left + 0.055, top + 0.09)), theme::bold(14.0 * self.scale));
            self.painter.text(middle, Align2::CENTER_CENTER, id, font, Color32::WHITE);
        }
        for (colour, at) in [(Colour::Red, vec2(690.0, 472.0)), (Colour::Blue, vec2(714.0, 472.0))] {
            self.painter.circle_filled(self.at(at), 9.0 * self.scale, self.tones.ink(Ink::Counter(colour)));
        }
    }

    fn camera(&self) {
        for corner in MAT {
            let ray = [self.at(LENS), self.at(corner)];
            self.painter.extend(Shape::dashed_line(&ray, self.pen(1.2, Ink::Accent), 6.0, 6.0));
        }
        let (top, foot) = (vec2(70.0, 62.0), vec2(70.0, 400.0));
        let legs = [-34.0, 0.0, 34.0].map(|across| [foot, foot + vec2(across, 46.0)]);
        for bar in [[foot, top], [top, vec2(LENS.x - 40.0, top.y)]].into_iter().chain(legs) {
            self.painter.line_segment(bar.map(|end| self.at(end)), self.pen(4.0, Ink::Quiet));
        }
        let body = Rect::from_center_size(self.at(vec2(LENS.x, top.y)), vec2(84.0, 24.0) * self.scale);
        self.painter.circle_filled(self.at(LENS - vec2(0.0, 3.0)), 9.0 * self.scale, self.tones.ink(Ink::Accent));
        self.painter.rect_filled(body, 6.0 * self.scale, self.tones.ink(Ink::Plain));
    }

    fn note(&self, at: Vec2, title: &str, detail: &str) {
        let (bold, small) = (theme::bold(18.0 * self.scale), FontId::proportional(14.0 * self.scale));
        let title = self.painter.text(self.at(at), Align2::LEFT_TOP, title, bold, self.tones.ink(Ink::Plain));
        self.painter.text(title.left_bottom(), Align2::LEFT_TOP, detail, small, self.tones.ink(Ink::Quiet));
    }
}
