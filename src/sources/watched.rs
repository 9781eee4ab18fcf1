//! A folder that photographs arrive in, from a synced phone or a tethered camera.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::interface::{Control, FeedState, FrameSource, Next};
use super::stills::{Stills, name_of};
use crate::files::{self, FileError};

/// A file is read once it is the same in two scans this far apart.
const BETWEEN_SCANS: Duration = Duration::from_millis(300);

/// A picture that stays unreadable and unchanged for this long is not being written, so it is worth a message.
const UNREADABLE_PATIENCE: Duration = Duration::from_secs(10);

/// What browsers and syncing programs call a file until it is whole.
const PARTIAL_EXTENSIONS: [&str; 6] = ["part", "partial", "tmp", "crdownload", "download", "filepart"];

pub(super) struct WatchedFolder {
    folder: PathBuf,
    stills: Stills,
    files: HashMap<PathBuf, WatchedFile>,
    next_scan: Instant,
    folder_fault: Option<String>,
    /// Stands until another picture is shown.
    picture_fault: Option<String>,
}

struct WatchedFile {
    version: Version,
    progress: FileProgress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Version {
    modified: Option<SystemTime>,
    length: u64,
}

enum FileProgress {
    Changed,
    Unreadable {
        since: Instant,
        why: String,
    },
    /// Unreadable, and the player has been told.
    Reported,
    /// Shown, or no picture at all.
    Done,
}

impl WatchedFolder {
    /// Of the photographs that are there already, only the newest is shown. The others can be stepped back to.
    pub fn open(folder: PathBuf) -> Result<Self, FileError> {
        let mut stills = Stills::empty(FeedState::AwaitingPhotograph { from: name_of(&folder) });
        let mut found = oldest_first(&folder)?;
        found.retain(|(_, path)| files::is_photograph(path));
        // The newest may be half written, so the scans are left to find it.
        found.pop();
        let mut files = HashMap::new();
        for (version, path) in found {
            stills.append(path.clone());
            files.insert(path, WatchedFile { version, progress: FileProgress::Done });
        }
        Ok(Self { folder, stills, files, next_scan: Instant::now(), folder_fault: None, picture_fault: None })
    }

    fn scan(&mut self) -> Result<(), FileError> {
        let mut is_an_older_one_changing = false;
        for (version, path) in oldest_first(&self.folder)? {
            match self.files.get(&path) {
                // A later photograph waits its turn, or the game would be read out of order.
                Some(entry) if entry.version == version && is_an_older_one_changing => {}
                Some(entry) if entry.version == version => self.advance(path),
                // Syncing programs touch a file's date after writing it, which makes no new photograph.
                Some(WatchedFile { version: before, progress: FileProgress::Done })
                    if before.length == version.length =>
                {
                    self.files.insert(path, WatchedFile { version, progress: FileProgress::Done });
                }
                _ => {
                    is_an_older_one_changing |= files::is_picture(&path);
                    self.files.insert(path, WatchedFile { version, progress: FileProgress::Changed });
                }
            }
        }
        Ok(())
    }

    /// Takes the next step with a file that has not changed since the last scan.
    fn advance(&mut self, path: PathBuf) {
        let is_copy = files::is_copy_among(&path, self.files.keys());
        let Some(entry) = self.files.get_mut(&path) else { return };
        entry.progress = match &entry.progress {
            FileProgress::Changed if is_copy => FileProgress::Done,
            FileProgress::Changed if !files::is_photograph(&path) && !files::is_unreadable_picture(&path) => {
                FileProgress::Done
            }
            FileProgress::Changed => match files::read_picture(&path) {
                Ok(_) => {
                    let index = self.stills.append(path);
                    self.stills.control(Control::Show(index));
                    FileProgress::Done
                }
                Err(error) => FileProgress::Unreadable { since: Instant::now(), why: error.to_string() },
            },
            FileProgress::Unreadable { since, why } if since.elapsed() > UNREADABLE_PATIENCE => {
                self.picture_fault = Some(why.clone());
                FileProgress::Reported
            }
            FileProgress::Unreadable { .. } | FileProgress::Reported | FileProgress::Done => return,
        };
    }
}

impl FrameSource for WatchedFolder {
    fn next(&mut self, from_secs: f64) -> Next {
        if Instant::now() >= self.next_scan {
            self.folder_fault = self.scan().err().map(|error| error.to_string());
            self.next_scan = Instant::now() + BETWEEN_SCANS;
        }
        match self.stills.next(from_secs) {
            Next::Frame(frame) => {
                self.picture_fault = None;
                Next::Frame(frame)
            }
            Next::After(_) | Next::Idle => Next::After(self.next_scan.saturating_duration_since(Instant::now())),
        }
    }

    fn state(&self) -> FeedState {
        let fault = self.folder_fault.as_ref().or(self.picture_fault.as_ref());
        fault.map_or_else(|| self.stills.state(), |why| FeedState::Trouble(why.clone()))
    }

    fn control(&mut self, control: Control) {
        self.stills.control(control);
    }
}

/// The files of a folder. Those of one date stay in natural order.
fn oldest_first(folder: &Path) -> Result<Vec<(Version, PathBuf)>, FileError> {
    let describe = |path: PathBuf| {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
        let version = Version { modified: metadata.modified().ok(), length: metadata.len() };
        (!files::has_extension(&path, &PARTIAL_EXTENSIONS)).then_some((version, path))
    };
    let mut found: Vec<_> = files::entries_of(folder)?.into_iter().filter_map(describe).collect();
    found.sort_by_key(|(version, _)| version.modified);
    Ok(found)
}
