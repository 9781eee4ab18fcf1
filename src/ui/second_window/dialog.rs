//! Choosing what the second window shows and where, and aligning a projector.

use egui::{Button, Color32, Sense, Ui, vec2};

use super::{monitors, projection};
use crate::app::{App, Intent, SecondScreenChoices, SecondScreenIntent, SecondScreenKind, alignment_in_words};
use crate::overlay::{Ink, Layer};
use crate::ui::requests::Dialog;
use crate::ui::{Requests, widgets};

pub struct SecondScreenDialog;

impl Dialog for SecondScreenDialog {
    fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) -> bool {
        let mut preferences = app.preferences.clone();
        let dismissed = widgets::dialog(ui, "Second screen", 600.0, |ui| {
            let (choices, second) = (&mut preferences.second_screen, &app.second_screen);
            widgets::form_row(ui, "Shows", |ui| {
                let kinds = [(SecondScreenKind::OnTable, "On the table"), (SecondScreenKind::Wall, "Wall display")];
                widgets::choice(ui, &mut choices.kind, &kinds);
            });
            widgets::form_row(ui, "Monitor", |ui| monitor(ui, choices));
            if monitors::listed(ui.ctx()).len() == 1 {
                widgets::hint(
                    ui,
                    "This computer has one screen. If a projector is plugged in, set the display to Extend.",
                );
            }
            if choices.kind == SecondScreenKind::Wall {
                widgets::hint(ui, "A large, calm view of the battle, for a television.");
            } else if second.open {
                widgets::form_row(ui, "Also draw", |ui| {
                    for layer in [Layer::Grid, Layer::Terrain] {
                        if ui.checkbox(&mut choices.layers.shows(layer), layer.name()).changed() {
                            choices.layers.toggle(layer);
                        }
                    }
                });
                alignment(ui, app, out);
            } else {
                widgets::hint(
                    ui,
                    "Rings, paths and shots on the mat itself, from a projector or a television laid flat.",
                );
            }
            ui.add_space(8.0);
            let button = if second.open { Button::new("Switch it off") } else { widgets::primary(ui, "Switch it on") };
            if ui.add(button).clicked() {
                out.intent(SecondScreenIntent::Open(!second.open));
            }
        });
        if preferences != app.preferences {
            out.intent(Intent::Prefer(preferences));
        }
        dismissed
    }
}

fn monitor(ui: &mut Ui, choices: &mut SecondScreenChoices) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let listed = monitors::listed(ui.ctx());
    if choices.monitor.is_none() && !choices.prefers_window && listed.len() > 1 {
        choices.monitor = listed.iter().rfind(|monitor| !monitor.is_own).map(|monitor| monitor.name.clone());
    }
    let mut options: Vec<_> = listed.iter().map(|monitor| (Some(monitor.name.clone()), monitor.label())).collect();
    let unplugged = choices.monitor.clone().filter(|name| listed.iter().all(|monitor| monitor.name != *name));
    options.extend(unplugged.map(|name| (Some(name.clone()), format!("{name}, unplugged"))));
    for (name, label) in options.into_iter().chain([(None, "A window".to_owned())]) {
        if widgets::option(ui, choices.monitor == name, &label).clicked() {
            (choices.prefers_window, choices.monitor) = (name.is_none(), name);
        }
    }
}

fn alignment(ui: &mut Ui, app: &App, out: &mut Requests) {
    let second = &app.second_screen;
    ui.separator();
    if let Some(corners) = second.corners {
        widgets::hint(ui, "Watch the table, and drag each corner on to the mat’s own. Hold Shift for fine steps.");
        let (screen, _) = ui.allocate_exact_size(vec2(1.0, 0.5) * ui.available_width(), Sense::hover());
        ui.painter().rect_filled(screen, 4, Color32::BLACK);
        let mut intents = Vec::new();
        projection::drag_corners(ui, screen, corners, &mut intents);
        intents.into_iter().for_each(|intent| out.intent(intent));
    } else if second.is_aligning() {
        widgets::message(ui, Ink::Accent, "Aligning, which takes ten to twenty seconds. Keep hands off the table.");
    } else if let Some((fit, session)) = second.fit.zip(app.activity.session()) {
        widgets::message(ui, Ink::Good, &alignment_in_words(&fit, session.mat.size, app.camera.table()));
    } else {
        widgets::message(ui, Ink::Warning, "The projector is not aligned, so it stays dark.");
    }
    ui.horizontal(|ui| {
        if second.corners.is_some() {
            if ui.add(widgets::primary(ui, "The corners are right")).clicked() {
                out.intent(SecondScreenIntent::AcceptCorners);
            }
        } else if ui.button("Drag the corners").clicked() {
            out.intent(SecondScreenIntent::AlignByEye);
        }
        let by_camera = ui.add_enabled(app.camera.sees_table_live(), Button::new("Align by camera"));
        if by_camera.on_disabled_hover_text("This needs a live camera that sees the table.").clicked() {
            out.intent(SecondScreenIntent::AlignByCamera);
        }
    });
}
