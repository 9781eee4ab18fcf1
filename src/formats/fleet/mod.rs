//! A fleet as a table of ships, in a CSV file that a spreadsheet opens, or pasted from one.

mod columns;
mod read;
mod rows;

use columns::Column;
pub use read::{FleetRead, read_fleet, read_fleet_rows};

use super::weapons_as_text;
use crate::colour::Colour;
use crate::rules::{History, Kind, Profile, Ship, Weapon, limits};

pub const FLEET_EXTENSION: &str = "csv";
pub const MAX_FLEET_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fleet {
    /// Empty if a file does not say.
    pub name: String,
    /// Of its counters.
    pub colour: Option<Colour>,
    pub ships: Vec<FleetShip>,
}

/// What a ship takes from one game to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FleetShip {
    pub name: String,
    pub thrust: u32,
    pub weapon_range: Option<u32>,
    pub hit_boxes: Option<u32>,
    pub models: u32,
    pub base_mm: Option<u32>,
    pub damage: u32,
    pub weapons: Vec<Weapon>,
}

/// A ship's name, thrust, weapon range, hit boxes, models, base size, damage and weapons, as text.
pub type FleetCells = [String; 8];

impl FleetShip {
    pub fn named(name: impl Into<String>) -> Self {
        Self::fitted_as(&Profile::new(name, ""), 0)
    }

    pub fn of(ship: &Ship) -> Self {
        Self::fitted_as(&ship.profile, ship.record.damage)
    }

    fn fitted_as(profile: &Profile, damage: u32) -> Self {
        let Profile { name, max_thrust, weapon_range, hit_boxes, models, base_mm, weapons, .. } = profile.clone();
        Self { name, thrust: max_thrust, weapon_range, hit_boxes, models, base_mm, damage, weapons }
    }

    pub fn cells(&self) -> FleetCells {
        let number = |count: Option<u32>| count.map(|count| count.to_string()).unwrap_or_default();
        let damage = (self.damage > 0).then_some(self.damage);
        let [thrust, range, boxes, models, base, damage] =
            [Some(self.thrust), self.weapon_range, self.hit_boxes, Some(self.models), self.base_mm, damage].map(number);
        [self.name.clone(), thrust, range, boxes, models, base, damage, weapons_as_text(&self.weapons)]
    }

    /// `profile`, with this ship's name and figures.
    pub fn over(&self, profile: Profile) -> Profile {
        let Self { name, thrust, weapon_range, hit_boxes, models, base_mm, weapons, damage: _ } = self.clone();
        Profile { name, max_thrust: thrust, weapon_range, hit_boxes, models, base_mm, weapons, ..profile }
    }
}

impl Fleet {
    /// The ships of a side that are still in play, with their damage. Craft that were launched are left out.
    pub fn survivors(history: &History, side: &str) -> Self {
        let stays = |ship: &&Ship| {
            let began_the_game = (ship.id.0 as usize) < history.scenario().ships.len();
            let kind = ship.profile.kind;
            ship.profile.side == side && (kind == Kind::Ship || began_the_game && !kind.is_missile())
        };
        let ships: Vec<&Ship> = history.game().now().ships().filter(stays).collect();
        const SUFFIX: &str = " survivors";
        let stem = side.trim_end_matches(SUFFIX).chars().take(limits::NAME_CHARACTERS - SUFFIX.len());
        Self {
            name: stem.chain(SUFFIX.chars()).collect(),
            colour: ships.first().and_then(|ship| ship.profile.colour),
            ships: ships.into_iter().map(FleetShip::of).collect(),
        }
    }
}

/// With a byte-order mark, without which Excel garbles accents. Weapons and damage get columns only if there are any.
pub fn write_fleet(fleet: &Fleet) -> Vec<u8> {
    let mut out =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer("\u{feff}".as_bytes().to_vec());
    let row = |ship: &FleetShip| {
        let [name, thrust, range, boxes, models, base, damage, weapons] = ship.cells();
        let (side, colour) = (as_text(&fleet.name), fleet.colour.map_or("", Colour::name).to_owned());
        [as_text(&name), thrust, range, boxes, models, base, side, colour, as_text(&weapons), damage]
    };
    let rows: Vec<_> = fleet.ships.iter().map(row).collect();
    let is_written = |index: &usize| {
        !matches!(Column::ALL[*index], Column::Weapons | Column::Damage)
            || rows.iter().any(|row| !row[*index].is_empty())
    };
    let written: Vec<usize> = (0..Column::ALL.len()).filter(is_written).collect();
    for record in std::iter::once(&Column::ALL.map(|column| column.heading().to_owned())).chain(&rows) {
        out.write_record(written.iter().map(|index| &record[*index]))
            .expect("rows of one length can be written to memory");
    }
    out.into_inner().expect("memory needs no flushing")
}

/// An apostrophe before whatever a spreadsheet would run as a formula, or turn into a number or a date.
fn as_text(name: &str) -> String {
    if needs_guard(name) { format!("'{name}") } else { name.to_owned() }
}

/// Undoes [`as_text`].
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| needs_guard(name)).unwrap_or(cell)
}

fn needs_guard(name: &str) -> bool {
    let name = name.trim_start_matches('\'');
    let is_numeric = name.starts_with(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_digit() || "-/.,:%eE ".contains(c));
    is_numeric || name.trim_start().starts_with(['=', '+', '-', '@', '#'])
}
