//! What one ship may be doing, and how well the pieces fit each possibility.

pub mod belief;
pub mod generator;
pub mod hypothesis;
pub mod marker_search;
pub mod model_search;
mod places;
