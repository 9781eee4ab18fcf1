//! Draws the card of the ship in focus.

use egui::{CollapsingHeader, Label, RichText, ScrollArea, Ui};

use super::record;
use crate::overlay::Ink;
use crate::ui::{Action, Requests, theme, widgets};
use crate::view::{Button, Card, FiringCell};

/// The rest are folded away, so that they do not push the ship's own figures out of sight.
const NEAREST_SHOTS: usize = 3;

pub(super) fn show(ui: &mut Ui, card: &Card, out: &mut Requests) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.spacing_mut().interact_size.y = 20.0;
    ui.spacing_mut().button_padding.y = 2.0;
    ui.horizontal(|ui| {
        widgets::badge(ui, card.livery.badge, card.livery.ink);
        ui.add(Label::new(widgets::strong(&card.name, theme::HEADING - 2.0)).truncate());
        ui.add(Label::new(RichText::new(&card.summary).weak()).truncate());
    });
    // What can be pressed stays in view, however little room the roster leaves.
    if !card.rare_actions.is_empty() {
        ui.horizontal_wrapped(|ui| actions(ui, card, out));
    }
    if let Some(controls) = &card.record {
        record::show(ui, card.ship, controls, out);
    }
    ScrollArea::vertical().id_salt("ship").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for warning in &card.warnings {
            match warning.ink {
                Ink::Quiet => widgets::hint(ui, &warning.text),
                ink => widgets::message(ui, ink, &warning.text),
            };
        }
        if !card.weapons.is_empty() {
            weapons(ui, &card.weapons, out);
        }
        shots(ui, &card.shots, out);
        ui.add_space(6.0);
        card.facts.iter().for_each(|(name, value)| fact(ui, name, value));
    });
}

/// A short caption and its value, which wraps.
fn fact(ui: &mut Ui, name: &str, value: &str) {
    ui.horizontal_top(|ui| {
        let caption = ui.label(RichText::new(name).size(theme::BODY - 1.5).weak());
        ui.add_space((56.0 - caption.rect.width()).max(0.0));
        ui.add(Label::new(RichText::new(value).size(theme::BODY - 1.5)).wrap());
    });
}

/// At the usual size they would need a second row, which a 720p window has no room for.
fn make_buttons_small(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding = egui::vec2(6.0, 5.0);
    ui.style_mut().override_font_id = Some(egui::FontId::proportional(theme::BODY - 1.5));
}

fn actions(ui: &mut Ui, card: &Card, out: &mut Requests) {
    make_buttons_small(ui);
    buttons(ui, &card.actions, out);
    ui.menu_button("Other actions", |ui| buttons(ui, &card.rare_actions, out));
}

fn buttons(ui: &mut Ui, buttons: &[Button], out: &mut Requests) {
    for button in buttons {
        let response = out.press(ui, button, egui::Button::new(&button.label));
        let action = Action::all().find(|action| matches!(action, Action::Ship(it) if it.label() == button.label));
        if let Some(action) = action {
            action.with_its_keys(ui, response);
        }
    }
}

pub(super) fn weapons(ui: &mut Ui, weapons: &[Button], out: &mut Requests) {
    ui.horizontal_wrapped(|ui| {
        make_buttons_small(ui);
        for weapon in weapons {
            let option = egui::Button::selectable(weapon.ticked == Some(true), &weapon.label).frame_when_inactive(true);
            out.press(ui, weapon, option).on_hover_text(&weapon.name);
        }
    });
}

fn shots(ui: &mut Ui, shots: &[FiringCell], out: &mut Requests) {
    if !shots.is_empty() {
        ui.add_space(4.0);
        widgets::caption(ui, "Shots");
    }
    let (nearest, farther) = shots.split_at(shots.len().min(NEAREST_SHOTS));
    shot_rows(ui, nearest, out);
    if !farther.is_empty() {
        let header = CollapsingHeader::new(RichText::new(format!("{} more", farther.len())).small());
        header.id_salt("farther").show_unindented(ui, |ui| shot_rows(ui, farther, out));
    }
}

fn shot_rows(ui: &mut Ui, shots: &[FiringCell], out: &mut Requests) {
    for FiringCell { point, figures, verdict, why, declare, .. } in shots {
        // A long name takes the line, and its figures go on to the next.
        ui.horizontal_wrapped(|ui| {
            let unbroken = |text: RichText| Label::new(text).extend();
            out.press(ui, point, egui::Button::new(widgets::strong(&point.label, theme::BODY - 1.0)).frame(false));
            ui.add(unbroken(RichText::new(&verdict.text).color(theme::ink(ui, verdict.ink)).size(theme::BODY - 1.5)));
            ui.add(Label::new(RichText::new(figures).small().weak()).wrap());
            if let Some(declare) = declare {
                out.press(ui, declare, egui::Button::new(&declare.label).small());
            }
        });
        if let Some(why) = why {
            widgets::hint(ui, why);
        }
    }
}
