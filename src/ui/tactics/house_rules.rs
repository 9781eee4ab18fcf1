//! The house rules, chosen for a new game or changed in play.

use egui::{ComboBox, Ui};

use super::ship_form::optional_number;
use crate::app::App;
use crate::rules::{Command, FireArc, HouseRules, Markers, MoveOrder, limits};
use crate::ui::requests::Dialog;
use crate::ui::{Requests, widgets};

const USUAL_RANGE: u32 = 12;

pub fn form(ui: &mut Ui, rules: &mut HouseRules) {
    ui.spacing_mut().item_spacing.y = 4.0;
    widgets::caption(ui, "Moving");
    let orders = [
        (MoveOrder::Free, "Any order"),
        (MoveOrder::ShipByShip, "Ship by ship"),
        (MoveOrder::SideBySide, "Side by side"),
        (MoveOrder::Secret, "Secret orders"),
    ];
    widgets::choice(ui, &mut rules.order, &orders);
    ui.checkbox(&mut rules.assaults, "Enemies whose paths cross fight an assault");
    ui.checkbox(&mut rules.assault_from_start_hex, "The hex a ship starts in counts for assaults");
    ui.checkbox(&mut rules.gravity, "Planets have gravity");
    ui.horizontal(|ui| {
        ui.checkbox(&mut rules.facing, "Ships face along their last thrust");
        ui.add_enabled_ui(rules.facing, |ui| fire_arc(ui, &mut rules.fire_arc));
    });
    ui.add_space(6.0);
    widgets::caption(ui, "Shooting");
    ui.checkbox(&mut rules.grazed_shots_fire, "A grazed shot may be fired");
    ui.checkbox(&mut rules.ships_block, "Ships block shots");
    ui.checkbox(&mut rules.hidden_shots, "Shots stay hidden until declared");
    ui.horizontal(|ui| {
        let names = ["Weapons have a range", "Weapon range in hexes"];
        optional_number(ui, names, &mut rules.weapon_range, USUAL_RANGE, 0..=limits::WEAPON_RANGE);
    });
}

fn fire_arc(ui: &mut Ui, chosen: &mut Option<FireArc>) {
    let name =
        |arc: Option<FireArc>| arc.map_or("Fire all round".to_owned(), |arc| format!("{}° fire arc", arc.degrees()));
    let list =
        ComboBox::from_id_salt("fire arc").height(f32::INFINITY).selected_text(name(*chosen)).show_ui(ui, |ui| {
            for arc in [None].into_iter().chain(FireArc::ALL.map(Some)) {
                ui.selectable_value(chosen, arc, name(arc));
            }
        });
    list.response.accessible_name("Fire arc");
}

/// Holds the rules as they are being changed.
pub struct HouseRulesDialog(pub HouseRules);

impl Dialog for HouseRulesDialog {
    fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) -> bool {
        let Some(session) = app.activity.session() else { return true };
        let mut accepted = false;
        let dismissed = widgets::dialog(ui, "House rules", 500.0, |ui| {
            form(ui, &mut self.0);
            if !self.0.grid {
                ui.checkbox(&mut self.0.range_by_tape, "Range is held to the tape, not to the hexes beneath");
            }
            ui.add_space(6.0);
            widgets::caption(ui, "Drift markers");
            let kinds = [(Markers::Physical, "Counters on the table"), (Markers::Virtual, "On screen only")];
            widgets::choice(ui, &mut self.0.markers, &kinds);
            ui.add_space(8.0);
            widgets::hint(ui, "House rules hold from this turn on, and are saved with the game.");
            accepted = ui.add(widgets::primary(ui, "Apply")).clicked();
        });
        if accepted && self.0 != *session.now().rules() {
            out.intent(Command::SetRules(self.0));
        }
        dismissed || accepted
    }
}
