//! Picking one of a move's shortest paths.

use crate::app::Prompt;
use crate::geometry::TablePoint;
use crate::overlay::{Ink, Overlay, Pen};
use crate::rules::{Command, Path, ShipId};
use crate::ui::Requests;
use crate::ui::requests::{Play, Pointer, Tool};
use crate::view::{self, with_other_paths};

pub struct PathPicker(pub ShipId);

impl Tool for PathPicker {
    fn prompt(&self, Play { session, .. }: Play) -> Prompt {
        let line = format!("Click a hex for {} to pass through", session.now().name_of(self.0));
        with_other_paths(view::Prompt::new(line).detail("The choice is open until the next ship moves."), session)
            .widen()
    }

    fn point(&mut self, Play { session, .. }: Play, pointer: &Pointer, overlay: &mut Overlay, out: &mut Requests) {
        let (grid, last) = (&session.mat.grid, session.now().last_moved().filter(|ship| ship.id == self.0));
        let Some((ship, made)) = last.and_then(|ship| Some((ship, ship.moved.as_ref()?))) else {
            return out.put_tool_down();
        };
        let from = ship.start.at.hex();
        let through = |point: TablePoint| made.path.bent_through(from, grid.hex_at(point));
        Path::choices(from, ship.hex())
            .for_each(|hex| overlay.outline_hex(grid, hex, Pen::thin(Ink::Accent).faded(0.6)));
        let mut trace = |path: &Path, pen| {
            overlay.line([from].into_iter().chain(path.hexes(from)).map(|hex| grid.centre_of(hex)), pen);
        };
        trace(&made.path, Pen::bold(Ink::Accent));
        if let Some(path) = pointer.hover.and_then(through) {
            trace(&path, Pen::bold(Ink::Plain).dashed());
        }
        if let Some(path) = pointer.click.and_then(through).filter(|path| *path != made.path) {
            out.intent(Command::ChoosePath { ship: ship.id, path });
        }
    }

    fn shows_shots(&self) -> bool {
        false
    }
}
