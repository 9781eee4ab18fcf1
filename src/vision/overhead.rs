//! The table seen from straight above, small enough to compare one picture with another in a millisecond or two.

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
        let mut planes = [(); 3].map(|()| vec![0; self.offsets.len()]);
        for (index, &offset) in self.offsets.iter().enumerate().filter(|(_, offset)| **offset != u32::MAX) {
            let square = &bytes[offset as usize..][..down + right + 3];
            for (channel, plane) in planes.iter_mut().enumerate() {
                let sum: u16 = [0, right, down, down + right].map(|at| u16::from(square[at + channel])).iter().sum();
                plane[index] = ((sum + 2) / 4) as u8;
            }
        }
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
                let along = gains.above[channel].iter().zip(&gains.below[channel]);
                for (level, (above, below)) in plane[row * self.width..][..self.width].iter_mut().zip(along) {
                    *level = (relit(f32::from(*level), above + (below - above) * gains.down) + 0.5) as u8;
                }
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
