//! What follows from a reading: a command, a question, guidance or nothing.

mod answers;
mod closing;
pub mod guidance;
pub mod verdict;
pub mod wording;
