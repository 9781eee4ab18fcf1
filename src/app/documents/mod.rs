//! Choosing files, and the scenarios that come with the program.

mod browsing;
mod examples;
mod purpose;

pub use browsing::{Finding, browse};
pub use examples::example_scenarios;
pub use purpose::{FileRequest, Purpose, Wanted};
