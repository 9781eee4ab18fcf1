//! Picture files as people bring them: told apart by content, held to limits and turned upright.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::buffer::Picture;
use super::error::{PictureError, check_size};
use super::jpeg::{self, Strictness};

/// Decodes a JPEG, PNG, WebP or BMP file, and turns it as its EXIF data says.
pub fn decode(bytes: &[u8]) -> Result<Picture, PictureError> {
    let mut picture = Picture::default();
    decode_into(bytes, &mut picture)?;
    Ok(picture)
}

/// Like [`decode`], but a JPEG of the same size as `picture` is written straight into its buffer.
/// After an error `picture` holds nothing of use.
pub fn decode_into(bytes: &[u8], picture: &mut Picture) -> Result<(), PictureError> {
    let orientation = match recognise(bytes)? {
        ImageFormat::Jpeg => jpeg::decode_into(bytes, Strictness::Strict, picture)
            .or_else(|error| jpeg::decode_unmarked_into(bytes, picture).ok_or(error))?,
        format => decode_other(bytes, format, picture)?,
    };
    if orientation != Orientation::NoTransforms {
        let mut turned = DynamicImage::ImageRgb8(std::mem::take(picture));
        turned.apply_orientation(orientation);
        *picture = turned.into_rgb8();
    }
    Ok(())
}

/// The format of a file that Driftwink can read, from its first 32 bytes or more.
pub fn recognise(start: &[u8]) -> Result<ImageFormat, PictureError> {
    const HEIC_BRANDS: [&[u8]; 8] = [b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"];
    if start.is_empty() {
        return Err(PictureError::Empty);
    }
    if start.get(4..8) == Some(b"ftyp") && start.get(8..12).is_some_and(|brand| HEIC_BRANDS.contains(&brand)) {
        return Err(PictureError::Heic);
    }
    match image::guess_format(start) {
        Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP | ImageFormat::Bmp)) => Ok(format),
        Ok(other) => Err(PictureError::Unsupported(format!("{other:?}").to_uppercase())),
        Err(_) => Err(PictureError::NotAPicture),
    }
}

fn decode_other(bytes: &[u8], format: ImageFormat, picture: &mut Picture) -> Result<Orientation, PictureError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // This bounds what the decoder keeps for itself, such as an inflated colour profile, and not the pixels.
    let mut limits = Limits::default();
    limits.max_alloc = Some(128 << 20);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    // Decoding would find this out too, but only after filling most of a large picture's memory.
    if stated_length(bytes, format).is_none_or(|length| length > bytes.len()) {
        return Err(PictureError::CutOff);
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    *picture = over_black(DynamicImage::from_decoder(decoder)?);
    Ok(orientation)
}

/// How long a PNG, WebP or BMP file says that it is, or `None` if it ends before saying.
fn stated_length(bytes: &[u8], format: ImageFormat) -> Option<usize> {
    let word = |at: usize| bytes.get(at..)?.first_chunk::<4>().copied();
    match format {
        ImageFormat::WebP => Some(u32::from_le_bytes(word(4)?) as usize),
        ImageFormat::Bmp => Some(u32::from_le_bytes(word(2)?) as usize),
        _ => {
            let mut chunk = 8;
            while word(chunk + 4)? != *b"IEND" {
                chunk += 12 + u32::from_be_bytes(word(chunk)?) as usize;
            }
            Some(chunk + 12)
        }
    }
}

/// Whatever lies under a transparent pixel is invisible to the player, so it must be to the detector too.
fn over_black(image: DynamicImage) -> Picture {
    if !image.has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    Picture::from_fn(image.width(), image.height(), |x, y| {
        let [r, g, b, alpha] = image.get_pixel(x, y).0;
        [r, g, b].map(|level| (u16::from(level) * u16::from(alpha) / 255) as u8).into()
    })
}
