//! Pictures, and their decoding from bytes. Never touches the disk or a camera.

/// An upright sRGB picture.
pub type Picture = image::RgbImage;
