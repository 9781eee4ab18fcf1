//! All about the ship in focus: where it and its marker are, what can be done with it, and its shots.

use egui::{Button, CollapsingHeader, Label, RichText, ScrollArea, Ui};

use super::record;
use crate::overlay::{Ink, Liveries, shot_ink, shot_verdict};
use crate::rules::{Length, Markers, Notation, Ship, Shot, SightStatus};
use crate::ui::requests::Play;
use crate::ui::tactics::card;
use crate::ui::{Action, Requests, theme, widgets};
use crate::view::tape_instruction;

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
    // What can be pressed stays in view, however little room the roster leaves.
    if play.session.looking_back().is_none() {
        ui.horizontal_wrapped(|ui| buttons(ui, play, ship, out));
    }
    ui.add_enabled_ui(play.session.looking_back().is_none(), |ui| record::show(ui, ship, out));
    ScrollArea::vertical().id_salt("ship").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        fights(ui, play, ship);
        card::warnings(ui, play, ship);
        shots(ui, play, ship);
        card::declarations(ui, play, ship, out);
        ui.add_space(6.0);
        facts(ui, play, ship);
    });
}

/// A short caption and its value, which wraps.
fn fact(ui: &mut Ui, name: &str, value: &str) {
    ui.horizontal_top(|ui| {
        let caption = ui.label(RichText::new(name).size(theme::BODY - 1.5).weak());
        ui.add_space((50.0 - caption.rect.width()).max(0.0));
        ui.add(Label::new(RichText::new(value).size(theme::BODY - 1.5)).wrap());
    });
}

fn facts(ui: &mut Ui, play: Play, ship: &Ship) {
    let (turn, mat, notation) = (play.session.shown(), &play.session.mat, play.notation());
    fact(ui, "At", &notation.place(ship.at()));
    let off_mat = if mat.contains(ship.marker()) { "" } else { " (off the mat)" };
    fact(ui, "Marker", &format!("{}{off_mat}", notation.place(ship.marker())));
    if ship.has_moved() && turn.rules().markers_of(ship.profile.kind) == Markers::Physical {
        fact(ui, "Tape", &tape_instruction(ship, &notation));
    }
    let taped = notation.units.show(mat.grid.vector_of(ship.state().velocity).length());
    let speed = if turn.rules().grid { format!("{} ({taped})", turn.speed(ship)) } else { taped };
    fact(ui, "Speed", &format!("{speed}, thrust up to {}", notation.length(Length::of_hexes(ship.profile.max_thrust))));
    card::facts(turn, ship, &notation).for_each(|(name, value)| fact(ui, name, &value));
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

fn fights(ui: &mut Ui, play: Play, ship: &Ship) {
    let (turn, notation) = (play.session.shown(), play.notation());
    for engagement in turn.engagements().iter().filter(|engagement| engagement.ships.contains(&ship.id)) {
        widgets::message(ui, Ink::Warning, &format!("Assault: {}", turn.tell_of_engagement(engagement, &notation)));
    }
    for strike in turn.strikes().iter().filter(|strike| [strike.missile, strike.target].contains(&ship.id)) {
        widgets::message(ui, Ink::Danger, &turn.tell_of_strike(strike, &notation));
    }
}

fn shots(ui: &mut Ui, play: Play, ship: &Ship) {
    let turn = play.session.shown();
    let mut shots = turn.shots_from(ship);
    shots.sort_by_key(|shot| shot.distance);
    if !shots.is_empty() {
        ui.add_space(4.0);
        widgets::caption(ui, "Shots");
    }
    let (nearest, farther) = shots.split_at(shots.len().min(NEAREST_SHOTS));
    shot_rows(ui, play, nearest);
    if !farther.is_empty() {
        let header = CollapsingHeader::new(RichText::new(format!("{} farther off", farther.len())).small());
        header.id_salt("farther").show_unindented(ui, |ui| shot_rows(ui, play, farther));
    }
}

fn shot_rows(ui: &mut Ui, play: Play, shots: &[Shot]) {
    let (turn, notation) = (play.session.shown(), play.notation());
    for shot in shots {
        // A long name takes the line, and its figures go on to the next.
        ui.horizontal_wrapped(|ui| {
            let unbroken = |text: RichText| Label::new(text).extend();
            ui.label(widgets::strong(turn.name_of(shot.to), theme::BODY - 1.0));
            ui.add(unbroken(
                RichText::new(shot_verdict(shot)).color(theme::ink(ui, shot_ink(shot))).size(theme::BODY - 1.5),
            ));
            let figures = format!(
                "range {}, rel. speed {}",
                notation.length(shot.distance),
                notation.length(shot.relative_speed)
            );
            ui.add(unbroken(RichText::new(figures).small().weak()));
        });
        if shot.sight.status != SightStatus::Clear || !shot.sight.cover.is_empty() {
            widgets::hint(ui, turn.tell_of_sight(&shot.sight, shot.distance, &notation));
        }
    }
}
