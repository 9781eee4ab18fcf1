//! Typing a place that was measured on the real table.

use egui::Ui;

use crate::app::App;
use crate::engine::PlayIntent;
use crate::formats::{PlaceStyle, TableNotation};
use crate::overlay::Ink;
use crate::rules::{Command, HouseRules, Notation, Order, Ship, ShipId};
use crate::ui::requests::Dialog;
use crate::ui::{Requests, widgets};

pub struct PlaceEntry {
    ship: ShipId,
    meaning: Meaning,
    text: String,
    wants_focus: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    MovesTo,
    StandsAt,
    MarkerAt,
}

impl PlaceEntry {
    pub fn new(ship: &Ship) -> Self {
        let meaning = if ship.has_moved() { Meaning::StandsAt } else { Meaning::MovesTo };
        Self { ship: ship.id, meaning, text: String::new(), wants_focus: true }
    }
}

impl Dialog for PlaceEntry {
    fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) -> bool {
        let Some(session) = app.activity.session() else { return true };
        let Some(ship) = session.now().ship(self.ship) else { return true };
        let (notation, mat) = (app.wording().notation(session), &session.mat);
        let mut accepted = None;
        let dismissed = widgets::dialog(ui, &format!("A place for {}", ship.name()), 560.0, |ui| {
            let meanings = [
                (Meaning::MovesTo, "It moves to"),
                (Meaning::StandsAt, "It really stands at"),
                (Meaning::MarkerAt, "Its marker lies at"),
            ];
            self.wants_focus |= widgets::choice(ui, &mut self.meaning, &meanings[usize::from(ship.has_moved())..]);
            let example = notation.place(ship.marker());
            let field = widgets::field(ui, "Place", &mut self.text, &example, ui.available_width());
            if std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            let place = match self.meaning {
                Meaning::MovesTo => notation.parse_destination(&self.text, ship.marker()),
                _ => notation.parse_place(&self.text),
            };
            let place = place.map(|place| session.now().rules().settle(place));
            match &place {
                _ if self.text.trim().is_empty() => widgets::hint(
                    ui,
                    "Measure from two edges, as in 12, 8 (left and far) or 30 cm from right, 8 in from near. \
                     Or name a hex, as in [3, -2] or [1, -2, 0]. A move can also be a thrust, as in 3 in left or 2 up, 1 right.",
                ),
                Ok(place) => {
                    let styles: &[PlaceStyle] = match notation.rules {
                        HouseRules { numbering: Some(_), .. } => &[PlaceStyle::Printed, PlaceStyle::Edges],
                        HouseRules { grid: true, .. } => &[PlaceStyle::Edges, PlaceStyle::Axial, PlaceStyle::ThreeAxis],
                        _ => &[PlaceStyle::Edges],
                    };
                    let readings = styles
                        .iter()
                        .map(|&style| TableNotation { style, ..notation }.place(*place))
                        .collect::<Vec<_>>()
                        .join("  ·  ");
                    let on_mat = mat.contains(*place);
                    let (ink, note) = if on_mat { (Ink::Good, "") } else { (Ink::Warning, "Off the mat: ") };
                    widgets::message(ui, ink, &format!("{note}{readings}"))
                }
                Err(error) => widgets::hint(ui, error.to_string()),
            };
            let entered = widgets::entered(&field);
            if ui.add_enabled(place.is_ok(), widgets::primary(ui, "Put it there")).clicked() || entered {
                accepted = place.ok();
                self.wants_focus = true;
            }
        });
        let ship = self.ship;
        if let Some(place) = accepted {
            out.intent(match self.meaning {
                Meaning::MovesTo => PlayIntent::Move(ship, Order::to(place)),
                Meaning::StandsAt => Command::Place { ship, at: Some(place), marker: None }.into(),
                Meaning::MarkerAt => Command::Place { ship, at: None, marker: Some(place) }.into(),
            });
        }
        dismissed || accepted.is_some()
    }
}
