//! Finding counters, stands and hidden ground, at the settings that ship.

mod club;
mod command;
mod painted;
mod painter;
mod rendered;
mod stills;
mod watching;
