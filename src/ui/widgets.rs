//! The pieces that every screen is built from, so that all look and behave alike.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Button, Color32, FontId, Frame, Galley, Id, Margin, Rect, Response, RichText, Role, Sense, Shape, Stroke,
    StrokeKind, TextEdit, Ui, WidgetInfo, vec2,
};

use super::theme::{self, Tones};
use crate::overlay::{Badge, Ink};

/// The size of the text on a [`large`] button.
pub const LARGE_BUTTON: f32 = 20.0;

pub fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(theme::bold(size))
}

/// The title of a group of controls.
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.label(strong(text, theme::SMALL).color(theme::ink(ui, Ink::Quiet)))
}

/// A quiet, wrapped explanation.
pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap())
}

/// A wrapped message that shows its gravity by a sign as well as by `ink`.
pub fn message(ui: &mut Ui, ink: Ink, text: &str) -> Response {
    ui.add(egui::Label::new(RichText::new(format!("{}{text}", sign(ink))).color(theme::ink(ui, ink))).wrap())
}

pub fn sign(ink: Ink) -> &'static str {
    match ink {
        Ink::Good => "✓ ",
        Ink::Warning | Ink::Danger => "⚠ ",
        _ => "",
    }
}

/// The one button on a screen that carries on.
pub fn primary(ui: &Ui, text: &str) -> Button<'static> {
    let text = strong(text, theme::BODY).color(theme::ink(ui, Ink::Shade));
    Button::new(text).fill(theme::ink(ui, Ink::Accent))
}

/// A button to be read from across the table.
pub fn large(ui: &Ui, text: &str, highlighted: bool) -> Button<'static> {
    large_sized(ui, text, highlighted, LARGE_BUTTON)
}

pub fn large_sized(ui: &Ui, text: &str, highlighted: bool, size: f32) -> Button<'static> {
    let text = strong(text, size);
    let button = if highlighted {
        Button::new(text.color(theme::ink(ui, Ink::Shade))).fill(theme::ink(ui, Ink::Accent))
    } else {
        Button::new(text)
    };
    button.min_size(vec2(0.0, 46.0)).corner_radius(theme::ROUNDING)
}

/// One of a few options that stand side by side.
pub fn option(ui: &mut Ui, chosen: bool, text: &str) -> Response {
    let button = Button::selectable(chosen, text).frame_when_inactive(true);
    ui.add(if chosen { button.stroke(Stroke::new(1.0, theme::ink(ui, Ink::Accent))) } else { button })
}

/// A row of options of which one holds. Returns whether it changed.
pub fn choice<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) -> bool {
    let before = *value;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for &(each, text) in options {
            if option(ui, before == each, text).clicked() {
                *value = each;
            }
        }
    });
    *value != before
}

/// A one-line text field, known to screen readers and tests as `name`.
pub fn field(ui: &mut Ui, name: &str, text: &mut String, example: &str, width: f32) -> Response {
    let edit = TextEdit::singleline(text).hint_text(example.to_owned()).margin(Margin::symmetric(8, 6));
    let edit = edit.align(Align2::LEFT_CENTER);
    ui.add(edit.id_salt(name).desired_width(width).char_limit(1000)).accessible_name(name)
}

/// Whether Enter was pressed in a [`field`].
pub fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter))
}

pub fn card(ui: &Ui) -> Frame {
    let tones = Tones::of(ui);
    Frame::new().fill(tones.panel).stroke(Stroke::new(1.0, tones.line)).corner_radius(12).inner_margin(16)
}

/// The frame of a panel at the window's edge.
pub fn panel(ui: &Ui, margin: Margin) -> Frame {
    Frame::new().fill(Tones::of(ui).panel).inner_margin(margin)
}

/// A modal dialog that scrolls if it must. Returns whether it was dismissed, by its Close button or by Escape.
pub fn dialog(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let screen = ui.ctx().content_rect().size();
    let frame = card(ui).inner_margin(22).shadow(ui.visuals().window_shadow);
    let modal = egui::Modal::new(Id::unique(("dialog", title))).frame(frame);
    let shown = modal.backdrop_color(Color32::from_black_alpha(140)).show(ui.ctx(), |ui| {
        ui.set_width(width.min(screen.x - 80.0));
        let title_row = egui::Sides::new().height(32.0);
        let ((), closed) = title_row.show(
            ui,
            |ui| {
                ui.heading(title);
            },
            |ui| ui.button("Close").clicked(),
        );
        ui.add_space(4.0);
        let most = screen.y - 140.0;
        egui::ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, contents);
        closed
    });
    shown.inner || shown.should_close()
}

/// Paints a side's badge to fill `rect`.
pub fn paint_badge(ui: &Ui, rect: Rect, badge: Badge, ink: Ink) {
    let radius = rect.width().min(rect.height()) * 0.4;
    let corners = badge.corners().into_iter().map(|[x, y]| rect.center() + radius * vec2(x as f32, y as f32));
    ui.painter().add(Shape::convex_polygon(corners.collect(), theme::ink(ui, ink), Stroke::NONE));
}

pub fn badge(ui: &mut Ui, badge: Badge, ink: Ink) {
    let (_, rect) = ui.allocate_space(vec2(18.0, 18.0));
    paint_badge(ui, rect, badge, ink);
}

/// A wide button with a title and a line beneath it, known by its title.
pub fn tile(ui: &mut Ui, title: &str, detail: &str, highlighted: bool) -> Response {
    let tones = Tones::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 74.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), title));
    let lit = response.hovered() || response.has_focus();
    let (fill, text, quiet) = match (highlighted, tones.ink(Ink::Shade)) {
        (true, text) => {
            (tones.ink(Ink::Accent).lerp_to_gamma(tones.ink(Ink::Plain), if lit { 0.25 } else { 0.0 }), text, text)
        }
        (false, _) => (if lit { tones.raised } else { tones.panel }, tones.ink(Ink::Plain), tones.ink(Ink::Quiet)),
    };
    let edge =
        if response.has_focus() { Stroke::new(2.0, tones.ink(Ink::Plain)) } else { Stroke::new(1.0, tones.line) };
    ui.painter().rect(rect, 12, fill, edge, StrokeKind::Inside);
    let inside = rect.shrink2(vec2(18.0, 12.0));
    let title = one_line(ui, title, theme::bold(theme::HEADING - 1.0), inside.width());
    let detail = one_line(ui, detail, FontId::proportional(theme::BODY - 1.0), inside.width());
    ui.painter().galley(inside.left_bottom() - vec2(0.0, detail.size().y), detail, quiet);
    ui.painter().galley(inside.left_top(), title, text);
    response
}

/// A row of a list that can be clicked, with a quiet `aside` at its right. It is known by `text`.
pub fn list_row(ui: &mut Ui, text: &str, aside: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), text));
    // The highlight reaches outwards, so that the text lines up with the caption above the list.
    row_background(ui, &response.clone().with_new_rect(rect.expand2(vec2(6.0, 0.0))), false);
    let inside = rect;
    let aside = one_line(ui, aside, FontId::proportional(theme::SMALL), inside.width() * 0.6);
    let text = one_line(ui, text, FontId::proportional(theme::BODY), inside.width() - aside.size().x - 12.0);
    for (galley, align, ink) in [(text, Align2::LEFT_CENTER, Ink::Plain), (aside, Align2::RIGHT_CENTER, Ink::Quiet)] {
        ui.painter().galley(align.align_size_within_rect(galley.size(), inside).min, galley, theme::ink(ui, ink));
    }
    response
}

/// Shows that a row is selected, under the pointer or has the keyboard's focus.
pub fn row_background(ui: &Ui, row: &Response, selected: bool) {
    let tones = Tones::of(ui);
    let fill = match (selected, row.hovered()) {
        (true, _) => tones.selected,
        (false, true) => tones.raised,
        (false, false) => Color32::TRANSPARENT,
    };
    let edge = if selected || row.has_focus() { Stroke::new(1.0, tones.ink(Ink::Accent)) } else { Stroke::NONE };
    ui.painter().rect(row.rect, theme::ROUNDING - 2, fill, edge, StrokeKind::Inside);
}

/// Text cut short with an ellipsis if it is wider than `width`. It takes its colour when it is painted.
pub fn one_line(ui: &Ui, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

/// A caption with its controls beside it, in line with the rows above and below.
pub fn form_row(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(84.0, 32.0), layout, |ui| {
            ui.take_available_width();
            caption(ui, name);
        });
        ui.horizontal_wrapped(controls);
    });
}

/// How far `rect` keeps from the nearest of `places`.
pub fn clearance(rect: Rect, places: &[egui::Pos2]) -> f32 {
    places.iter().map(|place| rect.distance_to_pos(*place)).fold(f32::INFINITY, f32::min)
}
