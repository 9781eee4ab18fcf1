//! Offering the ship that moved last another path, where an assault rests on the choice.

use super::prompt::Prompt;
use crate::engine::Session;
use crate::rules::Command;

/// More would crowd out the large line. The path tool reaches every path.
const MOST_OFFERS: usize = 2;

/// Adds the offers after the prompt's own answers, so that the clicker's first choice stays the same.
pub fn with_other_paths(prompt: Prompt, session: &Session) -> Prompt {
    let turn = session.now();
    let (Some(ship), None) = (session.last_moved(), session.mover()) else { return prompt };
    turn.path_options(ship).take(MOST_OFFERS).fold(prompt, |prompt, option| {
        let way = if option.meets { "Cross" } else { "Avoid" };
        let label = format!("{way} {}’s path", turn.name_of(option.enemy));
        prompt.answer(label, Command::ChoosePath { ship: ship.id, path: option.path })
    })
}
