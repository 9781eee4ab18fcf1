//! The vision thread: takes frames from the source, looks at them, and tells the observers and the feed.

use std::sync::Arc;
use std::time::Duration;

use super::frame_reader::Filter;
use super::frame_reader::{FrameReader, Pace};
use super::look::Look;
use super::mailbox::{FeedRequest, Mailbox, Observer, VisionJob};
use crate::camera::{Patience, Trouble};
use crate::sources::{FeedState, FrameSender, FrameSource, FrameTime, Next, Source, TimedFrame};
use crate::threads;

/// A still table is drawn again only this often, which shows that the camera is alive.
const BETWEEN_REPAINTS_DOZING_SECS: f64 = 1.0;

/// A torn frame now and then is dropped in silence. This many in a row are worth a message.
const BAD_FRAMES_TO_TELL: u32 = 30;

const PANIC_MESSAGE: &str = "That picture could not be read, through a fault in Driftwink.";

pub(super) struct VisionWorker {
    mailbox: Arc<Mailbox>,
    webcam: FrameSender,
    patience: Patience,
    reader: FrameReader,
    filter: Option<Filter>,
    look_observers: Vec<Observer<Look>>,
    state_observers: Vec<Observer<FeedState>>,
    current: Current,
}

/// All that belongs to one opening of one source.
#[derive(Default)]
struct Current {
    serial: u64,
    source: Option<Box<dyn FrameSource>>,
    /// A fault found on this thread. It hides the source's own state until a frame is read.
    fault: Option<String>,
    bad_frames: u32,
    told_state: Option<FeedState>,
    /// The frame whose look was given to the feed last, and that look.
    shown: Option<(TimedFrame, Look)>,
}

impl VisionWorker {
    pub fn spawn(mailbox: Arc<Mailbox>, webcam: FrameSender, patience: Patience, pace: Pace) {
        threads::spawn("vision", move || {
            let (reader, current) = (FrameReader::new(pace), Current::default());
            Self {
                mailbox,
                webcam,
                patience,
                reader,
                look_observers: Vec::new(),
                filter: None,
                state_observers: Vec::new(),
                current,
            }
            .run();
        });
    }

    fn run(mut self) {
        let mut rest = Duration::MAX;
        while let Some(job) = self.mailbox.next_job(rest) {
            // Dying in silence would leave the players trusting a camera that no longer watches.
            rest = threads::guarded(|| self.work(job)).unwrap_or_else(|_| {
                self.reader.forget_sightings();
                self.current.fault = Some(PANIC_MESSAGE.into());
                threads::guarded(|| self.tell_state()).ok();
                self.patience.retry
            });
        }
    }

    /// Returns how long the source may be left alone.
    fn work(&mut self, job: VisionJob) -> Duration {
        let asks_source = match job {
            VisionJob::AskSource => true,
            VisionJob::Request(request) => self.obey(request),
        };
        if !self.mailbox.is_current(self.current.serial) || !asks_source {
            return Duration::ZERO;
        }
        let from_secs = self.reader.wanted_from_secs();
        let rest = match self.current.source.as_mut().map_or(Next::Idle, |source| source.next(from_secs)) {
            Next::Frame(frame) => {
                self.look_at(frame);
                Duration::ZERO
            }
            Next::After(rest) => rest,
            Next::Idle => Duration::MAX,
        };
        self.tell_state();
        rest
    }

    /// Returns whether the source has been asked for a frame, which must be taken before any later request.
    fn obey(&mut self, request: FeedRequest) -> bool {
        match request {
            FeedRequest::Open { source, serial } => {
                self.open(source, serial);
                return true;
            }
            FeedRequest::Control(control) => {
                if let Some(source) = &mut self.current.source {
                    source.control(control);
                }
                return true;
            }
            FeedRequest::Table(table) => {
                self.reader.set_table(table.map(|table| *table));
                self.look_again();
            }
            FeedRequest::Stages(wanted) => {
                // The picture is not read again, since a hand in it would then seem to have come to rest.
                if let (Some(stages), Some((_, look))) = (self.reader.want_stages(wanted), &self.current.shown) {
                    self.mailbox.post_look(self.current.serial, Look { stages, sighting: None, ..look.clone() });
                }
            }
            FeedRequest::Filter(filter) => self.filter = Some(filter),
            FeedRequest::ObserveLooks(observer) => self.look_observers.push(observer),
            FeedRequest::ObserveState(mut observer) => {
                observer(self.current.told_state.as_ref().unwrap_or(&FeedState::Off));
                self.state_observers.push(observer);
            }
        }
        false
    }

    fn open(&mut self, source: Option<Source>, serial: u64) {
        self.current = Current { serial, ..Current::default() };
        self.reader.begin_source();
        let Some(source) = source else { return };
        self.tell(FeedState::Starting);
        let mailbox = self.mailbox.clone();
        match source.open(&self.webcam, self.patience, Arc::new(move || mailbox.notify_of_source())) {
            Ok(source) => self.current.source = Some(source),
            Err(error) => self.current.fault = Some(error.to_string()),
        }
    }

    /// Looks again at a photograph or a video's frame. A camera brings a newer one by itself.
    fn look_again(&mut self) {
        let is_recorded = !matches!(self.state(), FeedState::Live { .. } | FeedState::Trouble(_));
        if is_recorded
            && self.mailbox.is_current(self.current.serial)
            && let Some((frame, _)) = self.current.shown.take()
        {
            self.look_at(frame);
        }
    }

    fn look_at(&mut self, frame: TimedFrame) {
        let is_camera =
            self.current.source.as_ref().is_some_and(|source| matches!(source.state(), FeedState::Live { .. }));
        let filter = if is_camera { self.filter.as_mut() } else { None };
        let look = match (self.reader.look_at(&frame, filter), &frame.moment) {
            (Ok(look), _) => look,
            (Err(error), FrameTime::Still { name, .. }) => {
                return self.current.fault = Some(format!("{name}: {error}"));
            }
            (Err(_), FrameTime::Live { .. }) => {
                self.current.bad_frames = self.current.bad_frames.saturating_add(1);
                if self.current.bad_frames >= BAD_FRAMES_TO_TELL {
                    self.current.fault = Some(Trouble::Garbled.to_string());
                }
                return;
            }
        };
        (self.current.fault, self.current.bad_frames) = (None, 0);
        self.tell_state();
        if !self.mailbox.is_current(self.current.serial) {
            return;
        }
        for observer in &mut self.look_observers {
            observer(&look);
        }
        let is_fresh = |(_, shown): &(_, Look)| look.time_secs - shown.time_secs < BETWEEN_REPAINTS_DOZING_SECS;
        let is_dull = is_camera && look.sighting.is_none() && self.reader.is_dozing(look.time_secs);
        if !(is_dull && self.current.shown.as_ref().is_some_and(is_fresh)) {
            self.current.shown = Some((frame, look.clone()));
            self.mailbox.post_look(self.current.serial, look);
        }
    }

    fn state(&self) -> FeedState {
        match (self.current.source.as_ref().map(|source| source.state()), &self.current.fault) {
            (Some(FeedState::Trouble(why)), _) => FeedState::Trouble(why),
            (_, Some(why)) => FeedState::Trouble(why.clone()),
            (state, None) => state.unwrap_or(FeedState::Off),
        }
    }

    fn tell_state(&mut self) {
        self.tell(self.state());
    }

    fn tell(&mut self, state: FeedState) {
        if self.current.told_state.as_ref() == Some(&state) || !self.mailbox.is_current(self.current.serial) {
            return;
        }
        self.current.told_state = Some(state.clone());
        // The feed is told first, so that it hears of a panic even in an observer.
        self.mailbox.post_state(self.current.serial, state.clone());
        for observer in &mut self.state_observers {
            observer(&state);
        }
    }
}
