//! The window as a client of the engine: its intents go there, and its snapshots come back.

use std::path::{Path, PathBuf};

use crate::engine::{PlayIntent, Rejection, Session};
use crate::overlay::Ink;
use crate::rules::Refusal;
use crate::runtime::{Feed, GameHost, Task, title_of};
use crate::sources::{Control, FeedState, Playback};
use crate::view::{NO_MOVE_IN_VIDEO, Notices, Wording};

pub struct GameInHand {
    pub session: Session,
    /// The engine's answer to the last intent, until it has come.
    reply: Option<Task<Result<(), Rejection>>>,
    /// Where the game is being moved to by Save as.
    saving_as: Option<PathBuf>,
    /// While a video plays, when the camera had last read something before it began.
    read_before_video: Option<Option<f64>>,
}

impl GameInHand {
    pub(super) fn new(session: Session) -> Self {
        Self { session, reply: None, saving_as: None, read_before_video: None }
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.reply.is_some()
    }

    pub(super) fn take(&mut self, intent: PlayIntent, host: &GameHost, notices: &mut Notices) {
        match self.session.take(intent) {
            Ok(Some(request)) => {
                let (promise, reply) = Task::promised(&host.wake);
                self.reply = Some(reply);
                host.engine.request(request, move |outcome| promise.keep(outcome));
            }
            Ok(None) => {}
            Err(looking_back) => notices.push(Ink::Warning, looking_back.to_string()),
        }
    }

    pub(super) fn save_as(&mut self, path: PathBuf, host: &mut GameHost) {
        self.saving_as = Some(path.clone());
        host.saver.save_as(path);
    }

    pub(super) fn catch_up(&mut self, host: &GameHost, feed: &mut Feed, wording: Wording, notices: &mut Notices) {
        // The reply comes first, since the snapshot that goes with it is published before it is sent. An engine that
        // has crashed says so itself.
        if let Some(Ok(Err(rejection))) = Task::finish(&mut self.reply)
            && rejection != Rejection::Rules(Refusal::NoChange)
        {
            notices.push(Ink::Warning, rejection.to_string());
        }
        let was_reading = self.reads_moves();
        if let Some(announcement) = host.engine.snapshot().and_then(|now| self.session.catch_up(now)) {
            notices.announce(&announcement, &wording.notation(&self.session));
        }
        // No move is read during a check, and a video would play on regardless.
        if was_reading && !self.reads_moves() {
            feed.control(Control::Pause);
        }
        match feed.state() {
            FeedState::Video { playback: Playback::Ended, .. } => {
                if self.read_before_video.take() == Some(self.session.read_secs()) {
                    notices.push(Ink::Warning, NO_MOVE_IN_VIDEO);
                }
            }
            FeedState::Video { .. } => {
                self.read_before_video = self.read_before_video.or(Some(self.session.read_secs()))
            }
            _ => self.read_before_video = None,
        }
        // The game takes its new file's name only once it is there.
        let has_arrived = |wanted: &mut PathBuf| host.saver.path().and_then(Path::file_name) == wanted.file_name();
        if let Some(path) = self.saving_as.take_if(has_arrived) {
            self.session.title = title_of(&path);
        }
    }

    fn reads_moves(&self) -> bool {
        self.session.following().is_none_or(|following| following.is_playing())
    }
}
