//! Names that look alike are alike, however they were typed.

use super::{Profile, Ship, ShipId, Turn, plain_name, side_key};

impl Turn {
    /// Spaces round the name, invisible characters and the way that its accents are encoded make no difference.
    pub fn ship_named(&self, name: &str) -> Option<&Ship> {
        let exactly = |name: &str| self.ships.iter().find(|ship| ship.name() == name);
        exactly(name).or_else(|| exactly(&plain_name(name)))
    }

    /// `stem` and the lowest number that makes a name no ship has.
    pub fn free_name(&self, stem: &str) -> String {
        let mut names = (1..=self.ships.len() + 1).map(|number| format!("{stem}{number}"));
        names.find(|name| self.ship_named(name).is_none()).unwrap_or_default()
    }

    /// With a plain name, and with its side spelt as the others on it spell it. Otherwise a ship of "Red" would
    /// quietly be the enemy of "red".
    pub(super) fn respelt(&self, of: Option<ShipId>, profile: &Profile) -> Profile {
        let side = plain_name(&profile.side);
        let others = self.ships.iter().filter(|ship| Some(ship.id) != of).map(|ship| &ship.profile.side);
        let key = side_key(&side);
        let known = others
            .clone()
            .find(|known| **known == side)
            .or_else(|| others.clone().find(|known| side_key(known) == key));
        Profile { name: plain_name(&profile.name), side: known.cloned().unwrap_or(side), ..profile.clone() }
    }
}
