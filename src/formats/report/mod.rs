//! The report of a game's finished turns: JSON through `Serialize`, and sentences through `Display`.

mod json;
mod text;

use crate::geometry::Mat;
use crate::rules::{Game, Ship, ShipId, Turn};

/// It is worked out as it is written, a turn at a time, so a long one takes little memory.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    game: &'a Game,
    mat: &'a Mat,
    has_edges: bool,
}

impl<'a> Report<'a> {
    pub fn of(game: &'a Game, mat: &'a Mat) -> Self {
        Self { game, mat, has_edges: true }
    }

    /// Whether to say that a ship has left the table, which means nothing if its size was never stated.
    pub fn with_edges(self, has_edges: bool) -> Self {
        Self { has_edges, ..self }
    }

    fn is_off_table(&self, ship: &Ship) -> bool {
        self.has_edges && !self.mat.contains(ship.at())
    }
}

fn names(turn: &Turn, ids: impl IntoIterator<Item = ShipId>) -> Vec<&str> {
    ids.into_iter().map(|id| turn.name_of(id)).collect()
}
