//! The multiplication that takes most of a network's time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x16, i16x8, u32x4};

/// The outputs that are worked out together.
pub const LANES: usize = 16;
/// The inputs that are taken at each step. A row's length is a multiple of this.
const GROUP: usize = 4;
/// Six places by sixteen outputs fill twelve of a processor's sixteen vector registers.
pub const PLACES: usize = 6;

/// The weights of one group of inputs, by output and then input.
#[repr(align(64))]
struct GroupWeights([i8; LANES * GROUP]);

/// The weights and the biases of [`LANES`] outputs.
pub struct WeightBlock<const ROWS: usize, const ROW: usize> {
    groups: Vec<GroupWeights>,
    biases: [i16; LANES],
}

/// Where the inputs of some places lie. Windows may overlap, so that nothing need be copied for each.
#[derive(Clone, Copy)]
pub struct Windows<'a> {
    /// None is over 127.
    pub numbers: &'a [u8],
    /// The first number of each place.
    pub starts: &'a [usize],
    /// From the start of one of its rows to the next.
    pub row_step: usize,
}

impl<const ROWS: usize, const ROW: usize> WeightBlock<ROWS, ROW> {
    /// `weight` takes an input and a lane.
    pub fn new(weight: impl Fn(usize, usize) -> i8, biases: [i16; LANES]) -> Self {
        const { assert!(ROW.is_multiple_of(GROUP)) };
        let group = |first: usize| GroupWeights(std::array::from_fn(|i| weight(first + i % GROUP, i / GROUP)));
        Self { groups: (0..ROWS * ROW).step_by(GROUP).map(group).collect(), biases }
    }

    /// Works through `AT_ONCE` places at a time. `add` adds one group's products to a place's partial sums, and `total`
    /// gathers those by lane.
    #[inline(always)]
    fn run<Partial: Copy, const AT_ONCE: usize, const OUTPUTS: usize>(
        &self,
        (windows, first_output, sums): (Windows, usize, &mut [[i16; OUTPUTS]]),
        zero: Partial,
        add: impl Fn(&mut Partial, [u8; GROUP], &GroupWeights),
        total: impl Fn(Partial) -> [i16; LANES],
    ) {
        for (starts, sums) in windows.starts.chunks(AT_ONCE).zip(sums.chunks_mut(AT_ONCE)) {
            let mut partials = [zero; AT_ONCE];
            for (row, groups) in self.groups[..ROWS * ROW / GROUP].chunks_exact(ROW / GROUP).enumerate() {
                let mut inputs = [windows.numbers[..ROW].as_chunks::<GROUP>().0; AT_ONCE];
                for place in 0..AT_ONCE {
                    let start = starts[place.min(starts.len() - 1)];
                    inputs[place] = windows.numbers[start + row * windows.row_step..][..ROW].as_chunks().0;
                }
                for (group, weights) in groups.iter().enumerate() {
                    for place in 0..AT_ONCE {
                        add(&mut partials[place], inputs[place][group], weights);
                    }
                }
            }
            for (place, partial) in partials.into_iter().enumerate() {
                let mut totals = total(partial);
                totals.iter_mut().zip(self.biases).for_each(|(total, bias)| *total = total.wrapping_add(bias));
                if let Some(sums) = sums.get_mut(place) {
                    sums[first_output..][..LANES.min(OUTPUTS)].copy_from_slice(&totals[..LANES.min(OUTPUTS)]);
                }
            }
        }
    }
}

/// Fills in each place's sums from `first_output` on.
pub fn multiply<const ROWS: usize, const ROW: usize, const OUTPUTS: usize>(
    block: &WeightBlock<ROWS, ROW>,
    windows: Windows,
    first_output: usize,
    sums: &mut [[i16; OUTPUTS]],
) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        return with_avx2(avx2, block, (windows, first_output, sums));
    }
    dispatch!(Level::baseline(), simd => portably(simd, block, (windows, first_output, sums)));
}

/// On Arm this compiles to instructions that each multiply eight pairs of bytes and add them on.
#[inline(always)]
fn portably<S: Simd, const ROWS: usize, const ROW: usize, const OUTPUTS: usize>(
    simd: S,
    block: &WeightBlock<ROWS, ROW>,
    work: (Windows, usize, &mut [[i16; OUTPUTS]]),
) {
    let add = |partial: &mut [[i16x8<S>; 2]; LANES / GROUP], inputs: [u8; GROUP], weights: &GroupWeights| {
        let inputs: i8x16<S> = u32x4::splat(simd, u32::from_le_bytes(inputs)).bitcast();
        for ([low, high], weights) in partial.iter_mut().zip(weights.0.as_chunks::<16>().0) {
            let products = simd.widening_mul_i8x16(inputs, i8x16::simd_from(simd, *weights));
            (*low, *high) = (*low + products.0, *high + products.1);
        }
    };
    let total = |partial: [[i16x8<S>; 2]; LANES / GROUP]| {
        let of_lane = |lane: usize| &partial.as_flattened()[lane / 2].as_slice()[lane % 2 * GROUP..][..GROUP];
        std::array::from_fn(|lane| of_lane(lane).iter().copied().fold(0, i16::wrapping_add))
    };
    block.run::<_, 2, OUTPUTS>(work, [[i16x8::splat(simd, 0); 2]; LANES / GROUP], add, total);
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// One instruction multiplies 32 pairs of bytes, and the compiler does not find it unaided.
    fn with_avx2<const ROWS: usize, const ROW: usize, const OUTPUTS: usize>(
        avx2: Avx2,
        block: &WeightBlock<ROWS, ROW>,
        work: (Windows<'_>, usize, &mut [[i16; OUTPUTS]]),
    ) {
        use std::arch::x86_64::*;

        use fearless_simd::{i8x32, i16x16};

        let add = |partial: &mut [__m256i; 2], inputs: [u8; GROUP], weights: &GroupWeights| {
            let inputs = _mm256_set1_epi32(i32::from_le_bytes(inputs));
            for (partial, weights) in partial.iter_mut().zip(weights.0.as_chunks::<32>().0) {
                let products = _mm256_maddubs_epi16(inputs, i8x32::simd_from(avx2, *weights).into());
                *partial = _mm256_add_epi16(*partial, products);
            }
        };
        let total = |[low, high]: [__m256i; 2]| {
            let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_hadd_epi16(low, high));
            i16x16::simd_from(avx2, in_order).into()
        };
        block.run::<_, PLACES, OUTPUTS>(work, [_mm256_setzero_si256(); 2], add, total);
    }
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_give_the_plain_sums_even_when_a_partial_sum_wraps_round() {
        let mut random = fastrand::Rng::with_seed(9);
        let weights: Vec<[i8; LANES]> = (0..80).map(|_| std::array::from_fn(|_| random.i8(-127..))).collect();
        let numbers: Vec<u8> = (0..200).map(|_| random.u8(..128)).collect();
        let biases = std::array::from_fn(|_| random.i16(..));
        let block = WeightBlock::<2, 40>::new(|input, lane| weights[input][lane], biases);
        let starts = [0, 3, 6, 9, 40, 43, 46, 49];
        let plain: [[i16; LANES]; 8] = starts.map(|start| {
            let product =
                |i: usize, lane: usize| i32::from(numbers[start + i / 40 * 70 + i % 40]) * i32::from(weights[i][lane]);
            std::array::from_fn(|lane| {
                ((0..80).map(|i| product(i, lane)).sum::<i32>() + i32::from(biases[lane])) as i16
            })
        });
        let (windows, mut fastest, mut portable) =
            (Windows { numbers: &numbers, starts: &starts, row_step: 70 }, [[0; LANES]; 8], [[0; LANES]; 8]);
        multiply(&block, windows, 0, &mut fastest);
        dispatch!(Level::baseline(), simd => portably(simd, &block, (windows, 0, &mut portable)));
        assert_eq!([fastest, portable], [plain; 2]);
    }
}
