//! Warning before a move that crashes or leaves the table.

use crate::geometry::Mat;
use crate::overlay::Hazard;
use crate::rules::{Command, Game, Ship, ShipId, Turn};

/// Commands that wait for the players to accept what would come of them.
#[derive(Clone, Debug)]
pub struct HazardWarning {
    pub commands: Vec<Command>,
    /// Never empty.
    pub perils: Vec<(ShipId, Hazard)>,
}

impl HazardWarning {
    /// `None` if all is well, or if the rules will refuse the commands anyway.
    pub fn about(game: &Game, mat: &Mat, commands: &[Command]) -> Option<Self> {
        let (before, mut game) = (game.now(), game.clone());
        commands.iter().try_for_each(|command| game.apply(command).map(drop)).ok()?;
        let after = game.turn(before.number())?;
        let peril = |ship: &Ship| Some((ship.id, Hazard::between(after, mat, ship.start.at, ship.at())?));
        let perils: Vec<_> = before.unmoved().filter_map(|ship| peril(after.ship(ship.id)?)).collect();
        (!perils.is_empty()).then(|| Self { commands: commands.to_vec(), perils })
    }

    pub fn is_about_unmoved_ships(&self, turn: &Turn) -> bool {
        self.perils.iter().all(|(id, _)| turn.unmoved().any(|ship| ship.id == *id))
    }
}
