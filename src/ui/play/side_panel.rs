//! The panel beside the table: the ships, the history, or the controls of the tool in hand.

use egui::{Margin, Panel, ScrollArea, Ui};

use super::{history, roster, ship_card};
use crate::ui::requests::{Play, Tool};
use crate::ui::table_view::Mapping;
use crate::ui::{Requests, widgets};

const WIDTH: f32 = 320.0;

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
    let frame = widgets::panel(ui, Margin::symmetric(12, 10));
    Panel::right("side").resizable(false).exact_size(WIDTH).frame(frame).show(ui, |ui| {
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
