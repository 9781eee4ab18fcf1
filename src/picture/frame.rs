//! Frames as a camera or a file delivers them, before decoding.

use serde::{Deserialize, Serialize};

use super::buffer::Picture;
use super::error::PictureError;
use super::jpeg::{self, Strictness};
use super::raw::{self, RawLayout};

/// After this many bad frames with no good one between, the camera has a quirk rather than a loose cable.
const FAILURES_BEFORE_LAX: u32 = 10;

/// A raw frame loses less at this quality than a webcam's own compression takes.
const RECORDING_QUALITY: u8 = 95;

/// One undecoded picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub encoding: Encoding,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    /// A whole picture file.
    File,
    /// A camera's JPEG, which may lack its Huffman tables and be followed by padding.
    Mjpeg,
    Raw(RawLayout),
}

impl Frame {
    /// Copies a JPEG out of a camera's buffer without the padding. One that has no end is copied whole.
    pub fn from_mjpeg(buffer: &[u8]) -> Self {
        let length = jpeg::length(buffer).unwrap_or(buffer.len());
        Self { encoding: Encoding::Mjpeg, bytes: buffer[..length].to_vec() }
    }

    /// The extension and bytes of a file that shows `picture`, which this frame was decoded to.
    /// They are the frame's own bytes if those will do, so that the file is read exactly as the frame was.
    pub fn to_file(&self, picture: &Picture) -> Result<(&'static str, Vec<u8>), PictureError> {
        let is_file = match self.encoding {
            Encoding::File => true,
            Encoding::Mjpeg => super::decode(&self.bytes).is_ok(),
            Encoding::Raw(_) => false,
        };
        if is_file {
            Ok((super::recognise(&self.bytes)?.extensions_str()[0], self.bytes.clone()))
        } else {
            Ok(("jpg", super::encode_jpeg(picture, RECORDING_QUALITY)?))
        }
    }
}

/// Decodes the frames of one source, refusing torn ones.
#[derive(Debug, Default)]
pub struct FrameDecoder {
    strict_failures: u32,
    strict_has_worked: bool,
}

impl FrameDecoder {
    /// After an error `picture` holds nothing of use.
    pub fn decode_into(&mut self, frame: &Frame, picture: &mut Picture) -> Result<(), PictureError> {
        match frame.encoding {
            Encoding::File => super::decode_into(&frame.bytes, picture),
            Encoding::Mjpeg => self.decode_mjpeg(&frame.bytes, picture),
            Encoding::Raw(layout) => raw::decode_into(&frame.bytes, layout, picture),
        }
    }

    fn decode_mjpeg(&mut self, bytes: &[u8], picture: &mut Picture) -> Result<(), PictureError> {
        // From a camera that does mark the ends of its frames, one with no end is torn.
        if !self.strict_has_worked && jpeg::length(bytes).is_none() {
            return jpeg::decode_unmarked_into(bytes, picture).map(drop).ok_or(PictureError::CutOff);
        }
        let strict = jpeg::decode_into(bytes, Strictness::Strict, picture).map(drop);
        self.strict_has_worked |= strict.is_ok();
        if self.strict_has_worked {
            return strict;
        }
        self.strict_failures = self.strict_failures.saturating_add(1);
        if self.strict_failures < FAILURES_BEFORE_LAX {
            return strict;
        }
        jpeg::decode_into(bytes, Strictness::Lax, picture).map(drop)
    }
}
