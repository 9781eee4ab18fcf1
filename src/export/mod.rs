//! Annotated pictures and printable cards, as bytes.

mod annotate;
mod brush;

pub use annotate::*;
