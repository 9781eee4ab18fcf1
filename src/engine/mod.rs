//! One game, followed from any source and played from any screen. Has no clock, thread, disk or window.
//!
//! ```text
//! Event -> Engine::step -> Effects
//!                |
//!             Snapshot -> Session (one for each client) -> Prompt, Overlay
//!                            |
//!            PlayIntent -> Request -> Event
//! ```
//!
//! The same events always give the same game, which is what lets a recording replay exactly.

mod effect;
mod event;

pub mod journal;
mod ownership;
mod plotting;
mod relaying;
mod revisions;
mod session;
mod sides;
mod snapshot;
mod step;
mod supervisor;
mod telling;

pub use effect::{Effect, Rejection};
pub use event::{CameraState, Event, GameIntent, QuestionId, Request, SightingKind};
pub use ownership::{owner_of, sides_in};
pub use relaying::{Relaying, centring_shift, has_marker_to_lay};
pub use session::{HazardWarning, Pending, PlayIntent, ReasonToWait, Session};
pub use sides::{Holder, Message};
pub use snapshot::{Announcement, Following, FollowingMode, Snapshot};
pub use step::Engine;
