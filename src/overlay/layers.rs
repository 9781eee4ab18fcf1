//! The parts of the overlay that can be switched off.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::rules::HouseRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Grid,
    Terrain,
    Paths,
    Assaults,
    Markers,
    Shots,
    Names,
}

impl Layer {
    pub const ALL: [Self; 7] =
        [Self::Grid, Self::Terrain, Self::Paths, Self::Assaults, Self::Markers, Self::Shots, Self::Names];

    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "Hex grid",
            Self::Terrain => "Terrain",
            Self::Paths => "Paths",
            Self::Assaults => "Assaults",
            Self::Markers => "Velocities and drift markers",
            Self::Shots => "Shots",
            Self::Names => "Names",
        }
    }
}

/// By default every layer shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layers {
    hidden: BTreeSet<Layer>,
    /// Gridless play has a switch of its own for the hexes, which starts off.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hexes_by_tape: bool,
}

impl Layers {
    pub fn shows(&self, layer: Layer) -> bool {
        !self.hidden.contains(&layer)
    }

    pub fn shows_under(&self, rules: &HouseRules, layer: Layer) -> bool {
        if layer == Layer::Grid && !rules.grid { self.hexes_by_tape } else { self.shows(layer) }
    }

    pub fn toggle_under(&mut self, rules: &HouseRules, layer: Layer) {
        if layer == Layer::Grid && !rules.grid { self.hexes_by_tape = !self.hexes_by_tape } else { self.toggle(layer) }
    }

    pub fn hide(&mut self, layer: Layer) {
        self.hidden.insert(layer);
    }

    pub fn toggle(&mut self, layer: Layer) {
        if !self.hidden.remove(&layer) {
            self.hidden.insert(layer);
        }
    }
}
