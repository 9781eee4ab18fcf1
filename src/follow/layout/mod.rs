//! Comparing the table with the game while no move is read.

pub mod check;
mod deploy;
pub mod deployment;
pub mod editing;
mod pairing;
mod sides;
