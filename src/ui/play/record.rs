//! What the players write down about a ship: its damage, a note, and whether it has fired.

use egui::{Button, Id, RichText, Ui, vec2};

use crate::overlay::Ink;
use crate::rules::{Command, Ship, ShipId, limits};
use crate::ui::{Requests, theme, widgets};

/// A note that is being typed. It becomes one step of the history when the keyboard leaves it.
#[derive(Clone)]
struct Draft(ShipId, String);

fn draft_id() -> Id {
    Id::unique("note being typed")
}

pub(super) fn show(ui: &mut Ui, ship: &Ship, out: &mut Requests) {
    ui.spacing_mut().interact_size.y = 26.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new("Damage").size(theme::BODY - 1.5).weak());
        damage(ui, ship, out);
        ui.add_space(8.0);
        let mut fired = ship.record.has_fired;
        if ui.checkbox(&mut fired, "Has fired").changed() {
            out.intent(Command::SetFired { ship: ship.id, fired });
        }
    });
    let draft = ui.data(|data| data.get_temp::<Draft>(draft_id())).filter(|draft| draft.0 == ship.id);
    let mut note = draft.map_or_else(|| ship.record.note.to_string(), |draft| draft.1);
    let field = ui.push_id(ship.id, |ui| {
        widgets::field(ui, "Note", &mut note, "A note, such as “drive hit”", ui.available_width())
    });
    if field.inner.changed() {
        let note = note.chars().take(limits::NOTE_CHARACTERS).collect();
        ui.data_mut(|data| data.insert_temp(draft_id(), Draft(ship.id, note)));
    }
}

/// Called every frame, since the card may have gone by the time the note is finished.
pub(super) fn keep_finished_note(ui: &Ui, out: &mut Requests) {
    if !ui.ctx().text_edit_focused()
        && let Some(Draft(ship, note)) = ui.data(|data| data.get_temp(draft_id()))
    {
        ui.data_mut(|data| data.remove::<Draft>(draft_id()));
        out.intent(Command::SetNote { ship, note });
    }
}

/// A ship's damage between two buttons.
pub(super) fn damage(ui: &mut Ui, ship: &Ship, out: &mut Requests) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let (damage, boxes) = (ship.record.damage, ship.profile.hit_boxes);
    let mut step = |ui: &mut Ui, sign: &str, name: &str, to: Option<u32>| {
        let button = ui.add_enabled(to.is_some(), Button::new(sign).min_size(vec2(30.0, 26.0)));
        let button = button.accessible_name(format!("{name} damage to {}", ship.name()));
        if let Some(damage) = to.filter(|_| button.clicked()) {
            out.intent(Command::SetDamage { ship: ship.id, damage });
        }
    };
    step(ui, "−", "Less", damage.checked_sub(1));
    let ink = if boxes.is_some_and(|boxes| damage >= boxes) { Ink::Danger } else { Ink::Plain };
    ui.add_sized([58.0, 26.0], egui::Label::new(RichText::new(damage_in_words(ship)).color(theme::ink(ui, ink))));
    step(ui, "+", "More", Some(damage + 1).filter(|more| *more <= limits::HIT_BOXES));
}

pub(super) fn damage_in_words(ship: &Ship) -> String {
    let damage = ship.record.damage;
    ship.profile.hit_boxes.map_or(damage.to_string(), |boxes| format!("{damage} of {boxes}"))
}
