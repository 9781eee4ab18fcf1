//! Whose a step of the history is, going by the ships that it changes.

use std::collections::BTreeSet;

use crate::rules::{Fact, Game, History, Step, Volley};

/// `None` for a fact about the whole table, or about a ship that `game` has no trace of.
fn side_of<'a>(fact: &'a Fact, step: &Step, game: &'a Game) -> Option<&'a str> {
    let ship = match fact {
        Fact::Added(new) => return Some(&new.profile.side),
        Fact::Moved { ship, .. }
        | Fact::TakenBack { ship }
        | Fact::Placed { ship, .. }
        | Fact::Edited { ship, .. }
        | Fact::Removed { ship }
        | Fact::Withdrawn { ship }
        | Fact::Returned { ship, .. }
        | Fact::Declared { from: ship, .. }
        | Fact::Damaged { ship, .. }
        | Fact::Noted { ship, .. }
        | Fact::Fired { ship, .. }
        | Fact::FiredAt(Volley { from: ship, .. }) => *ship,
        Fact::Painted { .. }
        | Fact::PlanetsSet(_)
        | Fact::RulesSet(_)
        | Fact::Shifted(_)
        | Fact::TurnEnded
        | Fact::InitiativeSet(_)
        | Fact::Finished(_)
        | Fact::TickedOff { .. } => return None,
    };
    Some(&game.turn(step.turn)?.ship(ship)?.profile.side)
}

/// The sides whose ships a step changes.
pub fn sides_in<'a>(step: &'a Step, game: &'a Game) -> BTreeSet<&'a str> {
    step.facts.iter().filter_map(|fact| side_of(fact, step, game)).collect()
}

/// The side whose ships are all that a step changes, if there is one.
pub fn owner_of<'a>(step: &'a Step, game: &'a Game) -> Option<&'a str> {
    let mut sides = step.facts.iter().map(|fact| side_of(fact, step, game));
    let first = sides.next()??;
    sides.all(|side| side == Some(first)).then_some(first)
}

/// The index of a side's latest step, unless something that all share has been done since.
pub fn last_step_of(side: &str, history: &History) -> Option<usize> {
    let owners = history.done().iter().map(|step| owner_of(step, history.game())).enumerate().rev();
    owners.map_while(|(index, owner)| Some((index, owner?))).find(|(_, owner)| *owner == side).map(|(index, _)| index)
}
