//! The table seen from straight above, small enough to compare one picture with another in a millisecond or two.

use super::ranking::{median, quantile, quantile_of};
use crate::geometry::{TablePoint, TableSize, View};
use crate::picture::Picture;
use crate::sighting::GroundMap;

/// So many pixels span a cell of the ground map.
pub const CELL_PX: usize = 4;
pub const PX_MM: f64 = GroundMap::CELL_MM / CELL_PX as f64;
/// The light is measured in blocks of this many pixels a side, each over its neighbours too, which no hull fills.
const BLOCK_PX: usize = 24;
/// Added to both sides of a ratio of levels, since the darkest are mostly noise.
const FLARE_LEVELS: f32 = 10.0;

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

/// How much brighter one picture is than another, block by block and channel by channel.
pub struct BlockGains {
    columns: usize,
    gains: Vec<[f32; 3]>,
}

impl BlockGains {
    pub fn between(then: &Overhead, now: &Overhead) -> Self {
        const SAMPLE_EVERY_PX: usize = 10;
        let [columns, rows] = [now.width, now.height].map(|px| px / BLOCK_PX + 2);
        let span = |block: usize, count: usize| {
            let middle = block * BLOCK_PX;
            (middle.saturating_sub(3 * BLOCK_PX / 2)..(middle + 3 * BLOCK_PX / 2).min(count)).step_by(SAMPLE_EVERY_PX)
        };
        let mut ratios = Vec::new();
        let mut gain = |block: usize, channel: usize| {
            let (then, levels) = (&then.planes[channel], &now.planes[channel]);
            ratios.clear();
            for row in span(block / columns, now.height) {
                let pixels = span(block % columns, now.width).map(|column| row * now.width + column);
                let ratio = |at: usize| (f32::from(levels[at]) + FLARE_LEVELS) / (f32::from(then[at]) + FLARE_LEVELS);
                ratios.extend(pixels.map(ratio));
            }
            quantile_of(&mut ratios, 0.5).unwrap_or(1.0)
        };
        Self { columns, gains: (0..columns * rows).map(|block| [0, 1, 2].map(|c| gain(block, c))).collect() }
    }

    /// How much more the brighter parts have gained than the dimmer. It is 1 if only the exposure has changed.
    pub fn unevenness(&self) -> f32 {
        let greens = || self.gains.iter().map(|gain| gain[1]);
        quantile(greens(), 0.8).zip(quantile(greens(), 0.2)).map_or(1.0, |(high, low)| high / low)
    }

    /// By what factor most of the table has become brighter or dimmer.
    pub fn overall_change(&self) -> f32 {
        median(self.gains.iter().map(|gain| gain[1])).map_or(1.0, |gain| gain.max(gain.recip()))
    }

    /// The earlier picture as it would look in the later one's light.
    pub fn relight(&self, then: &Overhead) -> Overhead {
        let mut lit = then.clone();
        for (channel, plane) in lit.planes.iter_mut().enumerate() {
            for (row, line) in plane.chunks_exact_mut(then.width).enumerate() {
                let (first, down) = (row / BLOCK_PX * self.columns, (row % BLOCK_PX) as f32 / BLOCK_PX as f32);
                let at = |block: usize| {
                    let [above, below] = [0, self.columns].map(|step| self.gains[first + block + step][channel]);
                    above + (below - above) * down
                };
                for (block, run) in line.chunks_mut(BLOCK_PX).enumerate() {
                    let (left, slope) = (at(block), (at(block + 1) - at(block)) / BLOCK_PX as f32);
                    for (step, level) in (0_u8..).zip(run) {
                        let gain = left + slope * f32::from(step);
                        *level = ((f32::from(*level) + FLARE_LEVELS) * gain - FLARE_LEVELS + 0.5) as u8;
                    }
                }
            }
        }
        lit
    }
}
