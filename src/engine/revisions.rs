//! Telling whether what a player looked at has changed since.

use std::collections::BTreeMap;

use crate::rules::{Command, ShipId, Turn};

/// An order for one ship outlives other ships' moves, so that players who move at once do not trip each other.
pub(super) struct Revisions {
    now: u64,
    /// When the turn, its rules or its terrain last changed.
    turn: u64,
    ships: BTreeMap<ShipId, u64>,
}

impl Revisions {
    pub fn new(first: u64) -> Self {
        Self { now: first, turn: first, ships: BTreeMap::new() }
    }

    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn note_change(&mut self, revision: u64, before: &Turn, after: &Turn) {
        self.now = revision;
        if before.number() != after.number() || before.rules() != after.rules() || before.terrain() != after.terrain() {
            self.turn = revision;
            return self.ships.clear();
        }
        let changed = after.participants().iter().filter(|ship| before.ship(ship.id) != Some(ship));
        self.ships.extend(changed.map(|ship| (ship.id, revision)));
    }

    pub fn is_same_turn(&self, seen: u64) -> bool {
        (self.turn..=self.now).contains(&seen)
    }

    pub fn is_untouched(&self, ship: ShipId, seen: u64) -> bool {
        self.is_same_turn(seen) && self.ships.get(&ship).is_none_or(|changed| *changed <= seen)
    }

    /// Whether all that `commands` touch is as it was at the revision `seen`.
    pub fn allow(&self, commands: &[Command], seen: u64) -> bool {
        commands.iter().all(|command| match (command, command.subject()) {
            // A shot adds to the damage, so it is right whatever has been fired meanwhile.
            (Command::Fire { .. }, _) => self.is_same_turn(seen),
            (_, Some(ship)) => self.is_untouched(ship, seen),
            (_, None) => seen == self.now,
        })
    }
}
