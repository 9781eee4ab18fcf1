//! Where each tile's numbers are kept. Only the tiles in use have any, close together, so that they stay in the cache.

use super::tiles::Tile;

/// The slot of every tile that is left out, and of all beyond the edge. It holds only zeros.
const EMPTY: usize = 0;

pub struct Slots {
    /// With a border one tile wide.
    columns: usize,
    rows: usize,
    by_tile: Vec<u32>,
    free: Vec<u32>,
    count: usize,
}

impl Slots {
    pub fn new([columns, rows]: Tile) -> Self {
        let (columns, rows) = (columns + 2, rows + 2);
        Self { columns, rows, by_tile: vec![0; columns * rows], free: Vec::new(), count: 1 }
    }

    /// How many slots there have ever been at once.
    pub fn count(&self) -> usize {
        self.count
    }

    fn index(&self, [x, y]: Tile) -> usize {
        (y + 1) * self.columns + x + 1
    }

    #[inline(always)]
    pub fn of(&self, tile: Tile) -> usize {
        self.by_tile[self.index(tile)] as usize
    }

    /// The number by which [`Self::of_number`] knows a tile that may lie anywhere. Many can be worked out in vectors.
    #[inline(always)]
    pub fn number(&self, [x, y]: [i32; 2]) -> i32 {
        let within = |at: i32, count: usize| at.wrapping_add(1).max(0).min(count as i32 - 1);
        within(y, self.rows).wrapping_mul(self.columns as i32).wrapping_add(within(x, self.columns))
    }

    #[inline(always)]
    pub fn of_number(&self, number: i32) -> usize {
        self.by_tile[number as usize] as usize
    }

    /// The slots of a tile and its eight neighbours, row by row.
    #[inline(always)]
    pub fn around(&self, [x, y]: Tile) -> [[usize; 3]; 3] {
        std::array::from_fn(|row| std::array::from_fn(|i| self.by_tile[(y + row) * self.columns + x + i] as usize))
    }

    pub fn occupy(&mut self, tile: Tile) {
        let index = self.index(tile);
        if self.of(tile) == EMPTY {
            self.by_tile[index] = self.free.pop().unwrap_or_else(|| {
                self.count += 1;
                self.count as u32 - 1
            });
        }
    }

    /// `tile` must have a slot.
    pub fn vacate(&mut self, tile: Tile) {
        let index = self.index(tile);
        self.free.push(std::mem::take(&mut self.by_tile[index]));
    }
}
