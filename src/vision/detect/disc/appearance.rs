//! A small network over the rays round a disc. It sees the pips, facets and stalks that the overview is too coarse for.
//! `scripts/train/judge/appearance.py` has the same layers.

use std::sync::LazyLock;

use multiversion::multiversion;

use super::polar::{Polar, RAYS, RINGS, Round, average};
use crate::vision::detect::network::{MOST_STEPS, NetworkLayer, SIGNED_OFFSET, Windows, rectified, value_of};
use crate::vision::detect::numbers::{larger, nearest_whole, smaller};

/// Added to a patch's contrast before it is divided out, so that noise is not raised to a pattern.
const LEAST_CONTRAST_LEVELS: f32 = 5.0;
/// The steps in a colour that lies as far from the mean as the contrast.
const INPUT_STEPS: f32 = 16.0;

/// The rays that are left after three halvings. So many are worked out together.
const LAST_RAYS: usize = RAYS / 8;

static WEIGHTS: LazyLock<AppearanceWeights> =
    LazyLock::new(|| AppearanceWeights::read(include_bytes!("../../../../assets/fits/appearance.bin")));

struct AppearanceWeights {
    first: NetworkLayer<4, { 4 * 3 }, 16>,
    second: NetworkLayer<3, { 3 * 16 }, 32>,
    third: NetworkLayer<3, { 3 * 32 }, 48>,
    hidden: NetworkLayer<1, { 2 * 2 * 48 }, 32>,
    answer: NetworkLayer<1, 32, 1>,
}

impl AppearanceWeights {
    fn read(mut bytes: &[u8]) -> Self {
        let rest = &mut bytes;
        Self {
            first: NetworkLayer::take(rest),
            second: NetworkLayer::take(rest),
            third: NetworkLayer::take(rest),
            hidden: NetworkLayer::take(rest),
            answer: NetworkLayer::take(rest),
        }
    }
}

/// Numbers by ring, ray and channel.
type Wheel<const CHANNELS: usize> = Vec<[u8; CHANNELS]>;

/// The log odds that the circle in the middle of `polar` is a counter.
#[multiversion(targets("x86_64+avx2"))]
pub fn log_odds(polar: &Polar) -> f32 {
    let weights = &*WEIGHTS;
    let first: Wheel<16> = halved(&weights.first, &normalised(polar), RAYS, SIGNED_OFFSET);
    let second: Wheel<32> = halved(&weights.second, &first, RAYS / 2, 0);
    let third: Wheel<48> = halved(&weights.third, &second, RAYS / 4, 0);
    // A counter may lie any way round, so only each ring's mean and its largest value are kept.
    let mut pooled = [0; 2 * 2 * 48];
    for (ring, pool) in third.as_chunks::<LAST_RAYS>().0.iter().zip(pooled.chunks_exact_mut(2 * 48)) {
        for channel in 0..48 {
            let sum: u16 = ring.iter().map(|place| u16::from(place[channel])).sum();
            pool[channel] = ((sum + LAST_RAYS as u16 / 2) / LAST_RAYS as u16) as u8;
            pool[48 + channel] = ring.iter().map(|place| place[channel]).fold(0, u8::max);
        }
    }
    value_of(weights.answer.apply_once(&weights.hidden.apply_once(&pooled).map(|sum| rectified(sum, 0)))[0])
}

/// Less its mean colour, and over its contrast.
#[inline(always)]
fn normalised(polar: &Polar) -> Wheel<3> {
    let (mut means, mut variance) = ([0.0; 3], 0.0);
    for (channel, mean) in means.iter_mut().enumerate() {
        let (sums, squares) = sums_by_ray(polar, channel);
        *mean = average(sums) / RINGS as f32;
        variance += (average(squares) / RINGS as f32 - mean.powi(2)) / 3.0;
    }
    let scale = INPUT_STEPS / (larger(variance, 0.0).sqrt() + LEAST_CONTRAST_LEVELS);
    let mut wheel = vec![[0; 3]; RINGS * RAYS];
    for (ring, colours) in wheel.as_chunks_mut::<RAYS>().0.iter_mut().enumerate() {
        let mut words = [0; RAYS];
        for (channel, mean) in means.iter().enumerate() {
            for (ray, word) in words.iter_mut().enumerate() {
                let steps = (polar.at(ring, ray)[channel] - mean) * scale + f32::from(SIGNED_OFFSET);
                *word |= nearest_whole(smaller(larger(steps, 0.0), MOST_STEPS.into())) << (8 * channel);
            }
        }
        colours.iter_mut().zip(words).for_each(|(colour, word)| colour.copy_from_slice(&word.to_le_bytes()[..3]));
    }
    wheel
}

/// Of one channel's levels, and of their squares. Inlined, this is not put into vectors.
#[inline(never)]
fn sums_by_ray(polar: &Polar, channel: usize) -> (Round, Round) {
    let (mut sums, mut squares) = ([0.0; RAYS], [0.0; RAYS]);
    for ring in 0..RINGS {
        for ((sum, square), level) in sums.iter_mut().zip(&mut squares).zip(polar.levels(ring, channel)) {
            (*sum, *square) = (*sum + level, *square + level * level);
        }
    }
    (sums, squares)
}

/// A rectified convolution over every other ring and ray. Rays wrap round, and beyond the rings all is `blank`.
#[inline(always)]
fn halved<const ROWS: usize, const ROW: usize, const FROM: usize, const TO: usize>(
    layer: &NetworkLayer<ROWS, ROW, TO>,
    wheel: &[[u8; FROM]],
    rays: usize,
    blank: u8,
) -> Wheel<TO> {
    let mut padded = vec![[blank; FROM]; (wheel.len() / rays + 2) * (rays + 2)];
    for (ring, line) in wheel.chunks_exact(rays).zip(padded.chunks_exact_mut(rays + 2).skip(1)) {
        line[1..=rays].copy_from_slice(ring);
        (line[0], line[rays + 1]) = (ring[rays - 1], ring[0]);
    }
    let (row_step, mut sums) = ((rays + 2) * FROM, vec![[0; TO]; wheel.len() / 4]);
    let start = |place: usize| place / (rays / 2) * 2 * row_step + place % (rays / 2) * 2 * FROM;
    let starts: Vec<usize> = (0..sums.len()).step_by(LAST_RAYS).map(start).collect();
    let windows = Windows::<[[u8; FROM]; 2]>::new(padded.as_flattened(), &starts, row_step);
    layer.apply(&windows, sums.as_chunks_mut::<LAST_RAYS>().0);
    let mut outputs = vec![[0; TO]; sums.len()];
    outputs
        .as_flattened_mut()
        .iter_mut()
        .zip(sums.as_flattened())
        .for_each(|(output, sum)| *output = rectified(*sum, 0));
    outputs
}
