//! Where a feed and its vision thread leave things for each other.

use std::collections::VecDeque;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::frame_reader::Filter;
use super::look::Look;
use crate::camera::{CameraInfo, Trouble};
use crate::runtime::Wake;
use crate::sources::{Control, FeedState, Source};
use crate::vision::Table;

pub(super) type Observer<T> = Box<dyn FnMut(&T) + Send>;

pub(super) enum FeedRequest {
    /// Changes the source. `serial` tells what comes of this one from what came of those before.
    Open {
        source: Option<Source>,
        serial: u64,
    },
    Table(Option<Box<Table>>),
    Stages(bool),
    Control(Control),
    Filter(Filter),
    ObserveLooks(Observer<Look>),
    ObserveState(Observer<FeedState>),
}

pub(super) enum VisionJob {
    Request(FeedRequest),
    AskSource,
}

/// What has happened since the feed was last polled.
#[derive(Default)]
pub(super) struct News {
    /// Only the newest, which bounds the memory of a window that is not drawing.
    pub look: Option<Look>,
    pub state: Option<FeedState>,
    pub cameras: Option<Result<Vec<CameraInfo>, Trouble>>,
}

pub(super) struct Mailbox {
    contents: Mutex<MailboxContents>,
    changed: Condvar,
    wake: Wake,
}

#[derive(Default)]
struct MailboxContents {
    requests: VecDeque<FeedRequest>,
    source_serial: u64,
    source_has_news: bool,
    news: News,
    worker: WorkerState,
}

#[derive(Default, PartialEq)]
enum WorkerState {
    #[default]
    Working,
    Waiting,
    Dismissed,
}

impl Mailbox {
    pub fn new(wake: Wake) -> Self {
        Self { contents: Mutex::default(), changed: Condvar::new(), wake }
    }

    pub fn request(&self, request: FeedRequest) {
        self.change(|contents| contents.requests.push_back(request));
    }

    /// Asks for another source, or none, and drops whatever was asked of the old one or has come from it.
    pub fn change_source(&self, source: Option<Source>) {
        self.change(|contents| {
            contents.source_serial += 1;
            contents.requests.retain(|request| !matches!(request, FeedRequest::Open { .. } | FeedRequest::Control(_)));
            contents.requests.push_back(FeedRequest::Open { source, serial: contents.source_serial });
            (contents.news.look, contents.news.state) = Default::default();
        });
    }

    pub fn notify_of_source(&self) {
        self.change(|contents| contents.source_has_news = true);
    }

    pub fn collect(&self) -> News {
        std::mem::take(&mut self.contents().news)
    }

    pub fn wait_until_idle(&self) {
        let busy =
            |contents: &mut MailboxContents| contents.worker == WorkerState::Working || !contents.requests.is_empty();
        self.changed.wait_while(&mut self.contents(), busy);
    }

    pub fn dismiss_worker(&self) {
        self.change(|contents| contents.worker = WorkerState::Dismissed);
    }

    /// The vision thread's next job, or `None` when it should end. With nothing to do it waits, for at most `rest`.
    pub fn next_job(&self, rest: Duration) -> Option<VisionJob> {
        let mut contents = self.contents();
        let is_idle = |contents: &mut MailboxContents| {
            contents.worker != WorkerState::Dismissed && contents.requests.is_empty() && !contents.source_has_news
        };
        if !rest.is_zero() && is_idle(&mut contents) {
            contents.worker = WorkerState::Waiting;
            self.changed.notify_all();
            self.changed.wait_while_for(&mut contents, is_idle, rest);
        }
        if contents.worker == WorkerState::Dismissed {
            return None;
        }
        (contents.worker, contents.source_has_news) = (WorkerState::Working, false);
        Some(contents.requests.pop_front().map_or(VisionJob::AskSource, VisionJob::Request))
    }

    /// Whether the source of that serial is still the one that is wanted.
    pub fn is_current(&self, serial: u64) -> bool {
        self.contents().source_serial == serial
    }

    pub fn post_look(&self, serial: u64, look: Look) {
        self.post(serial, |news| news.look = Some(look));
    }

    pub fn post_state(&self, serial: u64, state: FeedState) {
        self.post(serial, |news| news.state = Some(state));
    }

    pub fn post_cameras(&self, cameras: Result<Vec<CameraInfo>, Trouble>) {
        self.contents().news.cameras = Some(cameras);
        (self.wake)();
    }

    fn post(&self, serial: u64, edit: impl FnOnce(&mut News)) {
        let mut contents = self.contents();
        if contents.source_serial == serial {
            edit(&mut contents.news);
            drop(contents);
            (self.wake)();
        }
    }

    fn change(&self, edit: impl FnOnce(&mut MailboxContents)) {
        edit(&mut self.contents());
        self.changed.notify_all();
    }

    fn contents(&self) -> MutexGuard<'_, MailboxContents> {
        self.contents.lock()
    }
}
