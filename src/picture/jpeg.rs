//! JPEG through zune-jpeg directly, because `image` would fill a cut-off picture with grey and say nothing.

use image::metadata::Orientation;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::buffer::{Picture, reshape};
use super::error::{PictureError, check_size};

/// From this size on, a file's end is looked for before any memory is spent on its pixels.
const LARGE_PIXELS: usize = 10_000_000;

/// What to do about damaged picture data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strictness {
    Strict,
    /// Makes the best of it, for a camera whose every frame breaks some rule.
    Lax,
}

/// Decodes the pixels as stored, and returns how to turn them.
pub(super) fn decode_into(
    bytes: &[u8],
    strictness: Strictness,
    picture: &mut Picture,
) -> Result<Orientation, PictureError> {
    // Quirks between the headers are common and harm no pixel, so only the picture data is held to the letter.
    let lax = DecoderOptions::new_fast()
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into())
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_strict_mode(false);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), lax);
    let explain = |error| explain(error, bytes);
    decoder.decode_headers().map_err(explain)?;
    let (width, height) = decoder.dimensions().ok_or(PictureError::CutOff)?;
    check_size(width as u32, height as u32)?;
    if width * height > LARGE_PIXELS && !could_hold(bytes, width * height) {
        return Err(PictureError::CutOff);
    }
    decoder.set_options(decoder.options().set_strict_mode(strictness == Strictness::Strict));
    decoder.decode_into(reshape(picture, width as u32, height as u32)).map_err(explain)?;
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok(orientation.unwrap_or(Orientation::NoTransforms))
}

/// Whether the file has an end, and at least a bit for each block of 64 pixels.
fn could_hold(bytes: &[u8], pixels: usize) -> bool {
    length(bytes).is_some_and(|length| length * 8 >= pixels / 64)
}

fn explain(error: DecodeErrors, bytes: &[u8]) -> PictureError {
    if length(bytes).is_none() {
        PictureError::CutOff
    } else {
        PictureError::Damaged(error.to_string().trim().trim_matches('"').to_owned())
    }
}

/// Where the JPEG at the start of `bytes` ends, or `None` if it is cut off. Cameras pad their frames.
pub(super) fn length(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += bytes.get(at..)?.iter().position(|byte| *byte == 0xff)? + 1;
        match *bytes.get(at)? {
            0xd9 => return Some(at + 1),
            // An escaped byte, a filler, a restart or the start: none has a length.
            0x00 | 0x01 | 0xd0..=0xd8 | 0xff => {}
            // Segments are skipped whole, since a thumbnail inside one has an end of its own.
            _ => at += 1 + usize::from(u16::from_be_bytes([*bytes.get(at + 1)?, *bytes.get(at + 2)?])),
        }
    }
}
