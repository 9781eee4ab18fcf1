//! The pixels of a picture.

/// An upright sRGB picture.
pub type Picture = image::RgbImage;

/// Gives `picture` a new size and returns its bytes, which the caller must overwrite. Keeps the buffer if it fits.
pub(super) fn reshape(picture: &mut Picture, width: u32, height: u32) -> &mut [u8] {
    if picture.dimensions() != (width, height) {
        // The old buffer goes first, so that two large photographs are never held at once.
        *picture = Picture::default();
        *picture = Picture::new(width, height);
    }
    picture
}
