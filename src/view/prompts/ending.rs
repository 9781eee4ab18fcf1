//! Asking how the game ended, and saying so afterwards.

use super::prompt::{Prompt, PromptKind};
use crate::engine::{PlayIntent, Session};
use crate::overlay::Ink;
use crate::rules::Command;
use crate::view::Battle;

pub(super) fn prompt(session: &Session) -> Option<Prompt> {
    match session.now().result() {
        Some(result) => {
            let detail = Battle::of(session.history.game(), &session.mat, None).outcome();
            let prompt = Prompt::new(result).detail(detail).ink(Ink::Good).kind(PromptKind::Finished);
            Some(prompt.answer("Play on", Command::Finish(None)))
        }
        None if session.is_ending() && session.mover().is_none() => {
            Some(question(session).answer("Keep playing", PlayIntent::DeclineEnding))
        }
        None => None,
    }
}

/// The alliance with the most ships left is the first answer.
pub(super) fn question(session: &Session) -> Prompt {
    let battle = Battle::of(session.history.game(), &session.mat, None);
    let prompt = Prompt::new("How did the battle end?").detail(battle.outcome()).ink(Ink::Accent);
    let results = battle.victories().into_iter().chain(["A draw".to_owned()]);
    let answer = |prompt: Prompt, result: String| prompt.answer(&result, Command::Finish(Some(result.clone())));
    results.fold(prompt, answer).kind(PromptKind::Ending)
}
