//! What the large line says while a player is pointing at the table.

use super::other_paths::with_other_paths;
use super::prompt::Prompt;
use super::{deploying, prompt_for};
use crate::engine::PlayIntent;
use crate::geometry::{Position, TablePoint};
use crate::overlay::{Forecast, Ink};
use crate::rules::{Command, Notation, Order, Ship};
use crate::view::placing::{PlaceFor, Placing, place_at};
use crate::view::viewer::{Gesture, Viewer};
use crate::view::wording::Pointer;

const NOT_A_MOVE: &str = "This is a correction, not a move, so thrust does not count.";

/// A mouse shows what a click would do by hovering. A finger cannot, so a tap only proposes and a button confirms.
pub(super) fn prompt(viewer: Viewer) -> Option<Prompt> {
    match viewer.gesture {
        Gesture::None | Gesture::Inspecting(_) | Gesture::Targeting(..) => None,
        Gesture::Deploying(point) => {
            Some(deploying::for_pick(viewer.session, viewer.session.deployment()?, *point, viewer.wording.pointer))
        }
        Gesture::Aiming(to) => aiming(viewer, viewer.session.mover()?, *to),
        Gesture::Placing(placing, point) => Some(choosing(viewer, placing, placing.subject(viewer.session)?, *point)),
        Gesture::Dragging(placing, _) => {
            let name = placing.subject(viewer.session)?.name();
            let line = match placing.what {
                PlaceFor::Marker => format!("Drop {name}’s marker where it really lies"),
                _ => format!("Drop {name} where it really stands"),
            };
            Some(Prompt::new(line).detail(format!("{NOT_A_MOVE} Esc lets go.")))
        }
    }
}

fn aiming(viewer: Viewer, ship: &Ship, to: Position) -> Option<Prompt> {
    let session = viewer.session;
    let forecast = Forecast::new(session.now(), &session.mat, ship, to).map(|it| it.in_words(&viewer.notation()));
    let prompt = match (viewer.wording.pointer, forecast) {
        (Pointer::Mouse, forecast) => return Some(prompt_for(session, viewer.wording).detail(forecast?)),
        (_, Some(forecast)) => Prompt::new(format!("Move {} here?", ship.name())).detail(forecast).ink(Ink::Accent),
        (_, None) => Prompt::new(format!("That is out of {}’s reach", ship.name()))
            .detail("Tap another place.")
            .ink(Ink::Warning),
    };
    let prompt = prompt
        .answer("Move here", PlayIntent::Move(ship.id, Order::to(to)))
        .answer("Coast", Command::Coast { ship: ship.id });
    // A tap on a friend may mean a move to its hex, or a change of mind.
    let friends =
        session.now().ships().filter(|other| other.id != ship.id && other.hex() == to.hex() && viewer.owns(other));
    let pick = |prompt: Prompt, friend: &Ship| {
        prompt.answer(format!("Pick {}", friend.name()), PlayIntent::Select(Some(friend.id)))
    };
    Some(friends.fold(prompt, pick).answer("Cancel", PlayIntent::Select(None)))
}

fn choosing(viewer: Viewer, placing: &Placing, ship: &Ship, point: Option<TablePoint>) -> Prompt {
    let (session, name) = (viewer.session, ship.name());
    let correcting = match point {
        Some(point) => format!("That is {}. {NOT_A_MOVE}", viewer.notation().place(place_at(session, point))),
        None => NOT_A_MOVE.to_owned(),
    };
    let (wanted, detail, confirmation) = match &placing.what {
        PlaceFor::Ship => (format!("where {name} really stands"), correcting, "Put it here"),
        PlaceFor::Marker => (format!("where {name}’s marker really lies"), correcting, "Put it here"),
        PlaceFor::Facing => {
            (format!("what {name} should face"), "It keeps that facing until it next thrusts.".into(), "Face this way")
        }
        PlaceFor::Path => (
            format!("a hex for {name} to pass through"),
            format!(
                "The choice is open until {} next ship moves.",
                if session.side().is_some() { "your" } else { "the" }
            ),
            "Take this path",
        ),
        PlaceFor::Craft(craft) => (
            format!("which way {} flies", craft.name.trim()),
            format!("It starts where {name} is, and has its move this turn."),
            "Launch",
        ),
    };
    let pointer = viewer.wording.pointer;
    let mut prompt =
        Prompt::new(format!("{} {wanted}", pointer.choose("Click", "Tap"))).detail(detail).ink(Ink::Accent);
    if pointer == Pointer::Finger
        && let Some(command) = point.and_then(|point| placing.command(session, point))
    {
        prompt = prompt.answer(confirmation, command);
    }
    if placing.what == PlaceFor::Path {
        prompt = with_other_paths(prompt, session);
    }
    if pointer == Pointer::Finger { prompt.answer("Cancel", PlayIntent::Select(None)) } else { prompt }
}
