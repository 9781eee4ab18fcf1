//! Leaving a prompt with only the answers that one seat may give.

use super::prompt::{Prompt, PromptKind};
use crate::engine::PlayIntent;
use crate::rules::{Command, Ship};
use crate::view::viewer::{Seat, Viewer};

pub(super) fn narrowed(prompt: Prompt, viewer: Viewer) -> Prompt {
    let session = viewer.session;
    let by_hand = prompt.kind == PromptKind::Plain && session.relaying().is_none();
    match viewer.seat {
        Seat::EverySide if by_hand && !session.is_asking() && session.mover().is_none() => {
            with_next_ship(prompt, viewer)
        }
        Seat::EverySide => prompt,
        _ if viewer.plays() => for_one_side(prompt, viewer, by_hand),
        _ if by_hand && session.focus().is_none() && !session.now().rules().order.takes_turns() => {
            Prompt::new(format!("Turn {}", session.now().number())).detail("Tap a ship for its speed and shots.")
        }
        _ => Prompt { answers: Vec::new(), ..prompt },
    }
}

fn with_next_ship(prompt: Prompt, viewer: Viewer) -> Prompt {
    let (session, turn) = (viewer.session, viewer.session.now());
    let next = session.next_ship(true).and_then(|ship| turn.ship(ship)).filter(|ship| session.can_move(ship));
    match next {
        Some(ship) if !turn.lacks_initiative() => {
            prompt.next_step(format!("Move {}", ship.name()), PlayIntent::Select(Some(ship.id)))
        }
        _ => prompt,
    }
}

fn for_one_side(mut prompt: Prompt, viewer: Viewer, by_hand: bool) -> Prompt {
    let (session, answers) = (viewer.session, std::mem::take(&mut prompt.answers));
    let unmoved: Vec<&Ship> = session.now().unmoved().filter(|ship| viewer.owns(ship)).collect();
    let is_our_go =
        session.side_to_move().is_none_or(|side| viewer.seat == Seat::Side(side)) && !session.now().lacks_initiative();
    if by_hand && is_our_go && session.mover().is_none() && !session.is_asking() {
        match unmoved.first() {
            Some(next) => prompt = prompt.answer(format!("Move {}", next.name()), PlayIntent::Select(Some(next.id))),
            None if session.now().unmoved().next().is_some() => prompt.detail += " All of yours have moved.",
            None => {}
        }
    }
    answers.into_iter().fold(prompt, |prompt, answer| match &answer.intent {
        PlayIntent::Commands(commands) if commands[..] == [Command::CoastTheRest] => {
            let coasts: Vec<Command> = unmoved.iter().map(|ship| Command::Coast { ship: ship.id }).collect();
            if coasts.is_empty() || !is_our_go {
                prompt
            } else {
                prompt.answer("Coast all mine", PlayIntent::Commands(coasts))
            }
        }
        PlayIntent::Commands(commands) if !commands.iter().all(|each| may_give(viewer, each)) => prompt,
        // The panel has buttons of its own for these.
        PlayIntent::Undo | PlayIntent::EndTurn => prompt,
        // Only the computer is shared.
        PlayIntent::Cover(_) => prompt,
        _ => prompt.answer(answer.label, answer.intent),
    })
}

fn may_give(viewer: Viewer, command: &Command) -> bool {
    match command {
        Command::EndTurn | Command::TickOff { .. } | Command::SetInitiative(_) | Command::Finish(_) => true,
        _ => command.subject().and_then(|ship| viewer.session.now().ship(ship)).is_some_and(|ship| viewer.owns(ship)),
    }
}
