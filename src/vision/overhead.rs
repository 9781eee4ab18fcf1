//! The table seen from straight above, small enough to compare one picture with another in a millisecond or two.

use super::light_gains::{LightGains, relit};
use crate::geometry::{TablePoint, TableSize, View};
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
        // Within a cell the view is as good as flat, so only the corners are projected.
        let corner = |index: usize| {
            let [x, y] = [index % (columns + 1), index / (columns + 1)].map(|cell| cell as f64 * GroundMap::CELL_MM);
            let pixel = view.image_from_table(TablePoint::new(x, y), 0.0);
            [pixel.x, pixel.y].map(|px| (px - step_px / 2.0 + 0.5) as f32)
        };
        let corners: Vec<[f32; 2]> = (0..(columns + 1) * (rows + 1)).map(corner).collect();
        let [last_x, last_y] = view.picture_px.map(|side| side as f32 - step_px as f32);
        let along = |px: usize| ((px % CELL_PX) as f32 + 0.5) / CELL_PX as f32;
        let mut offsets = Vec::with_capacity(columns * rows * CELL_PX * CELL_PX);
        for row in 0..rows * CELL_PX {
            for column in 0..columns * CELL_PX {
                let first = row / CELL_PX * (columns + 1) + column / CELL_PX;
                let (here, right, below) = (corners[first], corners[first + 1], corners[first + columns + 1]);
                let [x, y] =
                    [0, 1].map(|i| here[i] + (right[i] - here[i]) * along(column) + (below[i] - here[i]) * along(row));
                let in_view = (0.0..last_x).contains(&x) && (0.0..last_y).contains(&y);
                offsets.push(if in_view { (y as u32 * view.picture_px[0] + x as u32) * 3 } else { u32::MAX });
            }
        }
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
