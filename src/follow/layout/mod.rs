//! Comparing the table with the game while no move is read.

pub mod check;
pub mod deploy;
mod pairing;
