//! The light that is meant to fall on the mat.

use crate::geometry::{TablePoint, TableSize};
use crate::picture::Picture;

/// Everything is drawn in lines no wider than this, which is what tells our light from a piece.
pub const LINE_MM: f64 = 3.0;

/// More than a projector has pixels.
const MOST_SIDE_PX: f64 = 2400.0;

/// A picture from above that covers the mat exactly, black wherever there is no light.
#[derive(PartialEq)]
pub struct LightMap {
    pub size: TableSize,
    pub picture: Picture,
}

/// No size is ever NaN. With this, two pointers to one map are found equal without comparing its pixels.
impl Eq for LightMap {}

impl LightMap {
    pub fn dark(size: TableSize) -> Self {
        let px_per_mm = (MOST_SIDE_PX / size.width_mm.max(size.height_mm)).min(1.0);
        let [width, height] = [size.width_mm, size.height_mm].map(|mm| (mm * px_per_mm).round().max(1.0) as u32);
        Self { size, picture: Picture::new(width, height) }
    }

    pub fn px_per_mm(&self) -> f64 {
        f64::from(self.picture.width()) / self.size.width_mm
    }

    /// A point on every line, about each 2 mm.
    pub(super) fn lit_points(&self) -> impl Iterator<Item = TablePoint> {
        let (mm_per_px, row_bytes) = (self.px_per_mm().recip(), 3 * self.picture.width() as usize);
        let step = if mm_per_px > 1.2 { 1 } else { 2 };
        self.picture.chunks_exact(row_bytes).enumerate().step_by(step).flat_map(move |(y, row)| {
            let lit = row.as_chunks::<3>().0.iter().enumerate().step_by(step).filter(|(_, pixel)| **pixel != [0; 3]);
            lit.map(move |(x, _)| TablePoint::new((x as f64 + 0.5) * mm_per_px, (y as f64 + 0.5) * mm_per_px))
        })
    }
}
