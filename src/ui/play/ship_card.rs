//! All about the ship in focus: where it and its marker are, what can be done with it, and its shots.

use egui::{Button, CollapsingHeader, Label, RichText, Ui};

use crate::engine::tape_instruction;
use crate::overlay::{Ink, Liveries, shot_ink, shot_verdict};
use crate::rules::{Markers, Ship, Shot, SightStatus, Turn};
use crate::ui::requests::Play;
use crate::ui::tactics::card;
use crate::ui::{Action, Requests, theme, widgets};

/// The rest are folded away, so that they do not push the ship's own figures out of sight.
const NEAREST_SHOTS: usize = 3;

pub(super) fn show(ui: &mut Ui, play: Play, ship: &Ship, out: &mut Requests) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.spacing_mut().interact_size.y = 20.0;
    ui.spacing_mut().button_padding.y = 2.0;
    let livery = Liveries::new(play.session.shown()).of(ship);
    ui.horizontal(|ui| {
        widgets::badge(ui, livery.badge, livery.ink);
        ui.add(Label::new(widgets::strong(ship.name(), theme::HEADING - 2.0)).truncate());
        ui.add(Label::new(RichText::new(&ship.profile.side).weak()).truncate());
    });
    assaults(ui, play, ship);
    card::warnings(ui, play, ship);
    shots(ui, play, ship);
    card::declarations(ui, play, ship, out);
    ui.add_space(6.0);
    facts(ui, play, ship);
    if play.session.looking_back().is_none() {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| buttons(ui, play, ship, out));
    }
}

/// A short caption and its value, which wraps.
fn fact(ui: &mut Ui, name: &str, value: &str) {
    ui.horizontal_top(|ui| {
        let caption = ui.label(RichText::new(name).size(theme::BODY - 1.5).weak());
        ui.add_space((50.0 - caption.rect.width()).max(0.0));
        ui.add(Label::new(RichText::new(value).size(theme::BODY - 1.5)).wrap());
    });
}

fn facts(ui: &mut Ui, Play { app, session }: Play, ship: &Ship) {
    let (turn, mat, preferences) = (session.shown(), &session.mat, &app.preferences);
    fact(ui, "At", &preferences.wording().place(ship.at(), mat));
    let off_mat = if mat.contains(ship.marker()) { "" } else { " (off the mat)" };
    fact(ui, "Marker", &format!("{}{off_mat}", preferences.wording().place(ship.marker(), mat)));
    if ship.has_moved() && turn.rules().markers == Markers::Physical {
        fact(ui, "Tape", &tape_instruction(ship, mat, preferences.wording()));
    }
    let taped = preferences.units.show(mat.grid.vector_of(ship.state().velocity).length());
    let speed = if turn.rules().grid { format!("{} ({taped})", turn.speed(ship)) } else { taped };
    fact(ui, "Speed", &format!("{speed}, thrust up to {}", ship.profile.max_thrust));
    card::facts(turn, ship).for_each(|(name, value)| fact(ui, name, &value));
}

fn buttons(ui: &mut Ui, play: Play, ship: &Ship, out: &mut Requests) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding = egui::vec2(6.0, 5.0);
    // At the usual size they would need a second row, which a 720p window has no room for.
    ui.style_mut().override_font_id = Some(egui::FontId::proportional(theme::BODY - 1.5));
    if ship.has_moved() {
        Action::TakeBack.button(ui, Button::new("Take back"), play.app, out);
    }
    Action::TypePlace.button(ui, Button::new("Type a place…"), play.app, out);
    card::buttons(ui, play, ship, out);
}

fn assaults(ui: &mut Ui, play: Play, ship: &Ship) {
    let turn = play.session.shown();
    for engagement in turn.engagements().iter().filter(|engagement| engagement.ships.contains(&ship.id)) {
        widgets::message(
            ui,
            Ink::Warning,
            &format!("Assault: {}", turn.tell_of_engagement(engagement, &crate::rules::InHexes)),
        );
    }
}

fn shots(ui: &mut Ui, play: Play, ship: &Ship) {
    let turn = play.session.shown();
    let mut shots = turn.shots_from(ship);
    shots.sort_by_key(|shot| shot.sight.range);
    if !shots.is_empty() {
        ui.add_space(4.0);
        widgets::caption(ui, "Shots");
    }
    let (nearest, farther) = shots.split_at(shots.len().min(NEAREST_SHOTS));
    shot_rows(ui, turn, nearest);
    if !farther.is_empty() {
        let header = CollapsingHeader::new(RichText::new(format!("{} farther off", farther.len())).small());
        header.id_salt("farther").show_unindented(ui, |ui| shot_rows(ui, turn, farther));
    }
}

fn shot_rows(ui: &mut Ui, turn: &Turn, shots: &[Shot]) {
    for shot in shots {
        let target = turn.ship(shot.to).map_or("", Ship::name);
        let verdict = RichText::new(shot_verdict(shot)).color(theme::ink(ui, shot_ink(shot)));
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| {
                ui.label(widgets::strong(target, theme::BODY - 1.0));
                let figures = format!("range {}, rel. speed {}", shot.sight.range, shot.relative_speed);
                ui.label(RichText::new(figures).small().weak());
            },
            |ui| ui.label(verdict.size(theme::BODY - 1.5)),
        );
        if shot.sight.status != SightStatus::Clear || !shot.sight.cover.is_empty() {
            widgets::hint(ui, turn.tell_of_sight(&shot.sight, shot.distance, &crate::rules::InHexes));
        }
    }
}
