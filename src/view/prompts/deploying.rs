//! What the large line says of a proposed deployment, and of the thing in it that has been picked.

use super::prompt::{Prompt, PromptKind};
use super::wording::{Pointer, Wording};
use crate::engine::{PlayIntent, Session};
use crate::follow::{Deployment, DeploymentEdit};
use crate::geometry::TablePoint;
use crate::overlay::Ink;
use crate::rules::Markers;
use crate::text::counted;
use crate::view::gestures::picked_ship;

pub(super) fn overview(session: &Session, proposed: &Deployment, wording: Wording) -> Prompt {
    let (game, ships) = (session.history.game(), &proposed.ships);
    let how = wording.pointer.choose(
        "Click a ring to change it, or the mat to add to it.",
        "Tap a ring to change it, or the mat to add to it.",
    );
    let mut prompt = if ships.is_empty() {
        Prompt::new("Lay out the ships, and any drift markers").detail("The camera rings each one as you go.")
    } else {
        let markers = match proposed.markers {
            Markers::Physical => {
                counted(ships.iter().filter(|ship| ship.marker.is_some()).count(), "marker", "markers")
            }
            Markers::Virtual => "no counters".to_owned(),
        };
        let doubts = match ships.iter().filter(|ship| ship.is_doubted()).count() {
            0 => String::new(),
            count => format!("Check the {} in a broken ring. ", counted(count, "ship", "ships")),
        };
        let spares = match proposed.spare_markers().count() {
            0 => String::new(),
            count => format!("Take up the {}, crossed out. ", counted(count, "spare marker", "spare markers")),
        };
        Prompt::new(format!("{} and {markers}: are the arrows right?", counted(ships.len(), "ship", "ships")))
            .detail(doubts + &spares + how)
            .answer("Use these ships", PlayIntent::PlayOn(proposed.commands(game)))
    };
    let has_fleets = game.now().ships().next().is_some();
    if has_fleets && proposed.markers != game.now().rules().markers {
        prompt = prompt.answer("They start at rest", PlayIntent::PlayOn(proposed.clone().at_rest().commands(game)));
    }
    if proposed.edits() > 0 {
        prompt = prompt.answer("Undo", PlayIntent::Undo);
    }
    // Before the first move, going back would leave the form's fleets standing where no model does.
    if game.now().has_game_begun() {
        prompt = prompt.answer("Cancel", PlayIntent::PlayOn(Vec::new()));
    }
    Prompt { has_next_step: !ships.is_empty(), ..prompt.ink(Ink::Accent) }
}

/// For the ship, the terrain or the open ground at `point`.
pub(super) fn for_pick(session: &Session, proposed: &Deployment, point: TablePoint, pointer: Pointer) -> Prompt {
    let (prompt, edits) = match picked_ship(proposed, point) {
        Some(ship) => for_ship(session, proposed, ship, pointer),
        None => for_ground(proposed, point),
    };
    let prompt =
        edits.into_iter().fold(prompt, |prompt, (label, edit)| prompt.answer(label, PlayIntent::EditDeployment(edit)));
    let prompt = prompt.ink(Ink::Accent).kind(PromptKind::Deploying);
    if pointer == Pointer::Finger { prompt.answer("Done", PlayIntent::Select(None)) } else { prompt }
}

type Edits = Vec<(String, DeploymentEdit)>;

fn for_ground(proposed: &Deployment, point: TablePoint) -> (Prompt, Edits) {
    let mut sides: Vec<_> = proposed.sides.iter().collect();
    sides.sort_by_key(|side| Some(side.colour) != proposed.side_near(point));
    let mut edits: Edits = sides
        .iter()
        .map(|side| (format!("Add to {}", side.name), DeploymentEdit::AddShipTo(side.colour, point)))
        .collect();
    let Some(piece) = proposed.terrain.iter().position(|piece| piece.covers(point)) else {
        edits.push(("Add a rock".to_owned(), DeploymentEdit::AddRock(point)));
        return (Prompt::new("Is a ship or a rock here?"), edits);
    };
    edits.insert(0, ("Leave it out".to_owned(), DeploymentEdit::DropTerrain(piece)));
    let what = if proposed.terrain[piece].planet.is_some() { "A planet" } else { "A rock" };
    (Prompt::new(what).detail("If it is a ship, add it to its side."), edits)
}

fn for_ship(session: &Session, proposed: &Deployment, index: usize, pointer: Pointer) -> (Prompt, Edits) {
    let (turn, ship) = (session.now(), &proposed.ships[index]);
    let mut edits =
        Edits::from_iter(ship.is_doubted().then(|| ("It is right".to_owned(), DeploymentEdit::Accept(index))));
    edits.push(("Leave it out".to_owned(), DeploymentEdit::DropShip(index)));
    let others = proposed.sides.iter().filter(|side| side.colour != ship.colour);
    edits.extend(others.map(|side| (format!("Give it to {}", side.name), DeploymentEdit::Side(index, side.colour))));
    if ship.marker.is_some() {
        edits.push(("At rest".to_owned(), DeploymentEdit::Arrow(index, ship.at)));
    }
    // The window has these beside the table, with a field for the name.
    if pointer == Pointer::Finger {
        let moved = if ship.has_moved(turn) { "It has not moved" } else { "It has moved" };
        edits.push((moved.to_owned(), DeploymentEdit::HasMoved(index, !ship.has_moved(turn))));
        let namesakes = proposed.namesakes(ship, turn).filter(|other| Some(other.id) != ship.known);
        edits.extend(namesakes.map(|other| (format!("It is {}", other.name()), DeploymentEdit::Name(index, other.id))));
    }
    let detail = pointer
        .choose("To point its arrow, click where its marker is.", "To point its arrow, tap where its marker is.");
    let prompt = Prompt::new(format!("{}, of {}", ship.name, proposed.side_of(ship).name)).detail(detail);
    (Prompt { has_next_step: ship.is_doubted(), ..prompt }, edits)
}
