//! The table that a game is played on, and how the pictures see it.

use crate::app::{App, Screen, SetupIntent, ViewMode};
use crate::geometry::{Mat, View};
use crate::overlay::Ink;
use crate::runtime::{Feed, FeedState, SaveState};
use crate::vision::Table;

impl App {
    /// Ties the camera's pictures to `table`, without saving it.
    pub fn set_table(&mut self, table: Option<Table>) {
        self.stop_recording();
        self.table = table;
        self.watch_table();
    }

    /// Has the feed read the table in use.
    pub(in crate::app) fn watch_table(&mut self) {
        self.feed.set_table(self.table.clone());
        self.feed.hold_settings(self.table.is_some());
    }

    /// Takes pictures from another feed, such as one with a scripted camera.
    pub fn set_feed(&mut self, mut feed: Feed) {
        self.engine.follow(&mut feed);
        self.second_screen.link.attach(&mut feed, self.wake.clone());
        self.feed = feed;
    }

    /// Plays on `table` from now on, under the camera that was used last unless there is a source already.
    pub fn use_table(&mut self, table: Table) {
        self.leave_wizard();
        let in_play = self.kept_session().filter(|_| self.screen == Screen::Play);
        if let Some(mismatch) = in_play.and_then(|session| self.mismatch(&session.mat, &table)) {
            self.notify(Ink::Warning, format!("{mismatch} The game now takes the table’s size."));
        }
        self.set_table(Some(table));
        let mat = self.mat_in_use();
        match self.session {
            Some(_) if self.screen.shows_table() => self.change_mat(mat),
            _ => {
                self.put_game_away();
                self.screen = Screen::NewGame;
            }
        }
        if self.session.is_none() || self.kept && self.screen == Screen::Play {
            self.saver.save_table(self.table.clone());
        }
        self.wake_camera();
    }

    pub(in crate::app) fn drop_table(&mut self) {
        if self.table.is_some() {
            self.put_game_away();
            self.feed.close();
            self.set_table(None);
        }
    }

    /// The game in hand belongs with the table that is being replaced. Continuing it will read both from the disk.
    fn put_game_away(&mut self) {
        if !matches!(self.saver.state(), SaveState::Failed(_)) {
            self.session = None;
            self.engine.close_game();
            self.saver.begin("");
        }
    }

    /// Sets up the table of a saved game. Another game's photographs would only mislead, but a live camera stays.
    pub(in crate::app) fn return_to(&mut self, table: Option<Table>) {
        if table.is_none() || !matches!(self.feed.state(), FeedState::Live { .. }) {
            self.feed.close();
        }
        self.set_table(table);
        self.wake_camera();
    }

    fn wake_camera(&mut self) {
        if self.table.is_some() {
            self.open_last_camera();
        }
    }

    /// Pictures mean nothing until it is known where the table is in them.
    pub(in crate::app) fn ask_for_table(&mut self) {
        self.set_up(SetupIntent::Start);
    }

    /// The calibrated table's mat, or else the usual one.
    pub fn mat_in_use(&self) -> Mat {
        self.table.as_ref().map_or_else(Mat::default, |table| Mat { size: table.size, grid: table.grid })
    }

    /// How the latest picture sees the table.
    pub fn view(&self) -> Option<View> {
        self.feed.latest().and_then(|look| look.view)
    }

    /// The preferred view, as far as there is a picture to show it.
    pub fn view_mode(&self) -> ViewMode {
        if self.view().is_some() { self.preferences.view } else { ViewMode::Map }
    }
}
