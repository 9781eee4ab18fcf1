//! The vision thread: decodes frames and looks at the table in them.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::desk::{Desk, Job, News, Order};
use super::{FeedState, Look, Source};
use crate::camera::Trouble;
use crate::files::{self, FileError, FileProblem};
use crate::picture::{Encoding, Frame, FrameDecoder, Picture, PictureError};
use crate::vision::Table;

/// The time between looks at a camera's frames. A hand is followed well enough at 15 a second.
const BETWEEN_LOOKS: Duration = Duration::from_millis(60);

/// A torn frame now and then is dropped in silence. This many in a row are worth a message.
const BAD_FRAMES_TO_TELL: u32 = 30;

/// One picture on the screen, one on its way there and one being decoded.
const BUFFERS: usize = 3;

pub(super) fn spawn(desk: Arc<Desk>) {
    thread::spawn(move || {
        let mut looker = Looker { desk, table: None, reel: Reel::default() };
        while let Some(job) = looker.desk.next_job(looker.reel.next_look) {
            match job {
                Job::Order(order) => looker.obey(order),
                Job::Frame(frame, taken) => looker.look_live(frame, taken),
            }
        }
    });
}

struct Looker {
    desk: Arc<Desk>,
    table: Option<Box<Table>>,
    reel: Reel,
}

/// All that belongs to one source.
struct Reel {
    stills: Vec<Still>,
    shown: Option<usize>,
    decoder: FrameDecoder,
    buffers: Vec<Arc<Picture>>,
    bad_frames: u32,
    next_look: Instant,
}

impl Default for Reel {
    fn default() -> Self {
        let (stills, decoder, buffers) = Default::default();
        Self { stills, shown: None, decoder, buffers, bad_frames: 0, next_look: Instant::now() }
    }
}

#[derive(Clone)]
enum Still {
    File(PathBuf),
    Memory(&'static [u8]),
}

impl Looker {
    fn obey(&mut self, order: Order) {
        match order {
            Order::Close => self.reel = Reel::default(),
            Order::Open(source) => match stills_of(source) {
                Ok(stills) => {
                    self.reel.stills = stills;
                    self.show(0);
                }
                Err(error) => self.tell(FeedState::Trouble(error.to_string())),
            },
            Order::Table(table) => {
                self.table = table;
                if let Some(index) = self.reel.shown {
                    self.show(index);
                }
            }
            Order::Show(index) => self.show(index),
        }
    }

    fn show(&mut self, index: usize) {
        let Some(still) = self.reel.stills.get(index).cloned() else { return };
        self.reel.shown = Some(index);
        let (frame, picture) = match self.reel.load(&still) {
            Ok(loaded) => loaded,
            Err(error) => return self.tell(FeedState::Trouble(error.to_string())),
        };
        let name = match still {
            Still::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Still::Memory(_) => format!("Picture {}", index + 1),
        };
        let view = self.table.as_ref().map(|table| table.view);
        let look = Look { picture, frame: Arc::new(frame), index: Some(index), sighting: None, view };
        let state = FeedState::Recorded { index, count: self.reel.stills.len(), name };
        self.desk.deliver([News::State(state), News::Look(Box::new(look))]);
    }

    fn look_live(&mut self, frame: Frame, taken: Instant) {
        let Ok(picture) = self.reel.decode(&frame) else {
            self.reel.bad_frames = self.reel.bad_frames.saturating_add(1);
            if self.reel.bad_frames == BAD_FRAMES_TO_TELL {
                self.tell(FeedState::Trouble(Trouble::Garbled.to_string()));
            }
            return;
        };
        if std::mem::take(&mut self.reel.bad_frames) >= BAD_FRAMES_TO_TELL {
            self.desk.deliver(self.desk.camera_state().map(News::State));
        }
        self.reel.next_look = taken + BETWEEN_LOOKS;
        let view = self.table.as_ref().map(|table| table.view);
        let look = Look { picture, frame: Arc::new(frame), index: None, sighting: None, view };
        self.desk.deliver([News::Look(Box::new(look))]);
    }

    fn tell(&self, state: FeedState) {
        self.desk.deliver([News::State(state)]);
    }
}

impl Reel {
    fn load(&mut self, still: &Still) -> Result<(Frame, Arc<Picture>), FileError> {
        let (bytes, path) = match still {
            Still::File(path) => (files::read_picture_bytes(path)?, path.as_path()),
            Still::Memory(bytes) => (bytes.to_vec(), "A built-in picture".as_ref()),
        };
        let frame = Frame { encoding: Encoding::File, bytes };
        // Photographs are large and come seldom, so no buffer is kept for the next.
        self.buffers.clear();
        let picture = self.decode(&frame).map_err(|error| FileProblem::Picture(error).at(path))?;
        Ok((frame, picture))
    }

    /// Decodes into a buffer that everyone else has finished with, if there is one.
    fn decode(&mut self, frame: &Frame) -> Result<Arc<Picture>, PictureError> {
        let free = self.buffers.iter().position(|buffer| Arc::strong_count(buffer) == 1);
        let mut picture = free.map_or_else(Arc::default, |index| self.buffers.remove(index));
        let decoded = self.decoder.decode_into(frame, Arc::make_mut(&mut picture));
        self.buffers.insert(0, picture.clone());
        self.buffers.truncate(BUFFERS);
        decoded.map(|()| picture)
    }
}

fn stills_of(source: Source) -> Result<Vec<Still>, FileError> {
    Ok(match source {
        Source::Camera(_) => Vec::new(),
        Source::Memory(pictures) => pictures.into_iter().map(Still::Memory).collect(),
        Source::Files(paths) => {
            let lists = paths.iter().map(|path| files::pictures_in(path)).collect::<Result<Vec<_>, _>>()?;
            lists.into_iter().flatten().map(Still::File).collect()
        }
    })
}
