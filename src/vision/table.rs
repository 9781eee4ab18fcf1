//! Everything that set-up learns about one table.

use std::sync::Arc;

use crate::colour::Colour;
use crate::geometry::{Grid, TableSize, View};
use crate::picture::Picture;

/// A counter's top face lies this far above the mat.
pub const COUNTER_HEIGHT_MM: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Table {
    pub size: TableSize,
    pub grid: Grid,
    /// The diameters in play: one, or two for mixed counters. Never empty.
    pub counters_mm: Vec<f64>,
    /// How the camera saw the table in `picture`.
    pub view: View,
    /// The picture that was calibrated, kept to realign by.
    pub picture: Arc<Picture>,
    /// Whether `picture` shows the bare mat, so that whatever differs from it is a piece.
    pub bare: bool,
    /// Whether corner cards lie on the mat.
    pub has_cards: bool,
    pub taught: Vec<TaughtColour>,
}

/// A counter that the player pointed at and named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TaughtColour {
    pub name: Colour,
    /// Its sRGB colour, corrected for the light.
    pub rgb: [u8; 3],
}
