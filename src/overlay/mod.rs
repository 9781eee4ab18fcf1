//! What is drawn over the table, as plain shapes in table space. Knows nothing of egui.
//!
//! An [`Overlay`] says what lies where on the mat. [`lay_out`] turns it into the few kinds of [`Paint`] that the
//! window and an exported picture both know how to draw.

mod aiming;
mod battle;
mod canvas;
mod clip;
mod craft;
mod deployment;
mod field_of_fire;
mod fights;
mod following;
mod forecast;
mod hazards;
mod labels;
mod layers;
mod layout;
mod light;
mod livery;
mod palette;
mod presentation;
mod seen;
mod shapes;
mod shots;
mod symbols;
mod terrain;
mod tracks;

pub use aiming::{action_bounds, ghost, reach, trial_move};
pub use battle::{bare_mat, battle, drift, presented_battle};
pub use canvas::{Canvas, Paint, Segments};
pub use deployment::deployment;
pub use field_of_fire::field_of_fire;
pub use fights::{fight_ink, light_fight};
pub use following::{guide, moves_under_way, question, table_check};
pub use forecast::Forecast;
pub use hazards::Hazard;
pub use layers::{Layer, Layers};
pub use layout::lay_out;
pub use light::LightScene;
pub use livery::{Liveries, Livery, SIDE_COLOURS};
pub use palette::{Ink, LABEL_FONT, Palette, Rgba};
pub use presentation::{Presentation, ShipStyle};
pub use seen::sighting;
pub use shapes::{Dash, Label, Overlay, Pen, Rank, Shape};
pub use shots::{line_of_sight, shot_ink, shot_verdict};
pub use symbols::{Badge, MARKER_RADIUS_MM, SHIP_RADIUS_MM, Symbol};
pub use terrain::{painted_hex, planet};
pub use tracks::{Tracks, tracks};
