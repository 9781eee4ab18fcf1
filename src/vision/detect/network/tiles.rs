//! Picks the parts of the table that the network has to look at.

use fixedbitset::FixedBitSet;

use crate::geometry::{Eye, TablePoint};
use crate::vision::detect::coarse::change::Change;
use crate::vision::detect::coarse::overview::Cells;
use crate::vision::detect::numbers::{brightest, dimmest};
use crate::vision::detect::scene::Scene;

/// A tile is a square of the overview that the network evaluates, or skips, as a whole.
pub const TILE_CELLS: usize = 8;
/// A spot is one of the network's output cells.
pub const SPOT_CELLS: usize = 4;

/// A cell in shade counts for less than one that has changed outright. Raising that spends time on shadows.
const SHADE_WEIGHT: u32 = 4;
const FULL_WEIGHT: u32 = 8;
/// A tile is looked at if this many cells in and just round it have changed. Raising it loses dark hulls on dark mats.
const LEAST_CHANGED: u32 = 6;
/// The same with no bare mat, where every star counts as a change.
const LEAST_CHANGED_UNAIDED: u32 = 14;
/// A tile with this many changed cells that no counter explains may hold a hull.
const LEAST_OF_A_HULL: u32 = 6;
/// A base may lie under a hull at any of these heights, in cells, and not differ from the mat at all.
const HULL_HEIGHTS: [f64; 3] = [8.0, 16.0, 24.0];
/// Raising it spends time on ground where a black base would show.
const DARK_MAT_LEVEL: f32 = 70.0;
/// A paler mat has no stars, and a white base on it shows only by its rod and its edge. So all round those is looked at.
const PALE_MAT_LEVEL: f32 = 140.0;

/// A column and a row of tiles.
pub type Tile = [usize; 2];

/// How far a thing seems to shift across the table for each cell of its height, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parallax {
    foot: [f32; 2],
    per_cell: f32,
}

impl Parallax {
    /// The network has seen no steeper slant.
    const MOST: f32 = 2.8;

    pub fn new(cells: Cells, eye: Eye) -> Self {
        Self { foot: cells.place(eye.foot).map(|along| along as f32), per_cell: (cells.cell_mm / eye.height_mm) as f32 }
    }

    /// In the middle of a square of cells, counted in such squares.
    #[inline(always)]
    pub fn at(self, square: [usize; 2], side_cells: usize) -> [f32; 2] {
        let middle = |axis: usize| (square[axis] * side_cells) as i32 as f32 + (side_cells - 1) as f32 / 2.0;
        [0, 1].map(|axis| ((middle(axis) - self.foot[axis]) * self.per_cell).clamp(-Self::MOST, Self::MOST))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TileSet {
    pub counts: Tile,
    members: FixedBitSet,
}

impl TileSet {
    pub fn empty(cells: Cells) -> Self {
        let counts = [cells.columns, cells.rows].map(|count| count / TILE_CELLS);
        Self { counts, members: FixedBitSet::with_capacity(counts[0] * counts[1]) }
    }

    /// Where `rest` holds a change that no counter explains, and where the base of such a thing may stand.
    pub fn worth_a_look(scene: &Scene, rest: &[Change]) -> Self {
        let (cells, has_bare) = (scene.cells, scene.bare.is_some());
        let parallax = Parallax::new(cells, scene.source.view.eye);
        let mut set = Self::empty(cells);
        for (tile, changed, changed_nearby) in changed_tiles(cells, rest) {
            let is_pale = dimmest(scene.mat_colour((tile[1] * cells.columns + tile[0]) * TILE_CELLS)) > PALE_MAT_LEVEL;
            let least = if has_bare || is_pale { LEAST_CHANGED } else { LEAST_CHANGED_UNAIDED };
            // The spots round about count for half.
            if changed + changed_nearby < 2 * least * FULL_WEIGHT {
                continue;
            }
            if has_bare && !is_pale && is_only_shade(cells, rest, tile) {
                continue;
            }
            set.insert(tile);
            if is_pale {
                let [x, y] = tile;
                [[x.saturating_sub(1), y], [x + 1, y], [x, y.saturating_sub(1)], [x, y + 1]]
                    .into_iter()
                    .for_each(|it| set.insert(it));
            }
            if changed >= LEAST_OF_A_HULL.max(least) * FULL_WEIGHT {
                let shift = parallax.at(tile, TILE_CELLS).map(|along| f64::from(along) / TILE_CELLS as f64);
                for height in HULL_HEIGHTS {
                    let along = |axis: usize| (tile[axis] as f64 - shift[axis] * height + 0.5) as usize;
                    let below = [0, 1].map(|axis| along(axis).min(set.counts[axis] - 1));
                    if !set.contains(below) && may_hide_a_base(scene, below) {
                        set.insert(below);
                    }
                }
            }
        }
        set
    }

    /// Takes in the tiles that a disc of a counter's size touches.
    pub fn insert_round(&mut self, cells: Cells, centre: TablePoint) {
        let [x, y] = cells.place(centre);
        for (across, down) in [(-3.0, -3.0), (4.0, -3.0), (-3.0, 4.0), (4.0, 4.0)] {
            self.insert([x + across, y + down].map(|along| along as usize / TILE_CELLS));
        }
    }

    /// One beyond the edge stands for the nearest.
    pub fn insert(&mut self, [x, y]: Tile) {
        self.members.insert(y.min(self.counts[1] - 1) * self.counts[0] + x.min(self.counts[0] - 1));
    }

    pub fn contains(&self, [x, y]: Tile) -> bool {
        self.members[y * self.counts[0] + x]
    }

    pub fn iter(&self) -> impl Iterator<Item = Tile> {
        let columns = self.counts[0];
        self.members.ones().map(move |index| [index % columns, index / columns])
    }

    /// The members that lie within `reach` tiles of one of `others`, none of which may be given twice.
    pub fn near(&self, others: &[Tile], reach: impl Fn(Tile) -> usize) -> Vec<Tile> {
        if others.iter().filter(|tile| self.contains(**tile)).count() == self.members.count_ones(..) {
            return self.iter().collect();
        }
        let mut near = vec![false; self.members.len()];
        for &tile in others {
            let reach = reach(tile);
            let span = |axis: usize| tile[axis].saturating_sub(reach)..(tile[axis] + reach + 1).min(self.counts[axis]);
            for row in span(1) {
                near[row * self.counts[0]..][span(0)].fill(true);
            }
        }
        self.iter().filter(|[x, y]| near[y * self.counts[0] + x]).collect()
    }
}

/// Whether nothing but a shadow lies in a tile or within a spot of it.
fn is_only_shade(cells: Cells, changes: &[Change], [x, y]: Tile) -> bool {
    let span = |at: usize, count: usize| {
        (at * TILE_CELLS).saturating_sub(SPOT_CELLS)..((at + 1) * TILE_CELLS + SPOT_CELLS).min(count)
    };
    let is_a_thing = |change: &Change| matches!(change, Change::Black | Change::Body);
    !span(y, cells.rows).any(|row| changes[row * cells.columns..][span(x, cells.columns)].iter().any(is_a_thing))
}

/// Only on a dark mat can a base leave no trace at all.
fn may_hide_a_base(scene: &Scene, tile: Tile) -> bool {
    let has_changed = |first: usize| scene.changes[first..][..TILE_CELLS].iter().any(|change| *change != Change::None);
    let is_dark = |first: usize| brightest(scene.mat_colour(first + TILE_CELLS / 2)) < DARK_MAT_LEVEL;
    row_starts(scene.cells, tile).any(|first| has_changed(first) || is_dark(first))
}

/// The first cell of each of a tile's rows.
pub fn row_starts(cells: Cells, [x, y]: Tile) -> impl Iterator<Item = usize> {
    (0..TILE_CELLS).map(move |row| (y * TILE_CELLS + row) * cells.columns + x * TILE_CELLS)
}

/// Each tile that has a change in or beside it, with the weight of those in it, and of those and the spots round it.
fn changed_tiles(cells: Cells, changes: &[Change]) -> Vec<(Tile, u32, u32)> {
    let (weights, columns) = (weight_by_spot(cells, changes), cells.columns / SPOT_CELLS);
    let (mut tiles, mut own, mut nearby) = (Vec::new(), vec![0_u16; columns + 2], vec![0_u16; columns + 2]);
    for y in 0..cells.rows / TILE_CELLS {
        for (sums, reach) in [(&mut own, 0), (&mut nearby, 1)] {
            sums.fill(0);
            for line in weights.chunks_exact(columns).take(2 * y + 2 + reach).skip((2 * y).saturating_sub(reach)) {
                sums[1..].iter_mut().zip(line).for_each(|(sum, weight)| *sum = sum.wrapping_add((*weight).into()));
            }
        }
        for (x, four) in nearby.windows(4).step_by(2).enumerate() {
            let around = four[0] + four[1] + four[2] + four[3];
            if around > 0 {
                tiles.push(([x, y], (own[2 * x + 1] + own[2 * x + 2]).into(), around.into()));
            }
        }
    }
    tiles
}

fn weight_by_spot(cells: Cells, changes: &[Change]) -> Vec<u8> {
    let columns = cells.columns / SPOT_CELLS;
    let mut counts = vec![0; changes.len() / (SPOT_CELLS * SPOT_CELLS)];
    let mut by_column = vec![0_u8; cells.columns];
    for (band, counts) in changes.chunks_exact(cells.columns * SPOT_CELLS).zip(counts.chunks_exact_mut(columns)) {
        by_column.fill(0);
        for line in band.chunks_exact(cells.columns) {
            for (sum, change) in by_column.iter_mut().zip(line) {
                let weight = u8::from(*change != Change::None)
                    * if *change == Change::Shade { SHADE_WEIGHT as u8 } else { FULL_WEIGHT as u8 };
                *sum = sum.wrapping_add(weight);
            }
        }
        for (count, four) in counts.iter_mut().zip(by_column.as_chunks::<SPOT_CELLS>().0) {
            *count = four.iter().fold(0, |sum: u8, each| sum.wrapping_add(*each));
        }
    }
    counts
}
