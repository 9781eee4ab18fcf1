//! What the network is given.

use multiversion::multiversion;

use super::features::Block;
use super::kernel::{MOST_STEPS, SIGNED_OFFSET};
use super::tiles::{Parallax, SPOT_CELLS, TILE_CELLS, Tile, TileSet, row_starts};
use crate::geometry::TablePoint;
use crate::vision::detect::numbers::{grey, mix, nearest_whole, smaller, unpack};
use crate::vision::detect::scene::Scene;
use crate::vision::light_gains::relit;

/// A difference from the mat of this many levels is given to the network as half of the largest.
const HALF_DIFFERENCE: f32 = 24.0;

pub const CELL_CHANNELS: usize = 8;

pub type TileColours = [[u32; TILE_CELLS]; TILE_CELLS];

/// What the camera's place and the set-up add to the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub parallax: Parallax,
    pub has_bare: bool,
}

impl Viewpoint {
    pub fn of(scene: &Scene) -> Self {
        Self { parallax: Parallax::new(scene.cells, scene.source.view.eye), has_bare: scene.bare.is_some() }
    }
}

/// The input for the whole overview, row by row.
pub struct NetworkInput {
    pub columns: usize,
    /// The middle of the first cell.
    pub origin: TablePoint,
    pub cell_mm: f64,
    pub cells: Vec<[u8; CELL_CHANNELS]>,
    /// For each spot, how far one cell of height shifts a thing in x and in y.
    pub leans: Vec<[f32; 2]>,
    /// Whether each tile is worth a look.
    pub tiles: Vec<bool>,
}

impl NetworkInput {
    pub(in crate::vision::detect) fn of(scene: &Scene) -> Self {
        let (grid, viewpoint) = (scene.cells, Viewpoint::of(scene));
        let squares =
            |side: usize| (0..grid.rows / side).flat_map(move |y| (0..grid.columns / side).map(move |x| [x, y]));
        let (mut cells, mut block) = (vec![[0; CELL_CHANNELS]; grid.count()], Default::default());
        for tile in squares(TILE_CELLS) {
            take_in(scene, tile, &mut block, &mut TileColours::default());
            for (first, row) in row_starts(grid, tile).zip(&block) {
                cells[first..][..TILE_CELLS].copy_from_slice(&row.map(|cell| cell.map(with_offset)));
            }
        }
        let worth_a_look = TileSet::worth_a_look(scene, scene.changes);
        Self {
            columns: grid.columns,
            origin: grid.point(0),
            cell_mm: grid.cell_mm,
            cells,
            leans: squares(SPOT_CELLS).map(|spot| viewpoint.parallax.at(spot, SPOT_CELLS)).collect(),
            tiles: squares(TILE_CELLS).map(|tile| worth_a_look.contains(tile)).collect(),
        }
    }
}

/// A cell's input as the first layer takes it. It is kept without the offset, so that an empty slot's zeros are neutral.
#[inline(always)]
pub fn with_offset(kept: u8) -> u8 {
    kept.wrapping_add(SIGNED_OFFSET)
}

/// Each cell's input is its colour, how sharply the print changes there, how its colour differs from the mat in this
/// light, and the root of its brightness, which tells dark things apart.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn take_in(
    scene: &Scene<'_>,
    tile: Tile,
    inputs: &mut Block<TILE_CELLS, CELL_CHANNELS>,
    looked_at: &mut TileColours,
) {
    let [left, top] = tile.map(|along| along * TILE_CELLS);
    let gain = |right: usize, down: usize| scene.light.gains.between(left + right, top + down);
    let (upper, lower) = ([gain(0, 0), gain(TILE_CELLS, 0)], [gain(0, TILE_CELLS), gain(TILE_CELLS, TILE_CELLS)]);
    let mut mat = TileColours::default();
    for (row, first) in row_starts(scene.cells, tile).enumerate() {
        looked_at[row].copy_from_slice(&scene.overview[first..][..TILE_CELLS]);
        mat[row].copy_from_slice(&scene.mat.0[first..][..TILE_CELLS]);
    }
    const COUNT: usize = TILE_CELLS * TILE_CELLS;
    let (seen, mat, mut halves) = (looked_at.as_flattened(), mat.as_flattened(), [[0; COUNT]; 2]);
    let squeezed = |levels: f32| {
        let most = f32::from(MOST_STEPS - SIGNED_OFFSET);
        nearest_whole(f32::from(SIGNED_OFFSET) + most * levels / (levels.abs() + HALF_DIFFERENCE))
    };
    for i in 0..COUNT {
        let share = |cell: usize| cell as i32 as f32 / TILE_CELLS as f32;
        let (across, down) = (share(i % TILE_CELLS), share(i / TILE_CELLS));
        let gains = mix(mix(upper[0], lower[0], down), mix(upper[1], lower[1], down), across);
        let (levels, print) = (unpack(seen[i]), unpack(mat[i]));
        let change = |channel: usize| squeezed(levels[channel] - smaller(relit(print[channel], gains[channel]), 255.0));
        let root = nearest_whole(f32::from(MOST_STEPS) * (grey(levels) * (1.0 / 255.0)).sqrt());
        halves[0][i] = seen[i] >> 1 & 0x7f_7f7f | squeezed((mat[i] >> 24) as i32 as f32) << 24;
        halves[1][i] = change(0) | change(1) << 8 | change(2) << 16 | root << 24;
    }
    for (i, input) in inputs.as_flattened_mut().iter_mut().enumerate() {
        *input = (u64::from(halves[0][i]) | u64::from(halves[1][i]) << 32).to_le_bytes();
    }
    for byte in inputs.as_flattened_mut().as_flattened_mut() {
        *byte = byte.wrapping_sub(SIGNED_OFFSET);
    }
}
