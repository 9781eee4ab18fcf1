//! Scenarios, saves, tables and reports: bytes in, bytes out. Never touches the disk.

pub mod checksum;
mod error;
mod fleet;
mod game;
mod json;
mod length;
mod notation;
mod place;
mod points;
mod preferences;
mod projector;
mod report;
mod save;
mod scenario;
mod setting;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod values;
mod weapons;

pub use error::FormatError;
pub use fleet::{
    FLEET_EXTENSION, Fleet, FleetCells, FleetRead, FleetShip, MAX_FLEET_BYTES, read_fleet, read_fleet_rows, write_fleet,
};
pub use game::read_game;
pub use json::{read_json, read_versioned_json};
pub use length::{parse_length, parse_size};
pub use notation::TableNotation;
pub use place::{PlaceStyle, parse_place};
pub use points::{MAX_POINTS_BYTES, read_points};
pub use preferences::read_preferences;
pub use projector::ProjectorEntry;
pub use report::Report;
pub use save::{MAX_SAVE_BYTES, SavedStep, is_save, read_save, write_addition, write_save};
pub use scenario::{MAX_SCENARIO_BYTES, Match, read_scenario, write_scenario};
pub use table::{MAX_TABLE_BYTES, TABLE_EXTENSION, is_table, read_table, write_table};
pub use weapons::weapons_as_text;

pub use crate::geometry::HEX_MM;
