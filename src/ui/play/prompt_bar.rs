//! The one large line, with its answers as large buttons that a presentation clicker can press.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Align, Color32, Event, FontId, Galley, Key, Label, Layout, Margin, Modifiers, Panel, Rect, Ui, UiBuilder, vec2,
};

use crate::app::Prompt;
use crate::overlay::Ink;
use crate::ui::{Requests, theme, widgets};

/// Fixed, so that the table never jumps when the words change.
const HEIGHT: f32 = 82.0;
const SMALLEST_LINE: f32 = 20.0;

#[derive(Default)]
pub(super) struct PromptBar {
    /// The line that `lit` belongs to.
    line: String,
    lit: Option<usize>,
}

impl PromptBar {
    /// Lets the arrow keys and Enter do as a clicker does, for a question that leaves them nothing else to do.
    pub fn borrow_arrows(ui: &Ui) {
        ui.input_mut(|input| {
            for event in &mut input.events {
                match event {
                    Event::Key { key: key @ (Key::ArrowLeft | Key::ArrowRight), .. } => *key = Key::PageUp,
                    Event::Key { key: key @ Key::Enter, .. } => *key = Key::PageDown,
                    _ => {}
                }
            }
        });
    }

    /// With `can_be_done`, a last button says Done. Returns whether that one was pressed.
    pub fn show(&mut self, ui: &mut Ui, prompt: &Prompt, can_be_done: bool, clicker: bool, out: &mut Requests) -> bool {
        let answers = prompt.answers.iter().map(|answer| answer.label.as_str());
        let labels: Vec<&str> = answers.chain(can_be_done.then_some("Done")).collect();
        let is_outdated = self.lit.map_or(prompt.has_next_step, |lit| lit >= labels.len());
        if self.line != prompt.line || is_outdated {
            *self = Self { line: prompt.line.clone(), lit: prompt.has_next_step.then_some(0) };
        }
        let mut pressed = if clicker { self.take_clicker(ui, labels.len()) } else { None };
        let frame = widgets::panel(ui, Margin::symmetric(18, 4));
        Panel::top("prompt").exact_size(HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
            let room = ui.max_rect();
            let buttons_width = self.buttons(ui, &labels, &mut pressed);
            words(ui, prompt, room.with_max_x(room.right() - buttons_width - 16.0));
        });
        match pressed.map(|index| prompt.answers.get(index)) {
            Some(Some(answer)) => out.intent(answer.intent.clone()),
            Some(None) => return true,
            None => {}
        }
        false
    }

    fn take_clicker(&mut self, ui: &Ui, answers: usize) -> Option<usize> {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        for _ in 0..presses(Key::PageUp) {
            self.lit = self.lit.map_or(0, |lit| lit + 1).checked_rem(answers);
        }
        if presses(Key::PageDown) > 0 { self.lit.filter(|lit| *lit < answers) } else { None }
    }

    /// Returns the width that they take. Many or long answers share three fifths of the bar.
    fn buttons(&self, ui: &mut Ui, labels: &[&str], pressed: &mut Option<usize>) -> f32 {
        let room = ui.max_rect();
        let text_width =
            |label: &str| widgets::one_line(ui, label, theme::bold(widgets::LARGE_BUTTON), f32::MAX).size().x;
        let words_width: f32 = labels.iter().map(|label| text_width(label)).sum();
        let padding = labels.len() as f32 * 40.0;
        let scale = ((0.6 * room.width() - padding) / words_width).clamp(0.6, 1.0);
        let size = (widgets::LARGE_BUTTON * scale).floor();
        let mut row = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::right_to_left(Align::Center)));
        row.spacing_mut().button_padding.x = 16.0;
        for (index, label) in labels.iter().enumerate().rev() {
            let button = row.add(widgets::large_sized(&row, label, self.lit == Some(index), size));
            if button.on_hover_text(if self.lit == Some(index) { "Page Down" } else { "Page Up lights it" }).clicked() {
                *pressed = Some(index);
            }
        }
        row.min_rect().width()
    }
}

fn words(ui: &mut Ui, prompt: &Prompt, room: Rect) {
    let text = format!("{}{}", widgets::sign(prompt.ink), prompt.line);
    let colour = theme::ink(ui, prompt.ink);
    let mut sizes = (0..).map(|step| theme::LARGE - 2.0 * step as f32).take_while(|size| *size >= SMALLEST_LINE);
    let fitting =
        sizes.find_map(|size| Some(rows(ui, &text, theme::bold(size), colour, room, 2)).filter(|g| g.rows.len() == 1));
    let line = fitting.unwrap_or_else(|| rows(ui, &text, theme::bold(SMALLEST_LINE), colour, room, 2));
    let quiet = theme::ink(ui, Ink::Quiet);
    let mut detail = rows(ui, &prompt.detail, FontId::proportional(theme::BODY), quiet, room, 1);
    if detail.elided {
        detail = rows(ui, &prompt.detail, FontId::proportional(theme::SMALL), quiet, room, 3 - line.rows.len());
    }
    let galleys = [Some(line), (!prompt.detail.is_empty()).then_some(detail)];
    let height: f32 = galleys.iter().flatten().map(|galley| galley.size().y).sum();
    let mut corner = room.left_center() - vec2(0.0, height / 2.0 + 1.0);
    for galley in galleys.into_iter().flatten() {
        let rect = Rect::from_min_size(corner, galley.size());
        let label = ui.place(rect, Label::new(galley));
        // A screen reader then speaks each new prompt unasked.
        ui.ctx().accesskit_node_builder(label.id, |node| node.set_live(egui::accesskit::Live::Polite));
        corner.y += rect.height() + 1.0;
    }
}

fn rows(ui: &Ui, text: &str, font: FontId, colour: Color32, room: Rect, most: usize) -> Arc<Galley> {
    let mut job = LayoutJob::simple(text.to_owned(), font, colour, room.width().max(1.0));
    job.wrap.max_rows = most;
    ui.painter().layout_job(job)
}
