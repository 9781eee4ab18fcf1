//! The multiplication that takes most of a network's time.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x16, i16x8, u32x4};

/// The outputs that are worked out together.
pub const LANES: usize = 16;
/// The inputs that are taken at each step. A row's length is a multiple of this.
const GROUP: usize = 4;
/// Six places by sixteen outputs fill twelve of a processor's sixteen vector registers.
pub const MOST_PLACES: usize = 6;

/// The weights of one group of inputs, by output and then input. The even outputs come first, and then the odd.
#[repr(align(64))]
struct GroupWeights([i8; LANES * GROUP]);

/// The weights and the biases of [`LANES`] outputs.
pub struct WeightBlock<const ROWS: usize, const ROW: usize> {
    groups: Vec<GroupWeights>,
    biases: [i16; LANES],
}

/// Where the inputs of some rounds of places lie. Windows may overlap, so that nothing need be copied for each.
///
/// The windows of one round begin as far apart as a `Spacing` is long, so that one pointer serves them all.
pub struct Windows<'a, Spacing> {
    /// None is over 127.
    numbers: &'a [u8],
    /// The first number of each round.
    starts: &'a [usize],
    /// From the start of one of a window's rows to the next.
    row_step: usize,
    spacing: PhantomData<Spacing>,
}

impl<'a, Spacing> Windows<'a, Spacing> {
    pub fn new(numbers: &'a [u8], starts: &'a [usize], row_step: usize) -> Self {
        Self { numbers, starts, row_step, spacing: PhantomData }
    }
}

/// By round, place and output.
pub type Sums<const PLACES: usize, const OUTPUTS: usize> = [[[i16; OUTPUTS]; PLACES]];

/// The inputs, the first output that is wanted, and where its sums go.
type Work<'a, Spacing, const PLACES: usize, const OUTPUTS: usize> =
    (&'a Windows<'a, Spacing>, usize, &'a mut Sums<PLACES, OUTPUTS>);

impl<const ROWS: usize, const ROW: usize> WeightBlock<ROWS, ROW> {
    /// `weight` takes an input and a lane.
    pub fn new(weight: impl Fn(usize, usize) -> i8, biases: [i16; LANES]) -> Self {
        const { assert!(ROW.is_multiple_of(GROUP)) };
        let lane = |order: usize| order % (LANES / 2) * 2 + order / (LANES / 2);
        let group = |first: usize| GroupWeights(std::array::from_fn(|i| weight(first + i % GROUP, lane(i / GROUP))));
        Self { groups: (0..ROWS * ROW).step_by(GROUP).map(group).collect(), biases }
    }

    /// Works through `AT_ONCE` places at a time. `add` adds one group's products to a place's partial sums, and `total`
    /// gathers those by lane.
    #[inline(always)]
    fn run<Partial: Copy, const AT_ONCE: usize, Spacing, const PLACES: usize, const OUTPUTS: usize>(
        &self,
        (windows, first_output, sums): Work<Spacing, PLACES, OUTPUTS>,
        zero: Partial,
        add: impl Fn(&mut Partial, [u8; GROUP], &GroupWeights),
        total: impl Fn(Partial) -> [i16; LANES],
    ) {
        let (spacing, at_once, lanes) = (size_of::<Spacing>(), AT_ONCE.min(PLACES), LANES.min(OUTPUTS));
        for (start, sums) in windows.starts.iter().zip(sums) {
            for (turn, sums) in sums.chunks_exact_mut(at_once).enumerate() {
                let mut partials = [zero; AT_ONCE];
                for (row, groups) in self.groups[..ROWS * ROW / GROUP].chunks_exact(ROW / GROUP).enumerate() {
                    let first = start + turn * at_once * spacing + row * windows.row_step;
                    let numbers = &windows.numbers[first..][..(at_once - 1) * spacing + ROW];
                    for (group, weights) in groups.iter().enumerate() {
                        for (place, partial) in partials.iter_mut().enumerate().take(at_once) {
                            add(partial, numbers[place * spacing..][..ROW].as_chunks().0[group], weights);
                        }
                    }
                }
                for (partial, sums) in partials.into_iter().zip(sums) {
                    let mut totals = total(partial);
                    totals.iter_mut().zip(self.biases).for_each(|(total, bias)| *total = total.wrapping_add(bias));
                    sums[first_output..][..lanes].copy_from_slice(&totals[..lanes]);
                }
            }
        }
    }
}

/// Fills in each place's sums from `first_output` on. A round has one place, or an even number up to [`MOST_PLACES`].
pub fn multiply<const ROWS: usize, const ROW: usize, Spacing, const PLACES: usize, const OUTPUTS: usize>(
    block: &WeightBlock<ROWS, ROW>,
    windows: &Windows<Spacing>,
    first_output: usize,
    sums: &mut Sums<PLACES, OUTPUTS>,
) {
    const { assert!(PLACES == 1 || PLACES.is_multiple_of(2) && PLACES <= MOST_PLACES) };
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        return avx2.vectorize(
            #[inline(always)]
            || {
                let zero = [fearless_simd::i16x16::splat(avx2, 0); 2];
                block.run::<_, PLACES, _, _, _>(
                    (windows, first_output, sums),
                    zero,
                    #[inline(always)]
                    |partial, inputs, weights| with_avx2::add(avx2, partial, inputs, weights),
                    #[inline(always)]
                    |partial| with_avx2::total(avx2, partial),
                );
            },
        );
    }
    dispatch!(Level::baseline(), simd => portably(simd, block, (windows, first_output, sums)));
}

/// On Arm this compiles to instructions that each multiply eight pairs of bytes and add them on.
#[inline(always)]
fn portably<S: Simd, const ROWS: usize, const ROW: usize, Spacing, const PLACES: usize, const OUTPUTS: usize>(
    simd: S,
    block: &WeightBlock<ROWS, ROW>,
    work: Work<Spacing, PLACES, OUTPUTS>,
) {
    let add = |partial: &mut [[i16x8<S>; 2]; LANES / GROUP], inputs: [u8; GROUP], weights: &GroupWeights| {
        let inputs: i8x16<S> = u32x4::splat(simd, u32::from_le_bytes(inputs)).bitcast();
        for ([low, high], weights) in partial.iter_mut().zip(weights.0.as_chunks::<16>().0) {
            let products = simd.widening_mul_i8x16(inputs, i8x16::simd_from(simd, *weights));
            (*low, *high) = (*low + products.0, *high + products.1);
        }
    };
    let total = |partial: [[i16x8<S>; 2]; LANES / GROUP]| {
        let in_order = |order: usize| &partial.as_flattened()[order / 2].as_slice()[order % 2 * GROUP..][..GROUP];
        std::array::from_fn(|lane| in_order(lane % 2 * LANES / 2 + lane / 2).iter().copied().fold(0, i16::wrapping_add))
    };
    block.run::<_, 2, _, _, _>(work, [[i16x8::splat(simd, 0); 2]; LANES / GROUP], add, total);
}

/// One instruction multiplies 32 pairs of bytes, and the compiler does not find it unaided.
#[cfg(target_arch = "x86_64")]
mod with_avx2 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, i8x32, i16x16, kernel};

    use super::{GROUP, GroupWeights, LANES};

    /// For the even outputs and the odd. Each has two numbers.
    pub type Partial = [i16x16<Avx2>; 2];

    kernel!(
        #[inline(always)]
        pub fn add(avx2: Avx2, partial: &mut Partial, inputs: [u8; GROUP], weights: &GroupWeights) {
            let inputs = _mm256_set1_epi32(i32::from_le_bytes(inputs));
            for (partial, weights) in partial.iter_mut().zip(weights.0.as_chunks::<32>().0) {
                let products = _mm256_maddubs_epi16(inputs, i8x32::simd_from(avx2, *weights).into());
                *partial += i16x16::simd_from(avx2, products);
            }
        }
    );

    kernel!(
        #[inline(always)]
        pub fn total(avx2: Avx2, partial: Partial) -> [i16; LANES] {
            let (even, odd) = (partial[0].into(), partial[1].into());
            let even = _mm256_add_epi16(even, _mm256_srli_epi32::<16>(even));
            let odd = _mm256_add_epi16(odd, _mm256_slli_epi32::<16>(odd));
            i16x16::simd_from(avx2, _mm256_blend_epi16::<0b1010_1010>(even, odd)).into()
        }
    );
}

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
        let windows = Windows::<[u8; 3]>::new(&numbers, &[0, 40], 70);
        let [mut fastest, mut portable] = [[[[0; LANES]; 4]; 2]; 2];
        multiply(&block, &windows, 0, &mut fastest);
        dispatch!(Level::baseline(), simd => portably(simd, &block, (&windows, 0, &mut portable)));
        assert_eq!([fastest.as_flattened(), portable.as_flattened()], [plain; 2]);
    }
}
