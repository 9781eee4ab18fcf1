//! The best reading of the whole table, and the margin to every other.

pub mod assign;
pub mod listing;
mod reading;
