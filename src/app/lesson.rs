//! The lesson: one turn by hand, in which the player coasts, thrusts, makes an assault and finds a blocked shot.
//!
//! How far it has come is read from the game alone, so Undo goes back through it like any other.

use anyhow::Result;

use super::intent::Intent;
use super::prompt::Prompt;
use crate::engine::PlayIntent;
use crate::formats::{Match, read_scenario};
use crate::overlay::Ink;
use crate::rules::{Command, Ship, SightStatus, Turn};
use crate::view::{Gesture, Viewer};

const SCENARIO: &[u8] = include_bytes!("../../assets/lesson.json");

/// A move that the player is to make.
struct Exercise {
    ship: &'static str,
    /// What to do before the ship is picked, and after.
    lines: [&'static str; 2],
    why: &'static str,
    is_done: fn(&Turn, &Ship) -> bool,
    /// What is said of any other move.
    miss: &'static str,
}

const EXERCISES: [Exercise; 3] = [
    Exercise {
        ship: "Kestrel",
        lines: ["Click Kestrel", "Press Coast"],
        why: "The arrow ends at its drift marker, which is where a ship goes unless it thrusts.",
        is_done: |_, ship| has_coasted(ship),
        miss: "That was a thrust. Undo it, and let Kestrel coast",
    },
    Exercise {
        ship: "Merlin",
        lines: ["Kestrel kept its speed. Now click Merlin", "Click a lit hex beside Merlin’s marker"],
        why: "Thrust takes a ship up to three hexes from its marker. The whole move is then its new velocity.",
        is_done: |_, ship| !has_coasted(ship),
        miss: "Merlin only coasted. Undo it, and click beside its marker",
    },
    Exercise {
        ship: "Hobby",
        lines: ["Merlin has a new marker. Now click Hobby", "Send Hobby across Raider’s path"],
        why: "Enemies whose paths share a hex in one turn fight an assault there.",
        is_done: |turn, ship| turn.engagements().iter().any(|met| met.ships.contains(&ship.id)),
        miss: "The paths did not meet. Undo it, and go farther",
    },
];

fn has_coasted(ship: &Ship) -> bool {
    ship.at() == ship.start.marker()
}

/// The enemy has moved already.
pub(super) fn game() -> Result<Match> {
    let mut game = read_scenario(SCENARIO, None)?;
    let enemies = game.history.game().now().ships().filter(|ship| EXERCISES.iter().all(|it| it.ship != ship.name()));
    let moves: Vec<Command> = enemies.map(|ship| Command::Coast { ship: ship.id }).collect();
    game.history.apply_all(&moves)?;
    Ok(game)
}

/// `in_play` is what the line would say in any other game, as it does once the lesson's turn is over.
pub(super) fn prompt(viewer: Viewer, in_play: Prompt) -> Prompt {
    let (session, turn) = (viewer.session, viewer.session.now());
    if session.is_asking() || session.looking_back().is_some() || turn.number() > 1 {
        return in_play;
    }
    let numbered = |index: usize, line: &str| Prompt::new(format!("{} of {}. {line}", index + 1, EXERCISES.len() + 1));
    for (index, exercise) in EXERCISES.iter().enumerate() {
        let Some(ship) = turn.ship_named(exercise.ship) else { return in_play };
        if !ship.has_moved() {
            let is_picked = session.mover().is_some_and(|mover| mover.id == ship.id);
            let is_aiming = matches!(viewer.gesture, Gesture::Aiming(_)) && index > 0;
            let prompt = numbered(index, exercise.lines[usize::from(is_picked)]).ink(Ink::Accent);
            let prompt = prompt.detail(if is_aiming { &in_play.line } else { exercise.why });
            return if is_picked && index == 0 {
                prompt.answer("Coast", Command::Coast { ship: ship.id })
            } else {
                prompt
            };
        }
        if !(exercise.is_done)(turn, ship) {
            let prompt = numbered(index, exercise.miss).detail(exercise.why).ink(Ink::Warning);
            return prompt.answer("Undo", PlayIntent::from(Command::TakeBack { ship: ship.id }));
        }
    }
    let shots = session.selected().map(|ship| turn.shots_from(ship)).unwrap_or_default();
    let Some(shot) = shots.iter().find(|shot| shot.sight.status == SightStatus::Blocked) else {
        return numbered(EXERCISES.len(), "An assault! Now click a ship whose shot a rock blocks")
            .detail("Once all have moved, each ship that you click shows its shots and their ranges.")
            .ink(Ink::Accent);
    };
    let [shooter, target] = [shot.from, shot.to].map(|ship| turn.name_of(ship));
    Prompt::new(format!("A rock hides {target} from {shooter}. That is a whole turn"))
        .detail("Under a camera you only move the models, and all of this is read from the table.")
        .ink(Ink::Good)
        .answer("Play with a camera", Intent::NewGameByCamera)
        .answer("Play by hand", Intent::NewGame)
}
