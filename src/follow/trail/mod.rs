//! Each ship's possible pasts, and how well the pieces bear each out.
//!
//! A trail is a chain of [stations](station::Station), one for each of the ship's moves. It claims the pieces that it
//! explains, those that have since been taken up included, so every piece counts once however long it is looked at.
//! This is track-oriented multiple hypothesis tracking.

pub mod hypothesis;
pub mod listing;
mod lost;
mod marker;
mod model;
mod moves;
pub mod search;
mod signs;
pub mod station;
mod travel;
