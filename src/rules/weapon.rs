//! A ship's weapons, and which of them bear on a target.

use serde::{Deserialize, Serialize};

use super::{Length, Refusal, limits, plain_name};
use crate::geometry::Angle;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    /// The outer limit of each range band, in hexes, nearest first.
    pub bands: Vec<u32>,
    /// Clockwise from the first edge to the second, counted from the ship's facing. `None` is all round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arc: Option<[Angle; 2]>,
}

/// A weapon that has a target in range and in arc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeaponInReach {
    /// Its place among the ship's weapons.
    pub index: usize,
    /// The nearest is 1.
    pub band: usize,
}

impl Weapon {
    /// `None` beyond the last band.
    pub(super) fn band_at(&self, range: Length) -> Option<usize> {
        self.bands.iter().position(|limit| range <= Length::of_hexes(*limit)).map(|index| index + 1)
    }

    /// A target with no `bearing` is never out of arc.
    pub(super) fn covers(&self, bearing: Option<Angle>) -> bool {
        self.arc.zip(bearing).is_none_or(|(arc, bearing)| bearing.is_within(arc))
    }

    /// # Errors
    /// What about it makes no sense.
    pub fn check(&self) -> Result<(), Refusal> {
        let weapon = || self.name.clone();
        if plain_name(&self.name).is_empty() {
            return Err(Refusal::Blank { what: "name for each weapon" });
        }
        limits::check_text("weapon", &self.name, limits::NAME_CHARACTERS)?;
        limits::at_most("number of range bands", self.bands.len(), limits::RANGE_BANDS)?;
        let farthest = self.bands.last().ok_or_else(|| Refusal::NoBands { weapon: weapon() })?;
        if !self.bands.is_sorted_by(|nearer, farther| nearer < farther) {
            return Err(Refusal::BandsOutOfOrder { weapon: weapon() });
        }
        limits::at_most("weapon range", *farthest as usize, limits::WEAPON_RANGE as usize)
    }
}
