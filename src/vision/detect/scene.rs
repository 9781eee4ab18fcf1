//! What the coarse search hands to the fine stages.

use super::coarse::backdrop::{Light, MatColours};
use super::coarse::change::Change;
use super::coarse::overview::Cells;
use super::numbers::{Rgb, distance, grey, unpack};
use super::scene_maker::Bare;
use super::source::PixelSource;
use crate::geometry::TablePoint;
use crate::vision::Table;
use crate::vision::light_gains::relit;

pub struct Scene<'a> {
    pub table: &'a Table,
    pub source: &'a PixelSource<'a>,
    /// The picture of the bare mat, if there is one.
    pub bare: Option<&'a Bare>,
    /// The corner cards' outlines, clockwise from the top left.
    pub cards: Vec<[TablePoint; 4]>,
    pub cells: Cells,
    /// Whether each cell is on the mat, and in the picture.
    pub on_mat: &'a [bool],
    pub overview: &'a [u32],
    pub mat: &'a MatColours,
    pub light: &'a Light,
    pub changes: &'a [Change],
}

impl Scene<'_> {
    pub fn colour(&self, index: usize) -> Rgb {
        unpack(self.overview[index])
    }

    /// Whether a cell differs from the mat in brightness alone.
    pub fn has_mats_hue(&self, index: usize) -> bool {
        let tint = |rgb: Rgb| rgb.map(|level| level / (grey(rgb) + 1.0));
        distance(tint(self.colour(index)), tint(unpack(self.mat.0[index]))) < 0.06
    }

    /// What a cell would show with nothing on it.
    pub fn mat_colour(&self, index: usize) -> Rgb {
        let (print, gain) = (unpack(self.mat.0[index]), self.light.gain(index));
        [0, 1, 2].map(|channel| relit(print[channel], gain[channel]).clamp(0.0, 255.0))
    }

    /// The share of each kind of [`Change`] among the cells between two distances from `centre`.
    pub fn shares(&self, centre: TablePoint, from_mm: f64, to_mm: f64) -> Shares {
        // Four counts ride in one word, so that a cell costs one addition.
        let count = |radius_mm: f64| -> u64 {
            self.cells
                .disc(centre, radius_mm)
                .map(|row| self.changes[row].iter().map(|change| 1_u64 << (16 * *change as u8)).sum::<u64>())
                .sum()
        };
        let packed = count(to_mm) - if from_mm > 0.0 { count(from_mm) } else { 0 };
        let counts = [0, 16, 32, 48].map(|shift| u32::from((packed >> shift) as u16));
        let total = counts.iter().sum::<u32>().max(1) as f32;
        let [unchanged, shade, black, body] = counts.map(|count| count as f32 / total);
        Shares { unchanged, shade, black, body }
    }

    /// Whether a point is on the mat and in view. With no bare mat the corner cards are left out too.
    pub fn may_hold_a_piece(&self, point: TablePoint) -> bool {
        self.table.size.contains(point)
            && self.source.view.sees(point)
            && (self.bare.is_some() || !self.is_on_card(point))
    }

    /// How far out even a perfect measurement is, through the size of a pixel and the calibration.
    pub fn placing_error_mm(&self, point: TablePoint) -> f64 {
        0.5 + 0.3 / f64::from(self.source.patch(point).px_per_mm()[0]).max(0.1)
    }

    /// Whether a point lies on a corner card, whose pattern is full of things the size of a counter.
    pub fn is_on_card(&self, point: TablePoint) -> bool {
        self.cards
            .iter()
            .any(|[first, _, last, _]| (first.x..last.x).contains(&point.x) && (first.y..last.y).contains(&point.y))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shares {
    pub unchanged: f32,
    pub shade: f32,
    pub black: f32,
    pub body: f32,
}
