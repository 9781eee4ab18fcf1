//! Names that look alike are alike, however they were typed.

use super::{Profile, Ship, ShipId, Turn, Weapon, plain_name, side_key};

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
        let others = || self.ships.iter().filter(|ship| Some(ship.id) != of).map(|ship| &ship.profile);
        let sides = || others().map(|other| other.side.as_str());
        let alliance = |typed: &String| known_spelling(typed, others().map(Profile::team).chain(sides()));
        Profile {
            name: plain_name(&profile.name),
            side: known_spelling(&profile.side, sides().chain(others().filter_map(|other| other.alliance.as_deref()))),
            alliance: profile.alliance.as_ref().map(alliance).filter(|alliance| !alliance.is_empty()),
            weapons: profile.weapons.iter().map(|it| Weapon { name: plain_name(&it.name), ..it.clone() }).collect(),
            ..profile.clone()
        }
    }
}

fn known_spelling<'a>(typed: &str, mut known: impl Iterator<Item = &'a str> + Clone) -> String {
    let (plain, key) = (plain_name(typed), side_key(typed));
    let exact = known.clone().find(|known| *known == plain);
    exact.or_else(|| known.find(|known| side_key(known) == key)).map_or(plain, str::to_owned)
}
