//! Annotated pictures, battle reports and printable cards, as bytes.

mod annotate;
mod brush;
mod cards;
mod lettering;
mod light;
mod report;
#[cfg(test)]
mod tests;

pub use annotate::{annotate, draw_on};
pub use cards::{Paper, corner_cards};
pub use light::light_map;
pub use report::{battle_page, battle_picture, is_battle_page, is_battle_picture};
