//! What a picture shows: where the table is, and what lies on it. Knows nothing of ships or rules.

mod align;
mod calibrate;
mod fit;
mod markers;
mod probe;
mod table;

pub use align::*;
pub use calibrate::*;
pub use markers::*;
pub use table::*;
