//! A phone as a player's screen.
//!
//! ```text
//! screens -> screen -> view::Panel    words, and the buttons that are on offer
//!                   -> drawing        the overlay, laid out for the phone's own pan and zoom
//! ```
//!
//! A phone sends no commands. It taps the table, or presses a button by its key, and a key that is not on offer to that
//! screen at that moment does nothing. That is what keeps a player to their own ships.

mod drawing;
pub(super) mod keepsakes;
pub(super) mod requests;
mod screen;
pub(super) mod screens;
mod seating;
