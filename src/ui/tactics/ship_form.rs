//! The fields that describe a ship, for adding, launching and changing one.

use std::ops::RangeInclusive;

use egui::{ComboBox, DragValue, Ui};

use crate::app::side_name;
use crate::colour::Colour;
use crate::rules::{Kind, Profile, Turn, limits};
use crate::text::capitalised;
use crate::ui::widgets;

const FIELD_WIDTH: f32 = 170.0;
const USUAL_FUEL: u32 = 20;

/// Returns the name's field.
pub fn name(ui: &mut Ui, profile: &mut Profile) -> egui::Response {
    let mut field = None;
    widgets::form_row(ui, "Name", |ui| {
        field = Some(widgets::field(ui, "Ship’s name", &mut profile.name, "", FIELD_WIDTH))
    });
    field.unwrap_or_else(|| ui.response())
}

/// Any side may be typed. Picking one that is in play takes its colour too.
pub fn side(ui: &mut Ui, profile: &mut Profile, turn: &Turn) {
    widgets::form_row(ui, "Side", |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        widgets::field(ui, "Ship’s side", &mut profile.side, "A new side", FIELD_WIDTH);
        for side in turn.sides() {
            if widgets::option(ui, profile.side == side, side).clicked() {
                profile.side = side.to_owned();
                profile.colour =
                    turn.ships().find(|ship| ship.profile.side == side).and_then(|ship| ship.profile.colour);
            }
        }
    });
}

pub fn kind(ui: &mut Ui, profile: &mut Profile, kinds: &[Kind]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for kind in kinds {
            let chosen = profile.kind.name() == kind.name();
            let label = capitalised(kind.name());
            if widgets::option(ui, chosen, &label).clicked() && !chosen {
                profile.kind = *kind;
            }
        }
    });
}

pub fn figures(ui: &mut Ui, profile: &mut Profile) {
    widgets::form_row(ui, "Counters", |ui| {
        let name = |colour: Option<Colour>| colour.map_or("Any colour".to_owned(), side_name);
        let list = ComboBox::from_id_salt("ship's colour").selected_text(name(profile.colour)).show_ui(ui, |ui| {
            for colour in [None].into_iter().chain(Colour::ALL.map(Some)) {
                ui.selectable_value(&mut profile.colour, colour, name(colour));
            }
        });
        list.response.accessible_name("Colour of its counters");
    });
    if let Kind::Fighter { speed } | Kind::Missile { speed } = &mut profile.kind {
        widgets::form_row(ui, "Speed", |ui| number(ui, "Fixed speed", speed, 1..=limits::SPEED));
    }
    widgets::form_row(ui, "Thrust", |ui| number(ui, "Thrust", &mut profile.max_thrust, 0..=limits::THRUST));
    widgets::form_row(ui, "Models", |ui| {
        number(ui, "Models", &mut profile.models, 1..=limits::MODELS);
        ui.weak(if profile.models > 1 { "a wing" } else { "2 or more for a wing" });
    });
}

pub fn fighting(ui: &mut Ui, profile: &mut Profile) {
    widgets::form_row(ui, "Range", |ui| {
        optional_number(
            ui,
            ["Its own", "Its weapon range in hexes"],
            &mut profile.weapon_range,
            12,
            0..=limits::WEAPON_RANGE,
        )
    });
    widgets::form_row(ui, "Hit boxes", |ui| {
        optional_number(ui, ["Counted", "Hit boxes"], &mut profile.hit_boxes, 6, 1..=limits::HIT_BOXES)
    });
}

pub fn fuel(ui: &mut Ui, fuel: &mut Option<u32>) {
    widgets::form_row(ui, "Fuel", |ui| {
        optional_number(ui, ["Limited", "Fuel left"], fuel, USUAL_FUEL, 0..=limits::FUEL)
    });
}

fn number(ui: &mut Ui, name: &str, value: &mut u32, range: RangeInclusive<u32>) {
    ui.add(DragValue::new(value).range(range).speed(0.05)).accessible_name(name);
}

/// A tick box, and the number that ticking it brings.
pub fn optional_number(
    ui: &mut Ui,
    [switch, name]: [&str; 2],
    value: &mut Option<u32>,
    usual: u32,
    range: RangeInclusive<u32>,
) {
    let mut on = value.is_some();
    if ui.checkbox(&mut on, switch).changed() {
        *value = on.then_some(usual);
    }
    if let Some(value) = value {
        number(ui, name, value, range);
    }
}
