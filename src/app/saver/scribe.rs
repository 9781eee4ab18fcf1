//! The saving thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::{OpenedFile, SaverEvent};
use crate::app::Wake;
use crate::files::{self, Claim, DataFolder, FileError, RecentGame};

const BETWEEN_RETRIES: Duration = Duration::from_secs(3);

/// Above the limit of any game, scenario or table, each of which is checked again by its reader.
const MAX_OPENED_BYTES: u64 = 96 << 20;

pub(super) type Errand = Box<dyn FnOnce() -> anyhow::Result<Option<String>> + Send>;

pub(super) enum Job {
    Begin(String),
    Resume(Claim),
    Save(u64, Vec<u8>),
    SaveAs(PathBuf),
    Open(PathBuf),
    Errand(Errand),
    Flush(Sender<()>),
}

pub(super) enum Reply {
    /// Every change up to this one is on the disk.
    Saved(u64),
    NotSaved(String),
    /// Where the game now is, and the recent games.
    Moved(Option<PathBuf>, Vec<RecentGame>),
    Event(SaverEvent),
}

pub(super) struct Scribe {
    data: DataFolder,
    replies: Sender<Reply>,
    wake: Wake,
    game: Kept,
    change: u64,
}

/// The game in play, as it should be on the disk.
#[derive(Default)]
struct Kept {
    title: String,
    /// `None` until a new game is first written.
    claim: Option<Claim>,
    /// Empty until the first save.
    bytes: Vec<u8>,
    unwritten: bool,
    /// Whether the window has been told where the game is.
    announced: bool,
}

impl Scribe {
    pub fn new(data: DataFolder, replies: Sender<Reply>, wake: Wake) -> Self {
        Self { data, replies, wake, game: Kept::default(), change: 0 }
    }

    pub fn run(mut self, jobs: &Receiver<Job>) {
        files::sweep_drafts(&self.data.games());
        loop {
            let patience = if self.game.unwritten { BETWEEN_RETRIES } else { Duration::MAX };
            match jobs.recv_timeout(patience) {
                Ok(first) => std::iter::once(first).chain(jobs.try_iter()).for_each(|job| self.take(job)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.change_to(Kept::default()),
            }
            self.catch_up();
        }
    }

    fn take(&mut self, job: Job) {
        // The game comes first, so that no slow errand stands between a move and the disk.
        if !matches!(job, Job::Save(..)) {
            self.catch_up();
        }
        match job {
            Job::Save(change, bytes) => (self.change, self.game.bytes, self.game.unwritten) = (change, bytes, true),
            Job::Begin(title) => self.change_to(Kept { title, ..Kept::default() }),
            Job::Resume(claim) => {
                self.change_to(Kept { title: title_of(claim.path()), claim: Some(claim), ..Kept::default() });
            }
            Job::SaveAs(path) => {
                let moved = self.save_as(&path).map(|()| Some(format!("Saved as {}", path.display())));
                self.tell(moved.map_err(Into::into));
            }
            Job::Open(path) => match self.open(path) {
                Ok(opened) => self.reply(Reply::Event(SaverEvent::Opened(Box::new(opened)))),
                Err(error) => self.tell(Err(error.into())),
            },
            Job::Errand(work) => {
                let crashed = |_| Err(anyhow::anyhow!("That could not be saved, through a fault in Driftwink"));
                self.tell(catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(crashed));
            }
            Job::Flush(done) => done.send(()).unwrap_or_default(),
        }
    }

    fn catch_up(&mut self) {
        if self.game.unwritten
            && let Err(error) = self.write()
        {
            self.reply(Reply::NotSaved(error.to_string()));
        }
    }

    fn write(&mut self) -> Result<(), FileError> {
        let claim = match &mut self.game.claim {
            Some(claim) => claim,
            none => none.insert(self.data.claim_new_game(&self.game.title)?),
        };
        claim.renew()?;
        files::write(claim.path(), &self.game.bytes)?;
        self.game.unwritten = false;
        // Before the acknowledgement, so that "Continue" can find whatever was acknowledged.
        if !self.game.announced {
            self.announce();
        }
        self.reply(Reply::Saved(self.change));
        Ok(())
    }

    fn announce(&mut self) {
        let path = self.game.claim.as_ref().map(|claim| claim.path().to_owned());
        self.game.announced = path.as_ref().is_some_and(|path| self.data.remember_game(path).is_ok());
        self.reply(Reply::Moved(path, self.data.recent_games()));
    }

    /// Leaves the game in play. If its own file still cannot be written, the data folder is its last chance.
    fn change_to(&mut self, next: Kept) {
        if self.game.unwritten {
            (self.game.claim, self.game.announced) = (None, false);
            let rescued =
                self.write().map(|()| Some(format!("The last game was saved in {}", self.data.games().display())));
            self.tell(rescued.map_err(|error| anyhow::anyhow!("The last game's latest moves are lost. {error}")));
            self.reply(Reply::Saved(self.change));
        }
        self.game = next;
        self.announce();
    }

    fn save_as(&mut self, path: &Path) -> Result<(), FileError> {
        if self.game.bytes.is_empty()
            && let Some(claim) = &self.game.claim
        {
            self.game.bytes = files::read(claim.path(), MAX_OPENED_BYTES)?;
        }
        let claim = self.claim(path)?;
        let before = self.game.claim.replace(claim);
        self.game.announced = false;
        self.write().inspect_err(|_| self.game.claim = before)
    }

    /// The claim is taken before reading, or another window could save a move in between.
    fn open(&self, path: PathBuf) -> Result<OpenedFile, FileError> {
        let claim = self.claim(&path);
        Ok(OpenedFile { bytes: files::read(&path, MAX_OPENED_BYTES)?, path, claim })
    }

    fn claim(&self, path: &Path) -> Result<Claim, FileError> {
        let own = self.game.claim.clone().filter(|claim| claim.covers(path));
        own.map_or_else(|| Claim::take(path), Ok)
    }

    fn tell(&self, outcome: anyhow::Result<Option<String>>) {
        match outcome {
            Ok(None) => {}
            Ok(Some(sentence)) => self.reply(Reply::Event(SaverEvent::Done(sentence))),
            Err(error) => self.reply(Reply::Event(SaverEvent::Failed(format!("{error:#}")))),
        }
    }

    fn reply(&self, reply: Reply) {
        self.replies.send(reply).ok();
        (self.wake)();
    }
}

fn title_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
