//! Making a picture smaller by a whole factor.

use multiversion::multiversion;

use super::Picture;

/// The mean of each square of `factor` pixels. Rows and columns that fill no square are left out.
#[multiversion(targets("x86_64+avx2"))]
pub fn shrunk_by(picture: &Picture, factor: u32) -> Picture {
    let mut small = Picture::new(picture.width() / factor, picture.height() / factor);
    if small.is_empty() {
        return small;
    }
    let (factor, stride, small_stride) = (factor as usize, picture.width() as usize * 3, small.width() as usize * 3);
    // A mean is worked out for the square at every pixel, which runs in vectors, and the wanted ones are then picked.
    let starts = stride - 3 * (factor - 1);
    let (mut columns, mut squares, mut means) = (vec![0_i32; stride], vec![0_i32; starts], vec![0_u8; starts]);
    let share = ((1 << 22) + factor * factor / 2) as i32 / (factor * factor) as i32;
    for (band, row) in picture.chunks_exact(stride * factor).zip(small.chunks_exact_mut(small_stride)) {
        columns.fill(0);
        for line in band.chunks_exact(stride) {
            columns.iter_mut().zip(line).for_each(|(sum, level)| *sum = sum.wrapping_add(i32::from(*level)));
        }
        squares.fill(0);
        for shift in 0..factor {
            squares.iter_mut().zip(&columns[3 * shift..]).for_each(|(sum, column)| *sum = sum.wrapping_add(*column));
        }
        for (mean, sum) in means.iter_mut().zip(&squares) {
            *mean = (sum.wrapping_mul(share).wrapping_add(1 << 21) >> 22).min(255) as u8;
        }
        for (pixel, run) in row.as_chunks_mut::<3>().0.iter_mut().zip(means.chunks(3 * factor)) {
            pixel.copy_from_slice(&run[..3]);
        }
    }
    small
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
