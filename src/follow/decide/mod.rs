//! From each ship's hypotheses to commands, questions, warnings and guidance.

mod doubts;
pub mod fit;
pub mod guidance;
mod mending;
pub mod questions;
pub mod verdict;
