//! One layer's weights, and what is done with its sums. `scripts/train/network/layer.py` rounds in the same way.
//!
//! Features are whole numbers up to 127 and weights are signed bytes. Training keeps every sum within sixteen bits, so
//! a partial sum may wrap round and the total is still right. All processors give exactly the same answers.

use super::multiply::{LANES, Sums, WeightBlock, Windows, multiply};

/// How many steps make 1, in a feature and in a sum.
pub const FEATURE_STEPS: i16 = 8;
pub const SUM_STEPS: i16 = 1024;
pub const MOST_STEPS: u8 = 127;
/// Inputs that may be negative are given with this many steps added.
pub const SIGNED_OFFSET: u8 = 64;

/// A layer that takes `ROWS` rows of `ROW` numbers at each place, and gives `OUTPUTS` sums.
pub struct NetworkLayer<const ROWS: usize, const ROW: usize, const OUTPUTS: usize> {
    blocks: Vec<WeightBlock<ROWS, ROW>>,
}

impl<const ROWS: usize, const ROW: usize, const OUTPUTS: usize> NetworkLayer<ROWS, ROW, OUTPUTS> {
    /// Takes its weights, by input and then output, and then its 16-bit biases, from the front of `bytes`.
    pub fn take(bytes: &mut &[u8]) -> Self {
        let (weights, rest) = bytes.split_at(ROWS * ROW * OUTPUTS);
        let (biases, rest) = rest.split_at(2 * OUTPUTS);
        *bytes = rest;
        let block = |first: usize| {
            let weight = |input: usize, lane: usize| {
                weights[input * OUTPUTS..][first..OUTPUTS].get(lane).map_or(0, |byte| byte.cast_signed())
            };
            let bias = |lane: usize| biases.as_chunks().0.get(first + lane).copied().map_or(0, i16::from_le_bytes);
            WeightBlock::new(weight, std::array::from_fn(bias))
        };
        Self { blocks: (0..OUTPUTS).step_by(LANES).map(block).collect() }
    }

    /// Fills in the sums of each of the places.
    pub fn apply<Spacing, const PLACES: usize>(&self, windows: &Windows<Spacing>, sums: &mut Sums<PLACES, OUTPUTS>) {
        for (index, block) in self.blocks.iter().enumerate() {
            multiply(block, windows, index * LANES, sums);
        }
    }

    /// The sums of one place, whose rows follow each other.
    pub fn apply_once(&self, numbers: &[u8]) -> [i16; OUTPUTS] {
        let mut sums = [[[0; OUTPUTS]]];
        self.apply(&Windows::<()>::new(numbers, &[0], ROW), &mut sums);
        sums[0][0]
    }
}

/// The feature that a sum gives when an earlier feature is added to it.
#[inline(always)]
pub fn rectified(sum: i16, earlier: u8) -> u8 {
    const SHIFT: u32 = (SUM_STEPS / FEATURE_STEPS).ilog2();
    let steps = sum.saturating_add(1 << (SHIFT - 1)) >> SHIFT;
    steps.wrapping_add(earlier.into()).clamp(0, MOST_STEPS.into()) as u8
}

/// The number that a sum stands for.
#[inline(always)]
pub fn value_of(sum: i16) -> f32 {
    f32::from(sum) / f32::from(SUM_STEPS)
}
