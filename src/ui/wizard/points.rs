//! Placing and dragging the clicked points, under a magnifier.

use egui::{Align2, Color32, CursorIcon, Key, PointerButton, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::Page;
use crate::app::{Draft, Marking};
use crate::geometry::ImagePoint;
use crate::overlay::{Ink, Palette};
use crate::picture::Picture;
use crate::ui::table_view::Shown;
use crate::ui::theme;

/// How near the pointer must be to take hold of a point.
const GRIP: f32 = 14.0;
const MAGNIFIER_SIDE: f32 = 168.0;
/// How much larger than the view beneath it the magnifier shows the picture.
const MAGNIFICATION: f32 = 6.0;
const KEY_STEP_PX: f64 = 0.5;

#[derive(Default)]
pub struct PointEditor {
    /// The point that the keys move.
    selected: Option<usize>,
    /// From the pointer to the point that is being dragged, so that taking hold does not move it.
    grip: Option<Vec2>,
}

impl PointEditor {
    /// Follows the pointer and the keys, and draws. Returns whether a point is being dragged.
    pub fn edit(&mut self, ui: &Ui, page: &mut Page, shown: &Shown) -> bool {
        self.selected = self.selected.filter(|index| *index < page.draft.points.len());
        self.follow_pointer(ui, &mut page.draft, shown);
        self.follow_keys(ui, page);
        page.draft.dragging = self.grip.is_some();

        let (points, corners) = (&page.draft.points, if page.draft.marking == Marking::Corners { 4 } else { 0 });
        for (index, point) in points.iter().enumerate() {
            handle(shown, index, corners, shown.mapping.pos_of_pixel(*point), self.selected == Some(index));
        }
        let hover = shown.response.hover_pos();
        let gripped = self.grip.and(self.selected).or_else(|| point_near(points, shown, hover?));
        if hover.is_some() {
            ui.ctx().set_cursor_icon(if gripped.is_some() { CursorIcon::Move } else { CursorIcon::Crosshair });
        }
        let aim = gripped.map(|index| points[index]).or(hover.map(|pos| shown.mapping.pixel_at(pos)));
        if let Some((aim, picture)) = aim.zip(page.app.camera.feed.picture()) {
            magnifier(shown, picture, aim);
        }
        self.grip.is_some()
    }

    fn follow_pointer(&mut self, ui: &Ui, draft: &mut Draft, shown: &Shown) {
        let (response, points) = (&shown.response, &mut draft.points);
        if !response.dragged_by(PointerButton::Primary) {
            self.grip = None;
        }
        let Some(pointer) = response.interact_pointer_pos() else { return };
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            self.selected = point_near(points, shown, origin);
            self.grip = self.selected.map(|index| shown.mapping.pos_of_pixel(points[index]) - origin);
        }
        if let Some((index, grip)) = self.selected.zip(self.grip) {
            points[index] = shown.mapping.pixel_at(response.rect.clamp(pointer + grip));
        } else if response.clicked() {
            self.selected = point_near(points, shown, pointer).or_else(|| {
                points.push(shown.mapping.pixel_at(pointer));
                Some(points.len() - 1)
            });
        } else if response.secondary_clicked() {
            self.selected = point_near(points, shown, pointer);
            self.remove_edge_point(draft);
        }
    }

    fn follow_keys(&mut self, ui: &Ui, page: &mut Page) {
        let Some(index) = self.selected else { return };
        let arrows = [
            (Key::ArrowLeft, -1.0, 0.0),
            (Key::ArrowRight, 1.0, 0.0),
            (Key::ArrowUp, 0.0, -1.0),
            (Key::ArrowDown, 0.0, 1.0),
        ];
        for (key, right, down) in arrows {
            if page.pressed(ui, key) {
                let point = &mut page.draft.points[index];
                *point = ImagePoint::new(point.x + right * KEY_STEP_PX, point.y + down * KEY_STEP_PX);
            }
        }
        if page.pressed(ui, Key::Delete) {
            self.remove_edge_point(&mut page.draft);
        }
    }

    fn remove_edge_point(&mut self, draft: &mut Draft) {
        self.selected.take_if(|index| draft.remove_edge_point(*index));
    }
}

/// Takes clicks on the centres of printed hexes, and rings them.
pub fn pick_hex_centres(ui: &Ui, page: &mut Page, shown: &Shown) {
    if let Some(pointer) = shown.response.interact_pointer_pos()
        && shown.response.clicked()
    {
        page.draft.add_hex_centre(shown.mapping.pixel_at(pointer));
    }
    for centre in &page.draft.hex_centres {
        ring(shown, shown.mapping.pos_of_pixel(*centre), 7.0, colour(Ink::Plain));
    }
    if let Some((hover, picture)) = shown.response.hover_pos().zip(page.app.camera.feed.picture()) {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        magnifier(shown, picture, shown.mapping.pixel_at(hover));
    }
}

fn ring(shown: &Shown, at: Pos2, radius: f32, ink: Color32) {
    shown.painter.circle_stroke(at, radius - 1.0, Stroke::new(4.5, colour(Ink::Shade)));
    shown.painter.circle_stroke(at, radius, Stroke::new(2.5, ink));
}

fn point_near(points: &[ImagePoint], shown: &Shown, pos: Pos2) -> Option<usize> {
    let distances = points.iter().map(|point| shown.mapping.pos_of_pixel(*point).distance(pos)).enumerate();
    distances.filter(|(_, distance)| *distance < GRIP).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// As over any picture, whatever the theme.
fn colour(ink: Ink) -> Color32 {
    let [red, green, blue] = Palette::Picture.rgb(ink);
    Color32::from_rgb(red, green, blue)
}

/// A ring, so that the spot itself stays in view. Corners and edge points are numbered apart, as messages name them.
fn handle(shown: &Shown, index: usize, corners: usize, at: Pos2, selected: bool) {
    let (radius, name) =
        if index < corners { (10.0, format!("{}", index + 1)) } else { (7.0, format!("edge {}", index + 1 - corners)) };
    let (ink, shade) = (colour(if selected { Ink::Plain } else { Ink::Accent }), colour(Ink::Shade));
    ring(shown, at, radius, ink);
    let text =
        shown.painter.layout_no_wrap(name, theme::bold(if index < corners { theme::BODY } else { theme::SMALL }), ink);
    let inwards = (shown.response.rect.center() - at).normalized();
    let plate =
        Align2::CENTER_CENTER.anchor_size(at + inwards * (text.size() / 2.0 + Vec2::splat(radius + 12.0)), text.size());
    shown.painter.rect_filled(plate.expand2(vec2(6.0, 2.0)), 5, shade);
    shown.painter.galley(plate.min, text, ink);
}

fn magnifier(shown: &Shown, picture: &Picture, aim: ImagePoint) {
    let Some(texture) = shown.texture else { return };
    let (at, room) = (shown.mapping.pos_of_pixel(aim), shown.response.rect);
    // Towards the middle of the view, where there is always room.
    let away = (room.center() - at).to_pos2();
    let offset = vec2(away.x.signum(), away.y.signum()) * (MAGNIFIER_SIDE / 2.0 + 44.0);
    let glass = Rect::from_center_size(at + offset, Vec2::splat(MAGNIFIER_SIDE));

    let zoom = MAGNIFICATION * at.distance(shown.mapping.pos_of_pixel(ImagePoint::new(aim.x + 1.0, aim.y)));
    let corner = glass.center() - vec2(aim.x as f32 + 0.5, aim.y as f32 + 0.5) * zoom;
    let whole = Rect::from_min_size(corner, vec2(picture.width() as f32, picture.height() as f32) * zoom);
    let painter = shown.painter.with_clip_rect(glass);
    painter.rect_filled(glass, 0, colour(Ink::Shade));
    painter.image(texture, whole, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    for (width, ink) in [(3.0, Ink::Shade), (1.0, Ink::Plain)] {
        for arm in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            painter.line_segment(
                [glass.center() + arm * 6.0, glass.center() + arm * 34.0],
                Stroke::new(width, colour(ink)),
            );
        }
    }
    shown.painter.rect_stroke(glass, 2, Stroke::new(2.0, colour(Ink::Accent)), StrokeKind::Outside);
}
