//! Announcing a fight as it begins, and leading through the fights once all have moved.

use super::prompt::Prompt;
use crate::engine::Session;
use crate::overlay::fight_ink;
use crate::rules::{Command, Fight, Turn};

pub(super) fn open_in(turn: &Turn) -> Vec<Fight> {
    turn.fights().into_iter().filter(|fight| !fight.done).collect()
}

/// Puts a fight in the large line, and what was there beneath it. `prompt` has no answers yet.
pub(super) fn with_fight(prompt: Prompt, session: &Session) -> Prompt {
    let (turn, all_moved, fights) = (session.now(), session.all_have_moved(), session.pressing_fights());
    let (Some(fight), None) = (fights.first(), session.selected()) else { return prompt };
    let more = if fights.len() > 1 { format!(", and {} more", fights.len() - 1) } else { String::new() };
    let detail = format!("{}. {}", prompt.line, prompt.detail);
    let prompt = Prompt { line: turn.name_of_fight(fight) + &more, detail, ink: fight_ink(fight), ..prompt };
    if all_moved { prompt.answer("Settled", Command::TickOff { fight: fight.key, done: true }) } else { prompt }
}
