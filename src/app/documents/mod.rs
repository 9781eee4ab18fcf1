//! Opening what the player brings, and never closing a game that is not saved without asking.

mod browsing;
mod examples;
mod fleets;
mod offer;
mod opening;
mod purpose;
mod report;

pub use browsing::{Finding, browse};
pub use examples::example_scenarios;
pub use fleets::{FleetIntent, Fleets};
pub use offer::Offer;
pub(super) use opening::Opening;
pub use purpose::{FileRequest, Purpose, Wanted};
pub(super) use report::TurnPicture;
