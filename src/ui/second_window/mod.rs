//! The second window, on a television or a projector.

mod dialog;
mod monitors;
mod projection;
mod wall;

use std::sync::Arc;

use egui::{Event, Key, Ui, Vec2, ViewportBuilder, ViewportCommand, ViewportId};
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
    /// Whether it hides the main window, and so must keep the keyboard and be easy to close.
    covers_main: bool,
    /// Whether the keyboard has been handed back since it opened.
    has_given_way: bool,
    /// Its size and scale when it was last drawn.
    drawn_at: (Vec2, f32),
    intents: Vec<SecondScreenIntent>,
    /// Those pressed in it that the main window has yet to take.
    keys: Vec<Event>,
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
        let Some(monitor) = self.placed else { return self.shared.lock().has_given_way = false };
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
        shared.covers_main = monitor.is_some_and(|index| self.monitors.is_own(index));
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

    /// Any click in the second window gives it the keyboard, and a clicker must go on working.
    pub fn pass_keys_on(&self, ctx: &egui::Context) {
        ctx.input_mut(|input| input.events.append(&mut self.shared.lock().keys));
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
        // On a scaled Wayland output, the first frame after a change is drawn into a buffer of the old size.
        let drawn_at = (ui.max_rect().size(), ui.pixels_per_point());
        if std::mem::replace(&mut self.drawn_at, drawn_at) != drawn_at {
            ui.request_repaint();
        }
        // X11 gives a new window the keyboard, whatever it asks.
        if ui.input(|input| input.focused) && !self.covers_main && !std::mem::replace(&mut self.has_given_way, true) {
            ui.ctx().send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::Focus);
            ui.ctx().request_repaint_of(ViewportId::ROOT);
        }
        ui.input(|input| {
            if input.viewport().close_requested() || self.covers_main && input.key_pressed(Key::Escape) {
                self.intents.push(SecondScreenIntent::Open(false));
            } else if input.key_pressed(Key::B) {
                self.intents.push(SecondScreenIntent::Blank(!self.blank));
            } else {
                self.keys.extend(input.events.iter().filter(|event| matches!(event, Event::Key { .. })).cloned());
            }
        });
        if !self.intents.is_empty() || !self.keys.is_empty() {
            ui.ctx().request_repaint_of(ViewportId::ROOT);
        }
    }
}
