//! Asking one player for a yes or no before their own move goes to the game.

use super::prompt::Prompt;
use super::wording::Wording;
use super::{ending, plotting};
use crate::engine::{HazardWarning, Pending, PlayIntent, ReasonToWait, Session, centring_shift, owner_of};
use crate::overlay::{Hazard, Ink};
use crate::rules::{Command, Ship, ShipId, Turn};

pub(super) fn prompt(session: &Session, wording: Wording) -> Option<Prompt> {
    let prompt = match session.pending.clone()? {
        Pending::Overrule(ship, order, refusal) => {
            Prompt::new(refusal.cause_in(&wording.notation(session)).trim_end_matches('.'))
                .detail(format!("{} Or overrule, if the players agree.", refusal.advice().unwrap_or_default()))
                .answer("Choose again", PlayIntent::Cancel)
                .answer("Overrule", Command::Move { ship, order: order.overruled() })
        }
        Pending::Finish => return Some(ending::question(session).answer("Keep playing", PlayIntent::Cancel)),
        Pending::Cover(side) => return Some(plotting::cover(side)),
        Pending::Hazard(warning) => hazard(warning, session),
        Pending::EndTurn => match session.reason_to_wait() {
            Some(reason) => too_soon(&reason, session.now()),
            None => ships_left(session.now()),
        },
        Pending::Undo(step) => {
            let whose = owner_of(&step, session.history.game())
                .map_or("this for everyone".to_owned(), |side| format!("{side}’s last action"));
            Prompt::new(format!("Undo {whose}?"))
                .detail(step.phrase.written_in(&wording.notation(session)))
                .answer("Keep it", PlayIntent::Cancel)
                .answer("Undo it", PlayIntent::UndoLast)
        }
    };
    Some(prompt.ink(Ink::Warning))
}

fn too_soon(reason: &ReasonToWait, turn: &Turn) -> Prompt {
    let prompt = match reason {
        ReasonToWait::Moving(ship) => Prompt::new(format!("{} is still being moved", ship.name())),
        ReasonToWait::Fight(fight) => Prompt::new(format!("Not settled yet. {}", turn.name_of_fight(fight))),
    };
    prompt.detail(ships_left(turn).detail).answer("Wait", PlayIntent::Cancel).answer("End it anyway", Command::EndTurn)
}

fn ships_left(turn: &Turn) -> Prompt {
    let left: Vec<&Ship> = turn.unmoved().collect();
    let line = match left[..] {
        [ship] => format!("{} has not moved", ship.name()),
        _ => format!("{} ships have not moved", left.len()),
    };
    let (resting, drifting): (Vec<&Ship>, _) = left.iter().partition(|ship| ship.marker() == ship.at());
    let fates = [(drifting, "Will coast"), (resting, "Will stay at rest")].into_iter();
    let fates = fates
        .filter(|(ships, _)| !ships.is_empty())
        .map(|(ships, fate)| format!("{fate}: {}.", ships.into_iter().map(Ship::name).collect::<Vec<_>>().join(", ")));
    Prompt::new(line)
        .detail(fates.collect::<Vec<_>>().join(" "))
        .answer("Confirm and end turn", Command::EndTurn)
        .answer("Keep playing", PlayIntent::Cancel)
}

fn hazard(warning: HazardWarning, session: &Session) -> Prompt {
    let told = |(id, hazard): &(ShipId, Hazard)| format!("{} would {}", session.now().name_of(*id), hazard.words());
    let others: Vec<String> = warning.perils[1..].iter().map(told).collect();
    let detail = if others.is_empty() {
        "Choose another move, or let it happen.".to_owned()
    } else {
        format!("And {}.", others.join(", "))
    };
    let prompt = Prompt::new(told(&warning.perils[0]))
        .detail(detail)
        .answer("Choose again", PlayIntent::Cancel)
        .answer("Go ahead", PlayIntent::Commands(warning.commands));
    let leaves = warning.perils.iter().any(|(_, hazard)| *hazard == Hazard::LeavesTable);
    match centring_shift(session.now(), &session.mat) {
        Some(by) if leaves => prompt.answer("Shift the battle", PlayIntent::Shift(by)),
        _ => prompt,
    }
}
