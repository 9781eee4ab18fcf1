//! What a picture shows: where the table is, and what lies on it. Knows nothing of ships or rules.

mod table;

pub use table::*;
