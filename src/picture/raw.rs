//! Uncompressed camera and video frames, with or without padding.

use serde::{Deserialize, Serialize};
use yuv::{YuvBiPlanarImage, YuvConversionMode, YuvPackedImage, YuvPlanarImage, YuvRange, YuvStandardMatrix};

use super::buffer::{Picture, reshape};
use super::error::{PictureError, check_size};
use super::hdr::HdrCurve;

const PAGE_BYTES: usize = 4096;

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
    /// `None` for the ordinary dynamic range.
    pub hdr: Option<HdrCurve>,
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
    /// The rows that each plane of full size has room for, which may be more than `height`.
    pub stored_rows: u32,
    pub colorimetry: Colorimetry,
}

impl RawLayout {
    pub fn unpadded(format: RawFormat, width: u32, height: u32) -> Self {
        let layout =
            Self { format, width, height, stride: 0, stored_rows: height, colorimetry: Colorimetry::default() };
        Self { stride: layout.row_bytes(), ..layout }
    }

    /// The likeliest layout of `length` bytes, where the system does not state one. `None` if no layout of this size
    /// fits them, as when the camera is sending another size than was asked for.
    pub fn guess(format: RawFormat, width: u32, height: u32, length: usize) -> Option<Self> {
        let unpadded = Self::unpadded(format, width, height);
        let fits = |layout: &Self| length.checked_sub(layout.length()).is_some_and(|spare| spare < PAGE_BYTES);
        // Rows are padded to a power of two. The widest such padding that fits with less than a page over is the one.
        let padded =
            [256, 128, 64, 32, 16, 1].map(|bytes| Self { stride: unpadded.stride.next_multiple_of(bytes), ..unpadded });
        // Video hardware works in blocks of 16 rows, so 1,080 may be stored as 1,088.
        let in_blocks = Self { stored_rows: height.next_multiple_of(16), ..unpadded };
        [in_blocks].into_iter().filter(|layout| layout.length() == length).chain(padded).find(fits)
    }

    /// Whether many of a frame's levels lie outside the limited range, which sharpening alone does not explain.
    pub fn shows_full_range(self, bytes: &[u8]) -> bool {
        let rows = bytes.chunks_exact(self.stride).take(self.height as usize).step_by(8);
        let luma = rows.flat_map(|row| row[..self.row_bytes()].iter().step_by(8));
        let (outside, all) =
            luma.fold((0, 0), |(outside, all), level| (outside + u32::from(!(8..=245).contains(level)), all + 1));
        outside * 100 > all
    }

    /// The bytes that matter. A driver's buffer may hold more.
    pub fn length(self) -> usize {
        let rows = self.stored_rows as usize;
        let chroma_stride = match self.format {
            RawFormat::Yuyv => 0,
            RawFormat::Nv12 => self.stride,
            RawFormat::I420 => 2 * self.stride.div_ceil(2),
        };
        self.stride * rows + chroma_stride * rows.div_ceil(2)
    }

    fn row_bytes(self) -> usize {
        let pairs = self.width.div_ceil(2) as usize;
        match self.format {
            RawFormat::Yuyv => pairs * 4,
            RawFormat::Nv12 => pairs * 2,
            RawFormat::I420 => self.width as usize,
        }
    }
}

pub(super) fn decode_into(bytes: &[u8], layout: RawLayout, picture: &mut Picture) -> Result<(), PictureError> {
    let RawLayout { format, width, height, stride, stored_rows, colorimetry } = layout;
    check_size(width, height)?;
    if stride < layout.row_bytes() || stored_rows < height || bytes.len() < layout.length() {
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
    let (y_plane, chroma) = bytes[..layout.length()].split_at(stride * stored_rows as usize);
    let y_plane = &y_plane[..stride * height as usize];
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
    converted.map_err(|error| PictureError::Damaged(error.to_string()))?;
    if let Some(curve) = colorimetry.hdr {
        curve.to_srgb(rgb);
    }
    Ok(())
}
