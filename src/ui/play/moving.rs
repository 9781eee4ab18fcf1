//! What the pointer and the keys do when no tool is in hand: select, move, and drag to the truth.

use egui::{CursorIcon, Key, Modifiers, Ui};

use super::aim;
use crate::app::Prompt;
use crate::engine::PlayIntent;
use crate::geometry::{Position, TablePoint};
use crate::overlay::{self, Ink, Overlay, SHIP_RADIUS_MM, Symbol};
use crate::rules::{Command, Notation, Order, Ship, ShipId};
use crate::ui::requests::{Drag, Play, Pointer, Requests};
use crate::ui::table_view::Mapping;
use crate::view::gestures::{Click, Piece};

#[derive(Default)]
pub(super) struct Moving {
    /// Where the keys have steered a ship's move. The pointer takes over when it stirs.
    keyed: Option<(ShipId, Position)>,
    last_hover: Option<TablePoint>,
    held: Option<Piece>,
    /// Where the move that is being tried would end.
    aim: Option<Position>,
}

impl Moving {
    /// Only while a move is being tried, or something is being dragged.
    pub fn prompt(&self, play: Play) -> Option<Prompt> {
        let session = play.session;
        if let Some((ship, to)) = session.mover().zip(self.aim).filter(|_| !session.is_asking()) {
            let forecast = overlay::Forecast::new(session.now(), &session.mat, ship, to)?;
            return Some(play.app.prompt(session).detail(forecast.in_words(&play.notation())));
        }
        let name = |id| play.session.now().ship(id).map(Ship::name);
        let line = match self.held? {
            Piece::Ship(id) => format!("Drop {} where it really stands", name(id)?),
            Piece::Marker(id) => format!("Drop {}’s marker where it really lies", name(id)?),
        };
        Some(Prompt::new(line).detail("This is a correction, not a move, so thrust does not count. Esc lets go."))
    }

    /// Whether a move is being tried. The shots that it would give then take the place of the ship's present ones.
    pub fn is_aiming(&self) -> bool {
        self.aim.is_some()
    }

    /// Returns whether anything was being dragged.
    pub fn let_go(&mut self) -> bool {
        self.held.take().is_some()
    }

    pub fn take_keys(&mut self, ui: &Ui, play: Play, mapping: &Mapping, out: &mut Requests) {
        let presses = aim::arrow_presses(ui, Modifiers::NONE);
        let enter = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        if presses.is_empty() && !enter {
            return;
        }
        let session = play.session;
        let Some(ship) = session.mover().filter(|_| !session.is_asking()) else {
            if !session.is_asking() {
                out.intent(PlayIntent::Select(session.next_ship(true)));
            }
            return;
        };
        let from = self.keyed_aim(ship).unwrap_or(ship.marker());
        let to =
            presses.into_iter().fold(from, |aim, direction| aim::step(play, mapping, aim, ship.marker(), direction));
        self.keyed = Some((ship.id, to));
        if enter {
            out.intent(PlayIntent::Move(ship.id, Order::to(to)));
        }
    }

    fn keyed_aim(&self, ship: &Ship) -> Option<Position> {
        self.keyed.filter(|(id, _)| *id == ship.id).map(|(_, aim)| aim)
    }

    /// Returns whether the drag under way is moving a piece.
    pub fn point(&mut self, ui: &Ui, play: Play, pointer: &Pointer, overlay: &mut Overlay, out: &mut Requests) -> bool {
        let session = play.session;
        let stirred = std::mem::replace(&mut self.last_hover, pointer.hover) != pointer.hover;
        if session.mover().is_none() || stirred && pointer.hover.is_some() {
            self.keyed = None;
        }
        let last_aim = self.aim.take();
        match pointer.drag {
            Some(drag) => return self.drag(play, pointer, drag, overlay, out),
            None => self.held = None,
        }
        let hovered = pointer.hover.map_or(Click::Nothing, |point| pointer.touch(point).click(session));
        if let Some(ship) = session.mover() {
            let pointed = if let Click::Move(_, to) = hovered { Some(to) } else { None };
            overlay::reach(overlay, session.now(), &session.mat, ship);
            self.aim = session.disputed().or(self.keyed_aim(ship)).or(pointed);
            if let Some(to) = self.aim {
                overlay::trial_move(overlay, session.now(), &session.mat, ship, to, &play.notation());
            }
        }
        if self.aim != last_aim {
            ui.request_repaint();
        }
        if let Click::Select(_) = hovered {
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }
        match pointer.click.map(|point| pointer.touch(point).click(session)) {
            Some(Click::Select(ship)) => out.intent(PlayIntent::Select(Some(ship))),
            Some(Click::Move(ship, to)) => out.intent(PlayIntent::Move(ship, Order::to(to))),
            Some(Click::Nothing) => out.intent(PlayIntent::Select(None)),
            None => {}
        }
        false
    }

    fn drag(&mut self, play: Play, pointer: &Pointer, drag: Drag, overlay: &mut Overlay, out: &mut Requests) -> bool {
        let session = play.session;
        if drag.began && session.looking_back().is_none() {
            self.held = pointer.touch(drag.from).piece(session);
        }
        let Some(piece) = self.held else { return false };
        let place = session.now().rules().settle(session.mat.grid.position_at(drag.to));
        let (ship, at, marker) = match piece {
            Piece::Ship(ship) => (ship, Some(place), None),
            Piece::Marker(ship) => (ship, None, Some(place)),
        };
        let command = Command::Place { ship, at, marker };
        let after = session.history.game().after(&command);
        if let Some((turn, ship)) = after.as_ref().ok().and_then(|game| Some((game.now(), game.now().ship(ship)?))) {
            let point = session.mat.grid.point_of(place);
            overlay::ghost(overlay, turn, &session.mat, ship, ship.state());
            overlay.symbol(Symbol::Target, point, SHIP_RADIUS_MM, Ink::Accent);
            let words = play.notation().place(place);
            overlay.label(point, words, Ink::Accent, overlay::Rank::Focus);
        }
        if drag.ended {
            self.held = None;
            // A slip of the hand during a click should select, and leave nothing to undo.
            let unchanged = after.is_ok_and(|game| game.now() == session.now());
            out.intent(if unchanged { PlayIntent::Select(Some(ship)) } else { command.into() });
        }
        true
    }
}
