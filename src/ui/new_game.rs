//! The new game screen: a short form beside a preview of the table.

use egui::{Align, CentralPanel, ComboBox, DragValue, Key, Layout, Margin, Modifiers, Panel, ScrollArea, Ui};

use super::fleet_table::{self, FleetTable, Rows};
use super::mat_form::MatForm;
use super::table_view::{Backdrop, TableView};
use super::{Requests, theme, widgets};
use crate::app::{App, FleetChoice, Intent, NewGame, Scenery, side_name};
use crate::colour::Colour;
use crate::formats::Match;
use crate::overlay::{self, Badge, Ink, Layers};
use crate::rules::{Markers, limits};

const MOST_SHIPS_A_FLEET: u32 = 60;
const BADGE_WIDTH: f32 = 18.0;
const NAME_WIDTH: f32 = 160.0;
const COLOUR_WIDTH: f32 = 104.0;
const NUMBER_WIDTH: f32 = 52.0;

#[derive(Default)]
pub(super) struct NewGameScreen {
    game: NewGame,
    mat: MatForm,
    /// Under a camera the ships and the terrain are taken as they lie, unless the player asks for this.
    in_line: bool,
    preview: TableView,
    /// The fleet whose ships are being edited.
    editing: Option<(usize, FleetTable)>,
    /// How many fleet files have been opened.
    files_opened: u64,
}

impl NewGameScreen {
    pub fn show(&mut self, ui: &mut Ui, app: &App, covered: bool, out: &mut Requests) {
        let mat = app.camera.table().map_or_else(|| self.mat.mat(), |_| Ok(app.camera.mat()));
        let as_laid_out = !self.in_line && app.camera.table().is_some();
        let choices = if as_laid_out { &NewGame { scenery: Scenery::Empty, ..self.game.clone() } } else { &self.game };
        let (game, title) = (mat.and_then(|mat| choices.build(mat)), choices.title());
        let keys_are_free = !covered
            && self.editing.is_none()
            && ui.memory(|memory| memory.focused().is_none())
            && !egui::Popup::is_any_open(ui.ctx());
        let pressed = |ui: &Ui, key| keys_are_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let width = 540.0_f32.min(ui.available_width() * 0.7);
        let frame = widgets::panel(ui, Margin::symmetric(24, 16));
        Panel::left("new game").resizable(false).exact_size(width).frame(frame).show(ui, |ui| {
            let foot = widgets::panel(ui, Margin { top: 10, ..Margin::ZERO });
            Panel::bottom("start").min_size(56.0).frame(foot).show_separator_line(false).show(ui, |ui| {
                if let Err(problem) = &game {
                    widgets::message(ui, Ink::Warning, problem);
                }
                ui.horizontal(|ui| {
                    if ui.add(widgets::large(ui, "Back", false)).clicked() || pressed(ui, Key::Escape) {
                        out.intent(Intent::StartScreen);
                    }
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        let start = ui.add_enabled(game.is_ok(), widgets::large(ui, "Start game", true));
                        if let Ok(game) = &game
                            && (start.clicked() || pressed(ui, Key::Enter))
                        {
                            let begin = if as_laid_out { Intent::BeginOnTable } else { Intent::Begin };
                            out.intent(begin(Box::new(game.clone()), title));
                        }
                    });
                });
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.form(ui, app, out));
        });
        let previewed = if as_laid_out { None } else { game.as_ref().ok() };
        CentralPanel::no_frame().show(ui, |ui| self.preview(ui, app, previewed));
        self.edit_fleet(ui, app, game.map_or(app.camera.mat(), |game| game.mat).grid.hex_mm, out);
    }

    fn edit_fleet(&mut self, ui: &Ui, app: &App, hex_mm: f64, out: &mut Requests) {
        let before = std::mem::replace(&mut self.files_opened, app.fleets.opened.1);
        if before != self.files_opened && self.editing.is_none() {
            let index = self.game.fleets.iter().position(|fleet| fleet.roster.is_empty()).unwrap_or_default();
            self.editing = Some((index, FleetTable::new(self.game.fleet(index), Rows::Free, before)));
        }
        let Some((index, table)) = &mut self.editing else { return };
        let mut accepted = None;
        let dismissed = widgets::dialog(ui, "Fleet", fleet_table::WIDTH, |ui| {
            accepted = table.show(ui, app, hex_mm, "Use this fleet", out)
        });
        let is_over = dismissed || accepted.is_some();
        if let Some(fleet) = accepted {
            self.game.set_fleet(*index, fleet);
        }
        if is_over {
            self.editing = None;
            ui.request_repaint();
        }
    }

    fn form(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) {
        ui.spacing_mut().item_spacing.y = 6.0;
        egui::Sides::new().show(
            ui,
            |ui| ui.label(widgets::strong("New game", theme::LARGE - 4.0)),
            |ui| {
                if let Some(session) = app.activity.kept()
                    && ui
                        .button("Rematch")
                        .on_hover_text(format!("{} again, from the same start", session.title))
                        .clicked()
                {
                    out.intent(Intent::Rematch);
                }
            },
        );
        widgets::form_row(ui, "Camera", |ui| camera(ui, app, out));
        if app.camera.table().is_none() {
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
        if app.camera.table().is_some() {
            widgets::form_row(ui, "Fleets", |ui| {
                widgets::choice(ui, &mut self.in_line, &[(false, "As the camera finds them"), (true, "In line")]);
            });
        }
        if self.in_line || app.camera.table().is_none() {
            widgets::form_row(ui, "Terrain", |ui| self.terrain(ui));
        } else {
            widgets::hint(
                ui,
                "Lay out the terrain, the ships and their markers. You will be shown what the camera makes of them, and the fleets below give the names.",
            );
        }
        ui.add_space(10.0);
        ui.scope(|ui| self.fleets(ui, app));
        let rules = ui.collapsing("House rules", |ui| super::tactics::house_rules::form(ui, &mut self.game.rules));
        // On a laptop they would open below the edge of the screen.
        if rules.header_response.clicked() || rules.openness > 0.0 && rules.openness < 1.0 {
            rules.header_response.scroll_to_me(Some(Align::Min));
        }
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

    fn fleets(&mut self, ui: &mut Ui, app: &App) {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.horizontal(|ui| {
            let widths = [BADGE_WIDTH, NAME_WIDTH, COLOUR_WIDTH, NUMBER_WIDTH, NUMBER_WIDTH, NUMBER_WIDTH];
            for (heading, width) in ["", "Fleet", "Counters", "Ships", "Thrust", "Speed"].into_iter().zip(widths) {
                cell(ui, width, |ui| {
                    widgets::caption(ui, heading);
                });
            }
        });
        for index in 0..self.game.fleets.len() {
            ui.horizontal(|ui| {
                let fleet = &mut self.game.fleets[index];
                widgets::badge(ui, Badge::of_side(index), Ink::Counter(fleet.colour));
                fleet_row(ui, fleet, index + 1);
            });
            ui.horizontal(|ui| self.fleet_choices(ui, app, index));
            ui.add_space(4.0);
        }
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

    fn fleet_choices(&mut self, ui: &mut Ui, app: &App, index: usize) {
        ui.add_space(BADGE_WIDTH + 6.0);
        if ui.button("Edit ships…").accessible_name(format!("Edit the ships of fleet {}", index + 1)).clicked() {
            self.editing = Some((index, FleetTable::new(self.game.fleet(index), Rows::Free, self.files_opened)));
        }
        if let Some(fleet) = fleet_table::kept_fleets(ui, app, &format!("Saved fleets for fleet {}", index + 1)) {
            self.game.set_fleet(index, fleet);
        }
        let count = self.game.fleets.len();
        let (earlier, [fleet, ..]) = self.game.fleets.split_at_mut(index) else { return };
        // Allies need a third fleet to fight.
        if index == 0 || count < 3 {
            return;
        }
        let name = |ally: Option<usize>| {
            ally.and_then(|ally| earlier.get(ally)).map_or("No ally".into(), |ally| format!("Ally of {}", ally.side))
        };
        let list =
            ComboBox::from_id_salt(("ally", index)).selected_text(name(fleet.ally)).truncate().show_ui(ui, |ui| {
                for ally in [None].into_iter().chain((0..index).map(Some)) {
                    ui.selectable_value(&mut fleet.ally, ally, name(ally));
                }
            });
        list.response.accessible_name(format!("Ally of fleet {}", index + 1));
    }

    fn preview(&mut self, ui: &mut Ui, app: &App, game: Option<&Match>) {
        let size = game.map_or(app.camera.mat().size, |game| game.mat.size);
        let backdrop = match (app.camera.feed.picture(), app.camera.view()) {
            (Some(picture), Some(view)) => Backdrop::TopDown { picture, view, size },
            _ => Backdrop::Map { size, view: app.camera.table().map(|table| table.view) },
        };
        let shown = self.preview.show(ui, backdrop, app.preferences.quarter_turns);
        if let Some(Match { history, mat, .. }) = game {
            shown.paint(&overlay::battle(history.game().now(), mat, None, &Layers::default()));
        }
    }
}

fn camera(ui: &mut Ui, app: &App, out: &mut Requests) {
    ui.spacing_mut().item_spacing.x = 4.0;
    if widgets::option(ui, app.camera.table().is_none(), "No camera").clicked() {
        out.intent(Intent::DropTable);
    }
    if widgets::option(ui, app.camera.table().is_some(), "Follow by camera").clicked() && app.camera.table().is_none() {
        out.intent(Intent::UseLastTable);
    }
    if app.camera.table().is_some() && ui.button("Set up…").clicked() {
        out.action(super::Action::SetUpCamera);
    }
}

fn cell(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(egui::vec2(width, ui.available_height()), Layout::left_to_right(Align::Center), |ui| {
        ui.take_available_width();
        contents(ui);
    });
}

fn fleet_row(ui: &mut Ui, fleet: &mut FleetChoice, number: usize) {
    cell(ui, NAME_WIDTH, |ui| {
        widgets::field(ui, &format!("Name of fleet {number}"), &mut fleet.side, "Name", NAME_WIDTH);
    });
    let before = fleet.colour;
    let colours = ComboBox::from_id_salt(("colour", number)).width(COLOUR_WIDTH).selected_text(side_name(before));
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
        // A roster says for itself how many ships there are, and what thrust each has.
        let is_listed = !fleet.roster.is_empty() && name != "Speed";
        cell(ui, NUMBER_WIDTH, |ui| match name {
            "Ships" if is_listed => {
                ui.label(value.to_string());
            }
            _ if is_listed => {
                ui.weak("own");
            }
            _ => drop(
                ui.add(DragValue::new(value).range(range).speed(0.05))
                    .accessible_name(format!("{name} of fleet {number}")),
            ),
        });
    }
}
