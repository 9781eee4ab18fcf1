//! The second window, on a television or a projector.

mod dialog;
mod monitors;
mod projection;
mod wall;

use std::sync::Arc;

use egui::{Key, Ui, ViewportBuilder, ViewportId};
use parking_lot::Mutex;

pub(super) use self::dialog::SecondScreenDialog;
use self::monitors::Monitors;
use self::projection::ProjectionView;
use self::wall::WallView;
use crate::app::{App, Projection, SecondScreenIntent, SecondScreenKind};
use crate::overlay::Ink;
use crate::runtime::SaveState;
use crate::view::Wall;

#[derive(Default)]
pub(super) struct SecondWindow {
    monitors: Monitors,
    /// The monitor that the window is on, if it is open. `Some(None)` is an ordinary window.
    placed: Option<Option<usize>>,
    /// Whether the chosen monitor was missing when last looked for.
    unplugged: bool,
    shared: Arc<Mutex<SecondWindowState>>,
}

/// The second window is drawn in its own time, even while the first is hidden, so it cannot borrow the app.
#[derive(Default)]
struct SecondWindowState {
    content: Content,
    blank: bool,
    intents: Vec<SecondScreenIntent>,
    projection_view: ProjectionView,
    wall_view: WallView,
}

#[derive(Clone, Default, PartialEq)]
enum Content {
    #[default]
    Dark,
    Projection(Projection),
    /// With the quarter turns of the main window.
    Wall(Box<Wall>, u8),
}

/// A window cannot be moved to another monitor on every system, so each monitor has a window of its own.
fn viewport_id(monitor: Option<usize>) -> ViewportId {
    ViewportId::from_hash_of(("second window", monitor))
}

impl SecondWindow {
    /// Brings its content up to date, and carries out what was done in it.
    pub fn keep_in_step(&mut self, ctx: &egui::Context, frame: &eframe::Frame, app: &mut App) {
        let intents = std::mem::take(&mut self.shared.lock().intents);
        intents.into_iter().for_each(|intent| app.apply(intent.into()));
        self.monitors.refresh(ctx, frame, app.second_screen.open);
        self.place(app);
        let Some(monitor) = self.placed else { return };
        let content = match app.preferences.second_screen.kind {
            SecondScreenKind::OnTable => Content::Projection(app.second_screen.projection()),
            SecondScreenKind::Wall => match app.activity.in_play() {
                Some(session) if !app.second_screen.blank => {
                    let is_unsaved = matches!(app.host.saver.state(), SaveState::Failed(_));
                    let wall = Wall::of(session, app.preferences.wording(), app.preferences.layers.clone(), is_unsaved);
                    Content::Wall(Box::new(wall), app.preferences.quarter_turns)
                }
                _ => Content::Dark,
            },
        };
        let mut shared = self.shared.lock();
        shared.blank = app.second_screen.blank;
        if shared.content != content {
            shared.content = content;
            ctx.request_repaint_of(viewport_id(monitor));
        }
    }

    /// While its monitor is unplugged the window is closed, or the system would put it over the main one.
    fn place(&mut self, app: &mut App) {
        let chosen = app.preferences.second_screen.monitor.as_deref();
        let place = chosen.map_or(Some(None), |name| self.monitors.index_of(name).map(Some));
        self.placed = if app.second_screen.open { place } else { None };
        let unplugged = app.second_screen.open && place.is_none();
        if unplugged != std::mem::replace(&mut self.unplugged, unplugged) {
            app.apply(SecondScreenIntent::Blank(unplugged).into());
            if unplugged {
                app.notices.push(Ink::Warning, "The second screen is not connected. Its window comes back when it is.");
            }
        }
    }

    pub fn show(&self, ctx: &egui::Context) {
        let Some(monitor) = self.placed else { return };
        let builder = ViewportBuilder::default().with_title("Driftwink: second screen").with_inner_size([960.0, 540.0]);
        let builder = monitor.into_iter().fold(builder.with_active(false), ViewportBuilder::with_monitor);
        let shared = self.shared.clone();
        ctx.show_viewport_deferred(viewport_id(monitor), builder, move |ui, _| shared.lock().show(ui));
    }
}

impl SecondWindowState {
    fn show(&mut self, ui: &mut Ui) {
        ui.painter().rect_filled(ui.max_rect(), 0, egui::Color32::BLACK);
        match &self.content {
            Content::Dark => {}
            Content::Projection(projection) => self.projection_view.show(ui, projection, &mut self.intents),
            Content::Wall(wall, quarter_turns) => self.wall_view.show(ui, wall, *quarter_turns),
        }
        ui.input(|input| {
            if input.viewport().close_requested() || input.key_pressed(Key::Escape) {
                self.intents.push(SecondScreenIntent::Open(false));
            } else if input.key_pressed(Key::B) {
                self.intents.push(SecondScreenIntent::Blank(!self.blank));
            }
        });
        if !self.intents.is_empty() {
            ui.ctx().request_repaint_of(ViewportId::ROOT);
        }
    }
}
