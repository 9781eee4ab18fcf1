//! The fleets that are kept in the data folder, and fleet files that are opened and shared.

use std::path::PathBuf;

use crate::files::{self, FileError};
use crate::formats::{self, Fleet, FleetRead};
use crate::overlay::Ink;
use crate::runtime::{GameHost, Task};
use crate::view::Notices;

#[derive(Clone, Debug)]
pub enum FleetIntent {
    /// Saves it among the kept fleets, in place of any of its name.
    Keep(Fleet),
    /// Asks where to write it.
    Share(Fleet),
}

#[derive(Default)]
pub struct Fleets {
    pub kept: Vec<Fleet>,
    /// What is wrong with each file in the fleets' folder that could not be read.
    pub unreadable: Vec<String>,
    /// The fleet file that was opened last, and how many have been.
    pub opened: (Option<FleetRead>, u64),
    pub sharing: Option<Fleet>,
    listing: Option<Task<Vec<Result<Fleet, FileError>>>>,
    opening: Option<Task<Result<FleetRead, FileError>>>,
}

impl Fleets {
    pub(super) fn keep(&mut self, fleet: Fleet, host: &mut GameHost) {
        let folder = host.saver.data().fleets();
        host.saver.errand(move || {
            files::keep_fleet(&folder, &fleet)?;
            Ok(Some(format!("{} is saved. Pick it in any new game.", fleet.name)))
        });
        self.list(host);
    }

    /// The saver does the reading, so that it comes after any fleet that is still being written.
    pub(super) fn list(&mut self, host: &mut GameHost) {
        let folder = host.saver.data().fleets();
        self.listing = Some(host.saver.fetch(&host.wake, move || files::fleets_in(&folder)));
    }

    pub(super) fn open(&mut self, path: PathBuf, hex_mm: f64, host: &mut GameHost) {
        self.opening = Some(host.saver.fetch(&host.wake, move || files::read_fleet(&path, hex_mm)));
    }

    pub(super) fn share(&mut self, path: PathBuf, host: &mut GameHost) {
        if let Some(fleet) = self.sharing.take() {
            host.saver.export(path, move || Ok(formats::write_fleet(&fleet)));
        }
    }

    /// A crash is told by the saver.
    pub(super) fn poll(&mut self, notices: &mut Notices) {
        if let Some(Ok(files)) = Task::finish(&mut self.listing) {
            self.unreadable = files.iter().filter_map(|file| Some(file.as_ref().err()?.to_string())).collect();
            self.kept = files.into_iter().flatten().collect();
        }
        match Task::finish(&mut self.opening) {
            Some(Ok(Ok(read))) => self.opened = (Some(read), self.opened.1 + 1),
            Some(Ok(Err(error))) => notices.push(Ink::Danger, error.to_string()),
            Some(Err(_)) | None => {}
        }
    }
}
