//! Uncompressed camera and video frames, with or without padding.

use serde::{Deserialize, Serialize};
use yuv::{YuvBiPlanarImage, YuvConversionMode, YuvPackedImage, YuvPlanarImage, YuvRange, YuvStandardMatrix};

use super::buffer::{Picture, reshape};
use super::error::{PictureError, check_size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RawFormat {
    /// Two pixels in four bytes: Y, U, Y, V.
    Yuyv,
    /// A plane of Y, then one of U and V interleaved, at half the size each way.
    Nv12,
    /// A plane of Y, then one of U and one of V, each at half the size each way and half the stride.
    I420,
}

/// How levels of Y, U and V stand for colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colorimetry {
    pub matrix: Matrix,
    pub range: Range,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Matrix {
    /// What USB webcams use, whatever their size.
    #[default]
    Bt601,
    Bt709,
    Bt2020,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Range {
    /// From 16 to 235.
    #[default]
    Limited,
    /// From 0 to 255.
    Full,
}

/// How a frame's bytes are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RawLayout {
    pub format: RawFormat,
    pub width: u32,
    pub height: u32,
    /// Bytes from the start of one row to the start of the next.
    pub stride: usize,
    pub colorimetry: Colorimetry,
}

impl RawLayout {
    pub fn unpadded(format: RawFormat, width: u32, height: u32) -> Self {
        let layout = Self { format, width, height, stride: 0, colorimetry: Colorimetry::default() };
        Self { stride: layout.row_bytes(), ..layout }
    }

    /// The likeliest layout of `length` bytes, where the system does not state one.
    pub fn guess(format: RawFormat, width: u32, height: u32, length: usize) -> Self {
        let tight = Self::unpadded(format, width, height);
        let (row_bytes, rows) = (tight.row_bytes(), tight.rows());
        // Rows are padded to a power of two. The widest such padding that fits with less than a page over is the one.
        let mut aligned = [256, 128, 64, 32, 16].map(|bytes| row_bytes.next_multiple_of(bytes)).into_iter();
        let fits = |stride: &usize| length.checked_sub(stride * rows).is_some_and(|spare| spare < 4096);
        Self { stride: aligned.find(fits).unwrap_or(row_bytes), ..tight }
    }

    /// The bytes that matter. A driver's buffer may hold more.
    pub fn length(self) -> usize {
        match self.format {
            RawFormat::Yuyv | RawFormat::Nv12 => self.stride * self.rows(),
            RawFormat::I420 => {
                let height = self.height as usize;
                self.stride * height + 2 * self.stride.div_ceil(2) * height.div_ceil(2)
            }
        }
    }

    fn row_bytes(self) -> usize {
        let pairs = self.width.div_ceil(2) as usize;
        match self.format {
            RawFormat::Yuyv => pairs * 4,
            RawFormat::Nv12 => pairs * 2,
            RawFormat::I420 => self.width as usize,
        }
    }

    fn rows(self) -> usize {
        let height = self.height as usize;
        match self.format {
            RawFormat::Yuyv => height,
            RawFormat::Nv12 | RawFormat::I420 => height + height.div_ceil(2),
        }
    }
}

pub(super) fn decode_into(bytes: &[u8], layout: RawLayout, picture: &mut Picture) -> Result<(), PictureError> {
    let RawLayout { format, width, height, stride, colorimetry } = layout;
    check_size(width, height)?;
    if stride < layout.row_bytes() || bytes.len() < layout.length() {
        return Err(PictureError::CutOff);
    }
    let range = match colorimetry.range {
        Range::Limited => YuvRange::Limited,
        Range::Full => YuvRange::Full,
    };
    let matrix = match colorimetry.matrix {
        Matrix::Bt601 => YuvStandardMatrix::Bt601,
        Matrix::Bt709 => YuvStandardMatrix::Bt709,
        Matrix::Bt2020 => YuvStandardMatrix::Bt2020,
    };
    let (y_plane, chroma) = bytes[..layout.length()].split_at(stride * height as usize);
    let (rgb, rgb_stride, y_stride) = (reshape(picture, width, height), width * 3, stride as u32);
    let converted = match format {
        RawFormat::Yuyv => {
            let frame = YuvPackedImage { yuy: y_plane, yuy_stride: y_stride, width, height };
            yuv::yuyv422_to_rgb(&frame, rgb, rgb_stride, range, matrix)
        }
        RawFormat::Nv12 => {
            let frame = YuvBiPlanarImage { y_plane, y_stride, uv_plane: chroma, uv_stride: y_stride, width, height };
            yuv::yuv_nv12_to_rgb(&frame, rgb, rgb_stride, range, matrix, YuvConversionMode::Balanced)
        }
        RawFormat::I420 => {
            let ((u_plane, v_plane), half) = (chroma.split_at(chroma.len() / 2), y_stride.div_ceil(2));
            let frame =
                YuvPlanarImage { y_plane, y_stride, u_plane, u_stride: half, v_plane, v_stride: half, width, height };
            yuv::yuv420_to_rgb(&frame, rgb, rgb_stride, range, matrix)
        }
    };
    converted.map_err(|error| PictureError::Damaged(error.to_string()))
}
