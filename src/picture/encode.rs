//! Pictures as the bytes of a file.

use image::codecs::png::PngEncoder;
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

use super::{Picture, PictureError, check_size};

/// A PNG file, which decodes to exactly these pixels.
pub fn encode_png(picture: &Picture) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut bytes))?;
    Ok(bytes)
}

/// A JPEG file, with `quality` from 1 to 100.
pub fn encode_jpeg(picture: &Picture, quality: u8) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    check_size(picture.width(), picture.height())?;
    let mut encoder = Encoder::new(&mut bytes, quality);
    // A counter is only a few pixels across, so its colour is kept at full resolution.
    encoder.set_sampling_factor(SamplingFactor::R_4_4_4);
    let encoded = encoder.encode(picture, picture.width() as u16, picture.height() as u16, ColorType::Rgb);
    encoded.map_err(|error| PictureError::Damaged(error.to_string()))?;
    Ok(bytes)
}
