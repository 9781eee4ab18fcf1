//! The battle report: one self-contained page, or one titled picture.

mod map;
mod page;
mod picture;

pub use page::{battle_page, is_battle_page};
pub use picture::{battle_picture, is_battle_picture};
