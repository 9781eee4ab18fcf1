//! A picture together with its view, at the size that the detector works at.

use std::ops::Deref;
use std::sync::Arc;

use super::settings::LEAST_SHRUNK_COUNTER_PX;
use crate::geometry::{ImagePoint, TablePoint, TableVector, View};
use crate::picture::{Picture, shrunk_by};
use crate::vision::{COUNTER_HEIGHT_MM, Table};

/// Samples read eight bytes from each of two rows, which needs this many pixels each way.
const LEAST_SIDE_PX: u32 = 4;

pub struct PixelSource<'a> {
    pub picture: Pixels<'a>,
    pub view: View,
    /// How many of the view's pixels make one of `picture`'s.
    shrink: u32,
}

pub enum Pixels<'a> {
    Lent(&'a Picture),
    Kept(Arc<Picture>),
}

impl Deref for Pixels<'_> {
    type Target = Picture;

    fn deref(&self) -> &Picture {
        match self {
            Self::Lent(picture) => picture,
            Self::Kept(picture) => picture,
        }
    }
}

/// The picture close to one point of the table, where it is as good as affine.
#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood {
    pub origin: TablePoint,
    pub origin_px: [f32; 2],
    pub px_per_mm_x: [f32; 2],
    pub px_per_mm_y: [f32; 2],
}

impl Neighbourhood {
    /// The scale in the direction that is seen worst, and in the one that is seen best.
    pub fn px_per_mm(&self) -> [f32; 2] {
        let ([a, c], [b, d]) = (self.px_per_mm_x, self.px_per_mm_y);
        let (turning, mirroring) = ((a + d).hypot(c - b) / 2.0, (a - d).hypot(c + b) / 2.0);
        [(turning - mirroring).abs(), turning + mirroring]
    }
}

impl<'a> PixelSource<'a> {
    pub fn new(picture: &'a Picture, view: View, table: &Table) -> Self {
        if picture.width().min(picture.height()) < LEAST_SIDE_PX {
            return Self { picture: Pixels::Kept(Picture::new(LEAST_SIDE_PX, LEAST_SIDE_PX).into()), view, shrink: 1 };
        }
        let whole = Self { picture: Pixels::Lent(picture), view, shrink: 1 };
        let middle = view.table_from_image(picture_centre(picture), 0.0);
        let middle = if view.sees(table.size.centre()) { table.size.centre() } else { middle };
        let across_px = f64::from(whole.patch(middle).px_per_mm()[0]) * counter_range_mm(table)[0];
        let most = picture.width().min(picture.height()) / LEAST_SIDE_PX;
        match ((across_px / LEAST_SHRUNK_COUNTER_PX) as u32).min(most) {
            0 | 1 => whole,
            shrink => Self { picture: Pixels::Kept(shrunk_by(picture, shrink).into()), view, shrink },
        }
    }

    /// The table's own picture.
    pub fn of_table(table: &Table) -> PixelSource<'static> {
        let PixelSource { picture, view, shrink } = PixelSource::new(&table.picture, table.view, table);
        let kept = if let Pixels::Kept(shrunk) = picture { shrunk } else { table.picture.clone() };
        PixelSource { picture: Pixels::Kept(kept), view, shrink }
    }

    /// Where a counter's outline appears in `picture`. From the side it includes the wall, so it is centred half way up.
    pub fn pixel(&self, point: TablePoint) -> [f32; 2] {
        let whole = self.view.image_from_table(point, COUNTER_HEIGHT_MM / 2.0);
        [whole.x, whole.y].map(|along| ((along + 0.5) / f64::from(self.shrink) - 0.5) as f32)
    }

    pub fn patch(&self, origin: TablePoint) -> Neighbourhood {
        let origin_px = self.pixel(origin);
        let step = |by: TableVector| {
            let there = self.pixel(origin + by);
            [there[0] - origin_px[0], there[1] - origin_px[1]]
        };
        let (px_per_mm_x, px_per_mm_y) = (step(TableVector::new(1.0, 0.0)), step(TableVector::new(0.0, 1.0)));
        Neighbourhood { origin, origin_px, px_per_mm_x, px_per_mm_y }
    }
}

/// The smallest and the largest diameter in play.
pub fn counter_range_mm(table: &Table) -> [f64; 2] {
    table.counters_mm.iter().fold([f64::MAX, 0.0], |[least, most], mm| [least.min(*mm), most.max(*mm)])
}

fn picture_centre(picture: &Picture) -> ImagePoint {
    ImagePoint::new(f64::from(picture.width()) / 2.0, f64::from(picture.height()) / 2.0)
}
