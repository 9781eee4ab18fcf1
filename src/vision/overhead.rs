//! The table seen from straight above, small enough to compare one picture with another in a millisecond or two.

use multiversion::multiversion;

use super::detect::numbers::{larger, nearest_whole, smaller};
use super::light_gains::{LightGains, relit};
use crate::geometry::{ImagePoint, TablePoint, TableSize, View, warp_rows};
use crate::picture::Picture;
use crate::sighting::GroundMap;

/// So many pixels span a cell of the ground map.
pub const CELL_PX: usize = 4;
pub const PX_MM: f64 = GroundMap::CELL_MM / CELL_PX as f64;

#[derive(Clone)]
pub struct Overhead {
    pub width: usize,
    pub height: usize,
    /// Red, green and blue, each row by row. What is out of view is black.
    pub planes: [Vec<u8>; 3],
}

/// Where each pixel of an [`Overhead`] lies in the pictures of one view.
pub struct Sampler {
    pub view: View,
    width: usize,
    /// The first byte of the first of four samples, or [`u32::MAX`] for what is out of view.
    offsets: Vec<u32>,
    /// How many of the picture's pixels lie between the samples.
    step_px: usize,
}

impl Sampler {
    pub fn new(size: TableSize, view: View) -> Self {
        let [columns, rows] = GroundMap::shape(size);
        let step_px = (view.px_per_mm(size.centre()) * PX_MM / 2.0).round().clamp(1.0, 16.0);
        let pixel_of = |column: f64, row: f64| {
            let pixel = view.image_from_table(TablePoint::new((column + 0.5) * PX_MM, (row + 0.5) * PX_MM), 0.0);
            ImagePoint::new(pixel.x - step_px / 2.0 + 0.5, pixel.y - step_px / 2.0 + 0.5)
        };
        let [last_x, last_y] = view.picture_px.map(|side| side as f32 - step_px as f32);
        let offset = |(&x, &y): (&f32, &f32)| {
            let in_view = (0.0..last_x).contains(&x) && (0.0..last_y).contains(&y);
            if in_view { (y as u32 * view.picture_px[0] + x as u32) * 3 } else { u32::MAX }
        };
        let mut offsets = Vec::with_capacity(columns * rows * CELL_PX * CELL_PX);
        warp_rows([columns * CELL_PX, rows * CELL_PX], pixel_of, |_, xs, ys| {
            offsets.extend(xs.iter().zip(ys).map(offset))
        });
        Self { view, width: columns * CELL_PX, offsets, step_px: step_px as usize }
    }

    /// `picture` must be of the view's size.
    pub fn sample(&self, picture: &Picture) -> Overhead {
        let (bytes, right) = (picture.as_raw().as_slice(), 3 * self.step_px);
        let down = right * picture.width() as usize;
        let mean_of_four = |offset: &u32| {
            let Some(square) = bytes.get(*offset as usize..).and_then(|rest| rest.get(..down + right + 4)) else {
                return 0;
            };
            // Red and blue are added in one word and green in another, so that no sum carries into its neighbour.
            let (mut outer, mut middle) = (0x02_0002, 0x0200);
            for at in [0, right, down, down + right] {
                let pixel = u32::from_le_bytes([square[at], square[at + 1], square[at + 2], square[at + 3]]);
                (outer, middle) = (outer + (pixel & 0xff_00ff), middle + (pixel & 0xff00));
            }
            outer >> 2 & 0xff_00ff | middle >> 2 & 0xff00
        };
        let words: Vec<u32> = self.offsets.iter().map(mean_of_four).collect();
        let planes = [0, 8, 16].map(|shift| words.iter().map(|word| (word >> shift) as u8).collect());
        Overhead { width: self.width, height: self.offsets.len() / self.width, planes }
    }
}

impl Overhead {
    pub fn rgb(&self, index: usize) -> [f32; 3] {
        [0, 1, 2].map(|channel| f32::from(self.planes[channel][index]))
    }

    /// How the light in a later picture differs from that in this one.
    pub fn gains_to(&self, later: &Self) -> LightGains {
        LightGains::measure([self.width, self.height], |index| [self.rgb(index), later.rgb(index)])
    }

    pub fn relit(&self, gains: &LightGains) -> Self {
        let mut lit = self.clone();
        gains.for_each_row(self.height, |row, gains| {
            for (channel, plane) in lit.planes.iter_mut().enumerate() {
                let levels = &mut plane[row * self.width..][..self.width];
                relight_row(levels, &gains.above[channel], &gains.below[channel], gains.down);
            }
        });
        lit
    }

    pub fn point(&self, index: usize) -> TablePoint {
        let [x, y] = [index % self.width, index / self.width].map(|px| (px as f64 + 0.5) * PX_MM);
        TablePoint::new(x, y)
    }

    /// The pixels within `radius_mm` of `centre`.
    pub fn disc(&self, centre: TablePoint, radius_mm: f64) -> impl Iterator<Item = usize> {
        let span = |mm: f64, count: usize| {
            ((mm - radius_mm) / PX_MM) as usize..(((mm + radius_mm) / PX_MM) as usize).saturating_add(1).min(count)
        };
        let across = span(centre.x, self.width);
        span(centre.y, self.height)
            .flat_map(move |row| across.clone().map(move |column| row * self.width + column))
            .filter(move |&index| self.point(index).distance(centre) <= radius_mm)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn relight_row(levels: &mut [u8], above: &[f32], below: &[f32], down: f32) {
    for (level, (above, below)) in levels.iter_mut().zip(above.iter().zip(below)) {
        let lit = relit(f32::from(*level), above + (below - above) * down);
        *level = nearest_whole(smaller(larger(lit, 0.0), 255.0)) as u8;
    }
}
