//! Names that look alike are alike, however they were typed.

use unicode_normalization::UnicodeNormalization;

use super::{Profile, Ship, ShipId, Turn};

impl Turn {
    /// Spaces round the name, and the way that its accents are encoded, make no difference.
    pub fn ship_named(&self, name: &str) -> Option<&Ship> {
        let exactly = |name: &str| self.ships.iter().find(|ship| ship.name() == name);
        exactly(name).or_else(|| exactly(&plain(name)))
    }

    /// `stem` and the lowest number that makes a name no ship has.
    pub fn free_name(&self, stem: &str) -> String {
        let mut names = (1..=self.ships.len() + 1).map(|number| format!("{stem}{number}"));
        names.find(|name| self.ship_named(name).is_none()).unwrap_or_default()
    }

    /// With a plain name, and with its side spelt as the others on it spell it. Otherwise a ship of "Red" would
    /// quietly be the enemy of "red".
    pub(super) fn respelt(&self, of: Option<ShipId>, profile: &Profile) -> Profile {
        let side = plain(&profile.side);
        let others = self.ships.iter().filter(|ship| Some(ship.id) != of).map(|ship| &ship.profile.side);
        let key = folded(&side);
        let known =
            others.clone().find(|known| **known == side).or_else(|| others.clone().find(|known| folded(known) == key));
        Profile { name: plain(&profile.name), side: known.cloned().unwrap_or(side), ..profile.clone() }
    }
}

fn plain(name: &str) -> String {
    name.trim().nfc().collect()
}

fn folded(side: &str) -> String {
    side.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect()
}
