//! Reading files, within limits.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use super::{FileError, FileProblem};
use crate::formats::{self, MAX_SAVE_BYTES, MAX_TABLE_BYTES, Match};
use crate::picture::{self, Picture};
use crate::vision::Table;

/// Room for 50 megapixels at 16 bits a channel, uncompressed.
pub const MAX_PICTURE_BYTES: u64 = 400 << 20;

/// Enough to tell what kind of file this is.
const START_BYTES: u64 = 64;

/// The whole file, unless it is larger than `limit_bytes`.
pub fn read(path: &Path, limit_bytes: u64) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    read_checked(path, limit_bytes, &mut bytes, |_| Ok(())).map_err(|problem| problem.at(path))?;
    Ok(bytes)
}

/// The picture in a file, whatever its extension says.
pub fn read_picture(path: &Path) -> Result<Picture, FileError> {
    let mut reader = PictureReader::default();
    reader.read(path)?;
    Ok(reader.picture)
}

/// The bytes of a picture file, not yet decoded.
pub fn read_picture_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    read_picture_bytes_into(path, &mut bytes)?;
    Ok(bytes)
}

/// Reads one picture after another into the same buffers.
#[derive(Default)]
pub struct PictureReader {
    bytes: Vec<u8>,
    picture: Picture,
}

impl PictureReader {
    pub fn read(&mut self, path: &Path) -> Result<&Picture, FileError> {
        read_picture_bytes_into(path, &mut self.bytes)?;
        picture::decode_into(&self.bytes, &mut self.picture).map_err(|error| FileProblem::Picture(error).at(path))?;
        Ok(&self.picture)
    }
}

fn read_picture_bytes_into(path: &Path, bytes: &mut Vec<u8>) -> Result<(), FileError> {
    let is_picture = |start: &[u8]| picture::recognise(start).map(drop).map_err(FileProblem::Picture);
    read_checked(path, MAX_PICTURE_BYTES, bytes, is_picture).map_err(|problem| problem.at(path))
}

/// Shows the first bytes to `check` before reading on, so that a film given by mistake costs no memory.
fn read_checked(
    path: &Path,
    limit_bytes: u64,
    bytes: &mut Vec<u8>,
    check: impl Fn(&[u8]) -> Result<(), FileProblem>,
) -> Result<(), FileProblem> {
    let metadata = path.metadata().map_err(FileProblem::Read)?;
    if metadata.is_dir() {
        return Err(FileProblem::Read(io::Error::from(ErrorKind::IsADirectory)));
    }
    let mut file = File::open(path).map_err(FileProblem::Read)?;
    bytes.clear();
    (&mut file).take(START_BYTES).read_to_end(bytes).map_err(FileProblem::Read)?;
    check(bytes)?;
    if metadata.len() <= limit_bytes {
        bytes.reserve(metadata.len() as usize);
        // A pipe states no length, so the limit is applied while reading as well.
        file.take(limit_bytes).read_to_end(bytes).map_err(FileProblem::Read)?;
    }
    if metadata.len().max(bytes.len() as u64) > limit_bytes {
        return Err(FileProblem::TooLarge { limit_bytes });
    }
    Ok(())
}

/// The picture format that a file's first bytes show, if Driftwink reads it.
pub(super) fn format_of(path: &Path) -> Option<image::ImageFormat> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(START_BYTES).read_to_end(&mut start).ok()?;
    picture::recognise(&start).ok()
}

pub fn read_table(path: &Path) -> Result<Table, FileError> {
    formats::read_table(&read(path, MAX_TABLE_BYTES)?).map_err(|error| FileProblem::Format(error).at(path))
}

/// The game in a scenario or a saved game. The file is left as it is.
pub fn read_game(path: &Path) -> Result<Match, FileError> {
    formats::read_game(&read(path, MAX_SAVE_BYTES)?).map_err(|error| FileProblem::Format(error).at(path))
}

/// A file's length, and up to `count` bytes from its start and from its end.
pub fn read_ends(path: &Path, count: u64) -> Result<(u64, [Vec<u8>; 2]), FileError> {
    let read = || {
        let (mut file, mut ends) = (File::open(path)?, [Vec::new(), Vec::new()]);
        let length = file.metadata()?.len();
        for (end, from) in ends.iter_mut().zip([0, length.saturating_sub(count)]) {
            file.seek(SeekFrom::Start(from))?;
            (&mut file).take(count).read_to_end(end)?;
        }
        Ok((length, ends))
    };
    read().map_err(|error| FileProblem::Read(error).at(path))
}
