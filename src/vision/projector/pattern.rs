//! The patterns that align a projector: a mesh of squares, each of which spells its own number by going on and off.

use super::fit::ScreenPoint;

const COLUMNS: usize = 16;
const ROWS: usize = 9;
const BITS: u8 = 8;
/// Of a square's cell, each way. Little enough light that a camera's exposure hardly changes.
const SHARE_LIT: f64 = 0.36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Dark,
    All,
    /// The squares whose numbers have this bit.
    Bit(u8),
}

impl Pattern {
    pub(super) fn next(self) -> Option<Self> {
        match self {
            Self::Dark => Some(Self::All),
            Self::All => Some(Self::Bit(0)),
            Self::Bit(bit) => (bit + 1 < BITS).then_some(Self::Bit(bit + 1)),
        }
    }

    /// The top left and bottom right of each white square.
    pub fn squares(self) -> impl Iterator<Item = [ScreenPoint; 2]> {
        let is_lit = move |number: &usize| match self {
            Self::Dark => false,
            Self::All => true,
            Self::Bit(bit) => number >> bit & 1 == 1,
        };
        (1..=COLUMNS * ROWS).filter(is_lit).filter_map(centre_of).map(|ScreenPoint { x, y }| {
            [-0.5, 0.5].map(|way| ScreenPoint {
                x: x + way * SHARE_LIT / COLUMNS as f64,
                y: y + way * SHARE_LIT / ROWS as f64,
            })
        })
    }
}

/// Numbers begin at 1, so that a blot which never comes back is no square.
pub(super) fn centre_of(number: usize) -> Option<ScreenPoint> {
    let index = number.checked_sub(1).filter(|index| *index < COLUMNS * ROWS)?;
    Some(ScreenPoint {
        x: ((index % COLUMNS) as f64 + 0.5) / COLUMNS as f64,
        y: ((index / COLUMNS) as f64 + 0.5) / ROWS as f64,
    })
}
