//! The columns of a fleet, and the headings that people give them.

use crate::formats::length::unit_mm;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    Thrust,
    WeaponRange,
    HitBoxes,
    Models,
    Base,
    Fleet,
    Counters,
    Weapons,
    Damage,
}

/// A column, and the unit that its heading names.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub column: Column,
    pub unit_mm: Option<f64>,
}

impl Column {
    /// In the order of a file, and of rows that have no headings.
    pub const ALL: [Self; 10] = [
        Self::Name,
        Self::Thrust,
        Self::WeaponRange,
        Self::HitBoxes,
        Self::Models,
        Self::Base,
        Self::Fleet,
        Self::Counters,
        Self::Weapons,
        Self::Damage,
    ];
    /// In the order of [`FleetShip::cells`](super::FleetShip::cells).
    pub const OF_FORM: [Self; 8] = [
        Self::Name,
        Self::Thrust,
        Self::WeaponRange,
        Self::HitBoxes,
        Self::Models,
        Self::Base,
        Self::Damage,
        Self::Weapons,
    ];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Thrust => "Thrust",
            Self::WeaponRange => "Weapon range",
            Self::HitBoxes => "Hit boxes",
            Self::Models => "Models",
            Self::Base => "Base (mm)",
            Self::Fleet => "Fleet",
            Self::Counters => "Counters",
            Self::Weapons => "Weapons",
            Self::Damage => "Damage taken",
        }
    }

    /// In lower case, and without spaces.
    fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Name => &["name", "names", "ship", "ships", "shipname", "vessel"],
            Self::Thrust => &["thrust", "maxthrust", "thrustrating"],
            Self::WeaponRange => &["weaponrange", "weaponsrange", "range"],
            Self::HitBoxes => &["hitboxes", "hitbox", "hits", "hitpoints", "hp", "hull", "hullboxes"],
            Self::Models => &["models", "model", "modelcount"],
            Self::Base => &["base", "basesize", "basewidth"],
            Self::Fleet => &["fleet", "fleetname", "side"],
            Self::Counters => &["counters", "colour", "color"],
            Self::Weapons => &["weapons", "weapon"],
            // A column headed only "Damage" more often holds what a ship deals.
            Self::Damage => &["damagetaken"],
        }
    }
}

impl Heading {
    /// Reads "Weapon range", "BASE_MM" or "Range (in)", and `None` for any other column.
    pub fn read(cell: &str) -> Option<Self> {
        let lower = cell.to_lowercase().replace('"', " in");
        let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let unit_mm = words.last().and_then(|word| unit_mm(word));
        let has_unit = unit_mm.is_some() || words.last() == Some(&"hexes");
        let name = words[..words.len() - usize::from(has_unit)].concat();
        let name = if has_unit { name.strip_suffix("in").unwrap_or(&name) } else { &name };
        Column::ALL.into_iter().find(|column| column.aliases().contains(&name)).map(|column| Self { column, unit_mm })
    }
}
