//! The log, and the timeline that looks back through it without changing the game.

use egui::{Button, CollapsingHeader, RichText, ScrollArea, Slider, Ui};

use crate::engine::PlayIntent;
use crate::ui::requests::Play;
use crate::ui::{Action, Requests, theme, widgets};

pub(super) fn show(ui: &mut Ui, play: Play, out: &mut Requests) {
    let Play { app, session } = play;
    let done = session.history.cursor();
    let shown = session.looking_back().unwrap_or(done);
    ui.horizontal(|ui| {
        Action::Earlier.button(ui, Button::new("◀"), app, out).accessible_name(Action::Earlier.label());
        ui.spacing_mut().slider_width = ui.available_width() - 52.0;
        let mut step = shown;
        ui.add_enabled(done > 0, Slider::new(&mut step, 0..=done.max(1)).show_value(false)).accessible_name("Timeline");
        if step != shown {
            out.intent(PlayIntent::LookBack(Some(step)));
        }
        Action::Later.button(ui, Button::new("▶"), app, out).accessible_name(Action::Later.label());
    });
    if session.history.steps().is_empty() {
        widgets::hint(ui, "Every move will be listed here. Click one to see the table as it was.");
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| log(ui, play, shown, out));
}

/// Newest first, so that what has just happened never has to be scrolled to.
fn log(ui: &mut Ui, play: Play, shown: usize, out: &mut Requests) {
    let history = &play.session.history;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 24.0;
    ui.spacing_mut().button_padding = egui::vec2(6.0, 3.0);
    let mut end = history.steps().len();
    for steps in history.steps().chunk_by(|a, b| a.turn == b.turn).rev() {
        let (turn, first) = (steps[0].turn, end - steps.len());
        end = first;
        let header = CollapsingHeader::new(widgets::strong(format!("Turn {turn}"), theme::BODY)).id_salt(turn);
        let on_screen = (first + 1..=first + steps.len()).contains(&shown);
        let header = header.default_open(turn + 2 > play.session.now().number()).open(on_screen.then_some(true));
        header.show_unindented(ui, |ui| {
            for (index, step) in steps.iter().enumerate().rev() {
                let count = first + index + 1;
                let undone = count > history.cursor();
                let text = RichText::new(step.phrase.written_in(&play.notation())).size(theme::BODY - 1.5);
                let row = Button::selectable(
                    count == shown,
                    (if undone { text.strikethrough() } else { text }, egui::Atom::grow()),
                );
                if ui.add_enabled(!undone, row.wrap().min_size(egui::vec2(ui.available_width(), 0.0))).clicked() {
                    out.intent(PlayIntent::LookBack(Some(count)));
                }
            }
        });
    }
}
