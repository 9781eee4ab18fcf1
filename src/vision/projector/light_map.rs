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

    /// Whether lines lie so close together round `at`, as those of a letter do, that blur may join them into a patch.
    pub(super) fn is_crowded_at(&self, at: TablePoint) -> bool {
        const STEPS_MM: [f64; 6] = [-5.0, -3.0, -1.0, 1.0, 3.0, 5.0];
        /// One line alone lights a quarter of that square.
        const CROWDED_SHARE: f64 = 0.36;
        let px_per_mm = self.px_per_mm();
        let level = |x: f64, y: f64| {
            let pixel = self.picture.get_pixel_checked((x * px_per_mm) as u32, (y * px_per_mm) as u32);
            pixel.map_or(0, |pixel| u32::from(pixel[0].max(pixel[1]).max(pixel[2])))
        };
        let sum: u32 = STEPS_MM.iter().flat_map(|down| STEPS_MM.map(|across| level(at.x + across, at.y + down))).sum();
        f64::from(sum) > CROWDED_SHARE * 255.0 * STEPS_MM.len().pow(2) as f64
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
