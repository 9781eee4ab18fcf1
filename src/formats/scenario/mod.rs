//! Scenario files: a starting position, and any turns that were played from it.

mod file;
mod layout;
mod read;
mod ship;
mod write;

pub use read::{Match, read_scenario};
pub use write::write_scenario;

pub const MAX_SCENARIO_BYTES: u64 = 16 << 20;

const VERSION: u32 = 1;
