//! Where the window, the capture thread and the vision thread leave things for each other.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::{FeedState, Look, Source};
use crate::camera::{CameraInfo, Report};
use crate::picture::Frame;
use crate::runtime::Wake;
use crate::vision::Table;

/// With this many looks uncollected the vision thread waits, which bounds the memory of a window that is not drawing.
const MOST_LOOKS_WAITING: usize = 4;

pub(super) enum Order {
    Open(Source),
    Close,
    Table(Option<Box<Table>>),
    Stages(bool),
    Show(usize),
}

pub(super) enum Job {
    Order(Order),
    Frame(Frame, Instant),
}

pub(super) enum News {
    Look(Box<Look>),
    State(FeedState),
    Cameras(Vec<CameraInfo>),
}

pub(super) struct Desk {
    trays: Mutex<Trays>,
    changed: Condvar,
    wake: Wake,
}

#[derive(Default)]
struct Trays {
    orders: VecDeque<Order>,
    newest_frame: Option<(Frame, Instant)>,
    news: Vec<News>,
    /// What the capture thread last said of the camera.
    camera_state: Option<FeedState>,
    /// Whether the vision thread has a job in hand.
    working: bool,
    /// Whether that job belongs to a source that has since been closed.
    stale: bool,
    ending: bool,
}

impl Trays {
    fn is_full(&self) -> bool {
        self.news.iter().filter(|news| matches!(news, News::Look(_))).count() >= MOST_LOOKS_WAITING
    }

    fn post(&mut self, news: News) {
        // Only the last state and the last list matter.
        let kind = std::mem::discriminant(&news);
        self.news.retain(|old| matches!(old, News::Look(_)) || std::mem::discriminant(old) != kind);
        self.news.push(news);
    }
}

impl Desk {
    pub fn new(wake: Wake) -> Self {
        Self { trays: Mutex::default(), changed: Condvar::new(), wake }
    }

    pub fn order(&self, order: Order) {
        self.change(|trays| trays.orders.push_back(order));
    }

    pub fn forget_source(&self) {
        self.change(|trays| {
            trays.orders.retain(|order| matches!(order, Order::Table(_) | Order::Stages(_)));
            trays.orders.push_front(Order::Close);
            trays.news.retain(|news| matches!(news, News::Cameras(_)));
            (trays.newest_frame, trays.camera_state, trays.stale) = (None, None, true);
        });
    }

    pub fn collect(&self) -> Vec<News> {
        let news = std::mem::take(&mut self.trays().news);
        if !news.is_empty() {
            self.changed.notify_all();
        }
        news
    }

    pub fn wait_until_idle(&self) {
        let busy = |trays: &mut Trays| trays.working || (!trays.orders.is_empty() && !trays.is_full());
        drop(self.changed.wait_while(self.trays(), busy));
    }

    pub fn end(&self) {
        self.change(|trays| trays.ending = true);
    }

    /// Takes what the capture thread reports.
    pub fn take_report(&self, report: Report) {
        let state = match report {
            Report::Frame(frame) => return self.change(|trays| trays.newest_frame = Some((frame, Instant::now()))),
            // Opening a camera gives the reason why none can be listed.
            Report::Cameras(cameras) => {
                return self.announce(|trays| trays.post(News::Cameras(cameras.unwrap_or_default())));
            }
            Report::Streaming { camera, mode } => FeedState::Live { camera, mode },
            Report::Trouble(trouble) => FeedState::Trouble(trouble.to_string()),
        };
        self.announce(|trays| {
            (trays.newest_frame, trays.camera_state) = (None, Some(state.clone()));
            trays.post(News::State(state));
        });
    }

    /// The vision thread's next job, or `None` when it should end. No frame is handed out before `frames_from`.
    pub fn next_job(&self, frames_from: Instant) -> Option<Job> {
        let mut trays = self.trays();
        trays.working = false;
        self.changed.notify_all();
        while !trays.ending {
            let rest = frames_from.checked_duration_since(Instant::now());
            if !trays.is_full() {
                let order = trays.orders.pop_front().map(Job::Order);
                let frame = || trays.newest_frame.take_if(|_| rest.is_none()).map(|(frame, at)| Job::Frame(frame, at));
                if let Some(job) = order.or_else(frame) {
                    (trays.working, trays.stale) = (true, false);
                    return Some(job);
                }
            }
            trays = match rest {
                Some(rest) => self.changed.wait_timeout(trays, rest).unwrap_or_else(PoisonError::into_inner).0,
                None => self.changed.wait(trays).unwrap_or_else(PoisonError::into_inner),
            };
        }
        None
    }

    /// Delivers what the vision thread made of its job, unless the source has changed meanwhile.
    pub fn deliver(&self, news: impl IntoIterator<Item = News>) {
        self.announce(|trays| {
            if !trays.stale {
                news.into_iter().for_each(|news| trays.post(news));
            }
        });
    }

    pub fn camera_state(&self) -> Option<FeedState> {
        self.trays().camera_state.clone()
    }

    fn announce(&self, edit: impl FnOnce(&mut Trays)) {
        edit(&mut self.trays());
        (self.wake)();
    }

    fn change(&self, edit: impl FnOnce(&mut Trays)) {
        edit(&mut self.trays());
        self.changed.notify_all();
    }

    fn trays(&self) -> MutexGuard<'_, Trays> {
        self.trays.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
