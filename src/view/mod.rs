//! What any screen shows and offers, as plain data with all its wording. Knows nothing of egui, pages or the disk.
//!
//! ```text
//! Viewer: a session, a seat, a gesture and a wording
//!     -> prompt, card, roster, firing    words and buttons
//!     -> overlay, magnifier              shapes
//!
//! Button -> ScreenIntent -> Session::take, or a new Gesture
//! ```
//!
//! The window, the phones, the wall, the projector and the report only render what is made here.

mod actions;
mod battle;
mod button;
mod card;
mod fights;
mod firing;
pub mod gestures;
mod guidance;
mod light;
mod magnifier;
mod notices;
mod panel;
mod placing;
mod prompts;
mod record;
mod roster;
mod standpoint;
mod table;
mod unwatched;
mod viewer;
mod wall;
mod wording;

pub use actions::ShipAction;
pub use battle::{Battle, Force, losses, movement};
pub use button::{Button, Form, ScreenIntent};
pub use card::Card;
pub use fights::{Combatant, FightRow};
pub use firing::{FiringCell, FiringSection};
pub use magnifier::Magnifier;
pub use notices::{NO_MOVE_IN_VIDEO, Notice, Notices};
pub use panel::{Panel, PanelState};
pub use placing::{PlaceFor, Placing};
pub use prompts::{Prompt, PromptKind, prompt_for};
pub use record::{Damage, RecordControls, damage_in_words};
pub use roster::RosterRow;
pub use standpoint::standpoint_of;
pub use table::TableStyle;
pub use unwatched::Unwatched;
pub use viewer::{Gesture, Seat, Viewer};
pub use wall::{Wall, WallSide};
pub use wording::{Pointer, Remark, Wording, shift_in_words};
