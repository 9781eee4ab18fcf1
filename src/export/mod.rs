//! Annotated pictures and printable cards, as bytes.

mod annotate;
mod brush;
mod cards;

pub use annotate::*;
pub use cards::*;
