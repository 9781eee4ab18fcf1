//! A fleet as a table of ships, in a CSV file that a spreadsheet opens, or pasted from one.

mod columns;
mod read;

use columns::Column;
pub use read::{FleetRead, read_fleet, read_fleet_rows};

use crate::colour::Colour;
use crate::rules::Profile;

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

/// The parts of a [`Profile`] that stay the same from game to game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FleetShip {
    pub name: String,
    pub thrust: u32,
    pub weapon_range: Option<u32>,
    pub hit_boxes: Option<u32>,
    pub models: u32,
    pub base_mm: Option<u32>,
}

impl FleetShip {
    pub fn named(name: impl Into<String>) -> Self {
        Self::of(&Profile::new(name, ""))
    }

    pub fn of(profile: &Profile) -> Self {
        let Profile { name, max_thrust, weapon_range, hit_boxes, models, base_mm, .. } = profile.clone();
        Self { name, thrust: max_thrust, weapon_range, hit_boxes, models, base_mm }
    }

    /// Its name, thrust, weapon range, hit boxes, models and base size, as text.
    pub fn cells(&self) -> [String; 6] {
        let number = |count: Option<u32>| count.map(|count| count.to_string()).unwrap_or_default();
        let [thrust, range, boxes, models, base] =
            [Some(self.thrust), self.weapon_range, self.hit_boxes, Some(self.models), self.base_mm].map(number);
        [self.name.clone(), thrust, range, boxes, models, base]
    }

    /// `profile`, with this ship's name and figures.
    pub fn over(&self, profile: Profile) -> Profile {
        let Self { name, thrust, weapon_range, hit_boxes, models, base_mm } = self.clone();
        Profile { name, max_thrust: thrust, weapon_range, hit_boxes, models, base_mm, ..profile }
    }
}

/// With a byte-order mark, without which Excel garbles accents.
pub fn write_fleet(fleet: &Fleet) -> Vec<u8> {
    let mut out =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer("\u{feff}".as_bytes().to_vec());
    let row = |ship: &FleetShip| {
        let [name, thrust, range, boxes, models, base] = ship.cells();
        [
            as_text(&name),
            thrust,
            range,
            boxes,
            models,
            base,
            as_text(&fleet.name),
            fleet.colour.map_or("", Colour::name).to_owned(),
        ]
    };
    for record in
        std::iter::once(Column::ALL.map(|column| column.heading().to_owned())).chain(fleet.ships.iter().map(row))
    {
        out.write_record(record).expect("rows of one length can be written to memory");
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
