//! Making a picture smaller by a whole factor.

use std::borrow::Cow;

use multiversion::multiversion;

use super::Picture;

/// The picture, shrunk until neither side is longer than `longest_px`.
pub fn no_longer_than(picture: &Picture, longest_px: u32) -> Cow<'_, Picture> {
    let sides = [picture.width(), picture.height()];
    let factor = sides[0].max(sides[1]).div_ceil(longest_px);
    if factor <= 1 {
        return Cow::Borrowed(picture);
    }
    if sides.iter().all(|side| side.is_multiple_of(factor)) {
        return Cow::Owned(shrunk_by(picture, factor));
    }
    // Whole squares would leave out a strip, and a view must cover the same ground at every size.
    let [width, height] = sides.map(|side| ((side + factor / 2) / factor).max(1));
    Cow::Owned(image::imageops::thumbnail(picture, width, height))
}

/// The mean of each square of `factor` pixels. Rows and columns that fill no square are left out.
#[multiversion(targets("x86_64+avx2"))]
pub fn shrunk_by(picture: &Picture, factor: u32) -> Picture {
    let mut small = Picture::new(picture.width() / factor, picture.height() / factor);
    if small.is_empty() {
        return small;
    }
    let (factor, stride, small_stride) = (factor as usize, picture.width() as usize * 3, small.width() as usize * 3);
    let share = ((1 << 22) + factor * factor / 2) as u32 / (factor * factor) as u32;
    let mut columns = vec![0_u32; stride];
    for (band, row) in picture.chunks_exact(stride * factor).zip(small.chunks_exact_mut(small_stride)) {
        columns.iter_mut().zip(&band[..stride]).for_each(|(sum, level)| *sum = u32::from(*level));
        for line in band.chunks_exact(stride).skip(1) {
            columns.iter_mut().zip(line).for_each(|(sum, level)| *sum = sum.wrapping_add(u32::from(*level)));
        }
        // With a factor that is known when it is compiled, the loop over a square is unrolled.
        match factor {
            2 => means_of_squares(&columns, 2, share, row),
            3 => means_of_squares(&columns, 3, share, row),
            4 => means_of_squares(&columns, 4, share, row),
            _ => means_of_squares(&columns, factor, share, row),
        }
    }
    small
}

/// `share` is one over the pixels in a square, with 22 bits after the point.
#[inline(always)]
fn means_of_squares(columns: &[u32], factor: usize, share: u32, row: &mut [u8]) {
    for (pixel, square) in row.as_chunks_mut::<3>().0.iter_mut().zip(columns.chunks_exact(3 * factor)) {
        for (channel, level) in pixel.iter_mut().enumerate() {
            let sum = (0..factor).fold(0_u32, |sum, column| sum.wrapping_add(square[3 * column + channel]));
            *level = (sum.wrapping_mul(share).wrapping_add(1 << 21) >> 22).min(255) as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_matches_a_plain_mean() {
        let mut random = fastrand::Rng::with_seed(1);
        let picture = Picture::from_fn(23, 14, |_, _| image::Rgb([random.u8(..), random.u8(..), random.u8(..)]));
        let small = shrunk_by(&picture, 3);
        assert_eq!(small.dimensions(), (7, 4));
        for (x, y, pixel) in small.enumerate_pixels() {
            for channel in 0..3 {
                let sum: u32 = (0..9).map(|i| u32::from(picture[(x * 3 + i % 3, y * 3 + i / 3)][channel])).sum();
                assert_eq!(pixel[channel], (f64::from(sum) / 9.0).round() as u8);
            }
        }
    }
}
