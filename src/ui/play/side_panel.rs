//! The panel beside the table: the ships, the fights, the shots, the history, or the controls of the tool in hand.

use egui::{Margin, Panel, Rangef, ScrollArea, Ui};

use super::firing_grid::{self, FiringGrid};
use super::{fight_list, history, roster, ship_card};
use crate::rules::{Fight, ShipId};
use crate::ui::requests::{Play, Tool};
use crate::ui::table_view::Mapping;
use crate::ui::{Requests, widgets};
use crate::view::Gesture;

/// At its widest, a place from two edges fits on one line, and so do a ship's buttons.
const WIDTHS: Rangef = Rangef { min: 320.0, max: 376.0 };
const SHARE_OF_WINDOW: f32 = 0.3;
/// The grid of shots may widen the panel to this share.
const MOST_SHARE_OF_WINDOW: f32 = 0.46;
/// Room for the name, buttons and record of the ship in focus, and for its nearest shots.
const LEAST_CARD_HEIGHT: f32 = 270.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Ships,
    Fights,
    Shots,
    History,
}

#[derive(Default)]
pub(super) struct SidePanel {
    tab: Tab,
    /// The turn and the tab that were last brought to the front unasked.
    brought_forward: Option<(u32, Tab)>,
    grid: FiringGrid,
}

impl SidePanel {
    pub fn toggle_history(&mut self, is_shown: bool) {
        self.tab = if is_shown && self.tab == Tab::History { Tab::Ships } else { Tab::History };
    }

    pub fn pick_shot(&mut self, from: ShipId, to: ShipId) {
        self.tab = Tab::Shots;
        self.grid.pick(from, to);
    }

    pub fn gesture(&self) -> Option<Gesture> {
        if self.tab == Tab::Shots { self.grid.gesture() } else { None }
    }

    /// Once all have moved the fights come up, and then the shots if the game records any. Each does so once in a turn,
    /// and gives way when the turn ends, or when another ship than the one `selected` is picked on the table.
    pub fn follow_the_turn(&mut self, Play { session, .. }: Play, selected: Option<ShipId>) {
        let turn = session.now();
        let is_picked = session.selected().is_some_and(|ship| Some(ship.id) != selected);
        let is_over = self.brought_forward.take_if(|(number, _)| *number != turn.number()).is_some();
        let gives_way = match self.tab {
            Tab::Fights => is_picked || is_over,
            Tab::Shots => is_picked && session.mover().is_some() || is_over,
            Tab::Ships | Tab::History => false,
        };
        if gives_way {
            (self.tab, self.grid) = (Tab::Ships, FiringGrid::default());
        }
        if !session.all_have_moved() || session.selected().is_some() {
            return;
        }
        let records_shots = || {
            turn.ships().any(|ship| !ship.profile.weapons.is_empty())
                || session.history.game().finished().any(|turn| !turn.volleys().is_empty())
        };
        let has_fights = turn.fights().iter().any(|fight| !fight.done);
        let next = match (self.brought_forward.map(|(_, tab)| tab), self.tab) {
            (None, Tab::Ships) if has_fights => Tab::Fights,
            (None, Tab::Ships) | (Some(Tab::Fights), Tab::Fights) if !has_fights && records_shots() => Tab::Shots,
            _ => return,
        };
        (self.tab, self.brought_forward) = (next, Some((turn.number(), next)));
    }

    /// Returns the fight to light on the table, if any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        play: Play,
        tool: Option<&mut (dyn Tool + 'static)>,
        mapping: Option<&Mapping>,
        out: &mut Requests,
    ) -> Option<Fight> {
        let mut width = WIDTHS.clamp((SHARE_OF_WINDOW * ui.available_width()).round());
        if self.tab == Tab::Shots && tool.is_none() {
            width = (firing_grid::full_width(play) + 36.0).min(MOST_SHARE_OF_WINDOW * ui.available_width()).max(width);
        }
        let frame = widgets::panel(ui, Margin::symmetric(12, 10));
        let panel = Panel::right("side").resizable(false).exact_size(width).frame(frame).show(ui, |ui| {
            if let Some(tool) = tool {
                ui.heading(tool.title().unwrap_or_default());
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| tool.controls(ui, play, out));
                return None;
            }
            ui.scope(|ui| self.tabs(ui, play));
            match self.tab {
                Tab::Fights => return fight_list::show(ui, play, out),
                Tab::Shots => self.grid.show(ui, play, out),
                Tab::History => history::show(ui, play, out),
                Tab::Ships => ships(ui, play, mapping, out),
            }
            None
        });
        panel.inner
    }

    fn tabs(&mut self, ui: &mut Ui, play: Play) {
        let fights = if play.session.is_plotting() { Vec::new() } else { play.session.shown().fights() };
        let open = fights.iter().filter(|fight| !fight.done).count();
        let fights = if open == 0 { "Fights".to_owned() } else { format!("Fights ({open})") };
        ui.spacing_mut().button_padding.x = 8.0;
        let tabs = [(Tab::Ships, "Ships"), (Tab::Fights, &fights), (Tab::Shots, "Shots"), (Tab::History, "History")];
        widgets::choice(ui, &mut self.tab, &tabs);
    }
}

fn ships(ui: &mut Ui, play: Play, mapping: Option<&Mapping>, out: &mut Requests) {
    let most = (ui.available_height() - LEAST_CARD_HEIGHT).max(0.3 * ui.available_height());
    ScrollArea::vertical().id_salt("roster").max_height(most).show(ui, |ui| roster::show(ui, play, mapping, most, out));
    if let Some(card) = play.viewer().card() {
        ui.separator();
        ship_card::show(ui, &card, out);
    }
}
