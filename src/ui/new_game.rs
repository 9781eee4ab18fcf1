//! The new game screen: a short form beside a preview of the table.

use egui::{Align, CentralPanel, ComboBox, DragValue, Grid, Key, Layout, Margin, Modifiers, Panel, ScrollArea, Ui};

use super::mat_form::MatForm;
use super::table_view::{Backdrop, TableView};
use super::{Requests, theme, widgets};
use crate::app::{App, Fleet, Intent, NewGame, Scenery, Screen, side_name};
use crate::colour::Colour;
use crate::formats::Match;
use crate::overlay::{self, Badge, Ink, Layers};
use crate::rules::{Markers, limits};

const MOST_SHIPS_A_FLEET: u32 = 60;

#[derive(Default)]
pub(super) struct NewGameScreen {
    game: NewGame,
    mat: MatForm,
    /// Whether a camera, if there is one, is to find the ships where the players have laid them.
    as_laid_out: bool,
    preview: TableView,
}

impl NewGameScreen {
    pub fn show(&mut self, ui: &mut Ui, app: &App, covered: bool, out: &mut Requests) {
        let mat = app.table.as_ref().map_or_else(|| self.mat.mat(), |_| Ok(app.mat_in_use()));
        let choices = if self.as_laid_out && app.table.is_some() { &self.game.without_fleets() } else { &self.game };
        let (game, title) = (mat.and_then(|mat| choices.build(mat)), choices.title());
        let keys_are_free = !covered && ui.memory(|memory| memory.focused().is_none()) && !ui.ctx().any_popup_open();
        let pressed = |ui: &Ui, key| keys_are_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let width = 540.0_f32.min(ui.available_width() * 0.7);
        let frame = widgets::panel(ui, Margin::symmetric(24, 16));
        Panel::left("new game").resizable(false).exact_size(width).frame(frame).show(ui, |ui| {
            let foot = widgets::panel(ui, Margin { top: 10, ..Margin::ZERO });
            Panel::bottom("start").frame(foot).show_separator_line(false).show(ui, |ui| {
                if let Err(problem) = &game {
                    widgets::message(ui, Ink::Warning, problem);
                }
                ui.horizontal(|ui| {
                    if ui.add(widgets::large(ui, "Back", false)).clicked() || pressed(ui, Key::Escape) {
                        out.intent(Intent::Show(Screen::Start));
                    }
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        let start = ui.add_enabled(game.is_ok(), widgets::large(ui, "Start game", true));
                        if let Ok(game) = &game
                            && (start.clicked() || pressed(ui, Key::Enter))
                        {
                            out.intent(Intent::Begin(Box::new(game.clone()), title));
                        }
                    });
                });
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.form(ui, app, out));
        });
        CentralPanel::no_frame().show(ui, |ui| self.preview(ui, app, game.as_ref().ok()));
    }

    fn form(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) {
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.label(widgets::strong("New game", theme::LARGE - 4.0));
        widgets::form_row(ui, "Camera", |ui| camera(ui, app, out));
        if app.table.is_none() {
            self.mat.show(ui);
        }
        let rules = &mut self.game.rules;
        widgets::form_row(ui, "Movement", |ui| {
            widgets::choice(ui, &mut rules.grid, &[(true, "On hexes"), (false, "Gridless, by tape")]);
        });
        widgets::form_row(ui, "Markers", |ui| {
            let kinds = [(Markers::Physical, "Counters on the table"), (Markers::Virtual, "On screen only")];
            widgets::choice(ui, &mut rules.markers, &kinds);
        });
        widgets::form_row(ui, "Terrain", |ui| self.terrain(ui));
        if app.table.is_some() {
            widgets::form_row(ui, "Fleets", |ui| {
                widgets::choice(ui, &mut self.as_laid_out, &[(false, "In line"), (true, "As the camera finds them")]);
            });
        }
        ui.add_space(10.0);
        if self.as_laid_out && app.table.is_some() {
            widgets::hint(ui, "Lay out the ships with their drift markers. You will be shown the pairs to confirm.");
        } else {
            self.fleets(ui);
        }
        ui.collapsing("House rules", |ui| super::tactics::house_rules::form(ui, &mut self.game.rules));
    }

    fn terrain(&mut self, ui: &mut Ui) {
        let kinds = [
            (Scenery::Empty, "None"),
            (Scenery::Rocks, "Rocks"),
            (Scenery::RocksAndDust, "Dust"),
            (Scenery::Planet, "Planet"),
        ];
        widgets::choice(ui, &mut self.game.scenery, &kinds);
        if ui.add_enabled(self.game.scenery != Scenery::Empty, egui::Button::new("Shuffle")).clicked() {
            self.game.scatter += 1;
        }
    }

    fn fleets(&mut self, ui: &mut Ui) {
        Grid::new("fleets").spacing([8.0, 6.0]).min_col_width(16.0).show(ui, |ui| {
            for heading in ["", "Fleet", "Counters", "Ships", "Thrust", "Speed"] {
                widgets::caption(ui, heading);
            }
            ui.end_row();
            for (index, fleet) in self.game.fleets.iter_mut().enumerate() {
                ui.horizontal(|ui| widgets::badge(ui, Badge::of_side(index), Ink::Counter(fleet.colour)));
                fleet_row(ui, fleet, index + 1);
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            if self.game.fleets.len() < NewGame::MOST_FLEETS && ui.button("Add a fleet").clicked() {
                self.game.add_fleet();
            }
            if self.game.fleets.len() > 2 && ui.button("Remove the last").clicked() {
                self.game.fleets.pop();
            }
        });
        widgets::hint(ui, "Once the game has started you can drag ships anywhere, rename them and paint terrain.");
    }

    fn preview(&mut self, ui: &mut Ui, app: &App, game: Option<&Match>) {
        let size = game.map_or(app.mat_in_use().size, |game| game.mat.size);
        let backdrop = match (app.feed.picture(), app.view()) {
            (Some(picture), Some(view)) => Backdrop::TopDown { picture, view, size },
            _ => Backdrop::Map { size, view: app.table.as_ref().map(|table| table.view) },
        };
        let shown = self.preview.show(ui, backdrop, app.preferences.quarter_turns);
        if let Some(Match { history, mat, .. }) = game {
            shown.paint(&overlay::battle(history.game().now(), mat, None, &Layers::default()));
        }
    }
}

fn camera(ui: &mut Ui, app: &App, out: &mut Requests) {
    ui.spacing_mut().item_spacing.x = 4.0;
    if widgets::option(ui, app.table.is_none(), "No camera").clicked() {
        out.intent(Intent::DropTable);
    }
    if widgets::option(ui, app.table.is_some(), "Follow by camera").clicked() && app.table.is_none() {
        out.intent(Intent::UseLastTable);
    }
    if app.table.is_some() && ui.button("Set up…").clicked() {
        out.action(super::Action::SetUpCamera);
    }
}

fn fleet_row(ui: &mut Ui, fleet: &mut Fleet, number: usize) {
    ui.allocate_ui(egui::vec2(130.0, 32.0), |ui| {
        widgets::field(ui, &format!("Name of fleet {number}"), &mut fleet.side, "Name", 130.0)
    });
    let before = fleet.colour;
    let colours = ComboBox::from_id_salt(("colour", number)).width(104.0).selected_text(side_name(before));
    let colours = colours.show_ui(ui, |ui| {
        for colour in Colour::ALL {
            ui.selectable_value(&mut fleet.colour, colour, side_name(colour));
        }
    });
    colours.response.accessible_name(format!("Counters of fleet {number}"));
    if fleet.colour != before && fleet.side == side_name(before) {
        fleet.side = side_name(fleet.colour);
    }
    for (name, value, range) in [
        ("Ships", &mut fleet.ships, 0..=MOST_SHIPS_A_FLEET),
        ("Thrust", &mut fleet.thrust, 0..=limits::THRUST),
        ("Speed", &mut fleet.speed, 0..=20),
    ] {
        ui.add(DragValue::new(value).range(range).speed(0.05)).accessible_name(format!("{name} of fleet {number}"));
    }
}
