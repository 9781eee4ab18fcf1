//! Follows one table through a series of pictures: alignment, detection and, for a live camera, movement.

use super::motion::{Motion, SETTLE_SECS};
use super::{AlignError, Aligner, Detector, Reading, StagePicture, Table, Tracked};
use crate::geometry::{TableSize, View};
use crate::picture::Picture;
use crate::sighting::{Footing, Ground, GroundMap, Sighting};

/// While something moves, the table is read no more often than this.
const READ_EVERY_SECS: f64 = 0.12;
/// Reading goes on this long after the table has settled, so that one odd frame is never the last word.
const CONFIRM_SECS: f64 = 0.5;
/// Searching for a lost table is slow, so a live camera tries only this often.
const SEARCH_EVERY_SECS: f64 = 0.7;

/// A smaller shift is followed without a word: it is only someone leaning on the table.
const KNOCK_PX: f64 = 3.0;

pub struct Watcher {
    size: TableSize,
    aligner: Aligner,
    detector: Detector,
    motion: Option<Motion>,
    /// When the table was last read or searched for, and what came of it.
    last: Option<(f64, Result<Reading, AlignError>)>,
    /// Whether the camera has moved since the last sighting.
    moved: bool,
}

impl Watcher {
    pub fn new(table: Table) -> Self {
        let (aligner, detector) = (Aligner::new(&table), Detector::new(&table));
        Self { size: table.size, aligner, detector, motion: None, last: None, moved: false }
    }

    /// Reads a picture that stands for a still moment.
    pub fn still(&mut self, picture: &Picture, time_secs: f64) -> Sighting {
        let tracked = self.track(picture);
        self.read(picture, tracked, time_secs)
    }

    /// Takes a frame from a live camera. `None` means that there is nothing new to tell, and costs little.
    pub fn live(&mut self, picture: &Picture, time_secs: f64) -> Option<Sighting> {
        let read_secs = self.last.as_ref().map_or(f64::MIN, |last| last.0);
        let was_lost = self.lost().is_some();
        if was_lost && time_secs - read_secs < SEARCH_EVERY_SECS {
            return None;
        }
        let tracked = self.track(picture);
        let Ok(Tracked { alignment, .. }) = tracked else {
            self.motion = None;
            return Some(self.read(picture, tracked, time_secs));
        };
        let mut motion = match self.motion.take().filter(|motion| motion.view == alignment.view) {
            Some(motion) => motion,
            None => Motion::new(self.size, alignment.view, picture, time_secs),
        };
        motion.update(picture, time_secs);
        let is_due = read_secs < motion.last_moved_secs() + SETTLE_SECS + CONFIRM_SECS
            && time_secs - read_secs >= READ_EVERY_SECS;
        let sighting = is_due.then(|| {
            let mut sighting = self.read(picture, tracked, time_secs);
            motion.mark(&mut sighting.ground, time_secs);
            sighting
        });
        self.motion = Some(motion);
        sighting
    }

    /// How long nothing has moved in front of a live camera. The longer, the more frames may be skipped.
    pub fn still_for_secs(&self, time_secs: f64) -> f64 {
        self.motion.as_ref().map_or(0.0, |motion| time_secs - motion.last_moved_secs())
    }

    /// What lay behind the last sighting, unless the table was lost.
    pub fn reading(&self) -> Option<&Reading> {
        self.last.as_ref()?.1.as_ref().ok()
    }

    /// How the last picture that was read shows the table.
    pub fn view(&self) -> Option<View> {
        self.reading().map(|reading| reading.view)
    }

    /// Why the table could not be found, if it could not.
    pub fn lost(&self) -> Option<&AlignError> {
        self.last.as_ref()?.1.as_ref().err()
    }

    pub fn stage_pictures(&self) -> Vec<StagePicture> {
        self.detector.stage_pictures()
    }

    fn track(&mut self, picture: &Picture) -> Result<Tracked, AlignError> {
        self.aligner.track(picture).inspect(|tracked| self.moved |= tracked.moved && tracked.shift_px >= KNOCK_PX)
    }

    fn read(&mut self, picture: &Picture, tracked: Result<Tracked, AlignError>, time_secs: f64) -> Sighting {
        let reading = tracked.map(|tracked| self.detector.read(picture, &tracked.alignment));
        let sighting = match &reading {
            Ok(reading) if std::mem::take(&mut self.moved) => reading.sighting(time_secs, Footing::Realigned),
            Ok(reading) => reading.sighting(time_secs, Footing::Steady),
            Err(_) => {
                let ground = GroundMap::filled(self.size, Ground::Hidden);
                Sighting { footing: Footing::Lost, ground, ..Sighting::empty(self.size, time_secs) }
            }
        };
        self.last = Some((time_secs, reading));
        sighting
    }
}
