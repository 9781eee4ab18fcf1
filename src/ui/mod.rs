//! The window. The only module that knows egui.

pub mod table_view;
pub mod theme;
pub mod widgets;
