//! Going from one activity to another: beginning a game, the demo, the lesson or the ruler, and leaving them.

use std::mem::take;

use super::App;
use crate::app::activity::Activity;
use crate::app::demo::{self, Demo};
use crate::app::game::GameInHand;
use crate::app::lesson;
use crate::engine::PlayIntent;
use crate::formats::Match;
use crate::geometry::Mat;
use crate::overlay::Ink;
use crate::rules::{History, Scenario};
use crate::runtime::Keeping;
use crate::vision::Table;

impl App {
    /// Starts a game in a file of its own.
    pub fn begin(&mut self, game: Match, title: String) {
        self.leave();
        self.activity = Activity::Playing(self.take_in_hand(game, title, Keeping::NewFile));
    }

    /// Starts a game whose ships are placed as they lie on the table.
    pub(super) fn begin_on_table(&mut self, game: Match, title: String) {
        self.begin(game, title);
        self.play(PlayIntent::Deploy);
    }

    /// The same, with the sides and the ships' names left to the camera too.
    pub(super) fn begin_as_laid_out(&mut self) {
        match History::new(Scenario::default()) {
            Ok(history) => self.begin_on_table(Match::new(history, self.camera.mat()), "Battle".to_owned()),
            Err(refusal) => self.notices.push(Ink::Danger, refusal.to_string()),
        }
    }

    pub(super) fn begin_lesson(&mut self) {
        match lesson::game() {
            Ok(game) => {
                self.leave();
                self.activity = Activity::Lesson(self.take_in_hand(game, "Lesson".to_owned(), Keeping::Nowhere));
            }
            Err(error) => self.notices.push(Ink::Danger, format!("The lesson cannot start: {error:#}")),
        }
    }

    pub(super) fn take_in_hand(&mut self, game: Match, title: String, keeping: Keeping) -> GameInHand {
        GameInHand::new(self.host.play(game, title, keeping, self.camera.table()))
    }

    /// Starts the game in hand again, in a new file.
    pub(super) fn rematch(&mut self) {
        let Some(session) = self.activity.session() else { return };
        match History::new(session.history.rematch()) {
            Ok(history) => self.begin(Match::new(history, session.mat), session.title.clone()),
            Err(refusal) => self.notices.push(Ink::Danger, refusal.to_string()),
        }
    }

    pub(super) fn measure(&mut self, mat: Mat) {
        match History::new(Scenario::default()) {
            _ if self.activity.is_ruler() => self.host.change_mat(mat),
            Ok(history) => {
                self.leave();
                let game = self.take_in_hand(Match::new(history, mat), "Ruler".to_owned(), Keeping::Nowhere);
                self.activity = Activity::Ruler(game);
            }
            Err(refusal) => self.notices.push(Ink::Danger, refusal.to_string()),
        }
    }

    pub(super) fn begin_demo(&mut self, table: Table, game: Match) {
        let earlier_table = if let Activity::Demo(_, demo) = &mut self.activity {
            demo.earlier_table.take()
        } else {
            self.leave();
            self.camera.table().cloned()
        };
        self.camera.feed.close();
        self.host.forget_sightings();
        self.set_table(Some(table));
        let game = self.take_in_hand(game, "Demo".to_owned(), Keeping::Nowhere);
        self.activity = Activity::Demo(game, Box::new(Demo::new(earlier_table)));
        self.camera.open(demo::pictures());
    }

    /// Ends whatever is going on, undoing what it borrowed, and returns the player's own game if there is one.
    pub(super) fn leave(&mut self) -> Option<GameInHand> {
        // What was still being opened would otherwise take the place of what the player has chosen since.
        self.opening = None;
        self.leave_wizard();
        self.leave_demo_or_lesson();
        match take(&mut self.activity) {
            Activity::Start(game) | Activity::NewGame(game) => game,
            Activity::Playing(game) => Some(game),
            Activity::Ruler(_) | Activity::Demo(..) | Activity::Lesson(_) | Activity::Setup(..) => {
                self.host.close();
                None
            }
        }
    }

    /// Goes back to whatever the wizard interrupted.
    pub(super) fn leave_wizard(&mut self) {
        if let Activity::Setup(_, before) = &mut self.activity {
            self.activity = take(before);
            self.camera.read_table(true);
        }
    }

    /// The demo borrows the camera and the lesson has no use for one, so each ends when the player wants it.
    pub(super) fn leave_demo_or_lesson(&mut self) {
        if self.activity.is_lesson() {
            self.activity = Activity::Start(None);
            self.host.close();
        }
        if let Activity::Demo(_, demo) = &mut self.activity {
            let earlier_table = demo.earlier_table.take();
            self.activity = Activity::Start(None);
            self.host.close();
            self.camera.feed.close();
            self.host.forget_sightings();
            self.return_to(earlier_table);
        }
    }
}
