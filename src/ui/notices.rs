//! What the app has to tell: passing notices, a failing disk or camera, and offers that need an answer.

use egui::{Align2, Area, Button, Frame, Id, Margin, Order, Panel, Rect, Response, Sides, Stroke, Ui};

use super::theme::{self, Tones};
use super::{Action, Requests, widgets};
use crate::app::{App, Intent, Purpose};
use crate::overlay::Ink;
use crate::runtime::{FeedState, SaveState};

const NOTICE_SECS: f64 = 6.0;

#[derive(Default)]
pub(super) struct Notices {
    /// The notice on show, and when it first appeared.
    shown: (u64, f64),
}

impl Notices {
    /// Notices keep to the bottom left of `room`.
    pub fn show(&mut self, ui: &Ui, room: Rect, app: &App, out: &mut Requests) {
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            return toast(
                ui,
                room,
                Ink::Accent,
                "Drop a game, a scenario, a table, a video, pictures or a folder to open it.",
                None,
            );
        }
        let Some(notice) = &app.notice else { return };
        let now = ui.input(|input| input.time);
        if self.shown.0 != notice.serial {
            self.shown = (notice.serial, now);
        }
        if notice.ink == Ink::Danger {
            return toast(ui, room, notice.ink, &notice.text, Some(out));
        }
        let left_secs = self.shown.1 + NOTICE_SECS - now;
        if left_secs > 0.05 {
            ui.request_repaint_after_secs(left_secs as f32);
            toast(ui, room, notice.ink, &notice.text, None);
        } else {
            out.intent(Intent::DismissNotice);
        }
    }
}

/// Given `dismiss` it has a button. Without one, clicks pass through it to the table.
fn toast(ui: &Ui, room: Rect, ink: Ink, text: &str, dismiss: Option<&mut Requests>) {
    let most_width = (room.width() - 220.0).min(720.0);
    let frame = widgets::card(ui).inner_margin(Margin::symmetric(16, 10)).shadow(ui.visuals().popup_shadow);
    let frame = frame.stroke(Stroke::new(1.0, theme::ink(ui, ink).gamma_multiply(0.6)));
    let area = Area::new(Id::unique("notice")).order(Order::Tooltip).anchor(Align2::LEFT_BOTTOM, [16.0, -16.0]);
    area.constrain_to(room).interactable(dismiss.is_some()).show(ui.ctx(), |ui| {
        frame.show(ui, |ui| {
            ui.set_max_width(most_width);
            widgets::message(ui, ink, text);
            if let Some(out) = dismiss
                && ui.button("Dismiss").clicked()
            {
                out.intent(Intent::DismissNotice);
            }
        });
    });
}

/// Bands across the foot of the window, for as long as the disk or the source of pictures is in trouble.
pub(super) fn troubles(ui: &mut Ui, app: &App, out: &mut Requests) {
    if let SaveState::Failed(reason) = app.saver.state() {
        let text =
            format!("Not saved. {} Play goes on, and saving is tried again every few seconds.", sentence(&reason));
        band(ui, Ink::Danger, &text, "Save elsewhere…", |ui, button| Action::SaveAs.button(ui, button, app, out));
    }
    if let FeedState::Trouble(reason) = app.feed.state()
        && app.screen.shows_table()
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
    let Some(offer) = &app.offer else { return };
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
