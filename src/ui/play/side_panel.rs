//! The panel beside the table: the ships, the fights, the history, or the controls of the tool in hand.

use egui::{Margin, Panel, Rangef, ScrollArea, Ui};

use super::{fight_list, history, roster, ship_card};
use crate::rules::Fight;
use crate::ui::requests::{Play, Tool};
use crate::ui::table_view::Mapping;
use crate::ui::{Requests, widgets};

/// At its widest, a place from two edges fits on one line, and so do a ship's buttons.
const WIDTHS: Rangef = Rangef { min: 320.0, max: 376.0 };
const SHARE_OF_WINDOW: f32 = 0.3;
/// Room for the name, buttons and record of the ship in focus, and for its nearest shots.
const LEAST_CARD_HEIGHT: f32 = 270.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Ships,
    Fights,
    History,
}

/// Returns the fight to light on the table, if any.
pub(super) fn show(
    ui: &mut Ui,
    play: Play,
    tab: &mut Tab,
    tool: Option<&mut (dyn Tool + 'static)>,
    mapping: Option<&Mapping>,
    out: &mut Requests,
) -> Option<Fight> {
    let width = WIDTHS.clamp((SHARE_OF_WINDOW * ui.available_width()).round());
    let frame = widgets::panel(ui, Margin::symmetric(12, 10));
    let panel = Panel::right("side").resizable(false).exact_size(width).frame(frame).show(ui, |ui| {
        if let Some(tool) = tool {
            ui.heading(tool.title().unwrap_or_default());
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| tool.controls(ui, play, out));
            return None;
        }
        let fights = play.session.shown().fights();
        let open = fights.iter().filter(|fight| !fight.done).count();
        let fights_title = if open == 0 { "Fights".to_owned() } else { format!("Fights ({open})") };
        widgets::choice(
            ui,
            tab,
            &[(Tab::Ships, "Ships"), (Tab::Fights, fights_title.as_str()), (Tab::History, "History")],
        );
        match tab {
            Tab::Fights => return fight_list::show(ui, play, out),
            Tab::History => history::show(ui, play, out),
            Tab::Ships => {
                let most = (ui.available_height() - LEAST_CARD_HEIGHT).max(0.3 * ui.available_height());
                ScrollArea::vertical()
                    .id_salt("roster")
                    .max_height(most)
                    .show(ui, |ui| roster::show(ui, play, mapping, most, out));
                if let Some(card) = play.viewer().card() {
                    ui.separator();
                    ship_card::show(ui, &card, out);
                }
            }
        }
        None
    });
    panel.inner
}
