//! Warning before a move that crashes or leaves the table.

use super::{Intent, Prompt, Session, centring_shift};
use crate::overlay::{Hazard, Ink};
use crate::rules::{Command, Ship, ShipId};

/// Commands that wait for the players to accept what would come of them.
#[derive(Clone, Debug)]
pub(super) struct Warning {
    pub commands: Vec<Command>,
    /// Never empty.
    perils: Vec<(ShipId, Hazard)>,
}

impl Warning {
    /// `None` if all is well, or if the rules will refuse the commands anyway.
    pub fn about(session: &Session, commands: &[Command]) -> Option<Self> {
        let (before, mut game) = (session.now(), session.history.game().clone());
        commands.iter().try_for_each(|command| game.apply(command).map(drop)).ok()?;
        let after = game.turn(before.number())?;
        let peril = |ship: &Ship| Some((ship.id, Hazard::between(after, &session.mat, ship.start.at, ship.at())?));
        let perils: Vec<_> = before.unmoved().filter_map(|ship| peril(after.ship(ship.id)?)).collect();
        (!perils.is_empty()).then(|| Self { commands: commands.to_vec(), perils })
    }

    pub fn is_about_unmoved_ships(&self, session: &Session) -> bool {
        self.perils.iter().all(|(id, _)| session.now().unmoved().any(|ship| ship.id == *id))
    }

    pub fn prompt(self, session: &Session) -> Prompt {
        let told = |(id, hazard): &(ShipId, Hazard)| format!("{} would {}", session.now().name_of(*id), hazard.words());
        let others: Vec<String> = self.perils[1..].iter().map(told).collect();
        let detail = if others.is_empty() {
            "Choose another move, or let it happen.".to_owned()
        } else {
            format!("And {}.", others.join(", "))
        };
        let prompt = Prompt::new(told(&self.perils[0]))
            .detail(detail)
            .ink(Ink::Warning)
            .answer("Choose again", Intent::Cancel)
            .answer("Go ahead", Intent::Commands(self.commands));
        let leaves = self.perils.iter().any(|(_, hazard)| *hazard == Hazard::LeavesTable);
        match centring_shift(session.now(), &session.mat).filter(|_| leaves) {
            Some(by) => prompt.answer("Shift the battle", Intent::Shift(by)),
            None => prompt,
        }
    }
}

/// For a move that the camera sees being made, which cannot be held up: the same prompt, with the warning first.
pub(super) fn with_hazard(prompt: Prompt, session: &Session, moved: &Ship) -> Prompt {
    let Some(hazard) = Hazard::between(session.now(), &session.mat, moved.start.at, moved.at()) else { return prompt };
    let detail = format!("{}. {}", prompt.line, prompt.detail);
    Prompt { line: format!("{} would {}", moved.name(), hazard.words()), detail, ink: Ink::Warning, ..prompt }
}
