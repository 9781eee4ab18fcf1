//! What to say while the battle is laid out again after a shift.

use super::prompt::Prompt;
use super::wording::{Wording, shift_in_words};
use crate::engine::{PlayIntent, Session, has_marker_to_lay};
use crate::overlay::Ink;
use crate::rules::Notation;

pub(super) fn prompt(session: &Session, wording: Wording) -> Option<Prompt> {
    let relaying = session.relaying()?;
    let (turn, mat, stages) = (session.now(), &session.mat, relaying.stages(session.now()));
    let place = |place| {
        if mat.contains(place) {
            wording.notation(session).place(place)
        } else {
            "off the mat, on screen only".to_owned()
        }
    };
    let progress = format!("Laying out again: {} of {}.", relaying.stage + 1, stages.len());
    let prompt = match stages.get(relaying.stage)? {
        None => Prompt::new(format!("Move the terrain {}", shift_in_words(relaying.by, &wording.notation(session))))
            .detail(format!("{progress} What falls off the mat lives on screen.")),
        Some(ship) if !has_marker_to_lay(turn, ship) => {
            Prompt::new(format!("Put {}: {}", ship.name(), place(ship.at()))).detail(progress)
        }
        Some(ship) => Prompt::new(format!("Put {}: {}", ship.name(), place(ship.at())))
            .detail(format!("Its marker: {}. {progress}", place(ship.marker()))),
    };
    let prompt = prompt.ink(Ink::Accent);
    Some(if relaying.stage + 1 < stages.len() {
        prompt
            .answer("Next", PlayIntent::Relay(Some(relaying.stage + 1)))
            .answer("Skip the rest", PlayIntent::Relay(None))
    } else {
        prompt.answer("Play on", PlayIntent::Relay(None))
    })
}
