//! What the players are told of the camera's readings, in one line.

use std::collections::BTreeSet;

use super::snapshot::Snapshot;
use crate::overlay::Ink;
use crate::rules::{Fact, Game, Phrase, Ship, ShipId, Step};

/// More readings at once than this are counted instead of told.
const MOST_TOLD: usize = 3;

/// The turn and ship of each move that a step made, changed or took back. Only confirming one is no new reading.
pub(super) fn readings_in(step: &Step, before: &Game, after: &Game) -> BTreeSet<(u32, ShipId)> {
    let touched = step.facts.iter().filter_map(|fact| match fact {
        Fact::Moved { turn, ship, .. } => Some((*turn, *ship)),
        Fact::TakenBack { ship } => Some((step.turn, *ship)),
        _ => None,
    });
    let end = |game: &Game, (turn, ship): (u32, ShipId)| Some(game.turn(turn)?.ship(ship)?.moved.as_ref()?.end);
    touched.filter(|moved| end(before, *moved) != end(after, *moved)).collect()
}

/// A remark on the one ship that has moved since `before`, if it was another side's go.
pub(super) fn out_of_turn(before: &Snapshot, after: &Game) -> Option<String> {
    let (was, now) = (before.history.game().now(), after.now());
    let ship = now.last_moved()?;
    let due = before.side_to_move(Some(ship.id))?;
    let is_the_one = was.number() == now.number() && was.movers().count() + 1 == now.movers().count();
    (is_the_one && ship.profile.side != due).then(|| format!("{} moved out of turn: it was {due}’s go.", ship.name()))
}

/// The announcement of some steps that the camera has just made, after which the game is `game`.
pub(super) fn told(steps: &[Step], readings: &BTreeSet<(u32, ShipId)>, game: &Game) -> Option<(Ink, Phrase)> {
    let lost = |(step, fact): (&Step, &Fact)| match fact {
        Fact::Removed { ship } => game.turn(step.turn)?.on_roster(*ship).map(Ship::name),
        _ => None,
    };
    let casualties: Vec<&str> =
        steps.iter().flat_map(|step| step.facts.iter().map(move |fact| (step, fact))).filter_map(lost).collect();
    let is_unsure =
        |&(turn, ship): &(u32, ShipId)| game.turn(turn).and_then(|turn| turn.ship(ship)).is_some_and(Ship::is_unsure);
    let ink = if casualties.is_empty() && !readings.iter().any(is_unsure) { Ink::Good } else { Ink::Warning };
    let loss = match casualties.as_slice() {
        [] => None,
        [name] => Some(format!("{name} was taken off the table, and has left play. Undo brings it back.")),
        names => {
            Some(format!("{} were taken off the table, and have left play. Undo brings them back.", names.join(", ")))
        }
    };
    let phrase = match (readings.first(), readings.last(), loss) {
        (None, _, Some(loss)) => loss.into(),
        (Some((first, _)), Some((last, _)), loss) if readings.len() > MOST_TOLD || loss.is_some() => {
            let turns = if first == last { format!("turn {first}") } else { format!("turns {first} to {last}") };
            let moves =
                if readings.len() == 1 { "A move was".to_owned() } else { format!("{} moves were", readings.len()) };
            format!("{moves} read from the table, in {turns}. {}", loss.unwrap_or_default())
                .trim_end()
                .to_owned()
                .into()
        }
        _ => {
            let phrases = steps.iter().filter(|step| !step.text.is_empty()).map(|step| step.phrase.clone());
            phrases.reduce(|so_far, next| so_far.words(". ").then(next))?
        }
    };
    Some((ink, phrase))
}
