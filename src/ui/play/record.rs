//! Draws the controls for a ship's damage, its note, and whether it has fired.

use egui::{Button, Id, RichText, Ui, vec2};

use crate::rules::{Command, ShipId, limits};
use crate::ui::{Requests, theme, widgets};
use crate::view::{Damage, RecordControls};

/// A note that is being typed. It becomes one step of the history when the keyboard leaves it.
#[derive(Clone)]
struct TypedNote(ShipId, String);

fn draft_id() -> Id {
    Id::unique("note being typed")
}

pub(super) fn show(ui: &mut Ui, ship: ShipId, controls: &RecordControls, out: &mut Requests) {
    ui.spacing_mut().interact_size.y = 26.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new("Damage").size(theme::BODY - 1.5).weak());
        damage(ui, &controls.damage, out);
        ui.add_space(8.0);
        out.press(
            ui,
            &controls.fired,
            egui::Checkbox::new(&mut (controls.fired.ticked == Some(true)), &controls.fired.label),
        );
    });
    let draft = ui.data(|data| data.get_temp::<TypedNote>(draft_id())).filter(|draft| draft.0 == ship);
    let mut note = draft.map_or_else(|| controls.note.value.clone(), |draft| draft.1);
    let field = ui
        .push_id(ship, |ui| widgets::field(ui, "Note", &mut note, "A note, such as “drive hit”", ui.available_width()));
    if field.inner.changed() {
        let note = note.chars().take(limits::NOTE_CHARACTERS).collect();
        ui.data_mut(|data| data.insert_temp(draft_id(), TypedNote(ship, note)));
    }
}

/// Called every frame, since the card may have gone by the time the note is finished.
pub(super) fn keep_finished_note(ui: &Ui, out: &mut Requests) {
    if !ui.ctx().text_edit_focused()
        && let Some(TypedNote(ship, note)) = ui.data(|data| data.get_temp(draft_id()))
    {
        ui.data_mut(|data| data.remove::<TypedNote>(draft_id()));
        out.intent(Command::SetNote { ship, note });
    }
}

pub(super) fn damage(ui: &mut Ui, Damage { total, less, more, typed: _ }: &Damage, out: &mut Requests) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let step = |sign: &str| Button::new(sign.to_owned()).min_size(vec2(30.0, 26.0));
    out.press(ui, less, step(&less.label));
    ui.add_sized([58.0, 26.0], egui::Label::new(RichText::new(&total.text).color(theme::ink(ui, total.ink))));
    out.press(ui, more, step(&more.label));
}
