//! A fleet as one table: typed, pasted from a spreadsheet, picked from those kept, or opened from a file.

use egui::{ComboBox, Event, Grid, ScrollArea, Ui, ViewportCommand, vec2};

use super::{Requests, widgets};
use crate::app::{App, FleetIntent, Intent, Purpose};
use crate::formats::{Fleet, FleetCells, FleetRead, FleetShip, read_fleet, read_fleet_rows};
use crate::overlay::Ink;
use crate::rules::{Profile, limits, plain_name};

pub(super) const WIDTH: f32 = 1060.0;

/// Each column's heading, what an empty cell means, and its width.
const COLUMNS: [(&str, &str, f32); 8] = [
    ("Name", "", 190.0),
    ("Thrust", "3", 56.0),
    ("Weapon range", "any", 100.0),
    ("Hit boxes", "none", 66.0),
    ("Models", "1", 56.0),
    ("Base (mm)", "any", 74.0),
    ("Damage", "none", 64.0),
    ("Weapons", "none, or as in Lance: 12/24 arc -30 to 30", 330.0),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rows {
    Free,
    /// One for each of some ships that are in play.
    Fixed,
}

pub(super) struct FleetTable {
    /// Its name and colour. Its ships are in `rows`.
    fleet: Fleet,
    rows: Vec<FleetCells>,
    kind: Rows,
    /// What came of the last paste or file.
    remark: Option<(Ink, String)>,
    files_opened: u64,
}

impl FleetTable {
    pub fn new(fleet: Fleet, kind: Rows, files_opened: u64) -> Self {
        Self { rows: fleet.ships.iter().map(FleetShip::cells).collect(), fleet, kind, remark: None, files_opened }
    }

    /// Returns the fleet when the button named `accept` is pressed.
    pub fn show(&mut self, ui: &mut Ui, app: &App, hex_mm: f64, accept: &str, out: &mut Requests) -> Option<Fleet> {
        self.take_paste(ui, hex_mm);
        if let (Some(read), count) = &app.fleets.opened
            && std::mem::replace(&mut self.files_opened, *count) != *count
        {
            self.take(read.clone());
        }
        ui.horizontal(|ui| {
            widgets::field(ui, "Fleet’s name", &mut self.fleet.name, "Fleet’s name", COLUMNS[0].2);
            if let Some(fleet) = kept_fleets(ui, app, "Saved fleets") {
                self.take(FleetRead { fleet, passed_over: None });
            }
            if ui.button("Open a file…").clicked() {
                out.intent(Intent::Choose(Purpose::OpenFleet));
            }
            if ui.button("Paste rows").on_hover_text("Copy the cells in a spreadsheet first").clicked() {
                ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
            }
        });
        let most_height = (ui.ctx().content_rect().height() - 330.0).max(80.0);
        ScrollArea::both()
            .id_salt("rows")
            .max_height(most_height)
            .min_scrolled_height(most_height)
            .show(ui, |ui| self.grid(ui));
        let fleet = self.fleet(hex_mm);
        match (&fleet, &self.remark) {
            (Err(problem), _) => widgets::message(ui, Ink::Warning, problem),
            (Ok(_), Some((ink, remark))) => widgets::message(ui, *ink, remark),
            (Ok(_), None) => widgets::hint(
                ui,
                "Thrust and range count hexes, or take a unit. Rows copied from a spreadsheet can be pasted anywhere here.",
            ),
        };
        let mut accepted = None;
        ui.horizontal(|ui| {
            if self.kind == Rows::Free && ui.button("Add a ship").clicked() {
                let mut row = self.rows.last().cloned().unwrap_or_default();
                let mut names = (self.rows.len() + 1..).map(|number| format!("Ship {number}"));
                row[0] = names.find(|name| self.rows.iter().all(|row| row[0] != *name)).unwrap_or_default();
                self.rows.push(row);
            }
            ui.add_enabled_ui(fleet.is_ok(), |ui| {
                let fleet = || fleet.clone().unwrap_or_default();
                if ui.button("Save fleet").clicked() {
                    out.intent(FleetIntent::Keep(fleet()));
                }
                if ui.button("Share as a file…").clicked() {
                    out.intent(FleetIntent::Share(fleet()));
                }
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    accepted = ui.add(widgets::primary(ui, accept)).clicked().then(fleet);
                });
            });
        });
        accepted
    }

    fn grid(&mut self, ui: &mut Ui) {
        let mut dropped = None;
        Grid::new("fleet").spacing([6.0, 4.0]).min_col_width(20.0).show(ui, |ui| {
            for (heading, ..) in COLUMNS {
                widgets::caption(ui, heading);
            }
            ui.end_row();
            for (row, number) in self.rows.iter_mut().zip(1..) {
                for (cell, (heading, blank, width)) in row.iter_mut().zip(COLUMNS) {
                    ui.allocate_ui(vec2(width, 32.0), |ui| {
                        widgets::field(ui, &format!("{heading} of ship {number}"), cell, blank, width)
                    });
                }
                if self.kind == Rows::Free && ui.button("×").accessible_name(format!("Remove ship {number}")).clicked()
                {
                    dropped = Some(number - 1);
                }
                ui.end_row();
            }
        });
        if let Some(index) = dropped {
            self.rows.remove(index);
        }
    }

    fn fleet(&self, hex_mm: f64) -> Result<Fleet, String> {
        let (name, ships) =
            (plain_name(&self.fleet.name), read_fleet_rows(&self.rows, hex_mm).map_err(|error| error.to_string())?);
        match self.kind {
            _ if name.is_empty() => Err("Give the fleet a name.".into()),
            Rows::Free if ships.is_empty() => Err("Add a ship, or paste rows from a spreadsheet.".into()),
            Rows::Fixed if ships.len() < self.rows.len() => Err("Every ship needs a name.".into()),
            _ => {
                limits::check_profile(&Profile::new("ship", &name)).map_err(|refusal| refusal.to_string())?;
                Ok(Fleet { name, colour: self.fleet.colour, ships })
            }
        }
    }

    /// Several cells replace the table. One is left for the field that has the keyboard.
    fn take_paste(&mut self, ui: &Ui, hex_mm: f64) {
        let in_field = ui.ctx().text_edit_focused();
        let is_table =
            |event: &mut Event| matches!(event, Event::Paste(text) if !in_field || text.trim().contains(['\t', '\n']));
        if let Some(Event::Paste(text)) = ui.input_mut(|input| input.events.extract_if(.., is_table).last()) {
            match read_fleet(text.as_bytes(), hex_mm) {
                Ok(read) => self.take(read),
                Err(error) => self.remark = Some((Ink::Warning, format!("Nothing was pasted. {error}"))),
            }
        }
    }

    fn take(&mut self, FleetRead { fleet, passed_over }: FleetRead) {
        let mut rows: Vec<FleetCells> = fleet.ships.iter().map(FleetShip::cells).collect();
        let mut remark = passed_over;
        if self.kind == Rows::Fixed {
            if rows.len() != self.rows.len() {
                remark = Some(format!("That fleet has {} ships, and this side has {}.", rows.len(), self.rows.len()));
            }
            rows = rows.iter().chain(self.rows.iter().skip(rows.len())).take(self.rows.len()).cloned().collect();
        }
        if !fleet.name.is_empty() {
            self.fleet.name = fleet.name;
        }
        self.fleet.colour = fleet.colour.or(self.fleet.colour);
        (self.rows, self.remark) = (rows, remark.map(|remark| (Ink::Plain, remark)));
    }
}

/// A list of the kept fleets, known by `name`. Returns the one that is picked.
pub(super) fn kept_fleets(ui: &mut Ui, app: &App, name: &str) -> Option<Fleet> {
    let mut picked = None;
    let list = ComboBox::from_id_salt(name).selected_text("Saved fleets").height(360.0).show_ui(ui, |ui| {
        for fleet in &app.fleets.kept {
            if ui.selectable_label(false, format!("{} ({})", fleet.name, fleet.ships.len())).clicked() {
                picked = Some(fleet.clone());
            }
        }
        ui.set_max_width(320.0);
        if app.fleets.kept.is_empty() {
            widgets::hint(ui, "None yet. Edit a fleet’s ships, then choose Save fleet.");
        }
        for problem in &app.fleets.unreadable {
            widgets::hint(ui, problem);
        }
    });
    list.response.accessible_name(name);
    picked
}
