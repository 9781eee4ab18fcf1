//! An overlay that is to be cast on the mat as light.

use super::Overlay;
use crate::geometry::{TablePoint, TableVector};

/// Light has no dark edges or plates, and only the outlines of its shapes are drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LightScene {
    /// Each part with the way that the player faces who is to read its labels, the most pressing first.
    pub parts: Vec<(Overlay, TableVector)>,
    /// Where counters lie or are about to. No line falls on them, so that the camera sees them as they are.
    pub counters: Vec<TablePoint>,
}
