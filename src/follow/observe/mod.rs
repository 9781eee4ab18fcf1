//! The pieces and the ground, followed from one sighting to the next. Knows nothing of moves.

pub mod appearance;
pub mod changes;
mod groups;
pub mod nearby;
pub mod occlusion;
pub mod piece;
pub mod status;
pub mod timer;
mod traces;
pub mod tracker;
