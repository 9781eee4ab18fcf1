//! What to say to players who enter their moves by hand, and who have only a tape to carry them to the table.

use super::{Intent, Preferences, Prompt, Session};
use crate::formats::show_place;
use crate::geometry::{Mat, Position};
use crate::rules::{Command, Markers, Ship, Turn};

pub(super) fn prompt(session: &Session, preferences: &Preferences) -> Prompt {
    let turn = session.now();
    if turn.ships().next().is_none() {
        return Prompt::new("Add ships to begin").detail("The Tools menu adds ships and terrain.");
    }
    if let Some(ship) = session.mover() {
        return aiming(turn, ship);
    }
    let left = turn.unmoved().count();
    let prompt = match session.focus() {
        Some(ship) => after_move(session, ship, preferences, left),
        None if turn.number() == 1 => Prompt::new("Click a ship to move it")
            .detail("First drag any ship or drift marker to match the table. By keys, N picks the next ship."),
        None => Prompt::new(format!("Turn {}: click a ship to move it", turn.number()))
            .detail("By keys, N picks the next ship."),
    };
    if left == 0 {
        prompt.answer("End turn", Intent::EndTurn)
    } else {
        prompt.answer("Coast the rest", Command::CoastTheRest)
    }
}

fn aiming(turn: &Turn, ship: &Ship) -> Prompt {
    let centre = if ship.marker() == ship.at() { "where it lies" } else { "its drift marker" };
    let thrust = turn.thrust_available(ship);
    let steers = ship.profile.kind.fixed_speed().map_or(String::new(), |speed| format!(", and {speed} from itself"));
    Prompt::new(format!("Click where {} moves", ship.name()))
        .detail(format!("Up to {thrust} from {centre}{steers}. Or use the arrow keys and Enter, or P to type a place."))
        .answer("Coast", Command::Coast { ship: ship.id })
        .answer("Cancel", Intent::Cancel)
}

fn after_move(session: &Session, ship: &Ship, preferences: &Preferences, left: usize) -> Prompt {
    let (turn, name) = (session.now(), ship.name());
    let place = place_in_words(ship.at(), &session.mat, preferences);
    let next = match (left, turn.engagements().len()) {
        (0, 0) => "All have moved: fire, then end the turn.".to_owned(),
        (0, 1) => "All have moved: fight the assault, fire, then end the turn.".to_owned(),
        (0, assaults) => format!("All have moved: fight {assaults} assaults, fire, then end the turn."),
        (1, _) => "Then click the last ship.".to_owned(),
        _ => format!("Then click the next ship: {left} to go."),
    };
    if turn.rules().markers == Markers::Virtual {
        return Prompt::new(format!("Put {name} at {place}")).detail(next);
    }
    let tape = tape_instruction(ship, &session.mat, preferences);
    Prompt::new(format!("{name}’s marker: {tape}")).detail(format!("{name} stands at {place}. {next}"))
}

/// A place in the form and the unit that the player prefers.
pub fn place_in_words(place: Position, mat: &Mat, preferences: &Preferences) -> String {
    show_place(place, preferences.places, preferences.units, mat)
}

/// How to lay the drift marker of a ship that has just moved.
pub fn tape_instruction(ship: &Ship, mat: &Mat, preferences: &Preferences) -> String {
    let (travelled, ahead) = (ship.at() - ship.start.at, ship.marker() - ship.at());
    if !mat.contains(ship.marker()) {
        "off the mat, so it lives on screen".to_owned()
    } else if ahead.is_zero() {
        "under the ship, which is at rest".to_owned()
    } else if ahead == travelled {
        let length = preferences.units.show(mat.grid.vector_of(ahead).length());
        format!("from the old counter through the ship, and {length} on")
    } else {
        // Gravity or a correction has taken it off the line of travel.
        format!("at {}", place_in_words(ship.marker(), mat, preferences))
    }
}
