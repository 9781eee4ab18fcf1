//! What is drawn, and what state is on show, while the camera follows the game.

use super::Mode;
use crate::app::{App, Session};
use crate::follow::{Progress, Watch};
use crate::overlay::{self, Ink, Overlay, Rank};
use crate::runtime::FeedState;

impl App {
    pub(super) fn has_no_picture(&self) -> bool {
        matches!(self.feed.state(), FeedState::Trouble(_))
    }

    /// A word or two on what the camera is doing.
    pub fn watch_state(&self) -> Option<(Ink, &'static str)> {
        let reader = self.reader()?;
        Some(match reader.follower.watch() {
            _ if self.has_no_picture() && self.feed.latest().is_some_and(|look| look.index.is_some()) => {
                (Ink::Danger, "No picture")
            }
            _ if self.has_no_picture() => (Ink::Danger, "Camera lost"),
            Watch::TableLost => (Ink::Danger, "Camera moved"),
            Watch::CameraMoved => (Ink::Warning, "Camera moved"),
            Watch::HandOverTable => (Ink::Accent, "Hand over the table"),
            _ if self.is_checking() => (Ink::Accent, "Checking"),
            Watch::Unsure => (Ink::Warning, "Unsure"),
            Watch::Watching => (Ink::Good, "Watching"),
        })
    }

    /// What goes on top of the battle.
    pub fn following_overlay(&self, session: &Session) -> Overlay {
        let Some(reader) = self.reader().filter(|_| session.looking_back().is_none()) else {
            return Overlay::default();
        };
        let (turn, mat, units) = (session.now(), &session.mat, self.preferences.units);
        match &reader.mode {
            Mode::Deploying(berths) => overlay::berths(berths),
            Mode::Checking(check) => overlay::table_check(check, turn, reader.guide, units),
            Mode::Playing => {
                let mut shapes = overlay::moves_under_way(&reader.follower, turn, mat);
                let previewed = reader.follower.previews().iter().any(|preview| preview.progress != Progress::Stopped);
                if let Some(guide) = reader.guide.filter(|_| !previewed) {
                    overlay::guide(&mut shapes, turn, &guide, units, Rank::Focus);
                }
                if let Some(question) = reader.follower.question() {
                    overlay::question(&mut shapes, turn, mat, &question);
                }
                shapes
            }
        }
    }
}
