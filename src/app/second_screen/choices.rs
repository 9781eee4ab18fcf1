//! The preferences for the second window.

use serde::{Deserialize, Serialize};

use crate::overlay::{Layer, Layers};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SecondScreenKind {
    Wall,
    OnTable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SecondScreenChoices {
    pub kind: SecondScreenKind,
    /// By name, since the numbers change as monitors come and go. `None` is an ordinary window.
    pub monitor: Option<String>,
    /// Whether that window was chosen. Otherwise another monitor is taken when there is one.
    pub prefers_window: bool,
    /// Only the grid and the terrain count.
    pub layers: Layers,
}

impl Default for SecondScreenChoices {
    fn default() -> Self {
        let mut layers = Layers::default();
        [Layer::Grid, Layer::Terrain].into_iter().for_each(|layer| layers.toggle(layer));
        Self { kind: SecondScreenKind::OnTable, monitor: None, prefers_window: false, layers }
    }
}
