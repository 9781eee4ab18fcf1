//! How panels, tools and dialogs plug into the window, and what they may ask of it.

use egui::Ui;

use super::Action;
use super::table_view::Backdrop;
use crate::app::{App, Intent, Prompt};
use crate::engine::Session;
use crate::formats::TableNotation;
use crate::geometry::TablePoint;
use crate::overlay::Overlay;
use crate::view::gestures::Touch;
use crate::view::{Button, Gesture, ScreenIntent, Viewer};

/// What the player asked for during one frame. It is carried out in order, after drawing.
#[derive(Default)]
pub struct Requests(pub(super) Vec<WindowRequest>);

pub enum WindowRequest {
    Intent(Intent),
    /// One of the view's buttons.
    Press(ScreenIntent),
    Action(Action),
    /// `None` goes back to moving ships.
    Tool(Option<Box<dyn Tool>>),
    Dialog(Box<dyn Dialog>),
    View(ViewChange),
}

/// A change to what only the window knows of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewChange {
    Zoom(f32),
    Fit,
    FullScreen,
    History,
    Quit,
}

impl Requests {
    /// Takes a [`Command`](crate::rules::Command) too.
    pub fn intent(&mut self, intent: impl Into<Intent>) {
        self.0.push(WindowRequest::Intent(intent.into()));
    }

    /// Adds `widget` in the place of `button`, under its name, and asks for what it does when it is clicked.
    pub fn press(&mut self, ui: &mut Ui, button: &Button, widget: impl egui::Widget) -> egui::Response {
        let response = ui.add_enabled(button.intent().is_some(), widget).accessible_name(&button.name);
        if response.clicked() {
            self.pressed(button);
        }
        response
    }

    pub fn pressed(&mut self, button: &Button) {
        self.0.extend(button.intent().cloned().map(WindowRequest::Press));
    }

    pub fn action(&mut self, action: Action) {
        self.0.push(WindowRequest::Action(action));
    }

    pub fn tool(&mut self, tool: impl Tool + 'static) {
        self.0.push(WindowRequest::tool(tool));
    }

    pub fn put_tool_down(&mut self) {
        self.0.push(WindowRequest::Tool(None));
    }

    pub fn dialog(&mut self, dialog: impl Dialog + 'static) {
        self.0.push(WindowRequest::dialog(dialog));
    }
}

impl WindowRequest {
    pub fn tool(tool: impl Tool + 'static) -> Self {
        Self::Tool(Some(Box::new(tool)))
    }

    pub fn dialog(dialog: impl Dialog + 'static) -> Self {
        Self::Dialog(Box::new(dialog))
    }
}

/// The app while it has a game.
#[derive(Clone, Copy)]
pub struct Play<'a> {
    pub app: &'a App,
    pub session: &'a Session,
}

impl<'a> Play<'a> {
    pub fn viewer(self) -> Viewer<'a> {
        self.app.viewer(self.session)
    }

    /// Places and lengths as this player wants them.
    pub fn notation(self) -> TableNotation {
        self.viewer().notation()
    }
}

/// A mode of the pointer over the table. Escape and a Done button put it down.
pub trait Tool {
    fn prompt(&self, play: Play) -> Prompt;

    /// Called every frame, to follow the pointer and to draw.
    fn point(&mut self, play: Play, mouse: &Mouse, overlay: &mut Overlay, out: &mut Requests);

    /// What the view is to draw for this tool, if it is one that every screen has.
    fn gesture(&self) -> Gesture {
        Gesture::None
    }

    /// A tool that ends by an answer of its own has no Done button.
    fn can_be_put_down(&self) -> bool {
        true
    }

    /// Whether the drag under way is the tool's. If not, it pans the table.
    fn holds_drag(&self) -> bool {
        false
    }

    /// Something to show instead of the battle.
    fn backdrop<'a>(&'a self, _play: Play<'a>) -> Option<Backdrop<'a>> {
        None
    }

    /// Whether the shots of the ship in focus stay on the table.
    fn shows_shots(&self) -> bool {
        true
    }

    /// Whether the detector should draw its stages.
    fn wants_stages(&self) -> bool {
        false
    }

    /// The heading over [`Self::controls`], which then take the roster's place in the side panel.
    fn title(&self) -> Option<&'static str> {
        None
    }

    fn controls(&mut self, _ui: &mut Ui, _play: Play, _out: &mut Requests) {}
}

/// Something modal, most often built with [`widgets::dialog`](super::widgets::dialog).
pub trait Dialog {
    /// Returns whether it is finished with.
    fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) -> bool;
}

/// What the pointer did over the table in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mouse {
    pub hover: Option<TablePoint>,
    pub click: Option<TablePoint>,
    pub drag: Option<Drag>,
    /// How far from a thing the pointer may be and still be on it, at this zoom.
    pub slack_mm: f64,
    pub shift: bool,
}

impl Mouse {
    /// Shift reaches what lies under a ship.
    pub fn touch(&self, at: TablePoint) -> Touch {
        Touch { at, slack_mm: self.slack_mm, beneath: self.shift }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub from: TablePoint,
    pub to: TablePoint,
    pub began: bool,
    pub ended: bool,
}
