//! Pictures, and their decoding from bytes. Never touches the disk or a camera.

mod buffer;
mod decode;
mod encode;
mod error;
mod frame;
mod hdr;
mod jpeg;
mod raw;
mod shrink;
#[cfg(test)]
mod tests;

pub use buffer::Picture;
pub use decode::{decode, decode_into, recognise};
pub use encode::{encode_jpeg, encode_png};
pub use error::{PictureError, check_size};
pub use frame::{Encoding, Frame, FrameDecoder};
pub use hdr::HdrCurve;
pub use raw::{Colorimetry, Matrix, Range, RawFormat, RawLayout};
pub use shrink::{no_longer_than, shrunk_by};
