//! Weapons as files hold them, and as one cell of a spreadsheet: `Lance: 12/24/36 arc -30 to 90; Beam: 6`.

use serde::{Deserialize, Serialize};

use super::error::quoted;
use super::length::whole_count;
use super::values::{Count, Object};
use crate::geometry::Angle;
use crate::rules::{Weapon, plain_name};

const EXAMPLE: &str = "Write a name, its range bands and any arc, as in \"Lance: 12/24/36 arc -30 to 90; Beam: 6\".";

/// It is checked as it is read, so that a message names its key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Object<WeaponKeys>")]
pub(super) struct WeaponEntry(pub Weapon);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WeaponKeys {
    name: String,
    bands: Vec<Count>,
    arc: Option<[Angle; 2]>,
}

impl TryFrom<Object<WeaponKeys>> for WeaponEntry {
    type Error = String;
    fn try_from(Object(WeaponKeys { name, bands, arc }): Object<WeaponKeys>) -> Result<Self, String> {
        let weapon = Weapon { name, bands: bands.into_iter().map(|band| band.0).collect(), arc };
        weapon.check().map_err(|refusal| refusal.to_string()).map(|()| Self(weapon))
    }
}

pub(super) fn weapon_entries(weapons: &[Weapon]) -> Vec<WeaponEntry> {
    weapons.iter().cloned().map(WeaponEntry).collect()
}

pub(super) fn weapons_of(entries: &[WeaponEntry]) -> Vec<Weapon> {
    entries.iter().map(|entry| entry.0.clone()).collect()
}

pub fn weapons_as_text(weapons: &[Weapon]) -> String {
    let text = |weapon: &Weapon| {
        let bands: Vec<String> = weapon.bands.iter().map(u32::to_string).collect();
        let arc = weapon.arc.map(|[first, second]| format!(" arc {} to {}", first.degrees(), second.degrees()));
        format!("{}: {}{}", weapon.name.replace(';', ","), bands.join("/"), arc.unwrap_or_default())
    };
    weapons.iter().map(text).collect::<Vec<_>>().join("; ")
}

/// Bands count hexes, and `hex_mm` converts any that are given as lengths.
///
/// # Errors
/// Which weapon makes no sense, and why.
pub(super) fn parse_weapons(text: &str, hex_mm: f64) -> Result<Vec<Weapon>, String> {
    text.split(';').map(str::trim).filter(|part| !part.is_empty()).map(|part| parse_weapon(part, hex_mm)).collect()
}

fn parse_weapon(text: &str, hex_mm: f64) -> Result<Weapon, String> {
    let wrong = |why: &str| format!("\"{}\" is not a weapon. {why}", quoted(text));
    let (name, figures) = text.rsplit_once(':').ok_or_else(|| wrong(EXAMPLE))?;
    let figures = figures.to_lowercase().replace(['−', '–'], "-").replace(['°', '(', ')'], " ");
    let (bands, arc) = figures.split_once("arc").map_or((figures.as_str(), None), |(bands, arc)| (bands, Some(arc)));
    let bands = bands.split(['/', ',']).map(str::trim).filter(|band| !band.is_empty());
    let bands = bands.map(|band| whole_count(band, None, Some(hex_mm))).collect::<Result<_, _>>();
    let edge = |edge: &str| Angle::try_from(edge.trim().replace(',', ".").parse::<f64>().map_err(|_| EXAMPLE)?);
    let arc = arc.map(|arc| {
        let (first, second) = arc.split_once("to").ok_or(EXAMPLE)?;
        Ok::<_, String>([edge(first)?, edge(second)?])
    });
    let weapon = Weapon {
        name: plain_name(name),
        bands: bands.map_err(|why| wrong(&format!("{why} {EXAMPLE}")))?,
        arc: arc.transpose().map_err(|why| wrong(&why))?,
    };
    weapon.check().map_err(|refusal| refusal.to_string()).map(|()| weapon)
}
