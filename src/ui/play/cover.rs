//! The screen that hides the table while the computer passes from one side to the next.

use egui::{CentralPanel, Frame, Key, Modifiers, RichText, Ui};

use crate::app::Prompt;
use crate::ui::theme::Tones;
use crate::ui::{Requests, widgets};

pub(super) fn show(ui: &mut Ui, prompt: &Prompt, out: &mut Requests) {
    CentralPanel::no_frame().frame(Frame::new().fill(Tones::of(ui).backdrop)).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(0.3 * ui.available_height());
            ui.label(widgets::strong(&prompt.line, 44.0));
            ui.label(RichText::new(&prompt.detail).size(20.0).weak());
            ui.add_space(24.0);
            ui.spacing_mut().button_padding.x = 24.0;
            for (answer, key) in prompt.answers.iter().zip([Key::PageDown, Key::Escape]) {
                let is_pressed = ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
                if ui.add(widgets::large(ui, &answer.label, key == Key::PageDown)).clicked() || is_pressed {
                    out.intent(answer.intent.clone());
                }
            }
        });
    });
}
