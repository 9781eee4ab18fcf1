//! What to say while the sides write their secret orders.

use super::manual;
use super::other_paths::with_other_paths;
use super::prompt::{Prompt, PromptKind};
use super::wording::Wording;
use crate::engine::{PlayIntent, Session};
use crate::follow::listed;
use crate::overlay::Ink;
use crate::rules::Notation;

pub(super) fn prompt(session: &Session, wording: Wording) -> Option<Prompt> {
    if !session.is_plotting() || session.following().is_some_and(|it| it.has_picture && !it.is_playing()) {
        return None;
    }
    let waiting = format!("Waiting for {}.", listed(&session.awaited_plots()));
    let prompt = match session.side() {
        Some(_) if session.mover().is_some() => return Some(manual::prompt(session, wording)),
        Some(_) if session.is_ready() => Prompt::new("Your orders are in")
            .detail(waiting)
            .ink(Ink::Good)
            .answer("Not ready", PlayIntent::Ready(false)),
        Some(side) => with_other_paths(own_orders(session, side, wording), session),
        None => {
            let prompt = Prompt::new(format!("Turn {}: secret orders", session.now().number())).detail(waiting);
            let mut sides = session.now().sides();
            sides.retain(|side| session.may_sit(side));
            sides.sort_by_key(|side| !session.awaited_plots().contains(side));
            let offer = |prompt: Prompt, side| {
                prompt.answer(format!("Plot for {side}"), PlayIntent::Cover(str::to_owned(side)))
            };
            sides.into_iter().fold(prompt, offer)
        }
    };
    let prompt = prompt.kind(PromptKind::Plotting);
    Some(if session.is_seated() { prompt.answer("Hide", PlayIntent::Sit(None)) } else { prompt })
}

fn own_orders(session: &Session, side: &str, wording: Wording) -> Prompt {
    let turn = session.now();
    let left: Vec<_> = turn.unmoved().filter(|ship| ship.profile.side == side).collect();
    let line = match session.last_moved() {
        Some(ship) => {
            format!("{} is plotted: speed {}", ship.name(), wording.notation(session).length(turn.speed(ship)))
        }
        None => format!("Turn {}: plot {side}’s moves", turn.number()),
    };
    let prompt = match left.first() {
        Some(next) => Prompt::new(line)
            .detail("Leave the models where they are. A ship with no order will coast.")
            .answer(format!("Move {}", next.name()), PlayIntent::Select(Some(next.id))),
        None => Prompt::new(line).detail("That is all of them. Nobody sees your orders until every side is ready."),
    };
    prompt.answer("Ready", PlayIntent::Ready(true))
}

/// The computer shows nothing else meanwhile.
pub(super) fn cover(side: String) -> Prompt {
    Prompt::new(format!("{side} plots next"))
        .detail("Everyone else looks away.")
        .answer(format!("Show {side}’s orders"), PlayIntent::Sit(Some(side)))
        .answer("Not now", PlayIntent::Cancel)
        .kind(PromptKind::Cover)
}
