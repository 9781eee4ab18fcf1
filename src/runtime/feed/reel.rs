//! The pictures of one source, and the buffers that they are decoded into.

use std::path::PathBuf;
use std::sync::Arc;

use super::Source;
use crate::files::{self, FileError, FileProblem};
use crate::picture::{Encoding, Frame, FrameDecoder, Picture, PictureError};

/// One picture on the screen, one on its way there and one being decoded.
const BUFFERS: usize = 3;

#[derive(Default)]
pub(super) struct Reel {
    /// Empty for a camera, whose frames are brought to [`Self::decode`].
    stills: Vec<Still>,
    decoder: FrameDecoder,
    buffers: Vec<Arc<Picture>>,
}

enum Still {
    File(PathBuf),
    Memory(&'static [u8]),
}

impl Reel {
    pub fn of(source: Source) -> Result<Self, FileError> {
        let stills = match source {
            Source::Camera(_) => Vec::new(),
            Source::Memory(pictures) => pictures.into_iter().map(Still::Memory).collect(),
            Source::Files(paths) => {
                let lists = paths.iter().map(|path| files::pictures_in(path)).collect::<Result<Vec<_>, _>>()?;
                lists.into_iter().flatten().map(Still::File).collect()
            }
        };
        Ok(Self { stills, ..Self::default() })
    }

    pub fn count(&self) -> usize {
        self.stills.len()
    }

    pub fn name(&self, index: usize) -> String {
        match &self.stills[index] {
            Still::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Still::Memory(_) => format!("Picture {}", index + 1),
        }
    }

    pub fn load(&mut self, index: usize) -> Result<(Frame, Arc<Picture>), FileError> {
        let (bytes, path) = match &self.stills[index] {
            Still::File(path) => (files::read_picture_bytes(path)?, path.clone()),
            Still::Memory(bytes) => (bytes.to_vec(), self.name(index).into()),
        };
        let frame = Frame { encoding: Encoding::File, bytes };
        // Photographs are large and come seldom, so no buffer is kept for the next.
        self.buffers.clear();
        let picture = self.decode(&frame).map_err(|error| FileProblem::Picture(error).at(&path))?;
        Ok((frame, picture))
    }

    /// Decodes into a buffer that everyone else has finished with, if there is one.
    pub fn decode(&mut self, frame: &Frame) -> Result<Arc<Picture>, PictureError> {
        let free = self.buffers.iter().position(|buffer| Arc::strong_count(buffer) == 1);
        let mut picture = free.map_or_else(Arc::default, |index| self.buffers.remove(index));
        let decoded = self.decoder.decode_into(frame, Arc::make_mut(&mut picture));
        self.buffers.insert(0, picture.clone());
        self.buffers.truncate(BUFFERS);
        decoded.map(|()| picture)
    }
}
