//! Scenarios, saves, tables and reports: bytes in, bytes out. Never touches the disk.

mod json;
mod length;
mod place;
mod points;
mod table;
mod text;

pub use json::*;
pub use length::*;
pub use place::*;
pub use points::*;
pub use table::*;
