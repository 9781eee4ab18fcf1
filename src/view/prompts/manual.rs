//! What to say to players who enter their moves by hand, and who have only a tape to carry them to the table.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::prompt::Prompt;
use super::wording::{Pointer, Wording, tape_instruction};
use super::{fights, whose_go};
use crate::engine::{PlayIntent, Session, sides_in};
use crate::follow::listed;
use crate::overlay::Ink;
use crate::rules::{Command, Fact, Length, Markers, MoveOrder, Notation, Ship, ShipId, Step, Turn};

/// More would not fit under the large line.
const MOST_INSTRUCTIONS: usize = 3;

pub(super) fn prompt(session: &Session, wording: Wording) -> Prompt {
    let (turn, pointer) = (session.now(), wording.pointer);
    if turn.ships().next().is_none() {
        let how = pointer.choose("The Play menu adds ships and terrain.", "That is done at the computer.");
        return Prompt::new("Add ships to begin").detail(how);
    }
    if let Some(ship) = session.mover() {
        return aiming(turn, ship, pointer, &wording.notation(session));
    }
    let left = turn.unmoved().count();
    let prompt = match session.focus() {
        Some(_) if session.selected().is_none() && moved_together(session) > 1 => {
            let pick = pointer.choose("Click a ship, or press N,", "Tap a ship");
            let line = match (turn.rules().order, moved_together(session)) {
                (MoveOrder::Secret, count) => format!("Put the {count} ships where the map has them"),
                (_, count) => format!("Move the {count} coasting ships to their markers"),
            };
            Prompt::new(line).detail(format!("{pick} for its measurements. {}", what_follows(turn, left, pointer)))
        }
        Some(ship) if !ship.has_moved() => {
            Prompt::new(format!("{} has yet to move", ship.name())).detail("These are its shots from where it stands.")
        }
        Some(ship) => after_move(session, ship, wording, left),
        None if let Some(prompt) = coasted_by_ending(session, wording) => prompt,
        None if turn.number() == 1 => Prompt::new(pointer.choose("Click a ship to move it", "Tap a ship to move it"))
            .detail(pointer.choose(
                "First drag any ship or drift marker to match the table. By keys, N picks the next ship.",
                "First correct any ship or drift marker that does not match the table.",
            )),
        None => Prompt::new(format!("Turn {}: {} a ship to move it", turn.number(), pointer.choose("click", "tap")))
            .detail(pointer.choose("By keys, N picks the next ship.", "")),
    };
    let is_instruction = session.focus().is_some();
    let prompt = fights::with_fight(prompt, session);
    let prompt =
        if is_instruction { whose_go::before(prompt, session) } else { whose_go::in_place_of(prompt, session) };
    if left == 0 {
        prompt.answer("End turn", PlayIntent::EndTurn)
    } else {
        prompt.answer("Coast the rest", Command::CoastTheRest)
    }
}

/// Ending a turn coasts the ships that are left, and their models have yet to follow.
fn coasted_by_ending(session: &Session, wording: Wording) -> Option<Prompt> {
    let ending = session.history.done().iter().rfind(|step| step.facts.contains(&Fact::TurnEnded))?;
    let (ended, notation) = (session.history.game().turn(ending.turn)?, wording.notation(session));
    let coasted = ending.facts.iter().filter_map(|fact| match fact {
        Fact::Moved { ship, .. } => ended.ship(*ship),
        _ => None,
    });
    let is_ours = |ship: &&Ship| session.side().is_none_or(|side| side == ship.profile.side);
    let ships: Vec<&Ship> = coasted.filter(is_ours).filter(|ship| ship.at() != ship.start.at).collect();
    let instruction = |ship: &&Ship| match ended.rules().markers_of(ship.profile.kind) {
        Markers::Physical => format!("{}’s marker: {}.", ship.name(), tape_instruction(ship, &notation)),
        Markers::Virtual => format!("{} goes at {}.", ship.name(), notation.place(ship.at())),
    };
    let names = listed(&ships.iter().map(|ship| ship.name()).collect::<Vec<_>>());
    let told: Vec<String> = ships.iter().take(MOST_INSTRUCTIONS).map(instruction).collect();
    let more = if ships.len() > MOST_INSTRUCTIONS { " The map shows the rest." } else { "" };
    let line = format!("Turn {}: first move {names}, which coasted", session.now().number());
    (!ships.is_empty()).then(|| Prompt::new(line).detail(told.join(" ") + more))
}

/// How many ships were moved by the last step that was taken at this screen.
fn moved_together(session: &Session) -> usize {
    let (history, side, now) = (&session.history, session.side(), session.now());
    let is_ours = |step: &&Arc<Step>| side.is_none_or(|side| sides_in(step, history.game()).contains(side));
    let facts = history.done().iter().rfind(is_ours).into_iter().flat_map(|step| &step.facts);
    let moved: BTreeSet<ShipId> = facts
        .filter_map(|fact| match fact {
            Fact::Moved { turn, ship, .. } if *turn == now.number() => now.ship(*ship),
            _ => None,
        })
        .filter(|ship| side.is_none_or(|side| side == ship.profile.side))
        .map(|ship| ship.id)
        .collect();
    moved.len()
}

fn aiming(turn: &Turn, ship: &Ship, pointer: Pointer, notation: &dyn Notation) -> Prompt {
    let centre = if ship.marker() == ship.at() { "where it lies" } else { "its drift marker" };
    let hexes = |count: u32| notation.length(Length::of_hexes(count));
    let thrust = hexes(turn.thrust_available(ship));
    let steers =
        ship.profile.kind.fixed_speed().map_or(String::new(), |speed| format!(", and {} from itself", hexes(speed)));
    let keys = pointer.choose(" Or use the arrow keys and Enter, or P to type a place.", "");
    Prompt::new(format!("{} where {} moves", pointer.choose("Click", "Tap"), ship.name()))
        .detail(format!("Up to {thrust} from {centre}{steers}.{keys}"))
        .answer("Coast", Command::Coast { ship: ship.id })
        .answer("Cancel", PlayIntent::Cancel)
}

fn after_move(session: &Session, ship: &Ship, wording: Wording, left: usize) -> Prompt {
    let (turn, name) = (session.now(), ship.name());
    let place = wording.notation(session).place(ship.at());
    let next = what_follows(turn, left, wording.pointer);
    if turn.crash(ship).is_some() {
        let detail = format!("Destroy it, or take back its move. {next}");
        return Prompt::new(format!("{name} has hit a planet")).detail(detail).ink(Ink::Danger);
    }
    if turn.rules().markers_of(ship.profile.kind) == Markers::Virtual {
        return Prompt::new(format!("Put {name} at {place}")).detail(next);
    }
    let tape = tape_instruction(ship, &wording.notation(session));
    Prompt::new(format!("{name}’s marker: {tape}")).detail(format!("{name} stands at {place}. {next}"))
}

fn what_follows(turn: &Turn, left: usize, pointer: Pointer) -> String {
    let pick = pointer.choose("click", "move");
    match (left, fights::open_in(turn).len()) {
        (0, 0) => "Then fire, and end the turn.".to_owned(),
        (0, 1) => "Then settle the fight, fire, and end the turn.".to_owned(),
        (0, fights) => format!("Then settle {fights} fights, fire, and end the turn."),
        (1, _) => format!("Then {pick} the last ship."),
        _ => format!("Then {pick} the next ship: {left} to go."),
    }
}
