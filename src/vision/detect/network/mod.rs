//! A small convolutional network over the overview. It finds ships, terrain and arms, and gives a second opinion on
//! counters. `scripts/train` makes its weights.
//!
//! A general runtime would work out the whole table for every picture. These few kernels work out only the tiles where
//! something lies and, in a series of pictures, only those that have changed.

mod features;
mod input;
mod kernel;
mod layers;
mod multiply;
mod outputs;
mod slots;
mod tiles;

pub use self::input::NetworkInput;
pub use self::kernel::{MOST_STEPS, NetworkLayer, SIGNED_OFFSET, rectified, value_of};
pub use self::multiply::Windows;
pub use self::outputs::{Cover, Find, Outputs, Sought, base_cells, expected_miss_cells};
pub use self::tiles::{TILE_CELLS, TileSet, row_starts};

use self::input::{TileColours, Viewpoint, take_in};
use self::layers::{Activations, SWEEP_HEIGHTS};
use self::slots::Slots;
use self::tiles::Tile;
use super::coarse::overview::Cells;
use super::numbers::{squared_distance, unpack};
use super::scene::Scene;
use crate::geometry::View;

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
    slots: Slots,
    /// For each slot, its tile of the overview as it was when that was last worked out.
    looked_at: Vec<TileColours>,
    /// What else the answers depend on.
    conditions: Option<(View, Viewpoint)>,
    /// The share of all tiles that the last picture cost.
    pub share_worked_out: f64,
}

impl Network {
    pub fn new(cells: Cells) -> Self {
        let active = TileSet::empty(cells);
        let (slots, activations, looked_at) = (Slots::new(active.counts), Activations::default(), Vec::new());
        Self { activations, active, slots, looked_at, conditions: None, share_worked_out: 0.0 }
    }

    pub fn look(&mut self, scene: &Scene, mut wanted: TileSet, reuse: Reuse) -> Outputs<'_> {
        let (cells, view) = (scene.cells, scene.source.view);
        let setting = Viewpoint::of(scene);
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
        dropped.iter().for_each(|tile| self.slots.vacate(*tile));
        fresh.iter().for_each(|tile| self.slots.occupy(*tile));
        self.looked_at.resize(self.slots.count(), Default::default());
        for &tile in &fresh {
            let inputs = self.activations.cells.block_mut(&self.slots, tile);
            take_in(scene, tile, inputs, &mut self.looked_at[self.slots.of(tile)]);
        }

        let stale = [fresh, dropped].concat();
        let stalk_tiles = |tile: Tile| {
            let [x, y] = setting.parallax.at(tile, TILE_CELLS);
            (x.abs().max(y.abs()) * SWEEP_HEIGHTS[3] / TILE_CELLS as f32).ceil() as usize
        };
        let affected = self.active.near(&stale, |tile| 3 + stalk_tiles(tile));
        layers::work_out(&mut self.activations, &self.slots, &self.active.near(&stale, |_| 1), &affected, setting);
        self.share_worked_out = (affected.len() * TILE_CELLS * TILE_CELLS) as f64 / cells.count() as f64;
        self.outputs(cells)
    }

    /// The answers for the last picture.
    pub fn outputs(&self, cells: Cells) -> Outputs<'_> {
        Outputs { cells, active: &self.active, slots: &self.slots, answers: &self.activations.answers }
    }

    fn looks_the_same(&self, scene: &Scene, tile: Tile) -> bool {
        let most = (STALE_LEVELS + 4.0 * scene.light.grain).powi(2);
        let moved = |(first, then): (usize, &[u32; TILE_CELLS])| {
            let pairs = scene.overview[first..].iter().zip(then);
            pairs.filter(|(now, then)| squared_distance(unpack(**now), unpack(**then)) > most).count()
        };
        row_starts(scene.cells, tile).zip(&self.looked_at[self.slots.of(tile)]).map(moved).sum::<usize>() < STALE_CELLS
    }
}
