//! The list of keys and gestures, built from the same table as the menus.

use egui::{Sides, Ui};

use super::menus::MENUS;
use super::requests::Dialog;
use super::{Requests, theme, widgets};
use crate::app::App;
use crate::overlay::Ink;

const GESTURES: [(&str, &str); 10] = [
    ("Aim a move", "Arrow keys"),
    ("Make the move", "Enter"),
    ("Cancel", "Esc"),
    ("Press the lit answer", "Page Down"),
    ("Light the next answer", "Page Up"),
    ("Move a ship", "Two clicks"),
    ("Move on to a friend", "Shift+click"),
    ("Correct a ship or marker", "Drag it"),
    ("Pan", "Drag, Shift+arrows"),
    ("Zoom", "Wheel, pinch"),
];

pub(super) struct Shortcuts;

impl Dialog for Shortcuts {
    fn show(&mut self, ui: &mut Ui, _: &App, _: &mut Requests) -> bool {
        let ctx = ui.ctx().clone();
        let mut sections = vec![("On the table", GESTURES.map(|(what, how)| (what, how.to_owned())).to_vec())];
        for menu in MENUS {
            let keyed = menu.actions().into_iter().filter_map(|action| {
                Some((action.label().trim_end_matches('…'), ctx.format_shortcut(&action.shortcut(ctx.os())?)))
            });
            sections.push((menu.title, keyed.collect()));
        }
        widgets::dialog(ui, "Keys and gestures", 1080.0, |ui| {
            let count = ((ui.available_width() / 320.0) as usize).max(1);
            ui.spacing_mut().item_spacing = egui::vec2(36.0, 2.0);
            ui.columns(count, |columns| {
                let mut rows_in = vec![0; count];
                for (title, rows) in &sections {
                    let shortest = (0..count).min_by_key(|column| rows_in[*column]).unwrap_or_default();
                    rows_in[shortest] += rows.len() + 2;
                    section(&mut columns[shortest], title, rows);
                }
            });
        })
    }
}

fn section(ui: &mut Ui, title: &str, rows: &[(&str, String)]) {
    ui.spacing_mut().item_spacing.x = 8.0;
    ui.spacing_mut().interact_size.y = 20.0;
    ui.label(widgets::strong(title, theme::BODY).color(theme::ink(ui, Ink::Accent)));
    for (what, how) in rows {
        Sides::new().show(ui, |ui| ui.label(*what), |ui| ui.label(widgets::strong(how, theme::SMALL + 1.0)));
    }
    ui.add_space(14.0);
}
