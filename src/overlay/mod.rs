//! What is drawn over the table, as plain shapes in table space. Knows nothing of egui.
//!
//! An [`Overlay`] says what lies where on the mat. [`lay_out`] turns it into the few kinds of [`Paint`] that the
//! window and an exported picture both know how to draw.

mod canvas;
mod clip;
mod labels;
mod layout;
mod palette;
mod shapes;
mod symbols;

pub use canvas::*;
pub use layout::*;
pub use palette::*;
pub use shapes::*;
pub use symbols::*;
