//! Every ship's speed and heading, and how far it has got in the turn.

use std::collections::BTreeSet;

use serde::Serialize;

use super::button::Button;
use super::record::damage_in_words;
use super::viewer::{Seat, Viewer};
use super::wording::{Remark, speed_in_words};
use crate::engine::PlayIntent;
use crate::geometry::TableVector;
use crate::overlay::{Ink, Liveries, Livery};
use crate::rules::{Notation, Ship, ShipId};

/// A ship whose hit boxes are not counted fills its bar of damage at this much.
const USUAL_HIT_BOXES: u32 = 10;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RosterRow {
    #[serde(skip)]
    pub ship: ShipId,
    /// Its label is the ship's name. It is disabled for a ship that is lost.
    pub choose: Button,
    pub livery: Livery,
    /// Such as "speed 5 (5 in)".
    pub speed: String,
    pub state: Remark,
    pub is_lost: bool,
    /// From 0 to 1.
    pub damage_share: f32,
    /// The speed and the state, for a row that has no room for their words.
    #[serde(skip)]
    pub speed_figure: String,
    #[serde(skip)]
    pub state_sign: &'static str,
    /// `None` at rest.
    #[serde(skip)]
    pub heading: Option<TableVector>,
    #[serde(skip)]
    pub in_focus: bool,
    /// Its damage, firing and note, to end a sentence with.
    #[serde(skip)]
    record: String,
}

impl RosterRow {
    /// The whole row as a sentence. `hour` is the ship's heading on this screen, as on a clock.
    pub fn description(&self, hour: Option<u8>) -> String {
        let course = match hour {
            Some(hour) => format!("speed {} towards {hour} o’clock", self.speed_figure),
            None => "at rest".to_owned(),
        };
        format!("{}, {course}, {}{}", self.choose.label, self.state.text, self.record)
    }
}

impl Viewer<'_> {
    /// Side by side, with the viewer's own first. Lost ships keep their rows until the turn ends, so that none jumps.
    pub fn roster(self) -> Vec<RosterRow> {
        let (turn, notation, focus) = (self.session.shown(), self.notation(), self.focus().map(|ship| ship.id));
        let (liveries, joined) = (Liveries::new(turn), turn.roster());
        let open_fights = turn.fights().into_iter().filter(|fight| !fight.done);
        let fighting: BTreeSet<ShipId> = open_fights.flat_map(|fight| fight.key.ships).collect();
        let mut ships = joined.clone();
        ships.sort_by_cached_key(|ship| {
            let side = &ship.profile.side;
            (self.seat != Seat::Side(side), joined.iter().position(|first| first.profile.side == *side))
        });
        let row = |ship: &Ship| {
            let (state_sign, word, ink) = state_of(ship, fighting.contains(&ship.id), turn.crash(ship).is_some());
            let (velocity, boxes) = (ship.state().velocity, ship.profile.hit_boxes.unwrap_or(USUAL_HIT_BOXES));
            RosterRow {
                ship: ship.id,
                choose: self.button(ship.name(), PlayIntent::Select(Some(ship.id))).enabled(!ship.removed),
                livery: liveries.of(ship),
                speed: speed_in_words(turn, ship, &notation),
                state: Remark::new(ink, word),
                is_lost: ship.removed,
                damage_share: (ship.record.damage as f32 / boxes.max(1) as f32).min(1.0),
                speed_figure: notation.length(turn.speed(ship)),
                state_sign,
                heading: (!velocity.is_zero()).then(|| self.session.mat.grid.vector_of(velocity)),
                in_focus: focus == Some(ship.id),
                record: record_in_words(ship),
            }
        };
        ships.into_iter().map(row).collect()
    }
}

fn state_of(ship: &Ship, is_fighting: bool, has_crashed: bool) -> (&'static str, &'static str, Ink) {
    match ship.has_moved() {
        _ if ship.removed => ("×", "lost", Ink::Danger),
        _ if has_crashed => ("×", "crashed", Ink::Danger),
        // A ship in a fight may still have its move to make, and a doubt about a move is a doubt about its fights.
        false => ("○", "to move", if is_fighting { Ink::Warning } else { Ink::Quiet }),
        true if ship.is_unsure() => ("?", "unsure", Ink::Warning),
        true if is_fighting => ("!", "to fight", Ink::Warning),
        true if ship.record.has_fired => ("●", "fired", Ink::Good),
        true => ("✓", "moved", Ink::Good),
    }
}

fn record_in_words(ship: &Ship) -> String {
    let record = &ship.record;
    let parts = [
        (record.damage > 0).then(|| format!(", damage {}", damage_in_words(ship))),
        record.has_fired.then(|| ", has fired".to_owned()),
        (!record.note.is_empty()).then(|| format!(". {}", record.note)),
    ];
    parts.into_iter().flatten().collect()
}
