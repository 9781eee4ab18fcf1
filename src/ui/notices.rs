//! What the app has to tell: passing notices, a failing disk or camera, and offers that need an answer.

use std::collections::BTreeMap;

use egui::{
    Align2, Area, Button, Frame, Id, Margin, Order, Panel, Pos2, Rect, Response, Sides, Stroke, Ui, Vec2, vec2,
};

use super::requests::WindowRequest;
use super::theme::{self, Tones};
use super::{Action, Requests, widgets};
use crate::app::{App, Intent, Purpose};
use crate::overlay::Ink;
use crate::runtime::{FeedState, SaveState};
use crate::view::{Notice, ScreenIntent};

#[derive(Default)]
pub(super) struct Toasts {
    /// When each notice on show first appeared, by its serial.
    since_secs: BTreeMap<u64, f64>,
    /// The room that they all took in the last frame.
    size: Vec2,
}

/// A notice leaves the foot of the table if it would come this near to something that it may be speaking of.
const CLEARANCE: f32 = 40.0;
/// At the head of the table, notices start below the camera's state.
const BELOW_STATE: f32 = 44.0;

impl Toasts {
    /// Notices keep to the left of `room`, and clear of `places` if they can.
    pub fn show(&mut self, ui: &Ui, room: Rect, places: &[Pos2], app: &App, out: &mut Requests) {
        let now_secs = ui.input(|input| input.time);
        let before = std::mem::take(&mut self.since_secs);
        let whole = room.with_min_y(room.top() + BELOW_STATE);
        let [head, foot] = [Align2::LEFT_TOP, Align2::LEFT_BOTTOM]
            .map(|corner| widgets::clearance(corner.align_size_within_rect(self.size, whole), places));
        let corner = if foot < CLEARANCE && head > foot { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM };
        let mut stack = Stack { room: whole, corner, size: Vec2::splat(16.0) };
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            let text = "Drop a game, a scenario, a table, a video, pictures or a folder to open it.";
            stack.toast(ui, Ink::Accent, text, false);
        }
        for Notice { serial, ink, text, secs, .. } in app.notices.shown() {
            let since_secs = before.get(serial).copied().unwrap_or(now_secs);
            self.since_secs.insert(*serial, since_secs);
            let left_secs = secs.map(|secs| since_secs + f64::from(secs) - now_secs);
            if let Some(left_secs) = left_secs {
                ui.request_repaint_after_secs(left_secs.max(0.0) as f32);
            }
            let has_passed = left_secs.is_some_and(|secs| secs < 0.05);
            if has_passed || stack.toast(ui, *ink, text, secs.is_none()) {
                out.0.push(WindowRequest::Press(ScreenIntent::Dismiss(*serial)));
            }
        }
        if std::mem::replace(&mut self.size, stack.size) != stack.size {
            ui.request_repaint();
        }
    }
}

/// Notices that are piled up from one corner.
struct Stack {
    /// What is still free.
    room: Rect,
    corner: Align2,
    size: Vec2,
}

impl Stack {
    /// Returns whether it was dismissed. Clicks pass through one that has no button to the table.
    fn toast(&mut self, ui: &Ui, ink: Ink, text: &str, has_button: bool) -> bool {
        let most_width = (self.room.width() - 220.0).clamp(240.0, 720.0);
        let frame = widgets::card(ui).inner_margin(Margin::symmetric(16, 10)).shadow(ui.visuals().popup_shadow);
        let frame = frame.stroke(Stroke::new(1.0, theme::ink(ui, ink).gamma_multiply(0.6)));
        // Toasts are known by their place, since egui would remember one area for every notice of the evening.
        let area = Area::new(Id::unique(("notice", self.size.y as i32))).order(Order::Tooltip);
        let area = area.anchor(self.corner, -16.0 * self.corner.to_sign()).constrain_to(self.room);
        let shown = area.interactable(has_button).show(ui.ctx(), |ui| {
            let contents = |ui: &mut Ui| {
                ui.set_max_width(most_width);
                widgets::message(ui, ink, text);
                has_button && ui.button("Dismiss").clicked()
            };
            frame.show(ui, contents).inner
        });
        let taken = shown.response.rect.size() + vec2(16.0, 8.0);
        self.size = vec2(self.size.x.max(taken.x), self.size.y + taken.y);
        if self.corner == Align2::LEFT_TOP {
            self.room.min.y += taken.y;
        } else {
            self.room.max.y -= taken.y;
        }
        shown.inner
    }
}

/// Bands across the foot of the window, for as long as the disk or the source of pictures is in trouble.
pub(super) fn troubles(ui: &mut Ui, app: &App, out: &mut Requests) {
    if let SaveState::Failed(reason) = app.host.saver.state() {
        let text =
            format!("Not saved. {} Play goes on, and saving is tried again every few seconds.", sentence(&reason));
        band(ui, Ink::Danger, &text, "Save elsewhere…", |ui, button| Action::SaveAs.button(ui, button, app, out));
    }
    if let FeedState::Trouble(reason) = app.camera.feed.state()
        && app.activity.on_table().is_some()
    {
        let text = format!("{} Meanwhile ships can be moved by hand.", sentence(reason));
        band(ui, Ink::Warning, &text, "Another source…", |ui, button| {
            Action::ChooseCamera.button(ui, button, app, out)
        });
    }
}

fn sentence(text: &str) -> String {
    format!("{}.", text.trim_end_matches('.'))
}

fn band(ui: &mut Ui, ink: Ink, text: &str, remedy: &str, add: impl FnOnce(&mut Ui, Button) -> Response) {
    let tones = Tones::of(ui);
    let frame = Frame::new().fill(tones.panel.lerp_to_gamma(tones.ink(ink), 0.12));
    Panel::bottom(remedy).frame(frame.inner_margin(Margin::symmetric(16, 8))).show(ui, |ui| {
        let row = Sides::new().shrink_left().wrap();
        row.show(ui, |ui| widgets::message(ui, ink, text), |ui| add(ui, Button::new(remedy)));
    });
}

pub(super) fn offer(ui: &Ui, app: &App, out: &mut Requests) {
    let Some(offer) = &app.wants.offer else { return };
    let dismissed = widgets::dialog(ui, offer.title, 560.0, |ui| {
        ui.label(&offer.text);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            // The lit button is never the one that loses a game.
            if offer.loses_changes && ui.add(widgets::primary(ui, "Save them elsewhere…")).clicked() {
                out.intent(Intent::DeclineOffer);
                out.intent(Intent::Choose(Purpose::SaveGame));
            }
            let accept =
                if offer.loses_changes { Button::new(offer.accept) } else { widgets::primary(ui, offer.accept) };
            if ui.add(accept).clicked() {
                out.intent(Intent::AcceptOffer);
            }
        });
    });
    if dismissed {
        out.intent(Intent::DeclineOffer);
    }
}
