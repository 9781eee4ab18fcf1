//! The coarse search: the whole table from above at a few cells to a counter, and what stands out from the mat.

pub mod backdrop;
pub mod change;
pub mod overview;
pub mod seeds;
