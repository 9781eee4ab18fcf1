//! What the network is given.

use multiversion::multiversion;

use super::features::Block;
use super::tiles::{Parallax, SPOT_CELLS, TILE_CELLS, Tile, TileSet, row_starts};
use crate::geometry::TablePoint;
use crate::vision::detect::numbers::{mix, smaller, unpack};
use crate::vision::detect::scene::Scene;
use crate::vision::light_gains::relit;

/// A difference from the mat of this many levels is given to the network as half of the largest.
const HALF_DIFFERENCE: f32 = 24.0;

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

    /// How far one cell of height shifts a thing in x, in y and in all, and whether the mat is known.
    #[inline(always)]
    pub fn at(self, spot: [usize; 2]) -> [f32; 4] {
        let [x, y] = self.parallax.at(spot, SPOT_CELLS);
        [x, y, (x * x + y * y).sqrt(), f32::from(self.has_bare)]
    }
}

/// The input for the whole overview, row by row.
pub struct NetworkInput {
    pub columns: usize,
    /// The middle of the first cell.
    pub origin: TablePoint,
    pub cell_mm: f64,
    pub cells: Vec<[f32; 6]>,
    pub spots: Vec<[f32; 4]>,
    /// Whether each tile is worth a look.
    pub tiles: Vec<bool>,
}

impl NetworkInput {
    pub(in crate::vision::detect) fn of(scene: &Scene) -> Self {
        let (grid, viewpoint) = (scene.cells, Viewpoint::of(scene));
        let squares =
            |side: usize| (0..grid.rows / side).flat_map(move |y| (0..grid.columns / side).map(move |x| [x, y]));
        let (mut cells, mut block) = (vec![[0.0; 6]; grid.count()], Default::default());
        for tile in squares(TILE_CELLS) {
            take_in(scene, tile, &mut block, &mut TileColours::default());
            for (first, row) in row_starts(grid, tile).zip(&block) {
                cells[first..][..TILE_CELLS].copy_from_slice(row);
            }
        }
        let worth_a_look = TileSet::worth_a_look(scene, scene.changes);
        Self {
            columns: grid.columns,
            origin: grid.point(0),
            cell_mm: grid.cell_mm,
            cells,
            spots: squares(SPOT_CELLS).map(|spot| viewpoint.at(spot)).collect(),
            tiles: squares(TILE_CELLS).map(|tile| worth_a_look.contains(tile)).collect(),
        }
    }
}

/// Each cell's input is its colour, and how that differs from the mat in this light.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn take_in(scene: &Scene<'_>, tile: Tile, inputs: &mut Block<TILE_CELLS, 6>, looked_at: &mut TileColours) {
    let [left, top] = tile.map(|along| along * TILE_CELLS);
    let gain = |right: usize, down: usize| scene.light.gains.between(left + right, top + down);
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
            let difference = levels[channel] - smaller(relit(print[channel], gains[channel]), 255.0);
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
