//! A source that another thread pushes frames and faults into.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

use super::interface::{FeedState, FrameSource, FrameTime, Next, Notify, TimedFrame};
use crate::camera::Mode;
use crate::picture::Frame;

/// Photographs are never dropped, so a sender that is this far ahead is refused.
const MOST_PHOTOGRAPHS_WAITING: usize = 4;

/// The sending end. No method waits, and what is sent before the source is opened is kept for it.
#[derive(Clone)]
pub struct FrameSender(Arc<Mutex<Inbox>>);

struct Inbox {
    name: String,
    mode: Option<Mode>,
    state: FeedState,
    newest: Option<(Frame, Instant)>,
    photographs: VecDeque<TimedFrame>,
    photographs_sent: usize,
    /// Present while the source is open.
    notify: Option<Notify>,
}

impl FrameSender {
    /// `name` is what the player sees the camera called.
    pub fn new(name: &str) -> Self {
        Self(Arc::new(Mutex::new(Inbox {
            name: name.to_owned(),
            mode: None,
            state: FeedState::Starting,
            newest: None,
            photographs: VecDeque::new(),
            photographs_sent: 0,
            notify: None,
        })))
    }

    pub fn describe(&self, name: &str, mode: Option<Mode>) {
        let mut inbox = self.inbox();
        (inbox.name, inbox.mode) = (name.to_owned(), mode);
    }

    /// Sends a frame of a live camera, timed now. It replaces any that has not been looked at, and ends any fault.
    pub fn send_live(&self, frame: Frame) {
        self.change(|inbox| {
            inbox.newest = Some((frame, Instant::now()));
            inbox.state = FeedState::Live { camera: inbox.name.clone(), mode: inbox.mode };
        });
    }

    /// Sends a photograph, and returns the index that its look will have. `None` means that too many are waiting.
    #[must_use]
    pub fn send_photograph(&self, frame: Frame) -> Option<usize> {
        self.change(|inbox| {
            let index = (inbox.photographs.len() < MOST_PHOTOGRAPHS_WAITING).then_some(inbox.photographs_sent)?;
            inbox.photographs_sent += 1;
            let moment = FrameTime::Still { index, turn: None, name: format!("Photograph {}", index + 1) };
            inbox.photographs.push_back(TimedFrame { frame: Arc::new(frame), moment });
            (inbox.newest, inbox.state) = (None, FeedState::AwaitingPhotograph { from: inbox.name.clone() });
            Some(index)
        })
    }

    /// Says why no frames are coming, in a sentence for the player. It stands until the next frame.
    pub fn send_fault(&self, why: impl ToString) {
        self.change(|inbox| (inbox.newest, inbox.state) = (None, FeedState::Trouble(why.to_string())));
    }

    /// Forgets all that was sent.
    pub fn clear(&self) {
        self.change(|inbox| {
            inbox.photographs.clear();
            (inbox.newest, inbox.state) = (None, FeedState::Starting);
        });
    }

    /// Whether this is the source that is being followed.
    pub fn is_open(&self) -> bool {
        self.inbox().notify.is_some()
    }

    fn change<T>(&self, edit: impl FnOnce(&mut Inbox) -> T) -> T {
        let mut inbox = self.inbox();
        let (result, notify) = (edit(&mut inbox), inbox.notify.clone());
        drop(inbox);
        if let Some(notify) = notify {
            notify();
        }
        result
    }

    fn inbox(&self) -> MutexGuard<'_, Inbox> {
        self.0.lock()
    }
}

impl PartialEq for FrameSender {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for FrameSender {}

impl fmt::Debug for FrameSender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FrameSender").field(&self.inbox().name).finish()
    }
}

/// The receiving end.
pub(super) struct Pushed {
    sender: FrameSender,
    opened: Instant,
    state: FeedState,
}

impl Pushed {
    pub fn open(sender: FrameSender, notify: Notify) -> Self {
        sender.inbox().notify = Some(notify);
        Self { sender, opened: Instant::now(), state: FeedState::Starting }
    }
}

impl FrameSource for Pushed {
    fn next(&mut self, from_secs: f64) -> Next {
        let mut inbox = self.sender.inbox();
        self.state.clone_from(&inbox.state);
        if let Some(photograph) = inbox.photographs.pop_front() {
            return Next::Frame(photograph);
        }
        let early_secs = from_secs - self.opened.elapsed().as_secs_f64();
        if early_secs > 0.0 {
            return Next::After(Duration::from_secs_f64(early_secs));
        }
        let Some((frame, arrived)) = inbox.newest.take() else { return Next::Idle };
        let secs = arrived.saturating_duration_since(self.opened).as_secs_f64();
        Next::Frame(TimedFrame { frame: Arc::new(frame), moment: FrameTime::Live { secs } })
    }

    fn state(&self) -> FeedState {
        self.state.clone()
    }
}

impl Drop for Pushed {
    fn drop(&mut self) {
        self.sender.inbox().notify = None;
    }
}
