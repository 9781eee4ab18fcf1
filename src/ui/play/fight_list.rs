//! Draws this turn's assaults and strikes.

use egui::{Align, Button, Checkbox, Frame, Label, Layout, Margin, RichText, ScrollArea, Stroke, Ui};

use super::record;
use crate::rules::Fight;
use crate::ui::requests::Play;
use crate::ui::theme::Tones;
use crate::ui::{Requests, theme, widgets};
use crate::view::{Combatant, FightRow};

/// Returns the fight to light on the table: the one under the pointer, or else the one in the large line.
pub(super) fn show(ui: &mut Ui, play: Play, out: &mut Requests) -> Option<Fight> {
    let rows = play.viewer().fights();
    if rows.is_empty() {
        widgets::hint(
            ui,
            "No enemies’ paths have crossed this turn. Assaults and missile strikes will be listed here.",
        );
    }
    let pressing = play.session.pressing_fights().first().map(|fight| fight.key);
    let open = rows.iter().map(|row| &row.fight).filter(|fight| !fight.done);
    let mut lit = open.min_by_key(|fight| Some(fight.key) != pressing);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().interact_size.y = 24.0;
        ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
        for row in &rows {
            let edge =
                if row.fight.done { Tones::of(ui).line } else { theme::ink(ui, row.kind.ink).gamma_multiply(0.6) };
            let frame = Frame::new()
                .stroke(Stroke::new(1.0, edge))
                .corner_radius(theme::ROUNDING)
                .inner_margin(Margin::symmetric(10, 6))
                .outer_margin(Margin { right: 8, ..Margin::ZERO });
            if frame.show(ui, |ui| entry(ui, row, out)).response.contains_pointer() {
                lit = Some(&row.fight);
            }
        }
    });
    lit.cloned()
}

/// It keeps its height when it is ticked or a ship is destroyed, so that nothing moves under the pointer.
fn entry(ui: &mut Ui, row: &FightRow, out: &mut Requests) {
    ui.take_available_width();
    ui.horizontal(|ui| {
        let kind = widgets::strong(&row.kind.text, theme::BODY).color(theme::ink(ui, row.kind.ink));
        out.press(ui, &row.tick, Checkbox::new(&mut (row.tick.ticked == Some(true)), kind));
        ui.add(Label::new(RichText::new(&row.place).small().weak()).truncate());
    });
    for ship in &row.ships {
        ui.horizontal(|ui| {
            widgets::badge(ui, ship.livery.badge, ship.livery.ink);
            let name = widgets::strong(&ship.name, theme::BODY - 1.0);
            ui.add(Label::new(if ship.is_lost { name.strikethrough().weak() } else { name }).truncate());
        });
        ui.horizontal(|ui| outcome(ui, ship, out));
    }
}

fn outcome(ui: &mut Ui, ship: &Combatant, out: &mut Requests) {
    ui.add_space(26.0);
    ui.label(RichText::new("Damage").small().weak());
    record::damage(ui, &ship.damage, out);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        out.press(ui, &ship.destroy, Button::new(RichText::new(&ship.destroy.label).size(theme::BODY - 1.5)));
    });
}
