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

const END_MARKER: [u8; 2] = [0xff, 0xd9];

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

/// Decodes a JPEG that has all of its pixels but no end marker. `None` if any are missing.
pub(super) fn decode_unmarked_into(bytes: &[u8], picture: &mut Picture) -> Option<Orientation> {
    let (data, scans) = through_the_last_scan(bytes)?;
    let decode =
        |ending: &[u8], picture: &mut Picture| decode_into(&[data, ending].concat(), Strictness::Strict, picture).ok();
    let orientation = decode(&END_MARKER, picture)?;
    if scans > 1 {
        // The decoder does not notice a progressive scan that stops short. A whole one is the same whatever follows it.
        let mut other = Picture::default();
        decode(&[&[0x55; 64][..], &END_MARKER].concat(), &mut other)?;
        if other != *picture {
            return None;
        }
    }
    Some(orientation)
}

/// The bytes up to the end of the scan that completes the picture, and the number of scans.
fn through_the_last_scan(bytes: &[u8]) -> Option<(&[u8], usize)> {
    let (mut coefficients_owed, mut scans) = (usize::MAX, 0);
    let mut markers = markers(bytes);
    while coefficients_owed > 0 {
        match markers.next()? {
            (0xc0..=0xc2, at) => coefficients_owed = 64 * usize::from(*bytes.get(at + 7)?),
            (0xda, at) => {
                let components = usize::from(*bytes.get(at + 2)?);
                let [first, last, precision] = *bytes.get(at + 3 + 2 * components..)?.first_chunk()?;
                let finished = if precision & 0x0f == 0 { usize::from(last.saturating_sub(first)) + 1 } else { 0 };
                (coefficients_owed, scans) = (coefficients_owed.saturating_sub(components * finished), scans + 1);
            }
            _ => {}
        }
    }
    let end = markers.next().map_or(bytes.len(), |(_, at)| at - 2);
    // Padding of zeros would decode as pixels. Real data can end in a zero or two, but no more than one block's worth.
    let unpadded = bytes[..end].iter().rposition(|byte| *byte != 0)? + 1;
    Some((&bytes[..end.min(unpadded + 2)], scans))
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
    markers(bytes).find(|(code, _)| *code == END_MARKER[1]).map(|(_, after)| after)
}

/// The code of each marker that begins a segment or ends the picture, and the place just after it.
fn markers(bytes: &[u8]) -> impl Iterator<Item = (u8, usize)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            at += bytes.get(at..)?.iter().position(|byte| *byte == 0xff)? + 1;
            match *bytes.get(at)? {
                // An escaped byte, a filler, a restart or the start: none has a length.
                0x00 | 0x01 | 0xd0..=0xd8 | 0xff => {}
                code => {
                    let after = at + 1;
                    // Segments are skipped whole, since a thumbnail inside one has an end of its own.
                    at = after
                        + bytes[after..].first_chunk().map_or(0, |length| usize::from(u16::from_be_bytes(*length)));
                    return Some((code, after));
                }
            }
        }
    })
}
