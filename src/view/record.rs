//! What the players write down about a ship: its damage, a note, and whether it has fired.

use serde::Serialize;

use super::button::{Button, ScreenIntent};
use super::viewer::Viewer;
use super::wording::Remark;
use crate::overlay::Ink;
use crate::rules::{Command, Ship, ShipId, limits};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecordControls {
    pub damage: Damage,
    pub fired: Button,
    pub note: Entry,
}

/// A ship's damage between two buttons.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Damage {
    pub total: Remark,
    pub less: Button,
    pub more: Button,
    pub typed: Entry,
}

/// A value that can be typed. The button's press carries the new text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    pub value: String,
    pub is_number: bool,
    pub set: Button,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    Damage,
    Note,
    /// The damage of a shot. The count of the shooter's `earlier` shots keeps one that is sent twice from counting twice.
    Shot {
        at: ShipId,
        earlier: usize,
    },
}

impl Typed {
    /// # Errors
    /// What should have been typed, in a sentence.
    pub fn command(self, ship: ShipId, text: &str) -> Result<Command, String> {
        let damage = || text.trim().parse().map_err(|_| "Type the damage as a whole number, such as 7.");
        Ok(match self {
            Self::Note => Command::SetNote { ship, note: text.trim().to_owned() },
            Self::Damage => Command::SetDamage { ship, damage: damage()? },
            Self::Shot { at, .. } => Command::Fire { from: ship, to: at, damage: damage()? },
        })
    }
}

/// Such as "2 of 6", or "2" for a ship whose hit boxes are not counted.
pub fn damage_in_words(ship: &Ship) -> String {
    let damage = ship.record.damage;
    ship.profile.hit_boxes.map_or(damage.to_string(), |boxes| format!("{damage} of {boxes}"))
}

impl Viewer<'_> {
    pub(super) fn record_controls(self, ship: &Ship) -> RecordControls {
        let fired = ship.record.has_fired;
        RecordControls {
            damage: self.damage(ship),
            fired: self.button("Has fired", Command::SetFired { ship: ship.id, fired: !fired }).ticked(fired),
            note: self.entry(ship, Typed::Note, "Note on", ship.record.note.to_string()),
        }
    }

    fn entry(self, ship: &Ship, what: Typed, caption: &str, value: String) -> Entry {
        let set = self.button(format!("{caption} {}", ship.name()), ScreenIntent::Type(what, ship.id));
        Entry { value, is_number: what == Typed::Damage, set: set.enabled(self.commands(ship)) }
    }

    pub(super) fn damage(self, ship: &Ship) -> Damage {
        let now = ship.record.damage;
        let step = |sign, word, damage: u32| {
            self.button(sign, Command::SetDamage { ship: ship.id, damage })
                .named(format!("{word} damage to {}", ship.name()))
                .enabled(self.commands(ship) && damage != now)
        };
        let ink = if ship.profile.hit_boxes.is_some_and(|boxes| now >= boxes) { Ink::Danger } else { Ink::Plain };
        Damage {
            total: Remark::new(ink, damage_in_words(ship)),
            less: step("−", "Less", now.saturating_sub(1)),
            more: step("+", "More", now.saturating_add(1).min(limits::HIT_BOXES)),
            typed: self.entry(ship, Typed::Damage, "Damage to", now.to_string()),
        }
    }
}

/// The same record as captions and values, for a screen that may not change it.
pub(super) fn record_facts(ship: &Ship) -> impl Iterator<Item = (&'static str, String)> {
    let record = &ship.record;
    let facts = [
        (record.damage > 0 || ship.profile.hit_boxes.is_some()).then(|| ("Damage", damage_in_words(ship))),
        record.has_fired.then(|| ("Fired", "this turn".to_owned())),
        (!record.note.is_empty()).then(|| ("Note", record.note.to_string())),
    ];
    facts.into_iter().flatten()
}
