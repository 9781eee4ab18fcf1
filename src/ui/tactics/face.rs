//! Turning a ship to face another way.

use crate::app::Prompt;
use crate::geometry::TablePoint;
use crate::overlay::{self, Ink, Overlay, Pen};
use crate::rules::{Command, ShipId};
use crate::ui::Requests;
use crate::ui::requests::{Play, Pointer, Tool};

pub struct Facing(pub ShipId);

impl Tool for Facing {
    fn prompt(&self, play: Play) -> Prompt {
        Prompt::new(format!("Click what {} should face", play.session.now().name_of(self.0)))
            .detail("It keeps that facing until it next thrusts.")
    }

    fn point(&mut self, Play { session, .. }: Play, pointer: &Pointer, overlay: &mut Overlay, out: &mut Requests) {
        let (turn, mat) = (session.now(), &session.mat);
        let Some(ship) = turn.ships().find(|ship| ship.id == self.0) else { return out.put_tool_down() };
        let aim = |point: TablePoint| turn.rules().settle(mat.grid.position_at(point));
        let face = |point| Command::Face { ship: ship.id, direction: aim(point) - ship.at() };
        if let Some(point) = pointer.hover
            && let Ok(game) = session.history.game().after(&face(point))
            && let Some(turned) = game.now().ship(ship.id)
        {
            overlay::field_of_fire(overlay, game.now(), mat, turned);
            overlay.arrow(mat.grid.point_of(ship.at()), mat.grid.point_of(aim(point)), Pen::bold(Ink::Accent));
        }
        if let Some(point) = pointer.click.filter(|point| aim(*point) != ship.at()) {
            out.intent(face(point));
            out.put_tool_down();
        }
    }
}
