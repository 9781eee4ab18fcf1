//! Uncompressed camera frames, with or without padding.

use super::decode::check_size;
use super::{Picture, PictureError, reshape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawFormat {
    /// Two pixels in four bytes: Y, U, Y, V.
    Yuyv,
    /// A plane of Y, then one of U and V interleaved, at half the size each way.
    Nv12,
}

/// How a frame's bytes are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawLayout {
    pub format: RawFormat,
    pub width: u32,
    pub height: u32,
    /// Bytes from the start of one row to the start of the next.
    pub stride: usize,
    /// Whether levels run from 0 to 255, rather than video's usual 16 to 235.
    pub full_range: bool,
}

impl RawLayout {
    /// The likeliest layout of `length` bytes, where the system does not state one.
    pub fn guess(format: RawFormat, width: u32, height: u32, length: usize) -> Self {
        let tight = Self { format, width, height, stride: 0, full_range: false };
        let (row_bytes, rows) = (tight.row_bytes(), tight.rows());
        // Rows are padded to a power of two. The widest such padding that fits with less than a page over is the one.
        let mut aligned = [256, 128, 64, 32, 16].map(|bytes| row_bytes.next_multiple_of(bytes)).into_iter();
        let fits = |stride: &usize| length.checked_sub(stride * rows).is_some_and(|spare| spare < 4096);
        Self { stride: aligned.find(fits).unwrap_or(row_bytes), ..tight }
    }

    /// The bytes that matter. A driver's buffer may hold more.
    pub fn length(self) -> usize {
        self.stride * self.rows()
    }

    fn row_bytes(self) -> usize {
        let pairs = self.width.div_ceil(2) as usize;
        match self.format {
            RawFormat::Yuyv => pairs * 4,
            RawFormat::Nv12 => pairs * 2,
        }
    }

    fn rows(self) -> usize {
        let height = self.height as usize;
        match self.format {
            RawFormat::Yuyv => height,
            RawFormat::Nv12 => height + height.div_ceil(2),
        }
    }
}

pub(super) fn decode_into(bytes: &[u8], layout: RawLayout, picture: &mut Picture) -> Result<(), PictureError> {
    check_size(layout.width, layout.height)?;
    if layout.stride < layout.row_bytes() || bytes.len() < layout.length() {
        return Err(PictureError::CutOff);
    }
    let row = |index: usize| &bytes[index * layout.stride..][..layout.row_bytes()];
    let levels = if layout.full_range { Levels::FULL } else { Levels::VIDEO };
    let rows = reshape(picture, layout.width, layout.height).chunks_exact_mut(layout.width as usize * 3);
    for (y, out) in rows.enumerate() {
        match layout.format {
            RawFormat::Yuyv => levels.convert_row(row(y).as_chunks().0.iter().copied(), out),
            RawFormat::Nv12 => {
                let (luma, chroma) = (row(y).as_chunks().0, row(layout.height as usize + y / 2).as_chunks().0);
                levels.convert_row(luma.iter().zip(chroma).map(|(&[y0, y1], &[u, v])| [y0, u, y1, v]), out);
            }
        }
    }
    Ok(())
}

/// The BT.601 matrix in 256ths, which is what webcams use whatever their size.
#[derive(Clone, Copy)]
struct Levels {
    black: i32,
    luma: i32,
    red_v: i32,
    green_u: i32,
    green_v: i32,
    blue_u: i32,
}

impl Levels {
    const VIDEO: Self = Self { black: 16, luma: 298, red_v: 409, green_u: -100, green_v: -208, blue_u: 516 };
    const FULL: Self = Self { black: 0, luma: 256, red_v: 359, green_u: -88, green_v: -183, blue_u: 454 };

    fn convert_row(self, mut pairs: impl Iterator<Item = [u8; 4]>, out: &mut [u8]) {
        let (whole_pairs, odd_pixel) = out.as_chunks_mut::<6>();
        for (out, pair) in whole_pairs.iter_mut().zip(&mut pairs) {
            *out = self.convert_pair(pair);
        }
        if let Some(pair) = pairs.next() {
            odd_pixel.copy_from_slice(&self.convert_pair(pair)[..odd_pixel.len()]);
        }
    }

    #[inline]
    fn convert_pair(self, [y0, u, y1, v]: [u8; 4]) -> [u8; 6] {
        let (u, v) = (i32::from(u) - 128, i32::from(v) - 128);
        let (r, g, b) = (self.red_v * v, self.green_u * u + self.green_v * v, self.blue_u * u);
        let [y0, y1] = [y0, y1].map(|y| self.luma * (i32::from(y) - self.black) + 128);
        [y0 + r, y0 + g, y0 + b, y1 + r, y1 + g, y1 + b].map(|level| (level >> 8).clamp(0, 255) as u8)
    }
}
