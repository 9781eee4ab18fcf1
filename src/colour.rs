//! The names of counter colours, shared by the game and the camera.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    White,
    Black,
    Other,
}

impl Colour {
    pub const ALL: [Self; 9] = [
        Self::Red,
        Self::Orange,
        Self::Yellow,
        Self::Green,
        Self::Blue,
        Self::Purple,
        Self::White,
        Self::Black,
        Self::Other,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Orange => "orange",
            Self::Yellow => "yellow",
            Self::Green => "green",
            Self::Blue => "blue",
            Self::Purple => "purple",
            Self::White => "white",
            Self::Black => "black",
            Self::Other => "other",
        }
    }

    /// The colour of that name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.name().eq_ignore_ascii_case(name.trim()))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How likely a counter is to be of each colour. The shares add up to one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColourOdds([f32; Colour::ALL.len()]);

impl ColourOdds {
    /// Odds in proportion to `weight`, or even odds where every weight is zero.
    pub fn from_weights(weight: impl FnMut(Colour) -> f32) -> Self {
        let weights = Colour::ALL.map(weight);
        let total: f32 = weights.iter().sum();
        Self(weights.map(|w| if total > 0.0 { w / total } else { 1.0 / weights.len() as f32 }))
    }

    pub fn certain(colour: Colour) -> Self {
        Self::from_weights(|each| f32::from(each == colour))
    }

    pub fn of(&self, colour: Colour) -> f32 {
        self.0[colour as usize]
    }

    pub fn likeliest(&self) -> Colour {
        Colour::ALL.into_iter().max_by(|a, b| self.of(*a).total_cmp(&self.of(*b))).unwrap_or(Colour::Other)
    }
}
