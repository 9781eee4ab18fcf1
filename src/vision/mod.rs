//! What a picture shows: where the table is, and what lies on it. Knows nothing of ships or rules.

mod align;
mod calibrate;
mod changes;
mod detect;
mod fit;
mod focus;
mod hulls;
mod markers;
mod motion;
mod overhead;
mod probe;
mod table;
mod watcher;

pub use align::*;
pub use calibrate::*;
pub use detect::*;
pub use focus::FocusMeter;
pub use markers::*;
pub use table::*;
pub use watcher::*;
