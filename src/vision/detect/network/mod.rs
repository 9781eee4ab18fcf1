//! A small convolutional network over the overview. It finds ships, terrain and arms, and gives a second opinion on
//! counters. `scripts/train` makes its weights.
//!
//! A general runtime would work out the whole table for every picture. These few kernels work out only the tiles where
//! something lies and, in a series of pictures, only those that have changed.

mod features;
mod kernel;
mod layers;
mod outputs;
mod slots;
mod tiles;

pub use self::kernel::{NetworkLayer, Windows, floats};
pub use self::outputs::{Cover, Find, Outputs, Sought, base_cells};
pub use self::tiles::{SPOT_CELLS, TILE_CELLS, TileSet, row_starts};

use multiversion::multiversion;

use self::features::Block;
use self::layers::{Activations, SWEEP_HEIGHTS, Viewpoint};
use self::slots::Slots;
use self::tiles::{Parallax, Tile};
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

type TileColours = [[u32; TILE_CELLS]; TILE_CELLS];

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
        let setting = Viewpoint { parallax: Parallax::new(cells, view.eye), has_bare: scene.bare.is_some() };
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
        let affected = self.active.near(&stale, |tile| 2 + stalk_tiles(tile));
        layers::work_out(&mut self.activations, &self.slots, &self.active.near(&stale, |_| 1), &affected, setting);
        self.share_worked_out = (affected.len() * TILE_CELLS * TILE_CELLS) as f64 / cells.count() as f64;
        self.outputs_through(view, cells)
    }

    /// The answers for the last picture.
    pub fn outputs(&self, cells: Cells) -> Option<Outputs<'_>> {
        let (view, _) = self.conditions?;
        Some(self.outputs_through(view, cells))
    }

    fn outputs_through(&self, view: View, cells: Cells) -> Outputs<'_> {
        Outputs { cells, eye: view.eye, active: &self.active, slots: &self.slots, answers: &self.activations.answers }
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

/// Each cell's input is its colour, and how that differs from the mat in this light.
#[multiversion(targets("x86_64+avx2+fma"))]
fn take_in(scene: &Scene<'_>, tile: Tile, inputs: &mut Block<TILE_CELLS, 6>, looked_at: &mut TileColours) {
    let [left, top] = tile.map(|along| along * TILE_CELLS);
    let gain = |right: usize, down: usize| scene.light.gain_between(left + right, top + down);
    let (upper, lower) = ([gain(0, 0), gain(TILE_CELLS, 0)], [gain(0, TILE_CELLS), gain(TILE_CELLS, TILE_CELLS)]);
    let mut mat = TileColours::default();
    for (row, first) in row_starts(scene.cells, tile).enumerate() {
        looked_at[row].copy_from_slice(&scene.overview[first..][..TILE_CELLS]);
        mat[row].copy_from_slice(&scene.mat.0[first..][..TILE_CELLS]);
    }
    const COUNT: usize = TILE_CELLS * TILE_CELLS;
    let (seen, mat, mut planes) = (looked_at.as_flattened(), mat.as_flattened(), [[0.0; COUNT]; 6]);
    for i in 0..COUNT {
        let share = |cell: usize| cell as i32 as f32 / TILE_CELLS as f32;
        let (across, down) = (share(i % TILE_CELLS), share(i / TILE_CELLS));
        let gains = mix(mix(upper[0], lower[0], down), mix(upper[1], lower[1], down), across);
        let (levels, print) = (unpack(seen[i]), unpack(mat[i]));
        for channel in 0..3 {
            let difference = levels[channel] - smaller((print[channel] + FLARE) * gains[channel] - FLARE, 255.0);
            planes[channel][i] = levels[channel] / 64.0 - 1.5;
            planes[3 + channel][i] = 3.0 * difference / (difference.abs() + HALF_DIFFERENCE);
        }
    }
    for (i, input) in inputs.as_flattened_mut().iter_mut().enumerate() {
        for plane in 0..6 {
            input[plane] = planes[plane][i];
        }
    }
}
