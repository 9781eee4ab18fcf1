//! The start screen.

use std::time::SystemTime;

use egui::{Button, CentralPanel, Frame, Image, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::theme::{self, Tones};
use super::{Action, Requests, widgets};
use crate::app::{App, DemoIntent, Intent, example_scenarios};
use crate::formats::Match;
use crate::text::counted;

pub(super) const ICON: &[u8] = include_bytes!("../../assets/icon.png");

const WIDTH: f32 = 920.0;
const MOST_RECENT: usize = 4;

pub(super) fn show(ui: &mut Ui, app: &App, out: &mut Requests) {
    CentralPanel::no_frame().frame(Frame::new().fill(Tones::of(ui).backdrop)).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let room = ui.available_rect_before_wrap();
            // The height is known only once it has been drawn, so the last frame's centres this one.
            let memo = egui::Id::unique("start screen's height");
            let height = ui.data(|data| data.get_temp(memo)).unwrap_or_default();
            let margin = ((room.size() - vec2(WIDTH, height)) * vec2(0.5, 0.42)).max(vec2(20.0, 20.0)).round();
            let drawn = ui.scope_builder(UiBuilder::new().max_rect(room.shrink2(margin)), |ui| {
                masthead(ui);
                ui.add_space(20.0);
                ui.spacing_mut().item_spacing.x = 32.0;
                ui.columns_const(|[left, right]| {
                    ways_in(left, app, out);
                    games(right, app, out);
                    scenarios(right, app, out);
                });
            });
            if (drawn.response.rect.height() - height).abs() > 2.0 {
                ui.data_mut(|data| data.insert_temp(memo, drawn.response.rect.height()));
                ui.request_discard("to centre the start screen");
            }
        });
    });
}

fn masthead(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.add(Image::new((icon(ui.ctx()), vec2(84.0, 84.0))).alt_text("Driftwink’s icon"));
        ui.add_space(10.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(widgets::strong("Driftwink", 44.0));
            ui.label(RichText::new("You fly the ships. It does the measuring.").size(19.0).weak());
        });
    });
}

fn icon(ctx: &egui::Context) -> egui::TextureId {
    let id = egui::Id::unique("icon");
    let texture = ctx.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
        let icon = eframe::icon_data::from_png_bytes(ICON).unwrap_or_default();
        let size = [icon.width, icon.height].map(|px| px as usize);
        let options = egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        ctx.load_texture("icon", egui::ColorImage::from_rgba_unmultiplied(size, &icon.rgba), options)
    });
    ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
    texture.id()
}

fn ways_in(ui: &mut Ui, app: &App, out: &mut Requests) {
    ui.spacing_mut().item_spacing = vec2(8.0, 10.0);
    let in_hand = app.activity.kept();
    let resume = match (in_hand, app.host.saver.recent().first()) {
        (Some(session), _) => Some((format!("{}, turn {}", session.title, session.now().number()), Intent::Continue)),
        (None, Some(game)) => {
            Some((format!("{}, saved {}", game.name, ago(game.saved)), Intent::Open(vec![game.path.clone()])))
        }
        (None, None) => None,
    };
    let first_time = resume.is_none();
    if let Some((detail, intent)) = resume
        && widgets::tile(ui, "Continue", &detail, true).clicked()
    {
        out.intent(intent);
    }
    if widgets::tile(ui, "New game with a camera", "A phone or a webcam reads each move", first_time).clicked() {
        out.intent(Intent::NewGameByCamera);
    }
    if widgets::tile(ui, "New game", "Choose fleets and rules, with or without a camera", false).clicked() {
        out.action(Action::NewGame);
    }
    ui.columns_const(|[left, right]| {
        if widgets::tile(left, "Take the lesson", "Three minutes, by hand", false).clicked() {
            out.action(Action::Lesson);
        }
        if widgets::tile(right, "Watch the demo", "The camera at work", false).clicked() {
            out.intent(DemoIntent::Start);
        }
        if widgets::tile(left, "Use phones", "Nothing to install", false).clicked() {
            out.action(Action::UsePhones);
        }
        if widgets::tile(right, "Ruler", "How far? Is it blocked?", false).clicked() {
            out.action(Action::Ruler);
        }
    });
}

fn games(ui: &mut Ui, app: &App, out: &mut Requests) {
    ui.spacing_mut().item_spacing = vec2(8.0, 10.0);
    widgets::card(ui).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::caption(ui, "Recent games");
        ui.add_space(4.0);
        for game in app.host.saver.recent().iter().take(MOST_RECENT) {
            let row = widgets::list_row(ui, &game.name, &ago(game.saved));
            if row.on_hover_text(game.path.display().to_string()).clicked() {
                out.intent(Intent::Open(vec![game.path.clone()]));
            }
        }
        if app.host.saver.recent().is_empty() {
            widgets::hint(ui, "None yet. Every game is saved as you play.");
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            Action::Open.button(ui, Button::new(Action::Open.label()), app, out);
            // The windowing library hears of no dropped files on Wayland.
            if std::env::var_os("WAYLAND_DISPLAY").is_none() {
                ui.label(RichText::new("or drop a file on this window").size(theme::SMALL).weak());
            }
        });
    });
}

fn scenarios(ui: &mut Ui, app: &App, out: &mut Requests) {
    widgets::card(ui).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::caption(ui, "Scenarios");
        ui.add_space(4.0);
        for game in example_scenarios() {
            let title = game.title.clone().unwrap_or_default();
            let row = widgets::list_row(ui, &title, &format!("{} ships", game.history.scenario().ships.len()));
            if row.on_hover_text(game.about.as_deref().unwrap_or_default()).clicked() {
                let mat = if app.camera.table().is_some() { app.camera.mat() } else { game.mat };
                out.intent(Intent::Begin(Box::new(Match { mat, ..game.clone() }), title));
            }
        }
    });
}

fn ago(time: SystemTime) -> String {
    let minutes = time.elapsed().map_or(0, |elapsed| elapsed.as_secs() / 60);
    let (count, unit) = match minutes {
        0 => return "just now".to_owned(),
        1..60 => (minutes, "minute"),
        60..1440 => (minutes / 60, "hour"),
        _ => (minutes / 1440, "day"),
    };
    format!("{} ago", counted(count as usize, unit, &format!("{unit}s")))
}
