//! A phone's large line: the engine's prompt, with only the answers that this player may give.

use super::screen::{Gesture, Piece, Screen, ScreenIntent};
use crate::engine::{PlayIntent, subject};
use crate::geometry::Position;
use crate::overlay::{Forecast, Ink};
use crate::rules::{Command, Notation, Order, Ship, ShipId};
use crate::view::{Prompt, PromptKind, Wording, prompt_for};

pub(super) fn prompt(screen: &Screen, wording: Wording) -> Prompt<ScreenIntent> {
    let session = &screen.session;
    match (screen.gesture, screen.focus()) {
        _ if session.is_asking() => {}
        (Gesture::Aiming(to), Some(ship)) => return aiming(screen, ship, to, wording),
        (Gesture::Correcting { piece, to, .. }, Some(ship)) => return correcting(screen, ship, piece, to, wording),
        _ => {}
    }
    let mut prompt: Prompt<ScreenIntent> = prompt_for(session, wording).widen();
    let by_hand = prompt.kind == PromptKind::Plain && session.relaying().is_none();
    if !screen.plays() {
        if by_hand && session.focus().is_none() {
            prompt =
                Prompt::new(format!("Turn {}", session.now().number())).detail("Tap a ship for its speed and shots.");
        }
        return Prompt { answers: Vec::new(), ..prompt };
    }
    let answers = std::mem::take(&mut prompt.answers);
    let unmoved: Vec<&Ship> = session.now().unmoved().filter(|ship| screen.owns(ship)).collect();
    if by_hand && session.mover().is_none() && !session.is_asking() {
        match unmoved.first() {
            Some(next) => prompt = prompt.answer(format!("Move {}", next.name()), ScreenIntent::Choose(Some(next.id))),
            None if session.now().unmoved().next().is_some() => prompt.detail += " All of yours have moved.",
            None => {}
        }
    }
    answers.into_iter().fold(prompt, |prompt, answer| match &answer.intent {
        ScreenIntent::Play(PlayIntent::Commands(commands)) if commands[..] == [Command::CoastTheRest] => {
            let coasts: Vec<Command> = unmoved.iter().map(|ship| Command::Coast { ship: ship.id }).collect();
            if coasts.is_empty() { prompt } else { prompt.answer("Coast all mine", PlayIntent::Commands(coasts)) }
        }
        ScreenIntent::Play(PlayIntent::Commands(commands)) if !commands.iter().all(|each| may_give(screen, each)) => {
            prompt
        }
        // The bar at the foot of the page has it.
        ScreenIntent::Play(PlayIntent::Undo) => prompt,
        _ => prompt.answer(answer.label, answer.intent),
    })
}

fn may_give(screen: &Screen, command: &Command) -> bool {
    match command {
        Command::EndTurn | Command::TickOff { .. } => true,
        _ => subject(command).and_then(|ship| screen.session.now().ship(ship)).is_some_and(|ship| screen.owns(ship)),
    }
}

fn aiming(screen: &Screen, ship: &Ship, to: Position, wording: Wording) -> Prompt<ScreenIntent> {
    let prompt = match Forecast::new(screen.session.now(), &screen.session.mat, ship, to) {
        Some(forecast) => Prompt::new(format!("Move {} here?", ship.name()))
            .detail(forecast.in_words(&wording.notation(&screen.session)))
            .ink(Ink::Accent),
        None => Prompt::new(format!("That is out of {}’s reach", ship.name()))
            .detail("Tap another place.")
            .ink(Ink::Warning),
    };
    prompt
        .answer("Move here", PlayIntent::Move(ship.id, Order::to(to)))
        .answer("Coast", Command::Coast { ship: ship.id })
        .answer("Cancel", ScreenIntent::Choose(None))
}

fn correcting(
    screen: &Screen,
    ship: &Ship,
    piece: Piece,
    to: Option<Position>,
    wording: Wording,
) -> Prompt<ScreenIntent> {
    let prompt = Prompt::new(match piece {
        Piece::Ship => format!("Tap where {} really stands", ship.name()),
        Piece::Marker => format!("Tap where {}’s marker really lies", ship.name()),
    });
    let prompt = match to {
        Some(to) => prompt
            .detail(format!("That is {}.", wording.notation(&screen.session).place(to)))
            .answer("Put it here", correction(ship.id, piece, to)),
        None => prompt.detail("This is a correction, not a move, so thrust does not count."),
    };
    prompt.ink(Ink::Accent).answer("Cancel", ScreenIntent::Choose(None))
}

pub(super) fn correction(ship: ShipId, piece: Piece, to: Position) -> Command {
    match piece {
        Piece::Ship => Command::Place { ship, at: Some(to), marker: None },
        Piece::Marker => Command::Place { ship, at: None, marker: Some(to) },
    }
}
