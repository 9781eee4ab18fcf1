//! The fleets that are kept in the data folder, and fleet files that are opened and shared.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::app::{App, Intent, Purpose, Screen};
use crate::files;
use crate::formats::{self, Fleet, FleetRead};
use crate::overlay::Ink;

#[derive(Clone, Debug)]
pub enum FleetIntent {
    /// Saves it among the kept fleets, in place of any of its name.
    Keep(Fleet),
    /// Asks where to write it.
    Share(Fleet),
}

impl From<FleetIntent> for Intent {
    fn from(intent: FleetIntent) -> Self {
        Self::Fleet(intent)
    }
}

pub struct Fleets {
    pub kept: Vec<Fleet>,
    /// What is wrong with each file in the fleets' folder that could not be read.
    pub unreadable: Vec<String>,
    /// The fleet file that was opened last, and how many have been.
    pub opened: (Option<FleetRead>, u64),
    pub sharing: Option<Fleet>,
    news: (Sender<News>, Receiver<News>),
}

enum News {
    Listed(Vec<Result<Fleet, files::FileError>>),
    Opened(FleetRead),
}

impl Default for Fleets {
    fn default() -> Self {
        Self { kept: Vec::new(), unreadable: Vec::new(), opened: (None, 0), sharing: None, news: channel() }
    }
}

impl App {
    pub(in crate::app) fn take_fleet_intent(&mut self, intent: FleetIntent) {
        match intent {
            FleetIntent::Keep(fleet) => {
                let folder = self.saver.data().fleets();
                self.saver.errand(move || {
                    files::keep_fleet(&folder, &fleet)?;
                    Ok(Some(format!("{} is saved. Pick it in any new game.", fleet.name)))
                });
                self.list_fleets();
            }
            FleetIntent::Share(fleet) => {
                (self.fleets.sharing, self.choosing) = (Some(fleet), Some(Purpose::ShareFleet))
            }
        }
    }

    pub(in crate::app) fn list_fleets(&mut self) {
        let folder = self.saver.data().fleets();
        self.fetch_fleet_news(move || Ok(News::Listed(files::fleets_in(&folder))));
    }

    pub(super) fn open_fleet(&mut self, path: PathBuf) {
        let hex_mm = self.mat_in_use().grid.hex_mm;
        self.fetch_fleet_news(move || Ok(News::Opened(files::read_fleet(&path, hex_mm)?)));
    }

    /// A fleet file that is dropped on the window is for a new game.
    pub(super) fn bring_fleet(&mut self, path: PathBuf) {
        if matches!(self.screen, Screen::Start | Screen::NewGame) {
            self.screen = Screen::NewGame;
            self.open_fleet(path);
        } else {
            self.notify(Ink::Plain, "That is a fleet file. Open it from Tools › Fleets…, or in a new game.");
        }
    }

    pub(super) fn share_fleet(&mut self, path: PathBuf) {
        if let Some(fleet) = self.fleets.sharing.take() {
            self.saver.export(path, move || Ok(formats::write_fleet(&fleet)));
        }
    }

    pub(in crate::app) fn poll_fleets(&mut self) {
        let fleets = &mut self.fleets;
        for news in fleets.news.1.try_iter() {
            match news {
                News::Opened(read) => fleets.opened = (Some(read), fleets.opened.1 + 1),
                News::Listed(files) => {
                    fleets.unreadable =
                        files.iter().filter_map(|file| Some(file.as_ref().err()?.to_string())).collect();
                    fleets.kept = files.into_iter().flatten().collect();
                }
            }
        }
    }

    fn fetch_fleet_news(&mut self, fetch: impl FnOnce() -> anyhow::Result<News> + Send + 'static) {
        let (sender, wake) = (self.fleets.news.0.clone(), self.wake.clone());
        self.saver.errand(move || {
            sender.send(fetch()?).ok();
            wake();
            Ok(None)
        });
    }
}
