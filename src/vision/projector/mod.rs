//! A projector over the table, as the camera sees it: aligning it, and never being fooled by its light.
//!
//! ```text
//! pattern     the squares that are shown to align it
//! survey      finding those squares in the camera's pictures
//! fit         the perspective between the table and the projector's picture
//! removal     taking our own light out of each frame before the table is read
//! anchors     a few dots that are always lit, which show a knock
//! ```

mod anchors;
mod delay;
mod fit;
mod light_map;
mod opening;
mod pattern;
mod removal;
mod survey;
mod watch;

pub use fit::{ProjectorFit, ScreenPoint};
pub use light_map::{LINE_MM, LightMap};
pub use pattern::Pattern;
pub use survey::SurveyError;
pub use watch::{ProjectorNews, ProjectorWatch};
