//! The numbers that pass between the network's layers.

use super::slots::Slots;
use super::tiles::Tile;

/// A column and a row.
pub type Place = [usize; 2];

/// `CHANNELS` numbers for each of a tile's places, row by row.
pub type Block<const SIDE: usize, const CHANNELS: usize, Number = u8> = [[[Number; CHANNELS]; SIDE]; SIDE];

/// A place between others is given in so many steps from one to the next. This and a tile's side are powers of two.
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

    /// Interpolates between places, at `COUNT` points that are given in [`PLACE_STEPS`].
    #[inline(always)]
    pub fn between<const COUNT: usize>(&self, slots: &Slots, [xs, ys]: &[[i32; COUNT]; 2], blends: &mut [u8]) {
        const WHOLE: u16 = (PLACE_STEPS * PLACE_STEPS) as u16;
        let (side, all) = (SIDE as i32, self.0.as_flattened().as_flattened());
        let (mut tiles, mut within, mut shares) = ([[0; COUNT]; 4], [[0; COUNT]; 4], [[0; COUNT]; 4]);
        for corner in 0..4 {
            let either = |steps: i32, onwards: i32| {
                let (place, past) = (steps >> PLACE_STEPS.ilog2(), steps & (PLACE_STEPS - 1));
                (place.wrapping_add(onwards), if onwards == 0 { PLACE_STEPS - past } else { past })
            };
            for i in 0..COUNT {
                let ((x, across), (y, down)) = (either(xs[i], corner as i32 % 2), either(ys[i], corner as i32 / 2));
                tiles[corner][i] = slots.number([x >> side.ilog2(), y >> side.ilog2()]);
                (within[corner][i], shares[corner][i]) = ((y & (side - 1)) * side + (x & (side - 1)), across * down);
            }
        }
        for (i, blend) in blends.as_chunks_mut::<CHANNELS>().0[..COUNT].iter_mut().enumerate() {
            let mut sums = [WHOLE / 2; CHANNELS];
            for corner in 0..4 {
                let features = &all[slots.of_number(tiles[corner][i]) * SIDE * SIDE + within[corner][i] as usize];
                for (sum, feature) in sums.iter_mut().zip(features) {
                    *sum = sum.wrapping_add(u16::from(*feature).wrapping_mul(shares[corner][i] as u16));
                }
            }
            blend.iter_mut().zip(sums).for_each(|(blend, sum)| *blend = (sum / WHOLE) as u8);
        }
    }
}

impl<const CHANNELS: usize> Features<1, CHANNELS> {
    /// A tile and the eight that lie two tiles from it.
    #[inline(always)]
    pub fn every_other(&self, slots: &Slots, [x, y]: Tile, into: &mut Block<3, CHANNELS>) {
        for (step, into) in (0..9).zip(into.as_flattened_mut()) {
            let number = slots.number([x as i32 + step % 3 * 2 - 2, y as i32 + step / 3 * 2 - 2]);
            *into = self.0[slots.of_number(number)][0][0];
        }
    }
}
