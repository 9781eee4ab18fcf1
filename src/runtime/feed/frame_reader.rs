//! Turns timed frames into looks: decodes each, reads the table in it, and says when the next is wanted.

use std::sync::Arc;
use std::time::Duration;

use super::clock::Clock;
use super::look::{Look, Timing};
use crate::geometry::View;
use crate::picture::{Frame, FrameDecoder, Picture, PictureError};
use crate::sources::{FrameTime, TimedFrame};
use crate::vision::{Reading, StagePicture, Table, Watcher};

/// The time between looks at moving pictures. Lowering either costs battery.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub watching: Duration,
    /// Once the table has been still for a while. No hand comes, moves a ship and goes in less.
    pub dozing: Duration,
}

impl Default for Pace {
    fn default() -> Self {
        Self { watching: Duration::from_millis(60), dozing: Duration::from_millis(240) }
    }
}

/// A table that has been still this long is looked at less often. Raising it costs battery.
const DOZE_AFTER_SECS: f64 = 0.8;

/// One picture on the screen, one on its way there and one being decoded.
const BUFFERS: usize = 3;

/// Changes a picture before the table is read in it, given the last view of the table and the time.
pub type Filter = Box<dyn FnMut(&mut Picture, &View, f64) + Send>;

#[derive(Default)]
pub struct FrameReader {
    pace: Pace,
    clock: Clock,
    decoder: FrameDecoder,
    buffers: Vec<Arc<Picture>>,
    table: Option<Table>,
    /// Made from the table at the first look.
    watcher: Option<Watcher>,
    reading: Option<Result<Arc<Reading>, String>>,
    stages_wanted: bool,
    stages: Arc<[StagePicture]>,
    wanted_from_secs: f64,
}

impl FrameReader {
    pub fn new(pace: Pace) -> Self {
        Self { pace, ..Self::default() }
    }

    pub fn begin_source(&mut self) {
        self.clock.begin_source();
        (self.decoder, self.buffers, self.wanted_from_secs) = Default::default();
        self.forget_sightings();
    }

    pub fn set_table(&mut self, table: Option<Table>) {
        self.table = table;
        self.forget_sightings();
    }

    pub fn forget_sightings(&mut self) {
        (self.watcher, self.reading, self.stages) = Default::default();
    }

    /// Returns the stages of the last reading as they now are, if this changed them.
    pub fn want_stages(&mut self, wanted: bool) -> Option<Arc<[StagePicture]>> {
        (std::mem::replace(&mut self.stages_wanted, wanted) != wanted).then(|| {
            self.note_reading();
            self.stages.clone()
        })
    }

    /// The source's time before which moving pictures are not worth a look.
    pub fn wanted_from_secs(&self) -> f64 {
        self.wanted_from_secs
    }

    pub fn is_dozing(&self, time_secs: f64) -> bool {
        self.watcher.as_ref().is_some_and(|watcher| watcher.still_for_secs(time_secs) > DOZE_AFTER_SECS)
    }

    pub fn look_at(&mut self, timed: &TimedFrame, filter: Option<&mut Filter>) -> Result<Look, PictureError> {
        let (timing, index, turn) = match timed.moment {
            FrameTime::Live { .. } => (Timing::Live, None, None),
            FrameTime::Still { index, turn, .. } => (Timing::Still, Some(index), turn),
        };
        if timing == Timing::Still {
            // Photographs are large and come seldom, so no buffer is kept for the next.
            self.buffers.clear();
        }
        let time_secs = self.clock.advance_to(&timed.moment);
        let picture = self.decode(&timed.frame, time_secs, filter)?;
        if self.watcher.is_none() {
            self.watcher = self.table.clone().map(Watcher::new);
        }
        let sighting = self.watcher.as_mut().and_then(|watcher| match timing {
            Timing::Live => watcher.live(&picture, time_secs),
            Timing::Still => Some(watcher.still(&picture, time_secs)),
        });
        if sighting.is_some() {
            self.note_reading();
        }
        if let FrameTime::Live { secs } = timed.moment {
            let rest = if self.is_dozing(time_secs) { self.pace.dozing } else { self.pace.watching };
            self.wanted_from_secs = secs + rest.as_secs_f64();
        }
        let view = self.watcher.as_ref().and_then(Watcher::view);
        let (frame, reading, stages) = (timed.frame.clone(), self.reading.clone(), self.stages.clone());
        Ok(Look { picture, frame, time_secs, timing, index, turn, sighting, view, reading, stages })
    }

    /// Decodes into a buffer that everyone else has finished with, if there is one.
    fn decode(
        &mut self,
        frame: &Frame,
        time_secs: f64,
        filter: Option<&mut Filter>,
    ) -> Result<Arc<Picture>, PictureError> {
        let free = self.buffers.iter().position(|buffer| Arc::strong_count(buffer) == 1);
        let mut picture = free.map_or_else(Arc::default, |index| self.buffers.remove(index));
        let decoded = self.decoder.decode_into(frame, Arc::make_mut(&mut picture));
        if let (Ok(()), Some(filter), Some(view)) = (&decoded, filter, self.watcher.as_ref().and_then(Watcher::view)) {
            filter(Arc::make_mut(&mut picture), &view, time_secs);
        }
        self.buffers.insert(0, picture.clone());
        self.buffers.truncate(BUFFERS);
        decoded.map(|()| picture)
    }

    fn note_reading(&mut self) {
        let watcher = self.watcher.as_ref();
        let found = watcher.and_then(Watcher::reading).map(|reading| Ok(Arc::new(reading.clone())));
        let is_drawable = self.stages_wanted && found.is_some();
        self.stages = match watcher {
            Some(watcher) if is_drawable => watcher.stage_pictures().into(),
            _ => Arc::default(),
        };
        self.reading = found.or_else(|| Some(Err(watcher?.lost()?.to_string())));
    }
}
