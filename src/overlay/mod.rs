//! What is drawn over the table, as plain shapes in table space. Knows nothing of egui.
//!
//! An [`Overlay`] says what lies where on the mat. [`lay_out`] turns it into the few kinds of [`Paint`] that the
//! window and an exported picture both know how to draw.

mod aiming;
mod battle;
mod canvas;
mod clip;
mod craft;
mod following;
mod forecast;
mod hazards;
mod labels;
mod layers;
mod layout;
mod livery;
mod palette;
mod seen;
mod shapes;
mod shots;
mod symbols;
mod terrain;
mod tracks;

pub use aiming::*;
pub use battle::*;
pub use canvas::*;
pub use craft::*;
pub use following::*;
pub use forecast::*;
pub use hazards::*;
pub use layers::*;
pub use layout::*;
pub use livery::*;
pub use palette::*;
pub use seen::*;
pub use shapes::*;
pub use shots::*;
pub use symbols::*;
pub use terrain::*;
pub use tracks::{Tracks, tracks};
