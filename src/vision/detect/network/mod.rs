//! A small convolutional network over the overview. It finds ships, terrain and arms, and gives a second opinion on
//! counters. `scripts/train` makes its weights.
//!
//! A general runtime would work out the whole table for every picture. These few kernels work out only the tiles where
//! something lies and, in a series of pictures, only those that have changed.

mod features;
mod kernel;
mod layers;
mod outputs;
mod tiles;

pub use self::kernel::{Layer, NO_SUMS, PLACES, floats};
pub use self::outputs::{Cover, Find, Outputs, Sought, base_cells};
pub use self::tiles::{Lean, SPOT_CELLS, TileSet};

use self::layers::{Activations, SWEEP_HEIGHTS, Setting};
use self::tiles::{TILE_CELLS, Tile};
use super::coarse::backdrop::FLARE;
use super::coarse::overview::Cells;
use super::numbers::{mix, smaller, squared_distance, unpack};
use super::scene::Scene;
use crate::geometry::View;

/// A difference from the mat of this many levels is given to the network as half of the largest.
const HALF_DIFFERENCE: f32 = 24.0;
/// A tile is worked out again once this many of its cells have moved by more than noise would move them.
const STALE_CELLS: usize = 3;
const STALE_LEVELS: f32 = 14.0;

/// Whether the work done for earlier pictures may stand where the table looks the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reuse {
    Nothing,
    UnchangedGround,
}

pub struct Network {
    activations: Activations,
    active: TileSet,
    /// The overview as it was when each active tile was last worked out.
    looked_at: Vec<u32>,
    /// What else the answers depend on.
    conditions: Option<(View, Setting)>,
    /// The share of all tiles that the last picture cost.
    pub share_worked_out: f64,
}

impl Network {
    pub fn new(cells: Cells) -> Self {
        let active = TileSet::empty(cells);
        let (activations, looked_at) = (Activations::new(active.counts), vec![0; cells.count()]);
        Self { activations, active, looked_at, conditions: None, share_worked_out: 0.0 }
    }

    pub fn look(&mut self, scene: &Scene, mut wanted: TileSet, reuse: Reuse) -> Outputs<'_> {
        let (cells, view) = (scene.cells, scene.source.view);
        let setting = Setting { lean: Lean::new(cells, view.eye), has_bare: scene.bare.is_some() };
        let same_conditions = self.conditions.replace((view, setting)) == Some((view, setting));
        let mut kept = TileSet::empty(cells);
        if reuse == Reuse::UnchangedGround && same_conditions {
            // A tile stays in for as long as it looks the same, or noise would switch faint ones on and off.
            for tile in self.active.iter().filter(|tile| self.looks_the_same(scene, *tile)) {
                kept.insert(tile);
                wanted.insert(tile);
            }
        }
        let dropped: Vec<Tile> = self.active.iter().filter(|tile| !wanted.contains(*tile)).collect();
        let fresh: Vec<Tile> = wanted.iter().filter(|tile| !kept.contains(*tile)).collect();
        self.active = wanted;
        self.activations.clear(&dropped);
        for &tile in &fresh {
            self.take_in(scene, tile);
        }

        let stale = [fresh, dropped].concat();
        let stalk_tiles = |tile: Tile| {
            let [x, y] = setting.lean.at(tile, TILE_CELLS);
            (x.abs().max(y.abs()) * SWEEP_HEIGHTS[3] / TILE_CELLS as f32).ceil() as usize
        };
        let affected = self.active.near(&stale, |tile| 2 + stalk_tiles(tile));
        self.activations.find_details(&self.active.near(&stale, |_| 1), setting);
        self.activations.find_answers(&affected, setting.lean);
        self.share_worked_out = (affected.len() * TILE_CELLS * TILE_CELLS) as f64 / cells.count() as f64;
        Outputs { cells, eye: view.eye, active: &self.active, answers: &self.activations.answers }
    }

    /// The answers for the last picture.
    pub fn outputs(&self, cells: Cells) -> Option<Outputs<'_>> {
        let (view, _) = self.conditions?;
        Some(Outputs { cells, eye: view.eye, active: &self.active, answers: &self.activations.answers })
    }

    fn looks_the_same(&self, scene: &Scene, tile: Tile) -> bool {
        let most = (STALE_LEVELS + 4.0 * scene.light.grain).powi(2);
        let moved = |first: usize| {
            let pairs = scene.overview[first..][..TILE_CELLS].iter().zip(&self.looked_at[first..][..TILE_CELLS]);
            pairs.filter(|(now, then)| squared_distance(unpack(**now), unpack(**then)) > most).count()
        };
        row_starts(scene.cells, tile).map(moved).sum::<usize>() < STALE_CELLS
    }

    /// Each cell's input is its colour, and how that differs from the mat in this light.
    fn take_in(&mut self, scene: &Scene, tile: Tile) {
        let [left, top] = tile.map(|along| along * TILE_CELLS);
        let [upper, lower] = [top, top + TILE_CELLS]
            .map(|row| [left, left + TILE_CELLS].map(|column| scene.light.gain_between(column, row)));
        for (row, first) in (top..).zip(row_starts(scene.cells, tile)) {
            let (seen, mat) = (&scene.overview[first..][..TILE_CELLS], &scene.mat.0[first..][..TILE_CELLS]);
            self.looked_at[first..][..TILE_CELLS].copy_from_slice(seen);
            let down = (row - top) as f32 / TILE_CELLS as f32;
            let (from, to) = (mix(upper[0], lower[0], down), mix(upper[1], lower[1], down));
            let mut planes = [[0.0; TILE_CELLS]; 6];
            for channel in 0..3 {
                for i in 0..TILE_CELLS {
                    let gain = from[channel] + (to[channel] - from[channel]) * (i as f32 / TILE_CELLS as f32);
                    let level = unpack(seen[i])[channel];
                    let difference = level - smaller((unpack(mat[i])[channel] + FLARE) * gain - FLARE, 255.0);
                    planes[channel][i] = level / 64.0 - 1.5;
                    planes[3 + channel][i] = 3.0 * difference / (difference.abs() + HALF_DIFFERENCE);
                }
            }
            for (i, column) in (left..left + TILE_CELLS).enumerate() {
                *self.activations.cells.at_mut([column, row]) = std::array::from_fn(|plane| planes[plane][i]);
            }
        }
    }
}

/// The first cell of each of a tile's rows.
fn row_starts(cells: Cells, [x, y]: Tile) -> impl Iterator<Item = usize> {
    (0..TILE_CELLS).map(move |row| (y * TILE_CELLS + row) * cells.columns + x * TILE_CELLS)
}
