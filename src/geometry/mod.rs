//! The spaces that Driftwink works in, and the bridges between them. Imports nothing.
//!
//! - Picture: pixels, x right, y down, (0, 0) at the centre of the top-left pixel.
//! - Table: millimetres on the mat, (0, 0) at its top-left corner seen from above, y down.
//! - Hex: axial `[q, r]`, whole ([`Hex`]) or in fixed point ([`Position`]).

mod angle;
mod grid;
mod hex;
mod lens;
mod numbering;
mod orientation;
mod pair;
mod point;
mod position;
mod units;
mod view;
mod warp;

pub use angle::Angle;
pub use grid::{Grid, HEX_MM, Mat, TABLE_SIDE_MM};
pub use hex::{Hex, HexVector};
pub use lens::Lens;
pub use numbering::{HexNumbering, NumberingError};
pub use orientation::Orientation;
pub use point::{ImagePoint, MM_PER_INCH, TablePoint, TableSize, TableVector};
pub use position::{Offset, Position};
pub use units::Units;
pub use view::{Eye, Sensor, View, project};
pub use warp::warp_rows;
