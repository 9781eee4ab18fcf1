//! The thin bar along the top: menus, undo, and the state of the turn, the camera and the disk.

use egui::containers::menu::{MenuBar, MenuConfig, SubMenuButton};
use egui::{Align, Atom, Button, Label, Layout, Margin, Panel, RichText, Ui, vec2};

use crate::app::App;
use crate::overlay::Ink;
use crate::runtime::SaveState;
use crate::ui::menus::{Item, MENUS, Menu};
use crate::ui::requests::Play;
use crate::ui::{Action, Requests, sources, theme, widgets};

pub(super) fn show(ui: &mut Ui, play: Play, out: &mut Requests) {
    let app = play.app;
    let frame = widgets::panel(ui, Margin::symmetric(8, 3));
    Panel::top("menus").frame(frame).show(ui, |ui| {
        MenuBar::new().style(menu_style).config(MenuConfig::new().style(menu_style)).ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for each in &MENUS {
                ui.menu_button(each.title, |ui| menu(ui, each, app, out));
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

fn menu(ui: &mut Ui, shown: &Menu, app: &App, out: &mut Requests) {
    ui.set_min_width(270.0);
    for item in shown.items {
        match item {
            Item::Actions(actions) => actions.iter().for_each(|action| entry(ui, *action, app, out)),
            Item::Submenu(inner) => {
                let button = Button::new((inner.title, Atom::grow(), RichText::new("▶").size(10.0).weak()));
                let (response, _) = SubMenuButton::from_button(button).ui(ui, |ui| menu(ui, inner, app, out));
                response.accessible_name(inner.title);
            }
            Item::Line => drop(ui.separator()),
        }
    }
}

fn entry(ui: &mut Ui, action: Action, app: &App, out: &mut Requests) {
    let keys = action.shortcut(ui.ctx().os()).map(|keys| ui.ctx().format_shortcut(&keys));
    let tick = if action.is_on(app) == Some(true) { "✓" } else { "" };
    let button = Button::new((action.label(), tick, Atom::grow(), RichText::new(keys.unwrap_or_default()).weak()));
    action.button(ui, button, app, out).accessible_name(action.label());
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
    // Trouble has a band of its own, with room for all its words.
    if let Some((Ink::Quiet, text)) = sources::describe(app.camera.feed.state()) {
        ui.add(Label::new(RichText::new(text).small().weak()).truncate());
    }
}
