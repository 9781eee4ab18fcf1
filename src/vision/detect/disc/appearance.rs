//! A small network over the rays round a disc. It sees the pips, facets and stalks that the overview is too coarse for.
//! `scripts/train/judge/appearance.py` has the same layers.

use std::sync::LazyLock;

use super::polar::{Polar, RAYS, RINGS};
use crate::vision::detect::network::{NetworkLayer, Windows, floats};
use crate::vision::detect::numbers::larger;

/// Added to a patch's contrast before it is divided out, so that noise is not raised to a pattern.
const LEAST_CONTRAST_LEVELS: f32 = 5.0;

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
    fn read(bytes: &[u8]) -> Self {
        let numbers = floats(bytes);
        let rest = &mut numbers.as_slice();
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
type Wheel<const CHANNELS: usize> = Vec<[f32; CHANNELS]>;

/// The log odds that the circle in the middle of `polar` is a counter.
pub fn log_odds(polar: &Polar) -> f32 {
    let weights = &*WEIGHTS;
    let first: Wheel<16> = halved(&weights.first, &normalised(polar), RAYS);
    let second: Wheel<32> = halved(&weights.second, &first, RAYS / 2);
    let third: Wheel<48> = halved(&weights.third, &second, RAYS / 4);
    // A counter may lie any way round, so only each ring's mean and its largest value are kept.
    let mut pooled = [0.0; 2 * 2 * 48];
    for (ring, pool) in third.chunks_exact(RAYS / 8).zip(pooled.chunks_exact_mut(2 * 48)) {
        for place in ring {
            for channel in 0..48 {
                pool[channel] += place[channel] / (RAYS / 8) as f32;
                pool[48 + channel] = larger(pool[48 + channel], place[channel]);
            }
        }
    }
    weights.answer.apply_once(&weights.hidden.apply_once(&pooled).map(|sum| larger(sum, 0.0)))[0]
}

/// Less its mean colour, and over its contrast.
fn normalised(polar: &Polar) -> Wheel<3> {
    let mut colours: Wheel<3> = (0..RINGS * RAYS).map(|i| polar.at(i / RAYS, i % RAYS)).collect();
    let (mut sums, mut squares) = ([0.0; 3], [0.0; 3]);
    for rgb in &colours {
        for channel in 0..3 {
            sums[channel] += rgb[channel];
            squares[channel] += rgb[channel] * rgb[channel];
        }
    }
    let count = colours.len() as f32;
    let means = sums.map(|sum| sum / count);
    let variance = (0..3).map(|channel| squares[channel] / count - means[channel].powi(2)).sum::<f32>() / 3.0;
    let scale = 1.0 / (variance.max(0.0).sqrt() + LEAST_CONTRAST_LEVELS);
    for rgb in &mut colours {
        for channel in 0..3 {
            rgb[channel] = (rgb[channel] - means[channel]) * scale;
        }
    }
    colours
}

/// A rectified convolution over every other ring and ray. Rays wrap round, and beyond the rings there are zeros.
#[inline(always)]
fn halved<const ROWS: usize, const ROW: usize, const FROM: usize, const TO: usize>(
    layer: &NetworkLayer<ROWS, ROW, TO>,
    wheel: &[[f32; FROM]],
    rays: usize,
) -> Wheel<TO> {
    let mut padded = vec![[0.0; FROM]; (wheel.len() / rays + 2) * (rays + 2)];
    for (ring, line) in wheel.chunks_exact(rays).zip(padded.chunks_exact_mut(rays + 2).skip(1)) {
        line[1..=rays].copy_from_slice(ring);
        (line[0], line[rays + 1]) = (ring[rays - 1], ring[0]);
    }
    let (row_step, mut outputs) = ((rays + 2) * FROM, vec![[0.0; TO]; wheel.len() / 4]);
    let start = |place: usize| place / (rays / 2) * 2 * row_step + place % (rays / 2) * 2 * FROM;
    let starts: Vec<usize> = (0..outputs.len()).map(start).collect();
    layer.apply(Windows { numbers: padded.as_flattened(), starts: &starts, row_step }, &mut outputs);
    outputs.as_flattened_mut().iter_mut().for_each(|sum| *sum = sum.max(0.0));
    outputs
}
