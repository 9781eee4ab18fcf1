//! What the pointer and the keys do when no tool is in hand: select, move, and drag to the truth.

use egui::{CursorIcon, Key, Modifiers, Ui};

use super::aim;

use crate::engine::PlayIntent;
use crate::geometry::{Position, TablePoint};

use crate::rules::{Command, Order, Ship, ShipId};
use crate::ui::requests::{Drag, Mouse, Play, Requests};
use crate::ui::table_view::Mapping;
use crate::view::gestures::Click;
use crate::view::{Gesture, Placing};

#[derive(Default)]
pub(super) struct Moving {
    /// Where the keys have steered a ship's move. The pointer takes over when it stirs.
    keyed: Option<(ShipId, Position)>,
    last_hover: Option<TablePoint>,
    dragged: Option<Placing>,
    /// The move that is being tried, or the piece that is being dragged.
    pub gesture: Gesture,
}

impl Moving {
    /// Returns whether anything was being dragged.
    pub fn let_go(&mut self) -> bool {
        self.gesture = Gesture::None;
        self.dragged.take().is_some()
    }

    pub fn take_keys(&mut self, ui: &Ui, play: Play, mapping: &Mapping, out: &mut Requests) {
        let presses = aim::arrow_presses(ui, Modifiers::NONE);
        let enter = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        if presses.is_empty() && !enter {
            return;
        }
        let session = play.session;
        if session.is_asking() {
            return;
        }
        let Some(ship) = session.mover() else { return out.intent(PlayIntent::Select(session.next_ship(true))) };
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
    pub fn point(&mut self, ui: &Ui, play: Play, mouse: &Mouse, out: &mut Requests) -> bool {
        let session = play.session;
        let stirred = std::mem::replace(&mut self.last_hover, mouse.hover) != mouse.hover;
        if session.mover().is_none() || stirred && mouse.hover.is_some() {
            self.keyed = None;
        }
        let before = std::mem::take(&mut self.gesture);
        match mouse.drag {
            Some(drag) => return self.drag(play, mouse, drag, out),
            None => self.dragged = None,
        }
        let hovered = mouse.hover.map_or(Click::Nothing, |point| mouse.touch(point).click(session));
        if let Some(ship) = session.mover() {
            let pointed = if let Click::Move(_, to) = hovered { Some(to) } else { None };
            self.gesture = self.keyed_aim(ship).or(pointed).map_or(Gesture::None, Gesture::Aiming);
        }
        // The large line has been drawn already, and must catch up.
        if self.gesture != before {
            ui.request_repaint();
        }
        if let Click::Select(_) = hovered {
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }
        match mouse.click.map(|point| mouse.touch(point).click(session)) {
            Some(Click::Select(ship)) => out.intent(PlayIntent::Select(Some(ship))),
            Some(Click::Move(ship, to)) => out.intent(PlayIntent::Move(ship, Order::to(to))),
            Some(Click::Nothing) => out.intent(PlayIntent::Select(None)),
            None => {}
        }
        false
    }

    fn drag(&mut self, Play { session, .. }: Play, mouse: &Mouse, drag: Drag, out: &mut Requests) -> bool {
        if drag.began && session.looking_back().is_none() {
            self.dragged = mouse.touch(drag.from).piece(session);
        }
        let Some(placing) = self.dragged.clone() else { return false };
        if !drag.ended {
            self.gesture = Gesture::Dragging(placing, drag.to);
            return true;
        }
        self.dragged = None;
        // A slip of the hand during a click should select, and leave nothing to undo.
        let changes =
            |command: &Command| !session.history.game().after(command).is_ok_and(|game| game.now() == session.now());
        let command = placing.command(session, drag.to).filter(changes);
        out.intent(command.map_or(PlayIntent::Select(Some(placing.ship)), PlayIntent::from));
        true
    }
}
