//! Draws the magnifier, and the camera's state beside it.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::overlay::Ink;
use crate::ui::requests::Play;
use crate::ui::table_view::Shown;
use crate::ui::theme::{self, Tones};
use crate::ui::widgets;
use crate::view::{Magnifier, Remark};

const MARGIN: f32 = 12.0;

/// The state of the camera, large enough to read from the far end of the table.
pub(super) fn state(ui: &mut Ui, play: Play, room: Rect) {
    let Some(Remark { ink, text: words }) = play.viewer().camera() else { return };
    let colour = theme::ink(ui, ink);
    let sign = if ink == Ink::Good || ink == Ink::Accent { "● " } else { widgets::sign(ink) };
    let text = ui.painter().layout_no_wrap(format!("{sign}{words}"), theme::bold(20.0), colour);
    let plate = Rect::from_min_size(room.left_top() + Vec2::splat(MARGIN), text.size() + vec2(24.0, 12.0));
    ui.painter().rect(plate, 8, Tones::of(ui).panel, Stroke::new(1.5, colour), StrokeKind::Inside);
    ui.place(Rect::from_center_size(plate.center(), text.size()), egui::Label::new(text).selectable(false));
}

pub(super) fn magnifier(ui: &Ui, play: Play, shown: &Shown) {
    let (Some(magnifier), Some(_), Some(view)) = (play.viewer().magnifier(), shown.texture, play.app.camera.view())
    else {
        return;
    };
    if !view.sees(magnifier.centre) {
        return;
    }
    let room = shown.mapping.rect.shrink(MARGIN);
    // It stands in the corner that is farther from the ring and the ship, so as never to hide them.
    let places = play.viewer().places_in_question().into_iter().chain([magnifier.centre]);
    let places: Vec<_> = places.map(|place| shown.mapping.pos_of(place)).collect();
    let size = Vec2::splat((0.36 * room.size().min_elem()).min(340.0));
    let [top, bottom] =
        [Align2::RIGHT_TOP, Align2::RIGHT_BOTTOM].map(|corner| corner.align_size_within_rect(size, room));
    let rect = if widgets::clearance(top, &places) > widgets::clearance(bottom, &places) { top } else { bottom };
    let quarter_turns = play.app.preferences.quarter_turns;
    shown.magnify(rect, magnifier.centre, Magnifier::SIDE_MM, &view, quarter_turns).paint(&magnifier.overlay);
    if let Some(caption) = magnifier.caption {
        let text = shown.painter.layout_no_wrap(caption, theme::bold(22.0), theme::ink(ui, Ink::Plain));
        let plate = Align2::CENTER_BOTTOM.align_size_within_rect(text.size() + vec2(16.0, 6.0), rect.shrink(6.0));
        shown.painter.rect_filled(plate, 6, Tones::of(ui).panel);
        shown.painter.galley(plate.center() - text.size() / 2.0, text, Color32::WHITE);
    }
    shown.painter.rect_stroke(rect, 4, Stroke::new(3.0, theme::ink(ui, Ink::Accent)), StrokeKind::Middle);
}
