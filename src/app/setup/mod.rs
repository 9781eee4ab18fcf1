//! Setting up the camera: the way into the wizard and out of it.

mod check;
mod draft;
mod wizard;

use std::path::PathBuf;

use check::BareMat;
pub use check::CounterCheck;
pub use draft::{Draft, Nudge};
pub use wizard::{Step, Wizard};

use super::{App, Intent, Screen};
use crate::export::{Paper, corner_cards};
use crate::overlay::Ink;
use crate::{files, formats};

#[derive(Clone, Debug)]
pub enum SetupIntent {
    Start,
    /// Starts the one step that aligns the picture on show with the table in use.
    AlignByClicks,
    Go(Step),
    Edit(Box<Draft>),
    TakeBareMat,
    SkipBareMat,
    Finish,
    /// Leaves with the table as it was.
    Cancel,
    WithoutCamera,
}

impl From<SetupIntent> for Intent {
    fn from(intent: SetupIntent) -> Self {
        Self::Setup(intent)
    }
}

impl App {
    pub(super) fn set_up(&mut self, intent: SetupIntent) {
        match (intent, &mut self.wizard) {
            (SetupIntent::Start, None) => self.start_wizard(),
            (SetupIntent::AlignByClicks, None) => self.align_by_clicks(),
            (SetupIntent::Go(step), Some(wizard)) if wizard.can_reach(step, &self.feed) => wizard.go(step),
            (SetupIntent::Edit(draft), Some(wizard)) => wizard.edit(*draft, self.feed.picture()),
            (SetupIntent::TakeBareMat, Some(wizard)) => wizard.take_bare(),
            (SetupIntent::SkipBareMat, Some(wizard)) => {
                wizard.bare = None;
                wizard.go(Step::Counters);
            }
            (SetupIntent::Finish, Some(wizard)) => match wizard.table() {
                // Clicks serve for one view. The saved table, with its bare mat, is still the one to come back to.
                Some(table) if wizard.lost.is_some() => {
                    self.table = Some(table);
                    self.leave_wizard();
                }
                Some(table) => self.use_table(table),
                None => {}
            },
            (SetupIntent::Cancel, _) => self.leave_wizard(),
            (SetupIntent::WithoutCamera, _) => {
                self.leave_wizard();
                self.feed.close();
                if !self.screen.shows_table() {
                    self.drop_table();
                    self.screen = Screen::NewGame;
                }
            }
            _ => {}
        }
    }

    fn start_wizard(&mut self) {
        let in_play = self.session.as_ref().filter(|_| self.screen.shows_table());
        let mat = in_play.map_or_else(|| self.mat_in_use(), |session| session.mat);
        let mut wizard = self.new_wizard(self.table.as_ref().map_or_else(|| Draft::new(mat), Draft::like));
        let path = self.saver.data().last_table();
        wizard.recall(&self.wake, move || files::read_table(&path).ok());
        self.enter_wizard(wizard);
        self.open_last_camera();
    }

    fn align_by_clicks(&mut self) {
        let Some(table) = self.table.clone() else { return };
        let mut wizard = self.new_wizard(Draft { by_clicks: true, ..Draft::like(&table) });
        (wizard.step, wizard.lost) = (Step::Calibration, Some(table));
        self.enter_wizard(wizard);
    }

    fn new_wizard(&mut self, draft: Draft) -> Wizard {
        self.serial += 1;
        Wizard::new(draft, self.screen, self.serial)
    }

    /// No moves are read meanwhile, and the camera is free to focus.
    fn enter_wizard(&mut self, wizard: Wizard) {
        self.feed.set_table(None);
        self.feed.hold_settings(false);
        (self.wizard, self.screen) = (Some(wizard), Screen::Wizard);
    }

    pub(super) fn leave_wizard(&mut self) {
        let Some(wizard) = self.wizard.take() else { return };
        if self.screen == Screen::Wizard {
            self.screen = wizard.came_from;
        }
        self.watch_table();
    }

    pub(super) fn poll_wizard(&mut self) {
        match &mut self.wizard {
            Some(wizard) if self.screen == Screen::Wizard => {
                if let Err(crashed) = wizard.poll(&self.feed, &self.wake) {
                    self.notify(Ink::Danger, crashed.to_string());
                }
            }
            // A shortcut or a dropped file has led elsewhere.
            _ => self.leave_wizard(),
        }
    }

    pub(super) fn save_cards(&mut self, paper: Paper, path: PathBuf) {
        self.saver.export(path, move || Ok(corner_cards(paper)));
    }

    pub(super) fn save_table_as(&mut self, path: PathBuf) {
        if let Some(table) = self.wizard.as_ref().map_or_else(|| self.table.clone(), Wizard::table) {
            self.saver.export(path.clone(), move || {
                files::check_replaceable_by_table(&path)?;
                Ok(formats::write_table(&table)?)
            });
        }
    }
}
