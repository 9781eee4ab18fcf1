//! The play screen: the table, the large line above it, and the side panel.

mod aim;
mod cover;
mod deploying;
mod fight_list;
mod firing_grid;
mod history;
mod inset;
mod inspector;
mod menu_bar;
mod moving;
mod place_entry;
mod placer;
mod prompt_bar;
mod record;
mod roster;
mod ruler;
mod ship_card;
mod side_panel;

use egui::{CentralPanel, Key, Modifiers, PointerButton, Pos2, Ui, Vec2};

pub(super) use self::inspector::Inspector;
use self::moving::Moving;
pub(super) use self::place_entry::PlaceEntry;
pub(super) use self::placer::Placer;
use self::prompt_bar::PromptBar;
pub(super) use self::ruler::Ruler;
use self::side_panel::SidePanel;
use super::requests::{Drag, Mouse, Play, Requests, Tool};
use super::sources::video_bar;
use super::table_view::{Backdrop, Shown, TableView};
use crate::app::{Intent, ViewMode};
use crate::engine::{Pending, PlayIntent};
use crate::geometry::TablePoint;
use crate::overlay::{self, Overlay, ShipStyle};
use crate::rules::{Fight, ShipId};
use crate::view::{Gesture, TableStyle, Viewer};

/// How far from a thing a click may land, in points.
const SLACK: f32 = 12.0;
const PAN_STEP: f32 = 80.0;

#[derive(Default)]
pub(super) struct PlayScreen {
    pub table: TableView,
    /// The session that the rest of this belongs to.
    session: u64,
    moving: Moving,
    tool: Option<Box<dyn Tool>>,
    prompt_bar: PromptBar,
    /// The selection when the table was last drawn.
    selected: Option<ShipId>,
    side_panel: SidePanel,
    lit_fight: Option<Fight>,
    /// What the view was last framed on, while it follows the action.
    framed: Option<(u64, Option<usize>, egui::Rect, u8, ViewMode)>,
    drag_origin: Option<TablePoint>,
}

impl PlayScreen {
    pub fn take_up(&mut self, tool: Option<Box<dyn Tool>>) {
        self.tool = tool;
        self.moving = Moving::default();
    }

    pub fn wants_stages(&self) -> bool {
        self.tool.as_deref().is_some_and(Tool::wants_stages)
    }

    pub fn toggle_history(&mut self, panel_shows: bool) {
        self.side_panel.toggle_history(panel_shows);
    }

    pub fn pick_shot(&mut self, from: ShipId, to: ShipId) {
        self.side_panel.pick_shot(from, to);
    }

    /// Where on screen the things are that the large line and the notices speak of.
    pub fn places_in_question(&self, play: Play) -> Vec<Pos2> {
        let places = play.viewer().places_in_question();
        self.table.mapping().iter().flat_map(|mapping| places.iter().map(|place| mapping.pos_of(*place))).collect()
    }

    /// `covered` says that a dialog has the keyboard.
    pub fn show(&mut self, ui: &mut Ui, play: Play, covered: bool, out: &mut Requests) {
        let Play { app, session } = play;
        if self.session != session.game_number() {
            *self = Self { session: session.game_number(), ..Self::default() };
        }
        if matches!(session.pending, Some(Pending::Cover(_))) {
            self.take_up(None);
            return cover::show(ui, &app.prompt(session, &Gesture::None), out);
        }
        if app.activity.is_ruler() && self.tool.is_none() {
            self.tool = Some(Box::new(Ruler::default()));
        }
        if session.deployment().is_some() && self.tool.is_none() {
            self.tool = Some(Box::new(deploying::Deployer::default()));
        }
        let keys_are_free =
            !covered && ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx());
        menu_bar::show(ui, play, out);
        if let Some(wait) = app.activity.demo().and_then(|demo| demo.waits()) {
            ui.request_repaint_after(wait);
        }

        self.show_prompt(ui, play, covered, keys_are_free, out);

        record::keep_finished_note(ui, out);
        self.side_panel.follow_the_turn(play, self.selected);
        let controls = self.tool.as_deref_mut().filter(|tool| tool.title().is_some());
        self.lit_fight = None;
        if app.preferences.side_panel || controls.is_some() {
            self.lit_fight = self.side_panel.show(ui, play, controls, self.table.mapping(), out);
        }
        if !app.activity.is_lesson() {
            video_bar(ui, app, out);
        }
        CentralPanel::no_frame().show(ui, |ui| self.show_table(ui, play, keys_are_free, out));
    }

    /// Frames the ships afresh after each change to the game, so the player's own zoom holds until then.
    fn follow_action(&mut self, ui: &Ui, Play { app, session }: Play, shown: &Shown) {
        let wanted = (
            session.revision(),
            session.looking_back(),
            shown.mapping.rect,
            app.preferences.quarter_turns,
            app.view_mode(),
        );
        let wanted = app.preferences.follow_action.then_some(wanted);
        if std::mem::replace(&mut self.framed, wanted) == wanted {
            return;
        }
        match wanted {
            Some(_) => self.table.keep_in_view(&overlay::action_bounds(session.shown(), &session.mat)),
            None => self.table.fit(),
        }
        ui.request_repaint();
    }

    fn show_prompt(&mut self, ui: &mut Ui, play: Play, covered: bool, keys_are_free: bool, out: &mut Requests) {
        let Play { app, session } = play;
        let interrupted = session.is_asking() || session.looking_back().is_some();
        let tool = if interrupted { None } else { self.tool.as_ref() };
        let prompt = tool.map_or_else(|| app.prompt(session, &self.moving.gesture), |tool| tool.prompt(play));
        if keys_are_free && session.is_asking() {
            PromptBar::borrow_arrows(ui);
        }
        let done = self.prompt_bar.show(ui, &prompt, tool.is_some_and(|tool| tool.can_be_put_down()), !covered, out);
        if done || keys_are_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
            match tool {
                Some(_) if app.activity.is_ruler() => out.intent(Intent::StartScreen),
                Some(_) => out.put_tool_down(),
                None if self.moving.let_go() => {}
                None => out.intent(PlayIntent::Cancel),
            }
        }
    }

    fn show_table(&mut self, ui: &mut Ui, play: Play, keys_are_free: bool, out: &mut Requests) {
        let Play { app, session } = play;
        let tools_own = self.tool.as_deref().and_then(|tool| tool.backdrop(play));
        let shown = self.table.show(ui, tools_own.unwrap_or_else(|| backdrop(play)), app.preferences.quarter_turns);
        let shows_battle = tools_own.is_none();
        if shows_battle {
            shown.dim();
            self.follow_action(ui, play, &shown);
        }
        self.reveal_selection(ui, play);
        if keys_are_free {
            let steps = aim::arrow_presses(ui, Modifiers::SHIFT);
            self.table.pan(steps.into_iter().fold(Vec2::ZERO, |sum, step| sum - PAN_STEP * step));
        }
        let (mouse, mut tools_marks) = (self.mouse(&shown), Overlay::default());
        let holds_drag = match &mut self.tool {
            Some(tool) if session.looking_back().is_none() => {
                tool.point(play, &mouse, &mut tools_marks, out);
                tool.holds_drag()
            }
            _ => {
                if keys_are_free {
                    self.moving.take_keys(ui, play, &shown.mapping, out);
                }
                self.moving.point(ui, play, &mouse, out)
            }
        };
        if !holds_drag {
            self.table.pan_by_drag(&shown);
        }
        let mut overlay = if shows_battle { self.overlay(play, &shown) } else { Overlay::default() };
        overlay.append(tools_marks);
        shown.paint(&overlay);
        inset::magnifier(ui, play, &shown);
        inset::state(ui, play, shown.mapping.rect);
    }

    fn overlay(&self, play: Play, shown: &Shown) -> Overlay {
        let preferences = &play.app.preferences;
        let tool = if play.session.looking_back().is_some() { None } else { self.tool.as_deref() };
        let gesture =
            &tool.map(Tool::gesture).or(self.side_panel.gesture()).unwrap_or_else(|| self.moving.gesture.clone());
        Viewer { gesture, ..play.viewer() }.overlay(&TableStyle {
            layers: preferences.layers.clone(),
            ships: if shown.texture.is_some() { ShipStyle::Outline } else { ShipStyle::Badge },
            captions_every_shot: !preferences.side_panel,
            shows_shots: tool.is_none_or(Tool::shows_shots),
            shows_reach: tool.is_none(),
            lit_fight: self.lit_fight.as_ref(),
        })
    }

    /// A ship that is picked by keys or in the roster may be outside a view that is zoomed in.
    fn reveal_selection(&mut self, ui: &Ui, Play { session, .. }: Play) {
        let selected = session.selected();
        let before = std::mem::replace(&mut self.selected, selected.map(|ship| ship.id));
        let Some((ship, mapping)) = selected.filter(|ship| Some(ship.id) != before).zip(self.table.mapping()) else {
            return;
        };
        let pos = mapping.pos_of(session.mat.grid.point_of(ship.at()));
        if mapping.knows_table() && !mapping.rect.contains(pos) {
            self.table.pan(mapping.rect.center() - pos);
            ui.request_repaint();
        }
    }

    fn mouse(&mut self, shown: &Shown) -> Mouse {
        let Shown { response, mapping, .. } = shown;
        let at = |pos: Option<Pos2>| mapping.table_at(pos?);
        let (origin, shift) = response.ctx.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
        let primary = PointerButton::Primary;
        let (began, ended) = (response.drag_started_by(primary), response.drag_stopped_by(primary));
        if began {
            self.drag_origin = at(origin);
        }
        let pos = response.interact_pointer_pos().or(response.hover_pos());
        let drag = if response.dragged_by(primary) || ended { self.drag_origin.zip(at(pos)) } else { None };
        let near = pos.unwrap_or(mapping.rect.center());
        let slack = at(Some(near)).zip(at(Some(near + Vec2::new(SLACK, 0.0))));
        Mouse {
            hover: at(response.hover_pos()),
            click: if response.clicked() { at(pos) } else { None },
            drag: drag.map(|(from, to)| Drag { from, to, began, ended }),
            slack_mm: slack.map_or(0.0, |(here, there)| here.distance(there)),
            shift,
        }
    }
}

fn backdrop(Play { app, session }: Play) -> Backdrop {
    let size = session.mat.size;
    // A picture of now under a drawing of the past would mislead.
    let picture = if session.looking_back().is_none() { app.camera.feed.picture() } else { None };
    match (app.view_mode(), picture.zip(app.view())) {
        (ViewMode::Camera, Some((picture, view))) => Backdrop::Camera { picture, view, size },
        (ViewMode::TopDown, Some((picture, view))) => Backdrop::TopDown { picture, view, size },
        _ => Backdrop::Map { size, view: app.view() },
    }
}
