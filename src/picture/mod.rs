//! Pictures, and their decoding from bytes. Never touches the disk or a camera.

mod decode;
mod encode;
mod frame;
mod jpeg;
mod raw;

pub use decode::*;
pub use encode::*;
pub use frame::*;
pub use raw::{RawFormat, RawLayout};

/// An upright sRGB picture.
pub type Picture = image::RgbImage;

/// Gives `picture` a new size and returns its bytes, which the caller must overwrite. Keeps the buffer if it fits.
fn reshape(picture: &mut Picture, width: u32, height: u32) -> &mut [u8] {
    if picture.dimensions() != (width, height) {
        // The old buffer goes first, so that two large photographs are never held at once.
        *picture = Picture::default();
        *picture = Picture::new(width, height);
    }
    picture
}
