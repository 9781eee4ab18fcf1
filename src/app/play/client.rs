//! The window as a client of the engine: its intents go there, and its snapshots come back and are saved.

use std::sync::mpsc::{TryRecvError, channel};

use crate::app::intent::Intent;
use crate::app::state::{App, Screen};
use crate::engine::{CameraState, Event, PlayIntent, Rejection, Session};
use crate::formats::{Match, write_save};
use crate::geometry::Mat;
use crate::overlay::Ink;
use crate::rules::{History, Refusal, Scenario};
use crate::runtime::FeedState;
use crate::sources::Control;

/// The key in a save's notes which says that a table file belongs beside it.
pub(in crate::app) const HAS_TABLE: &str = "has_table";

/// What the engine was last told of the window, so that it hears only of changes.
#[derive(Default)]
pub(in crate::app) struct Told {
    put_aside: bool,
    camera_off: bool,
}

impl App {
    /// Starts a game in a file of its own.
    pub fn begin(&mut self, game: Match, title: String) {
        self.saver.begin(&title);
        self.play(game, title, true);
        self.save();
        self.saver.save_table(self.table.clone());
    }

    /// Starts the game in hand again, in a new file.
    pub(in crate::app) fn rematch(&mut self) {
        let Some(session) = &self.session else { return };
        match History::new(session.history.rematch()) {
            Ok(history) => self.apply(Intent::Begin(Box::new(Match::new(history, session.mat)), session.title.clone())),
            Err(refusal) => self.notify(Ink::Danger, refusal.to_string()),
        }
    }

    /// Puts a game on the screen, without writing anything.
    pub(in crate::app) fn play(&mut self, game: Match, title: String, kept: bool) {
        self.stop_recording();
        self.session = Some(Session::new(self.engine.begin(game.history, game.mat), title));
        (self.screen, self.kept) = (Screen::Play, kept);
    }

    /// The ruler stands on an empty game that is never saved, so that its obstacles can be undone as in any other.
    pub(in crate::app) fn measure(&mut self, mat: Mat) {
        match History::new(Scenario::default()) {
            _ if self.screen == Screen::Ruler => self.change_mat(mat),
            Ok(history) => self.play(Match::new(history, mat), "Ruler".to_owned(), false),
            Err(refusal) => return self.notify(Ink::Danger, refusal.to_string()),
        }
        self.screen = Screen::Ruler;
    }

    pub(in crate::app) fn change_mat(&self, Mat { size, grid }: Mat) {
        self.engine.send(Event::Mat { size, grid });
    }

    /// The game in hand, unless it is the demo's or the ruler's, whose changes are not saved.
    pub fn kept_session(&self) -> Option<&Session> {
        self.session.as_ref().filter(|_| self.kept)
    }

    pub(in crate::app) fn save(&mut self) {
        if let Some(session) = self.kept_session() {
            let bytes =
                write_save(&session.history, &session.mat, &serde_json::json!({ HAS_TABLE: self.table.is_some() }));
            self.saver.save(bytes);
        }
    }

    pub(in crate::app) fn take_play_intent(&mut self, intent: PlayIntent) {
        match self.session.as_mut().map(|session| session.take(intent)) {
            Some(Ok(Some(request))) => {
                let ((sender, reply), wake) = (channel(), self.wake.clone());
                self.reply = Some(reply);
                self.engine.request(request, move |outcome| {
                    sender.send(outcome).ok();
                    wake();
                });
            }
            Some(Err(looking_back)) => self.notify(Ink::Warning, looking_back.to_string()),
            Some(Ok(None)) | None => {}
        }
    }

    /// Whether the engine has yet to answer. Another intent would then be made against a game that is out of date.
    pub fn is_waiting(&self) -> bool {
        self.reply.is_some()
    }

    /// Waits for the pictures and the engine, and takes in what they have done. For callers that draw nothing.
    pub fn settle(&mut self) {
        self.feed.settle();
        self.engine.settle();
        self.poll();
    }

    pub(in crate::app) fn poll_engine(&mut self) {
        // The reply comes first, since the snapshot that goes with it is published before it is sent.
        match self.reply.as_ref().map(|reply| reply.try_recv()) {
            None | Some(Err(TryRecvError::Empty)) => {}
            Some(Ok(Ok(()) | Err(Rejection::Rules(Refusal::NoChange))) | Err(TryRecvError::Disconnected)) => {
                self.reply = None;
            }
            Some(Ok(Err(rejection))) => {
                self.reply = None;
                self.notify(Ink::Warning, rejection.to_string());
            }
        }
        let Some((session, snapshot)) = self.session.as_mut().zip(self.engine.snapshot()) else { return };
        let changed = snapshot.revision != session.revision() || snapshot.mat != session.mat;
        let is_held = |session: &Session| session.following().is_some_and(|following| !following.is_playing());
        let was_held = is_held(session);
        let announcement = session.catch_up(snapshot);
        // No move is read during a check, and a video would play on regardless.
        if is_held(session) && !was_held {
            self.feed.control(Control::Pause);
        }
        if let Some(announcement) = announcement {
            self.notices.announce(&announcement, &self.preferences.wording().notation(session));
        }
        if changed {
            self.save();
            self.note_turn_picture();
        }
    }

    /// No move is read while the game is off the screen, and what was seen is forgotten with its table or source.
    pub(in crate::app) fn tell_engine(&mut self) {
        let put_aside = self.screen != Screen::Play;
        let camera_off =
            self.screen != Screen::Wizard && (self.table.is_none() || *self.feed.state() == FeedState::Off);
        let before = std::mem::replace(&mut self.told, Told { put_aside, camera_off });
        if camera_off && !before.camera_off {
            self.forget_sightings();
        }
        if put_aside != before.put_aside {
            self.engine.send(Event::PutAside(put_aside));
        }
    }

    pub(in crate::app) fn forget_sightings(&self) {
        self.engine.send(Event::Camera(CameraState::Off));
    }
}
