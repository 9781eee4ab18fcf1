//! The looks that a feed would take at a video, on the caller's thread and as fast as they can be decoded.

use std::path::Path;

use anyhow::Result;

use super::frame_reader::FrameReader;
use super::look::Look;
use crate::sources::VideoFile;
use crate::vision::Table;

/// The times of its looks are those of the video.
pub struct VideoLooks {
    file: VideoFile,
    reader: FrameReader,
}

impl VideoLooks {
    /// # Errors
    /// If the file is missing or is no video, or ffmpeg is not installed.
    pub fn open(path: &Path, table: Table) -> Result<Self> {
        let mut reader = FrameReader::default();
        reader.set_table(Some(table));
        Ok(Self { file: VideoFile::open(path)?, reader })
    }

    /// What the file says of its own length.
    pub fn length_secs(&self) -> Option<f64> {
        self.file.length_secs()
    }
}

impl Iterator for VideoLooks {
    type Item = Result<Look>;

    fn next(&mut self) -> Option<Result<Look>> {
        let frame = self.file.next_from(self.reader.wanted_from_secs())?;
        Some(frame.map_err(Into::into).and_then(|frame| Ok(self.reader.look_at(&frame.into(), None)?)))
    }
}
