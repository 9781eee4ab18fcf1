//! The numbers that pass between the network's layers.

use super::slots::Slots;
use super::tiles::Tile;

/// A column and a row.
pub type Place = [usize; 2];

/// `CHANNELS` numbers for each of a tile's places, row by row.
pub type Block<const SIDE: usize, const CHANNELS: usize> = [[[f32; CHANNELS]; SIDE]; SIDE];

/// A block for each slot.
#[derive(Default)]
pub struct Features<const SIDE: usize, const CHANNELS: usize>(Vec<Block<SIDE, CHANNELS>>);

impl<const SIDE: usize, const CHANNELS: usize> Features<SIDE, CHANNELS> {
    pub fn places([x, y]: Tile) -> impl Iterator<Item = Place> {
        (0..SIDE * SIDE).map(move |i| [x * SIDE + i % SIDE, y * SIDE + i / SIDE])
    }

    #[inline(always)]
    pub fn block(&self, slots: &Slots, tile: Tile) -> &Block<SIDE, CHANNELS> {
        &self.0[slots.of(tile)]
    }

    /// `tile` must have a slot.
    #[inline(always)]
    pub fn block_mut(&mut self, slots: &Slots, tile: Tile) -> &mut Block<SIDE, CHANNELS> {
        if self.0.len() < slots.count() {
            self.0.resize(slots.count(), [[[0.0; CHANNELS]; SIDE]; SIDE]);
        }
        &mut self.0[slots.of(tile)]
    }

    #[inline(always)]
    pub fn at(&self, slots: &Slots, [x, y]: Place) -> &[f32; CHANNELS] {
        &self.block(slots, [x / SIDE, y / SIDE])[y % SIDE][x % SIDE]
    }

    /// A square of places that begins one above and to the left of a tile's first.
    #[inline(always)]
    pub fn surround<const WIDE: usize>(&self, slots: &Slots, tile: Tile, into: &mut Block<WIDE, CHANNELS>) {
        let around = slots.around(tile);
        for (y, line) in (SIDE - 1..).zip(into) {
            let [left, own, right] = around[y / SIDE];
            line[0] = self.0[left][y % SIDE][SIDE - 1];
            line[1..=SIDE].copy_from_slice(&self.0[own][y % SIDE]);
            if let Some(last) = line.get_mut(SIDE + 1) {
                *last = self.0[right][y % SIDE][0];
            }
        }
    }

    #[inline(always)]
    fn anywhere(&self, slots: &Slots, x: i32, y: i32) -> &[f32; CHANNELS] {
        let side = SIDE as i32;
        let block = &self.0[slots.of_any([x.div_euclid(side), y.div_euclid(side)])];
        &block[y.rem_euclid(side) as usize][x.rem_euclid(side) as usize]
    }

    /// Interpolates between places.
    #[inline(always)]
    pub fn between(&self, slots: &Slots, [x, y]: [f32; 2]) -> [f32; CHANNELS] {
        /// Keeps the place positive, so that cutting off its fraction rounds down.
        const SHIFT: i32 = 64;
        let (column, row) = ((x + SHIFT as f32) as i32 - SHIFT, (y + SHIFT as f32) as i32 - SHIFT);
        let (across, down) = (x - column as f32, y - row as f32);
        let (a, b) = (self.anywhere(slots, column, row), self.anywhere(slots, column + 1, row));
        let (c, d) = (self.anywhere(slots, column, row + 1), self.anywhere(slots, column + 1, row + 1));
        let mut blend = [0.0; CHANNELS];
        for i in 0..CHANNELS {
            let (upper, lower) = (a[i] + (b[i] - a[i]) * across, c[i] + (d[i] - c[i]) * across);
            blend[i] = upper + (lower - upper) * down;
        }
        blend
    }
}

impl<const CHANNELS: usize> Features<1, CHANNELS> {
    /// A tile and the eight that lie two tiles from it.
    #[inline(always)]
    pub fn every_other(&self, slots: &Slots, [x, y]: Tile, into: &mut Block<3, CHANNELS>) {
        for (step, into) in (0..9).zip(into.as_flattened_mut()) {
            *into = *self.anywhere(slots, x as i32 + step % 3 * 2 - 2, y as i32 + step / 3 * 2 - 2);
        }
    }
}
