//! Why some bytes are not a picture, and the limits on its size.

use std::io::ErrorKind;

use image::ImageError;

/// Over twice the 50 megapixels of a phone's full sensor.
pub const MAX_PIXELS: u64 = 120_000_000;

/// The longest side, which keeps a panorama of one row from passing [`MAX_PIXELS`].
pub const MAX_SIDE_PX: u32 = 30_000;

/// Why some bytes are not a picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error("the file is empty")]
    Empty,
    #[error("this is not a JPEG, PNG, WebP or BMP picture")]
    NotAPicture,
    #[error(
        "this is a HEIC picture, which Driftwink cannot read. Export it as JPEG, or on an iPhone choose \
         Settings > Camera > Formats > Most Compatible"
    )]
    Heic,
    #[error("this is a picture in {0} format, which Driftwink cannot read. Export it as JPEG or PNG")]
    Unsupported(String),
    #[error(
        "the picture is {width} × {height} pixels, past the limit of {} megapixels and {MAX_SIDE_PX} pixels a side. \
         Scale it down",
        MAX_PIXELS / 1_000_000
    )]
    TooLarge { width: u32, height: u32 },
    #[error("the picture is cut off before its end. Copy it or take it again")]
    CutOff,
    #[error("the picture is damaged ({0}). Copy it or take it again")]
    Damaged(String),
}

pub fn check_size(width: u32, height: u32) -> Result<(), PictureError> {
    if width == 0 || height == 0 {
        Err(PictureError::Damaged("it has no pixels".into()))
    } else if width.max(height) > MAX_SIDE_PX || u64::from(width) * u64::from(height) > MAX_PIXELS {
        Err(PictureError::TooLarge { width, height })
    } else {
        Ok(())
    }
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::CutOff,
            other => Self::Damaged(other.to_string()),
        }
    }
}
