//! What pointing at the table means in the game, for any screen.

mod craft;
mod deploying;
mod picking;
mod ruler;
mod terrain;

pub use craft::{USUAL_FIGHTER, USUAL_MISSILE, adding, usual_craft};
pub use deploying::{DeploymentClick, picked_ship};
pub use picking::{Click, Touch};
pub use ruler::{course_along, crossing};
pub use terrain::{Brush, Pigment, Stroke};
