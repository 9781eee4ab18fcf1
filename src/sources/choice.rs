//! The sources that a player can choose among.

use std::path::PathBuf;

use super::interface::{FrameSource, Notify, SourceError};
use super::network::{CameraUrl, NetworkCamera};
use super::pushed::{FrameSender, Pushed};
use super::stills::Stills;
use super::video::VideoPlayer;
use super::watched::WatchedFolder;
use crate::camera::{CameraChoice, Patience};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Camera(CameraChoice),
    Network(CameraUrl),
    /// It opens paused, this many seconds in.
    Video(PathBuf, u32),
    /// Pictures, and folders that stand for the pictures in them or in their `turn-N` subfolders.
    Files(Vec<PathBuf>),
    /// A folder whose new photographs are shown as they arrive.
    Watched(PathBuf),
    /// The bytes of picture files.
    Memory(Vec<&'static [u8]>),
    /// Whatever is given to this sender or its clones.
    Pushed(FrameSender),
}

impl Source {
    /// The capture of a [`Self::Camera`] is the caller's to run, and sends to `webcam`.
    ///
    /// # Errors
    /// If a file or folder cannot be read. A camera reports its faults as it runs.
    pub fn open(
        self,
        webcam: &FrameSender,
        patience: Patience,
        notify: Notify,
    ) -> Result<Box<dyn FrameSource>, SourceError> {
        Ok(match self {
            Self::Camera(_) => Box::new(Pushed::open(webcam.clone(), notify)),
            Self::Network(url) => Box::new(NetworkCamera::open(url, patience, notify)),
            Self::Video(path, from_secs) => Box::new(VideoPlayer::open(&path, from_secs)?),
            Self::Files(paths) => Box::new(Stills::of_files(&paths)?),
            Self::Watched(folder) => Box::new(WatchedFolder::open(folder)?),
            Self::Memory(pictures) => Box::new(Stills::of_memory(pictures)),
            Self::Pushed(sender) => Box::new(Pushed::open(sender, notify)),
        })
    }
}
