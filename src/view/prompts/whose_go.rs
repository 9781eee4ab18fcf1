//! Saying whose go it is, where the sides take turns.

use super::prompt::Prompt;
use crate::engine::Session;
use crate::rules::Command;

/// Puts that in the large line, and what was there beneath it.
pub(super) fn in_place_of(prompt: Prompt, session: &Session) -> Prompt {
    let turn = session.now();
    let detail = format!("{}. {}", prompt.line, prompt.detail);
    if turn.lacks_initiative() {
        let line = format!("Turn {}: who has the initiative?", turn.number());
        let prompt = Prompt { line, detail: format!("That side moves first. {detail}"), ..prompt };
        let offer = |prompt: Prompt, side: &str| prompt.answer(side, Command::SetInitiative(side.to_owned()));
        return turn.sides().into_iter().fold(prompt, offer);
    }
    match session.side_to_move() {
        Some(side) => Prompt { line: format!("{side} to move"), detail, ..prompt },
        None => prompt,
    }
}

/// Puts it before an instruction that must stay in the large line.
pub(super) fn before(prompt: Prompt, session: &Session) -> Prompt {
    match session.side_to_move() {
        Some(side) => Prompt { line: format!("{side} to move. {}", prompt.line), ..prompt },
        None => prompt,
    }
}
