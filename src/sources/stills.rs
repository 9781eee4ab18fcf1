//! A list of photographs, each shown when it is asked for.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::interface::{Control, FeedState, FrameSource, FrameTime, Next, TimedFrame};
use crate::files::{self, FileError};
use crate::picture::{Encoding, Frame};

pub(super) struct Stills {
    list: Vec<Still>,
    wanted: VecDeque<usize>,
    state: FeedState,
}

enum Still {
    File { path: PathBuf, turn: Option<u32> },
    Memory(&'static [u8]),
}

impl Stills {
    pub fn of_files(paths: &[PathBuf]) -> Result<Self, FileError> {
        let mut list = Vec::new();
        for path in &files::as_played(paths) {
            let by_turn = if path.is_dir() { files::pictures_by_turn(path)? } else { Vec::new() };
            if by_turn.is_empty() {
                let turn = files::turn_named(path);
                list.extend(files::pictures_in(path)?.into_iter().map(|path| Still::File { path, turn }));
            } else {
                list.extend(by_turn.into_iter().map(|(path, turn)| Still::File { path, turn: Some(turn) }));
            }
        }
        Ok(Self::showing_the_first(list))
    }

    pub fn of_memory(pictures: Vec<&'static [u8]>) -> Self {
        Self::showing_the_first(pictures.into_iter().map(Still::Memory).collect())
    }

    pub fn empty(state: FeedState) -> Self {
        Self { list: Vec::new(), wanted: VecDeque::new(), state }
    }

    /// Adds a file to the end of the list, and returns its index.
    pub fn append(&mut self, path: PathBuf) -> usize {
        self.list.push(Still::File { path, turn: None });
        self.list.len() - 1
    }

    fn showing_the_first(list: Vec<Still>) -> Self {
        let mut stills = Self { list, ..Self::empty(FeedState::Starting) };
        stills.control(Control::Show(0));
        stills
    }

    fn load(&mut self, index: usize) -> Result<TimedFrame, FileError> {
        let (bytes, path, turn) = match &self.list[index] {
            Still::File { path, turn } => (files::read_picture_bytes(path)?, path.clone(), *turn),
            Still::Memory(bytes) => (bytes.to_vec(), format!("Picture {}", index + 1).into(), None),
        };
        self.state = FeedState::Recorded { index, count: self.list.len(), name: name_of(&path) };
        Ok(TimedFrame::of_picture(bytes, &path, index, turn))
    }
}

impl TimedFrame {
    /// The bytes of a picture file, with its place in its list and the turn that its folder stands for.
    pub fn of_picture(bytes: Vec<u8>, path: &Path, index: usize, turn: Option<u32>) -> Self {
        let moment = FrameTime::Still { index, turn, name: path.display().to_string() };
        Self { frame: Arc::new(Frame { encoding: Encoding::File, bytes }), moment }
    }
}

impl FrameSource for Stills {
    fn next(&mut self, _from_secs: f64) -> Next {
        while let Some(index) = self.wanted.pop_front() {
            match self.load(index) {
                Ok(frame) => return Next::Frame(frame),
                Err(error) => self.state = FeedState::Trouble(error.to_string()),
            }
        }
        Next::Idle
    }

    fn state(&self) -> FeedState {
        self.state.clone()
    }

    fn control(&mut self, control: Control) {
        if let Control::Show(index) = control
            && index < self.list.len()
        {
            self.wanted.push_back(index);
        }
    }
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
