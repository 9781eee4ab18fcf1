//! Which source the pictures come from, and the place in one that is a list of photographs.

use crate::app::{App, Screen};
use crate::camera::CameraChoice;
use crate::geometry::View;
use crate::overlay::Ink;
use crate::runtime::{FeedState, Source};
use crate::sources::CameraUrl;
use crate::vision::Advice;

impl App {
    pub fn use_source(&mut self, source: Source) {
        self.feed.open(source);
        self.folder = None;
        if self.table.is_none() {
            self.ask_for_table();
        } else if self.screen == Screen::Start {
            self.screen = if self.kept_session().is_some() { Screen::Play } else { Screen::NewGame };
        }
    }

    pub(in crate::app) fn use_camera(&mut self, choice: CameraChoice) {
        self.prefer(|preferences| (preferences.camera, preferences.camera_address) = (choice.clone(), None));
        self.use_source(Source::Camera(choice));
    }

    pub(in crate::app) fn use_network_camera(&mut self, url: CameraUrl) {
        self.prefer(|preferences| preferences.camera_address = Some(url.in_full()));
        self.use_source(Source::Network(url));
    }

    /// Opens the camera that was used last, unless there is a source already.
    pub(in crate::app) fn open_last_camera(&mut self) {
        let network = self.preferences.camera_address.as_ref().and_then(|address| address.parse().ok());
        let webcam = Some(self.preferences.camera.clone()).filter(|choice| choice.name.is_some());
        if *self.feed.state() == FeedState::Off
            && let Some(source) = network.map(Source::Network).or(webcam.map(Source::Camera))
        {
            self.feed.open(source);
        }
    }

    /// Takes the feed's news. A camera app may begin to mirror its picture after the table was set up.
    pub(in crate::app) fn poll_feed(&mut self) {
        let is_mirrored = |view: View| view.is_mirrored();
        let before = self.feed.latest().and_then(|look| look.view).or(self.table.as_ref().map(|table| table.view));
        let now = self.feed.poll().and_then(|look| look.view);
        if now.is_some_and(is_mirrored) && !before.is_some_and(is_mirrored) {
            self.notify(Ink::Warning, Advice::Mirrored.to_string());
        }
    }

    pub fn has_video(&self) -> bool {
        matches!(self.feed.source(), Some(Source::Video(_)))
    }

    pub(in crate::app) fn show_picture(&mut self, index: usize) {
        self.feed.show(index);
        self.folder = self.folder.map(|(_, count)| (index, count));
    }

    /// Which picture of how many was asked for last, if there are several to step through.
    pub fn picture_of_folder(&self) -> Option<(usize, usize)> {
        self.folder
            .filter(|_| matches!(self.feed.source(), Some(Source::Files(_) | Source::Watched(_) | Source::Memory(_))))
    }

    /// Learns how many pictures there are, which in a watched folder grows.
    pub(in crate::app) fn note_folder(&mut self) {
        if let FeedState::Recorded { index, count: count @ 2.., .. } = self.feed.state()
            && self.folder.is_none_or(|(_, known)| known != *count)
        {
            self.folder = Some((*index, *count));
        }
    }
}
