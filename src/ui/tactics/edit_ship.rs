//! Renaming a ship, or changing what it is.

use egui::text::{CCursor, CCursorRange};
use egui::{TextEdit, Ui};

use super::ship_form;
use crate::app::App;
use crate::engine::PlayIntent;
use crate::overlay::Ink;
use crate::rules::{Command, Kind, Profile, Ship, ShipId, State};
use crate::ui::requests::Dialog;
use crate::ui::{Requests, widgets};
use crate::view::gestures::{USUAL_FIGHTER, USUAL_MISSILE};

pub struct ShipEditor {
    ship: ShipId,
    profile: Profile,
    fuel: Option<u32>,
    wants_focus: bool,
}

impl ShipEditor {
    pub fn new(ship: &Ship) -> Self {
        Self { ship: ship.id, profile: ship.profile.clone(), fuel: ship.state().fuel, wants_focus: true }
    }

    fn commands(&self, ship: &Ship) -> Vec<Command> {
        let (profile, state) = (self.profile.clone(), State { fuel: self.fuel, ..*ship.state() });
        let edit = (profile != ship.profile).then_some(Command::Edit { ship: ship.id, profile });
        edit.into_iter().chain((state != *ship.state()).then_some(Command::Restate { ship: ship.id, state })).collect()
    }
}

/// So that typing replaces the old name.
fn select_all(field: &egui::Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

impl Dialog for ShipEditor {
    fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) -> bool {
        let Some(session) = app.activity.session() else { return true };
        let Some(ship) = session.now().ship(self.ship) else { return true };
        let mut accepted = false;
        let dismissed = widgets::dialog(ui, &format!("Change {}", ship.name()), 420.0, |ui| {
            ship_form::kind(ui, &mut self.profile, &[Kind::Ship, USUAL_FIGHTER, USUAL_MISSILE]);
            let name = ship_form::name(ui, &mut self.profile);
            if std::mem::take(&mut self.wants_focus) {
                select_all(&name, &self.profile.name);
            }
            ship_form::side(ui, &mut self.profile, session.now());
            ship_form::figures(ui, &mut self.profile);
            ship_form::fighting(ui, &mut self.profile);
            ship_form::fuel(ui, &mut self.fuel);
            let commands = self.commands(ship);
            let refusal = commands.iter().find_map(|command| session.history.game().decide(command).err());
            if let Some(refusal) = &refusal {
                widgets::message(ui, Ink::Warning, &refusal.to_string());
            }
            let pressed = ui.add_enabled(refusal.is_none(), widgets::primary(ui, "Apply")).clicked();
            accepted = refusal.is_none() && (pressed || widgets::entered(&name));
            if accepted {
                out.intent(PlayIntent::Commands(commands));
            }
        });
        dismissed || accepted
    }
}
