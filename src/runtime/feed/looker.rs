//! The vision thread: decodes frames and looks at the table in them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::desk::{Desk, Job, News, Order};
use super::reel::Reel;
use super::{FeedState, Look};
use crate::camera::Trouble;
use crate::picture::{Frame, Picture};
use crate::sighting::Sighting;
use crate::vision::{Reading, StagePicture, Table, Watcher};

/// The time between looks at a camera's frames. Lowering either costs battery.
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
const DOZE_AFTER_SECS: f64 = 2.0;
/// A still table is drawn again only this often, which shows that the camera is alive.
const BETWEEN_REPAINTS_DOZING_SECS: f64 = 1.0;

/// Recorded pictures bring no times, so each counts as this long after the one before.
const BETWEEN_STILLS_SECS: f64 = 5.0;

/// A torn frame now and then is dropped in silence. This many in a row are worth a message.
const BAD_FRAMES_TO_TELL: u32 = 30;

pub(super) fn spawn(desk: Arc<Desk>, pace: Pace) {
    thread::spawn(move || {
        let mut looker = Looker::new(desk, pace);
        while let Some(job) = looker.desk.next_job(looker.next_look) {
            // Dying in silence would leave the players trusting a camera that no longer watches.
            if catch_unwind(AssertUnwindSafe(|| looker.work(job))).is_err() {
                looker.start_watching();
                looker.bad_frames = BAD_FRAMES_TO_TELL;
                looker.tell("That picture could not be read, through a fault in Driftwink.");
            }
        }
    });
}

struct Looker {
    desk: Arc<Desk>,
    pace: Pace,
    table: Option<Box<Table>>,
    watcher: Option<Watcher>,
    reading: Option<Result<Arc<Reading>, String>>,
    stages_wanted: bool,
    stages: Arc<[StagePicture]>,
    reel: Reel,
    shown: Option<usize>,
    bad_frames: u32,
    next_look: Instant,
    /// Sightings are timed from here, so that time never runs backwards when the source changes.
    began: Instant,
    stills_secs: f64,
    delivered_secs: f64,
}

impl Looker {
    fn new(desk: Arc<Desk>, pace: Pace) -> Self {
        Self {
            desk,
            pace,
            table: None,
            watcher: None,
            reading: None,
            stages_wanted: false,
            stages: Arc::default(),
            reel: Reel::default(),
            shown: None,
            bad_frames: 0,
            next_look: Instant::now(),
            began: Instant::now(),
            stills_secs: 0.0,
            delivered_secs: 0.0,
        }
    }

    fn work(&mut self, job: Job) {
        match job {
            Job::Frame(frame, taken) => self.look_live(frame, taken),
            Job::Order(Order::Close) => (self.reel, self.shown, self.bad_frames) = Default::default(),
            Job::Order(Order::Open(source)) => match Reel::of(source) {
                Ok(reel) => {
                    self.reel = reel;
                    self.start_watching();
                    self.show(0);
                }
                Err(error) => self.tell(error),
            },
            Job::Order(Order::Show(index)) => self.show(index),
            Job::Order(Order::Table(table)) => {
                self.table = table;
                self.start_watching();
                self.show_again();
            }
            Job::Order(Order::Stages(wanted)) if wanted == self.stages_wanted => {}
            Job::Order(Order::Stages(wanted)) => {
                self.stages_wanted = wanted;
                self.note_reading();
                // Read a second time, a hand in the picture would seem to have come to rest.
                self.show_unread();
            }
        }
    }

    fn start_watching(&mut self) {
        self.watcher = self.table.as_deref().cloned().map(Watcher::new);
        self.note_reading();
    }

    fn show_again(&mut self) {
        if let Some(index) = self.shown {
            self.show(index);
        }
    }

    fn show(&mut self, index: usize) {
        if index >= self.reel.count() {
            return;
        }
        self.shown = Some(index);
        let (frame, picture) = match self.reel.load(index) {
            Ok(loaded) => loaded,
            Err(error) => return self.tell(error),
        };
        self.stills_secs += BETWEEN_STILLS_SECS;
        let time_secs = self.time_secs(Instant::now());
        let sighting = self.watcher.as_mut().map(|watcher| watcher.still(&picture, time_secs));
        let state = FeedState::Recorded { index, count: self.reel.count(), name: self.reel.name(index) };
        let look = self.look(frame, picture, sighting);
        self.desk.deliver([News::State(state), look]);
    }

    fn show_unread(&mut self) {
        if let Some(Ok((frame, picture))) = self.shown.map(|index| self.reel.load(index)) {
            let look = self.look(frame, picture, None);
            self.desk.deliver([look]);
        }
    }

    fn look_live(&mut self, frame: Frame, taken: Instant) {
        let Ok(picture) = self.reel.decode(&frame) else {
            self.bad_frames = self.bad_frames.saturating_add(1);
            if self.bad_frames == BAD_FRAMES_TO_TELL {
                self.tell(Trouble::Garbled);
            }
            return;
        };
        let time_secs = self.time_secs(taken);
        self.next_look = taken + self.pace.watching;
        let sighting = self.watcher.as_mut().and_then(|watcher| watcher.live(&picture, time_secs));
        if std::mem::take(&mut self.bad_frames) >= BAD_FRAMES_TO_TELL {
            self.desk.deliver(self.desk.camera_state().map(News::State));
        }
        if self.watcher.as_ref().is_some_and(|watcher| watcher.still_for_secs(time_secs) > DOZE_AFTER_SECS) {
            self.next_look = taken + self.pace.dozing;
            if sighting.is_none() && time_secs - self.delivered_secs < BETWEEN_REPAINTS_DOZING_SECS {
                return;
            }
        }
        self.delivered_secs = time_secs;
        let look = self.look(frame, picture, sighting);
        self.desk.deliver([look]);
    }

    fn look(&mut self, frame: Frame, picture: Arc<Picture>, sighting: Option<Sighting>) -> News {
        if sighting.is_some() {
            self.note_reading();
        }
        let view = self.watcher.as_ref().and_then(Watcher::view);
        let (index, reading, stages) = (self.shown, self.reading.clone(), self.stages.clone());
        News::Look(Box::new(Look { picture, frame: Arc::new(frame), index, sighting, view, reading, stages }))
    }

    fn note_reading(&mut self) {
        let watcher = self.watcher.as_ref();
        let found = watcher.and_then(Watcher::reading).map(|reading| Ok(Arc::new(reading.clone())));
        let is_drawable = self.stages_wanted && found.is_some();
        self.stages = watcher.filter(|_| is_drawable).map(Watcher::stage_pictures).unwrap_or_default().into();
        self.reading = found.or_else(|| Some(Err(watcher?.lost()?.to_string())));
    }

    fn time_secs(&self, at: Instant) -> f64 {
        at.duration_since(self.began).as_secs_f64() + self.stills_secs
    }

    fn tell(&self, trouble: impl ToString) {
        self.desk.deliver([News::State(FeedState::Trouble(trouble.to_string()))]);
    }
}
