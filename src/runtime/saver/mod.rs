//! Saving on a thread of its own, so that drawing never waits for the disk and play goes on when the disk fails.

mod game_file;
mod tables;
#[cfg(test)]
mod tests;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

pub use game_file::Contents;
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use worker::{Job, Reply, SaveWorker};

use super::{Task, Wake};
use crate::files::{Claim, DataFolder, FileError, RecentGame, TurnPictures};
use crate::picture::Picture;
use crate::threads::Worker;
use crate::vision::Table;

const PREFERENCES: &str = "preferences";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveState {
    /// The last change is on the disk, and would survive a crash or a power cut.
    Saved,
    Saving,
    /// Why the last change is not on the disk. It is tried again every few seconds.
    Failed(String),
}

#[derive(Debug)]
pub enum SaverEvent {
    Opened(Box<OpenedFile>),
    /// A sentence about something that the player asked for.
    Done(String),
    Failed(String),
}

/// A file that has been read, and that nothing will overwrite unless its claim is given to [`Saver::resume`].
#[derive(Debug)]
pub struct OpenedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The table that was saved with this game.
    pub table: Option<Table>,
    /// Whether there is no table file beside it at all. One that cannot be used has been reported.
    pub table_is_missing: bool,
    /// An error if another window has the file open.
    pub claim: Result<Claim, FileError>,
}

/// Numbers the changes to a game, so that the saver can say which are on the disk.
#[derive(Clone)]
pub struct ChangeQueue {
    jobs: Sender<Job>,
    count: Arc<Mutex<u64>>,
}

impl ChangeQueue {
    /// When changes come faster than the disk takes them, only the last is written.
    pub fn save(&self, contents: Contents) {
        self.send(|change| Job::Save(change, contents));
    }

    /// Calls `done`, on the saving thread, once everything asked so far has been done or has failed.
    pub fn when_done(&self, done: impl FnOnce() + Send + 'static) {
        self.jobs.send(Job::WhenDone(Box::new(done))).ok();
    }

    /// Does `work` with the camera's picture of each turn, and tells the player what comes of it.
    pub fn with_pictures(&self, work: impl FnOnce(&TurnPictures) -> anyhow::Result<Option<String>> + Send + 'static) {
        self.jobs.send(Job::WithPictures(Box::new(work))).ok();
    }

    /// The lock is held until the job is sent, so that changes arrive in the order of their numbers.
    fn send(&self, job: impl FnOnce(u64) -> Job) {
        let mut count = self.count.lock();
        *count += 1;
        self.jobs.send(job(*count)).ok();
    }
}

/// No method but [`Self::flush`] and those that say so waits for the disk. Dropping it finishes all that was asked.
pub struct Saver {
    data: DataFolder,
    /// It holds the worker's queue open, so it comes before the worker and is dropped first.
    changes: ChangeQueue,
    worker: Worker<Job>,
    replies: Receiver<Reply>,
    /// The number of the last change that is on the disk.
    acknowledged: u64,
    failure: Option<String>,
    path: Option<PathBuf>,
    recent: Vec<RecentGame>,
}

impl Saver {
    /// Lists the recent games at once. `wake` is called whenever [`Self::poll`] has something new.
    pub fn start(data: DataFolder, wake: Wake) -> Self {
        let (reply_queue, replies) = channel();
        let work = SaveWorker::new(data.clone(), reply_queue, wake);
        let worker = Worker::start("saver", move |jobs| work.run(jobs));
        let recent = data.recent_games();
        let changes = ChangeQueue { jobs: worker.sender(), count: Arc::default() };
        Self { data, changes, worker, replies, acknowledged: 0, failure: None, path: None, recent }
    }

    /// From now on, saves go to a new file in the data folder.
    pub fn begin(&mut self, title: &str) {
        self.worker.send(Job::Begin(title.to_owned()));
    }

    /// From now on, saves go to the file that was opened. Only for one that held a whole, undamaged game.
    pub fn resume(&mut self, claim: Claim) {
        self.worker.send(Job::Resume(claim));
    }

    /// Where any thread can hand in the game as it changes. The saver cannot end while a copy of it lives.
    pub fn changes(&self) -> &ChangeQueue {
        &self.changes
    }

    /// Keeps the table with the game in play, if there is one, and as the last table. A game that is begun has none
    /// until this is called, and one that is resumed keeps its own.
    pub fn save_table(&mut self, table: Option<Table>) {
        self.changes.send(|change| Job::Table(change, table.map(Box::new)));
    }

    /// Keeps the camera's picture of a turn with the game in play.
    pub fn save_turn_picture(&mut self, turn: u32, picture: Arc<Picture>) {
        self.worker.send(Job::TurnPicture(turn, picture));
    }

    /// Like [`Self::export`], for a file that shows the turns' pictures of the game in play.
    pub fn export_with_pictures(
        &mut self,
        path: PathBuf,
        make: impl FnOnce(&TurnPictures) -> Vec<u8> + Send + 'static,
    ) {
        self.changes.with_pictures(move |pictures| worker::export(&path, &make(pictures)));
    }

    /// Writes the game to `path` and saves there from now on. If that fails, nothing on the disk has changed.
    pub fn save_as(&mut self, path: PathBuf) {
        self.worker.send(Job::SaveAs(path));
    }

    /// Reads a file, and answers with [`SaverEvent::Opened`] or [`SaverEvent::Failed`].
    pub fn open(&mut self, path: PathBuf) {
        self.worker.send(Job::Open(path));
    }

    /// Writes what `make` returns to `path`. Both happen on the saving thread.
    pub fn export(&mut self, path: PathBuf, make: impl FnOnce() -> anyhow::Result<Vec<u8>> + Send + 'static) {
        self.errand(move || worker::export(&path, &make()?));
    }

    /// Runs `work` on the saving thread, in its turn. Its sentence, if any, or its error comes back as an event.
    pub fn errand(&mut self, work: impl FnOnce() -> anyhow::Result<Option<String>> + Send + 'static) {
        self.worker.send(Job::Errand(Box::new(work)));
    }

    /// Runs `work` on the saving thread, after all that has been asked so far.
    pub fn fetch<T: Send + 'static>(&mut self, wake: &Wake, work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        let (promise, task) = Task::promised(wake);
        self.errand(move || {
            promise.keep(work());
            Ok(None)
        });
        task
    }

    /// Reads the preferences at once, so this is for start-up. If any had to be reset, an event says so.
    pub fn preferences<T: Serialize + DeserializeOwned + Default>(&self) -> T {
        let (preferences, reset) = self.data.settings(PREFERENCES);
        if let Some(reset) = reset {
            self.worker.send(Job::Errand(Box::new(move || Err(anyhow::anyhow!(reset)))));
        }
        preferences
    }

    pub fn save_preferences(&mut self, preferences: &impl Serialize) {
        let (data, preferences) = (self.data.clone(), serde_json::to_value(preferences));
        self.errand(move || Ok(data.save_settings(PREFERENCES, &preferences?).map(|()| None)?));
    }

    /// The events since the last call. Also brings everything else here up to date.
    pub fn poll(&mut self) -> Vec<SaverEvent> {
        let mut events = Vec::new();
        for reply in self.replies.try_iter() {
            match reply {
                Reply::Saved(change) => (self.acknowledged, self.failure) = (change, None),
                Reply::NotSaved(reason) => self.failure = Some(reason),
                Reply::Moved(path, recent) => (self.path, self.recent) = (path, recent),
                Reply::Event(event) => events.push(event),
            }
        }
        events
    }

    /// Waits until everything asked so far has been done or has failed, and is ready to be polled.
    pub fn flush(&self) {
        let (done, finished) = channel();
        self.changes.when_done(move || done.send(()).unwrap_or_default());
        finished.recv().ok();
    }

    pub fn state(&self) -> SaveState {
        match &self.failure {
            Some(reason) => SaveState::Failed(reason.clone()),
            None if self.acknowledged < *self.changes.count.lock() => SaveState::Saving,
            None => SaveState::Saved,
        }
    }

    /// Where the game is being saved.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The last saved first.
    pub fn recent(&self) -> &[RecentGame] {
        &self.recent
    }

    pub fn data(&self) -> &DataFolder {
        &self.data
    }
}
