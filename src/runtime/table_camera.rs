//! A source of pictures together with the table that is read in them.

use super::feed::Feed;
use crate::geometry::{Mat, View};
use crate::overlay::Ink;
use crate::sources::{FeedState, Source};
use crate::view::Notices;
use crate::vision::{Advice, ProjectorFit, Table};

pub struct TableCamera {
    pub feed: Feed,
    /// `None` for a game that is played by hand.
    table: Option<Table>,
    /// Which picture of how many was asked for last, in a source that has several to step through.
    folder: Option<(usize, usize)>,
}

impl TableCamera {
    pub fn new(feed: Feed) -> Self {
        Self { feed, table: None, folder: None }
    }

    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// Ties the pictures to `table`, without saving it.
    pub fn set_table(&mut self, table: Option<Table>) {
        self.table = table;
        self.read_table(true);
    }

    /// For while the table is not being read, so that no picture is read twice when reading goes on.
    pub fn replace_unread_table(&mut self, table: Table) {
        self.table = Some(table);
    }

    /// While the table is not read the camera is free to focus, as it must be during a calibration.
    pub fn read_table(&mut self, reads: bool) {
        let table = if reads { self.table.clone() } else { None };
        self.feed.hold_settings(table.is_some());
        self.feed.set_table(table);
    }

    /// Returns the table with the projector's place in it, or `None` if there is no table to hold that.
    pub fn set_projector(&mut self, fit: ProjectorFit) -> Option<&Table> {
        self.table.as_mut()?.projector = Some(fit);
        self.table()
    }

    /// The table's mat, or else the usual one.
    pub fn mat(&self) -> Mat {
        self.table().map_or_else(Mat::default, Table::mat)
    }

    /// How the latest picture sees the table.
    pub fn view(&self) -> Option<View> {
        self.feed.latest().and_then(|look| look.view)
    }

    pub fn is_live(&self) -> bool {
        matches!(self.feed.state(), FeedState::Live { .. })
    }

    pub fn sees_table_live(&self) -> bool {
        self.is_live() && self.view().is_some()
    }

    /// Whether it lacks either a source or a table.
    pub fn is_off(&self) -> bool {
        self.table.is_none() || *self.feed.state() == FeedState::Off
    }

    pub fn has_video(&self) -> bool {
        matches!(self.feed.source(), Some(Source::Video(..)))
    }

    pub fn open(&mut self, source: Source) {
        self.feed.open(source);
        self.folder = None;
    }

    pub fn show_picture(&mut self, index: usize) {
        self.feed.show(index);
        self.folder = self.folder.map(|(_, count)| (index, count));
    }

    /// Which picture of how many was asked for last, if there are several to step through.
    pub fn picture_of_folder(&self) -> Option<(usize, usize)> {
        match self.feed.source()? {
            Source::Files(_) | Source::Watched(_) | Source::Memory(_) => self.folder,
            _ => None,
        }
    }

    /// Takes the feed's news. Never waits.
    pub fn poll(&mut self, notices: &mut Notices) {
        let is_mirrored = |view: Option<View>| view.is_some_and(|view| view.is_mirrored());
        let before = self.view().or(self.table().map(|table| table.view));
        // A camera app may begin to mirror its picture after the table was set up.
        if is_mirrored(self.feed.poll().and_then(|look| look.view)) && !is_mirrored(before) {
            notices.push(Ink::Warning, Advice::Mirrored.to_string());
        }
        // A watched folder grows.
        if let FeedState::Recorded { index, count: count @ 2.., .. } = self.feed.state()
            && self.folder.is_none_or(|(_, known)| known != *count)
        {
            self.folder = Some((*index, *count));
        }
    }
}
