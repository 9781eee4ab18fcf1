//! The thin bar along the top: menus, undo, and the state of the turn, the camera and the disk.

use egui::containers::menu::{MenuBar, MenuButton, MenuConfig};
use egui::{Align, Atom, Button, Label, Layout, Margin, Panel, PopupCloseBehavior, RichText, Ui, vec2};

use crate::app::{App, Intent, Preferences};
use crate::formats::PlaceStyle;
use crate::geometry::Units;
use crate::overlay::{Ink, Layer};
use crate::runtime::SaveState;
use crate::ui::action::MENUS;
use crate::ui::requests::Play;
use crate::ui::{Action, Requests, sources, theme, widgets};

/// In a narrower bar they would cover the menus, which have them too.
const ROOM_FOR_VIDEO_BUTTONS: f32 = 240.0;

pub(super) fn show(ui: &mut Ui, play: Play, out: &mut Requests) {
    let app = play.app;
    let frame = widgets::panel(ui, Margin::symmetric(8, 3));
    Panel::top("menus").frame(frame).show(ui, |ui| {
        MenuBar::new().style(menu_style).config(MenuConfig::new().style(menu_style)).ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (title, groups) in MENUS {
                if *title == "Playback" && !app.camera.has_video() && app.camera.picture_of_folder().is_none() {
                    continue;
                }
                if *title == "Help" {
                    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                    MenuButton::new("Show").config(stays_open.style(menu_style)).ui(ui, |ui| what_shows(ui, play, out));
                }
                ui.menu_button(*title, |ui| menu(ui, groups, app, out));
            }
            ui.add_space(20.0);
            for action in [Action::Undo, Action::Redo] {
                action.button(ui, Button::new(action.label()), app, out);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| status(ui, play, out));
        });
    });
}

fn menu_style(style: &mut egui::Style) {
    egui::containers::menu::menu_style(style);
    style.spacing.button_padding = vec2(10.0, 3.0);
    style.spacing.item_spacing.y = 2.0;
    style.spacing.interact_size.y = 28.0;
}

fn menu(ui: &mut Ui, groups: &[&[Action]], app: &App, out: &mut Requests) {
    ui.set_min_width(270.0);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for action in *group {
            let keys = action.shortcut(ui.ctx().os()).map(|keys| ui.ctx().format_shortcut(&keys));
            let tick = if action.is_on(app) == Some(true) { "✓" } else { "" };
            let keys = RichText::new(keys.unwrap_or_default()).weak();
            let button = Button::new((action.label(), tick, Atom::grow(), keys));
            action.button(ui, button, app, out).accessible_name(action.label());
        }
    }
}

fn what_shows(ui: &mut Ui, Play { app, session }: Play, out: &mut Requests) {
    let rules = session.now().rules();
    let mut preferences: Preferences = app.preferences.clone();
    widgets::caption(ui, "Layers");
    for layer in Layer::ALL {
        if ui.checkbox(&mut preferences.layers.shows_under(rules, layer), layer.name()).changed() {
            preferences.layers.toggle_under(rules, layer);
        }
    }
    ui.separator();
    widgets::caption(ui, "Places");
    ui.radio_value(&mut preferences.places, PlaceStyle::Edges, "From two edges");
    ui.radio_value(&mut preferences.places, PlaceStyle::Axial, "As [q, r]");
    ui.radio_value(&mut preferences.places, PlaceStyle::ThreeAxis, "In three-axis form");
    if rules.numbering.is_some() || preferences.places == PlaceStyle::Printed {
        ui.radio_value(&mut preferences.places, PlaceStyle::Printed, "By the mat’s numbers");
    }
    ui.separator();
    widgets::caption(ui, "Lengths");
    ui.radio_value(&mut preferences.units, Units::Inches, "Inches");
    ui.radio_value(&mut preferences.units, Units::Centimetres, "Centimetres");
    if preferences != app.preferences {
        out.intent(Intent::Prefer(preferences));
    }
}

/// From right to left.
fn status(ui: &mut Ui, Play { app, session }: Play, out: &mut Requests) {
    ui.spacing_mut().item_spacing.x = 14.0;
    ui.add_space(10.0);
    if app.activity.in_play().is_some() {
        ui.label(widgets::strong(format!("Turn {}", session.shown().number()), theme::BODY + 2.0));
        let (ink, saved) = match app.host.saver.state() {
            _ if app.activity.kept().is_none() => (Ink::Quiet, "Not kept"),
            SaveState::Saved => (Ink::Quiet, "Saved"),
            SaveState::Saving => (Ink::Quiet, "Saving"),
            SaveState::Failed(_) => (Ink::Danger, "⚠ Not saved"),
        };
        let label = ui.label(RichText::new(saved).small().color(theme::ink(ui, ink)));
        if let Some(path) = app.host.saver.path()
            && app.activity.kept().is_some()
        {
            label.on_hover_text(path.display().to_string());
        }
    }
    if app.host.is_recording() {
        ui.label(RichText::new("● Recording").small().color(theme::ink(ui, Ink::Danger)));
    }
    if app.camera.picture_of_folder().is_some() {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (action, arrow) in [(Action::NextPicture, "▶"), (Action::PreviousPicture, "◀")] {
            action.button(ui, Button::new(RichText::new(arrow).small()), app, out).accessible_name(action.label());
        }
        ui.spacing_mut().item_spacing.x = 14.0;
    }
    if ui.available_width() > ROOM_FOR_VIDEO_BUTTONS {
        ui.spacing_mut().item_spacing.x = 0.0;
        sources::video_buttons(ui, app, out);
        ui.spacing_mut().item_spacing.x = 14.0;
    }
    // Trouble has a band of its own, with room for all its words.
    if let Some((Ink::Quiet, text)) = sources::describe(app.camera.feed.state()) {
        ui.add(Label::new(RichText::new(text).small().weak()).truncate());
    }
}
