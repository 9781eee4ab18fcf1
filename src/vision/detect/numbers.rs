//! Small statistics and colour arithmetic that every stage uses.

use crate::vision::ranking::quantile_of;

/// Red, green and blue, in sRGB levels.
pub type Rgb = [f32; 3];

/// The value that `share` of them lie below, or zero if there are none. Reorders `values`.
pub fn quantile(values: &mut [f32], share: f32) -> f32 {
    quantile_of(values, share).unwrap_or(0.0)
}

pub fn median(values: &mut [f32]) -> f32 {
    quantile(values, 0.5)
}

pub fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len().max(1) as f32
}

/// The probability that has these log odds.
pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Unlike `f32::max`, this is one vector instruction, since it need not look out for NaN.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn brightest([r, g, b]: Rgb) -> f32 {
    larger(larger(r, g), b)
}

#[inline(always)]
pub fn dimmest([r, g, b]: Rgb) -> f32 {
    smaller(smaller(r, g), b)
}

#[inline(always)]
pub fn chroma(rgb: Rgb) -> f32 {
    brightest(rgb) - dimmest(rgb)
}

#[inline(always)]
pub fn grey([r, g, b]: Rgb) -> f32 {
    (r + g + b) * (1.0 / 3.0)
}

#[inline(always)]
pub fn squared_distance(a: Rgb, b: Rgb) -> f32 {
    let [r, g, b] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    r * r + g * g + b * b
}

#[inline(always)]
pub fn distance(a: Rgb, b: Rgb) -> f32 {
    squared_distance(a, b).sqrt()
}

/// The colour held in the low three bytes of a word.
#[inline(always)]
pub fn unpack(word: u32) -> Rgb {
    // Going through i32 gives a plain vector conversion.
    [(word & 255) as i32 as f32, (word >> 8 & 255) as i32 as f32, (word >> 16 & 255) as i32 as f32]
}

/// Levels are rounded down.
#[inline(always)]
pub fn pack(rgb: Rgb) -> u32 {
    let whole = |level: f32| nearest_whole(smaller(larger(level - 0.499, 0.0), 255.0));
    whole(rgb[0]) | whole(rgb[1]) << 8 | whole(rgb[2]) << 16
}

/// The colour that lies `share` of the way from `a` to `b`.
#[inline(always)]
pub fn mix(a: Rgb, b: Rgb, share: f32) -> Rgb {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share]
}

/// The weighted mean of some colours, or black if they weigh nothing.
pub fn blend(colours: impl IntoIterator<Item = (Rgb, f32)>) -> Rgb {
    let (mut sum, mut total) = ([0.0; 3], 0.0);
    for (rgb, weight) in colours {
        sum = [sum[0] + rgb[0] * weight, sum[1] + rgb[1] * weight, sum[2] + rgb[2] * weight];
        total += weight;
    }
    sum.map(|level| level / larger(total, 1e-9))
}

/// Eight bytes from `offset` on: two pixels and a little more.
#[inline(always)]
pub fn pixel_pair(bytes: &[u8], offset: usize) -> u64 {
    let mut eight = [0; 8];
    eight.copy_from_slice(&bytes[offset..offset + 8]);
    u64::from_le_bytes(eight)
}

/// The whole number nearest to a value of 0 to 2²², without the range checks that make `as` slow in vectors.
#[inline(always)]
pub fn nearest_whole(value: f32) -> u32 {
    const SHIFT: f32 = (1 << 23) as f32;
    (value + SHIFT).to_bits() & 0x7f_ffff
}

/// The same for a value of -2²¹ to 2²¹.
#[inline(always)]
pub fn signed_whole(value: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()).cast_signed()
}
