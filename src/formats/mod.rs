//! Scenarios, saves, tables and reports: bytes in, bytes out. Never touches the disk.

mod json;
mod length;
mod place;
mod points;
mod report;
mod save;
mod scenario;
mod setting;
mod table;
mod text;
mod values;

pub use json::*;
pub use length::*;
pub use place::*;
pub use points::*;
pub use report::*;
pub use save::*;
pub use scenario::*;
pub use table::*;
