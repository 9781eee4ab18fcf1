//! Changing a proposed deployment by taps: first on the thing, and then on what is to be done with it.

use super::prompt::{Prompt, PromptKind};
use crate::colour::Colour;
use crate::engine::{PlayIntent, Session};
use crate::follow::{Deployment, DeploymentEdit};
use crate::geometry::TablePoint;
use crate::overlay::{Ink, SHIP_RADIUS_MM};

/// For the ship, the terrain or the open ground at `point`.
pub(super) fn prompt(session: &Session, proposed: &Deployment, point: TablePoint) -> Prompt {
    let covers =
        |outline: &[TablePoint], at: TablePoint| outline.iter().any(|corner| corner.distance(at) > point.distance(at));
    let terrain = proposed.terrain.iter().position(|piece| covers(&piece.outline, piece.at));
    let prompt = match (proposed.ship_at(point, SHIP_RADIUS_MM), terrain) {
        (Some(ship), _) => for_ship(session, proposed, ship),
        (None, Some(piece)) => {
            Prompt::new(if proposed.terrain[piece].planet.is_some() { "A planet" } else { "A rock" })
                .answer("Leave it out", PlayIntent::EditDeployment(DeploymentEdit::DropTerrain(piece)))
        }
        (None, None) => Prompt::new("Nothing was found here")
            .answer("Add a ship", PlayIntent::EditDeployment(DeploymentEdit::AddShip(point))),
    };
    prompt.answer("Done", PlayIntent::Select(None)).ink(Ink::Accent).kind(PromptKind::Deploying)
}

fn for_ship(session: &Session, proposed: &Deployment, index: usize) -> Prompt {
    let (turn, ship) = (session.now(), &proposed.ships[index]);
    let (id, profile) = proposed.identities(turn).swap_remove(index);
    let has_moved = ship.has_moved(id.and_then(|id| turn.ship(id)));
    let mut edits = vec![("Leave it out".to_owned(), DeploymentEdit::DropShip(index))];
    edits.extend(ship.marker.map(|_| ("It is at rest".to_owned(), DeploymentEdit::Arrow(index, ship.at))));
    let moved = if has_moved { "It has not moved" } else { "It has moved" };
    edits.push((moved.to_owned(), DeploymentEdit::HasMoved(index, !has_moved)));
    let namesakes = turn.ships().filter(|other| other.profile.colour == Some(ship.colour) && Some(other.id) != id);
    edits.extend(namesakes.map(|other| (format!("It is {}", other.name()), DeploymentEdit::Name(index, other.id))));
    let is_in_play = |colour: &Colour| {
        let is_usual = [Colour::Red, Colour::Blue].contains(colour) && turn.ships().next().is_none();
        is_usual
            || proposed.ships.iter().any(|other| other.colour == *colour)
            || turn.ships().any(|other| other.profile.colour == Some(*colour))
    };
    let sides = Colour::ALL.into_iter().filter(is_in_play).filter(|colour| *colour != ship.colour);
    edits.extend(sides.map(|colour| (format!("Give it to {colour}"), DeploymentEdit::Side(index, colour))));
    let prompt = Prompt::new(format!("{}: tap its marker", profile.name)).detail("Or change it, and press Done.");
    edits.into_iter().fold(prompt, |prompt, (label, edit)| prompt.answer(label, PlayIntent::EditDeployment(edit)))
}
