//! Fleets, typed lengths and places, and table files.

mod fleets;
mod tables;
mod typing;
