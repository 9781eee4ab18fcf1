//! The numbers that pass between the network's layers.

use super::slots::Slots;
use super::tiles::Tile;

/// A column and a row.
pub type Place = [usize; 2];

/// `CHANNELS` numbers for each of a tile's places, row by row.
pub type Block<const SIDE: usize, const CHANNELS: usize, Number = u8> = [[[Number; CHANNELS]; SIDE]; SIDE];

/// A place between others is given in so many steps from one to the next.
pub const PLACE_STEPS: i32 = 8;

/// A block for each slot.
#[derive(Default)]
pub struct Features<const SIDE: usize, const CHANNELS: usize, Number = u8>(Vec<Block<SIDE, CHANNELS, Number>>);

/// The places of a tile that is `SIDE` places wide, row by row.
#[inline(always)]
pub fn places<const SIDE: usize>([x, y]: Tile) -> impl Iterator<Item = Place> {
    (0..SIDE * SIDE).map(move |i| [x * SIDE + i % SIDE, y * SIDE + i / SIDE])
}

impl<const SIDE: usize, const CHANNELS: usize, Number: Copy + Default> Features<SIDE, CHANNELS, Number> {
    #[inline(always)]
    pub fn block(&self, slots: &Slots, tile: Tile) -> &Block<SIDE, CHANNELS, Number> {
        &self.0[slots.of(tile)]
    }

    /// `tile` must have a slot.
    #[inline(always)]
    pub fn block_mut(&mut self, slots: &Slots, tile: Tile) -> &mut Block<SIDE, CHANNELS, Number> {
        if self.0.len() < slots.count() {
            self.0.resize(slots.count(), [[[Number::default(); CHANNELS]; SIDE]; SIDE]);
        }
        &mut self.0[slots.of(tile)]
    }

    #[inline(always)]
    pub fn at(&self, slots: &Slots, [x, y]: Place) -> &[Number; CHANNELS] {
        &self.block(slots, [x / SIDE, y / SIDE])[y % SIDE][x % SIDE]
    }
}

impl<const SIDE: usize, const CHANNELS: usize> Features<SIDE, CHANNELS> {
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
    fn anywhere(&self, slots: &Slots, x: i32, y: i32) -> &[u8; CHANNELS] {
        let side = SIDE as i32;
        let block = &self.0[slots.of_any([x.div_euclid(side), y.div_euclid(side)])];
        &block[y.rem_euclid(side) as usize][x.rem_euclid(side) as usize]
    }

    /// Interpolates between places, which are given in [`PLACE_STEPS`].
    #[inline(always)]
    pub fn between(&self, slots: &Slots, [x, y]: [i32; 2]) -> [u8; CHANNELS] {
        const WHOLE: u16 = PLACE_STEPS as u16;
        let (column, row) = (x.div_euclid(PLACE_STEPS), y.div_euclid(PLACE_STEPS));
        let (across, down) = (x.rem_euclid(PLACE_STEPS) as u16, y.rem_euclid(PLACE_STEPS) as u16);
        let mut sums = [WHOLE * WHOLE / 2; CHANNELS];
        for (row, share_of_row) in [(row, WHOLE - down), (row + 1, down)] {
            for (column, share) in [(column, WHOLE - across), (column + 1, across)] {
                let (features, share) = (self.anywhere(slots, column, row), share * share_of_row);
                for i in 0..CHANNELS {
                    sums[i] = sums[i].wrapping_add(u16::from(features[i]).wrapping_mul(share));
                }
            }
        }
        let mut blend = [0; CHANNELS];
        blend.iter_mut().zip(sums).for_each(|(blend, sum)| *blend = (sum / (WHOLE * WHOLE)) as u8);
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
