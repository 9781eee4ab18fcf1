//! The parts of a ship's card that only some ships, or some house rules, call for.

use egui::{Button, Ui};

use super::Tactic;
use crate::overlay::{Hazard, Ink};
use crate::rules::{Command, Length, Notation, Profile, Ship, Turn};
use crate::ui::requests::Play;
use crate::ui::{Action, Requests, widgets};

/// Captions and their values.
pub fn facts(turn: &Turn, ship: &Ship, notation: &dyn Notation) -> impl Iterator<Item = (&'static str, String)> {
    let hexes = |count: u32| notation.length(Length::of_hexes(count));
    let (profile, state) = (&ship.profile, ship.state());
    let pull = state.pull.length();
    let facts = [
        profile
            .kind
            .fixed_speed()
            .map(|speed| ("Kind", format!("{}, always at speed {}", profile.kind.name(), hexes(speed)))),
        turn.rules().weapon_range_of(profile).map(|range| ("Range", hexes(range))),
        (profile.models > 1).then(|| ("Wing", format!("{} models", profile.models))),
        state
            .fuel
            .map(|fuel| ("Fuel", if fuel == 0 { "none, so it drifts".to_owned() } else { format!("{fuel} left") })),
        (pull > 0).then(|| ("Gravity", format!("has shifted its marker by {}", hexes(pull)))),
        turn.is_overruled(ship).then(|| ("Move", "overruled".to_owned())),
    ];
    facts.into_iter().flatten()
}

pub fn buttons(ui: &mut Ui, Play { app, session }: Play, ship: &Ship, out: &mut Requests) {
    let offered = [(Tactic::ChoosePath, "Path…"), (Tactic::Face, "Face…")];
    for (tactic, label) in offered.into_iter().filter(|(tactic, _)| tactic.effect(session).is_ok()) {
        Action::Tactic(tactic).button(ui, Button::new(label), app, out);
    }
    if ship.profile.models > 1 && ui.button("Lose a model").clicked() {
        let profile = Profile { models: ship.profile.models - 1, ..ship.profile.clone() };
        out.intent(Command::Edit { ship: ship.id, profile });
    }
    ui.menu_button("More", |ui| {
        for action in [Tactic::Launch, Tactic::EditShip, Tactic::Destroy].map(Action::Tactic) {
            action.button(ui, Button::new(action.label()), app, out);
        }
    });
}

/// Crashes, and meetings that another path would bring.
pub fn warnings(ui: &mut Ui, Play { session, .. }: Play, ship: &Ship) {
    let (turn, mat) = (session.shown(), &session.mat);
    if turn.crash(ship).is_some() {
        widgets::message(ui, Ink::Danger, "It has hit a planet.");
    } else if !mat.contains(ship.at()) {
        widgets::message(ui, Ink::Danger, "It is off the table. Destroy it, or shift the battle.");
    } else if let Some(hazard) = Hazard::between(turn, mat, ship.at(), ship.marker()) {
        widgets::message(ui, Ink::Warning, &format!("Without thrust it will {}.", hazard.words()));
    }
    let may_choose = turn.last_moved().is_some_and(|last| last.id == ship.id);
    for option in turn.path_options(ship).filter(|option| may_choose && option.meets) {
        widgets::hint(ui, format!("Another path as short would meet {}.", turn.name_of(option.enemy)));
    }
}

/// Where shots are hidden, a button for each that has not been declared.
pub fn declarations(ui: &mut Ui, Play { session, .. }: Play, ship: &Ship, out: &mut Requests) {
    let turn = session.now();
    let mut hidden = turn.targets(ship).filter(|target| !turn.is_declared(ship.id, target.id)).peekable();
    if !turn.rules().hidden_shots || session.looking_back().is_some() || hidden.peek().is_none() {
        return;
    }
    ui.add_space(4.0);
    widgets::caption(ui, "Declare a shot to see it");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for target in hidden {
            if ui.button(format!("At {}", target.name())).clicked() {
                out.intent(Command::Declare { from: ship.id, to: target.id });
            }
        }
    });
}
