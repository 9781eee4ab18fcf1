//! The panel beside the table: the ships, the history, or the controls of the tool in hand.

use egui::{Margin, Panel, Rangef, ScrollArea, Ui};

use super::{history, roster, ship_card};
use crate::ui::requests::{Play, Tool};
use crate::ui::table_view::Mapping;
use crate::ui::{Requests, widgets};

/// At its widest, a place from two edges fits on one line, and so do a ship's buttons.
const WIDTHS: Rangef = Rangef { min: 320.0, max: 376.0 };
const SHARE_OF_WINDOW: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Ships,
    History,
}

pub(super) fn show(
    ui: &mut Ui,
    play: Play,
    tab: &mut Tab,
    tool: Option<&mut (dyn Tool + 'static)>,
    mapping: Option<&Mapping>,
    out: &mut Requests,
) {
    let width = WIDTHS.clamp((SHARE_OF_WINDOW * ui.available_width()).round());
    let frame = widgets::panel(ui, Margin::symmetric(12, 10));
    Panel::right("side").resizable(false).exact_size(width).frame(frame).show(ui, |ui| {
        if let Some(tool) = tool {
            ui.heading(tool.title().unwrap_or_default());
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| tool.controls(ui, play, out));
            return;
        }
        widgets::choice(ui, tab, &[(Tab::Ships, "Ships"), (Tab::History, "History")]);
        if *tab == Tab::History {
            return history::show(ui, play, out);
        }
        let most = ui.available_height() * 0.58;
        ScrollArea::vertical().id_salt("roster").max_height(most).show(ui, |ui| roster::show(ui, play, mapping, out));
        if let Some(ship) = play.session.focus() {
            ui.separator();
            ScrollArea::vertical()
                .id_salt("ship")
                .auto_shrink(false)
                .show(ui, |ui| ship_card::show(ui, play, ship, out));
        }
    });
}
