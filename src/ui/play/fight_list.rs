//! This turn's assaults and strikes, to work through and tick off.

use egui::{Align, Button, Frame, Label, Layout, Margin, RichText, ScrollArea, Stroke, Ui};

use super::record;
use crate::overlay::{Ink, Liveries, fight_ink};
use crate::rules::{Command, Fight, Notation, Ship};
use crate::ui::requests::Play;
use crate::ui::theme::Tones;
use crate::ui::{Requests, theme, widgets};

/// A melee of hundreds is worked through from the top.
const MOST_LISTED: usize = 100;

/// Returns the fight to light on the table: the one under the pointer, or else the one in the large line.
pub(super) fn show(ui: &mut Ui, play: Play, fights: &[Fight], out: &mut Requests) -> Option<Fight> {
    if fights.is_empty() {
        widgets::hint(
            ui,
            "No enemies’ paths have crossed this turn. Assaults and missile strikes will be listed here.",
        );
    }
    let pressing = play.session.pressing_fights().first().map(|fight| fight.key);
    let mut lit = fights.iter().filter(|fight| !fight.done).min_by_key(|fight| Some(fight.key) != pressing);
    let (skipped, liveries) = (
        fights.iter().take_while(|fight| fight.done).count() / MOST_LISTED * MOST_LISTED,
        Liveries::new(play.session.shown()),
    );
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().interact_size.y = 24.0;
        ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
        if play.session.looking_back().is_some() {
            ui.disable();
        }
        for fight in fights.iter().skip(skipped).take(MOST_LISTED) {
            let edge =
                if fight.done { Tones::of(ui).line } else { theme::ink(ui, fight_ink(fight)).gamma_multiply(0.6) };
            let frame = Frame::new()
                .stroke(Stroke::new(1.0, edge))
                .corner_radius(theme::ROUNDING)
                .inner_margin(Margin::symmetric(10, 6));
            let card = frame
                .outer_margin(Margin { right: 8, ..Margin::ZERO })
                .show(ui, |ui| entry(ui, play, fight, &liveries, out));
            if card.response.contains_pointer() {
                lit = Some(fight);
            }
        }
    });
    lit.cloned()
}

/// It keeps its height when it is ticked or a ship is destroyed, so that nothing moves under the pointer.
fn entry(ui: &mut Ui, play: Play, fight: &Fight, liveries: &Liveries, out: &mut Requests) {
    let turn = play.session.shown();
    ui.take_available_width();
    ui.horizontal(|ui| {
        let (mut done, ink) = (fight.done, if fight.done { Ink::Quiet } else { fight_ink(fight) });
        let kind = widgets::strong(fight.kind.name(), theme::BODY).color(theme::ink(ui, ink));
        if ui.checkbox(&mut done, kind).accessible_name(format!("Tick off {}", turn.name_of_fight(fight))).changed() {
            out.intent(Command::TickOff { fight: fight.key, done });
        }
        ui.add(Label::new(RichText::new(play.notation().place(fight.hexes[0].into())).small().weak()).truncate());
    });
    for ship in fight.key.ships.iter().filter_map(|id| turn.ship(*id)) {
        let livery = liveries.of(ship);
        ui.horizontal(|ui| {
            widgets::badge(ui, livery.badge, livery.ink);
            let name = widgets::strong(ship.name(), theme::BODY - 1.0);
            ui.add(Label::new(if ship.removed { name.strikethrough().weak() } else { name }).truncate());
        });
        ui.add_enabled_ui(!ship.removed, |ui| ui.horizontal(|ui| outcome(ui, ship, out)));
    }
}

fn outcome(ui: &mut Ui, ship: &Ship, out: &mut Requests) {
    ui.add_space(26.0);
    ui.label(RichText::new("Damage").small().weak());
    record::damage(ui, ship, out);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let destroy = Button::new(RichText::new("Destroy").size(theme::BODY - 1.5));
        if ui.add(destroy).accessible_name(format!("Destroy {}", ship.name())).clicked() {
            out.intent(Command::Remove { ship: ship.id });
        }
    });
}
