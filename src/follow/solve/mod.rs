//! The best reading of the whole table, and the margin to every other.

mod assign;
pub mod clock;
pub mod last_reading;
pub mod table;
