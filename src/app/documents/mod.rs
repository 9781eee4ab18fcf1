//! Opening what the player brings, and never closing a game that is not saved without asking.

mod browsing;
mod examples;
mod offer;
mod opening;
mod purpose;

pub use browsing::{Finding, browse};
pub use examples::example_scenarios;
pub use offer::Offer;
pub(super) use opening::Opening;
pub use purpose::{FileRequest, Purpose, Wanted};
