//! The window. The only module that knows egui.
//!
//! Screens read the [`App`](crate::app::App) and fill in [`Requests`], which are carried out after drawing.

mod action;
mod chime;
mod chooser;
mod clicker;
mod effects;
mod fleet_table;
mod mat_form;
mod menus;
mod new_game;
mod notices;
mod phones;
mod play;
mod requests;
mod screenshot;
mod second_window;
mod shortcuts;
mod sources;
mod start;
mod stay_awake;
mod table_view;
mod tactics;
mod theme;
mod widgets;
mod window;
mod wizard;

pub use action::Action;
use requests::Requests;
pub use window::{Window, run};
