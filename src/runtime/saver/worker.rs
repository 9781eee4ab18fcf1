//! The saving thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::game_file::{Contents, Fingerprint, GameFile, TableChange};
use super::{OpenedFile, SaverEvent, tables};
use crate::files::{self, Claim, DataFolder, FileError, RecentGame, TurnPictures};
use crate::formats::{self, MAX_SAVE_BYTES};
use crate::picture::Picture;
use crate::runtime::Wake;
use crate::threads;
use crate::vision::Table;

const BETWEEN_RETRIES: Duration = Duration::from_secs(3);

pub(super) type Errand = Box<dyn FnOnce() -> anyhow::Result<Option<String>> + Send>;

pub(super) type PictureErrand = Box<dyn FnOnce(&TurnPictures) -> anyhow::Result<Option<String>> + Send>;

pub(super) enum Job {
    Begin(String),
    Resume(Claim),
    Save(u64, Contents),
    Table(u64, Option<Box<Table>>),
    TurnPicture(u32, Arc<Picture>),
    WithPictures(PictureErrand),
    SaveAs(PathBuf),
    Open(PathBuf),
    Errand(Errand),
    WhenDone(Box<dyn FnOnce() + Send>),
}

pub(super) enum Reply {
    /// Every change up to this one is on the disk.
    Saved(u64),
    NotSaved(String),
    /// Where the game now is, and the recent games.
    Moved(Option<PathBuf>, Vec<RecentGame>),
    Event(SaverEvent),
}

pub(super) struct SaveWorker {
    data: DataFolder,
    replies: Sender<Reply>,
    wake: Wake,
    game: GameInPlay,
    change: u64,
    /// The file that was opened last, as it was then. It may change again before it is resumed.
    opened: Option<(PathBuf, Fingerprint)>,
}

/// The game in play, as it should be on the disk.
#[derive(Default)]
struct GameInPlay {
    title: String,
    /// `None` until a new game is first written.
    file: Option<GameFile>,
    /// `None` until the first save.
    contents: Option<Contents>,
    unwritten: bool,
    /// The bytes of its table file.
    table: Option<Vec<u8>>,
    table_unwritten: bool,
    pictures: TurnPictures,
    pictures_unwritten: bool,
    /// Whether the window has been told where the game is.
    announced: bool,
}

impl GameInPlay {
    fn resumed(claim: Claim, opened: Option<(PathBuf, Fingerprint)>) -> Self {
        let title = claim.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let bytes = files::read(claim.path(), MAX_SAVE_BYTES).unwrap_or_default();
        let table = tables::bytes_at(&files::table_beside(claim.path()));
        let known =
            opened.filter(|(path, _)| claim.covers(path)).map_or_else(|| Fingerprint::of(&bytes), |(_, known)| known);
        let contents = (!bytes.is_empty()).then(|| Contents::Bytes(bytes.into()));
        let pictures = files::kept_turn_pictures(claim.path());
        Self { title, pictures, file: Some(GameFile::new(claim, Some(known))), contents, table, ..Self::default() }
    }

    /// Makes `file` the game's place, where nothing of it has been written yet, and returns the old one.
    fn move_to(&mut self, file: Option<GameFile>) -> Option<GameFile> {
        (self.table_unwritten, self.pictures_unwritten, self.announced) = (true, true, false);
        std::mem::replace(&mut self.file, file)
    }
}

impl SaveWorker {
    pub fn new(data: DataFolder, replies: Sender<Reply>, wake: Wake) -> Self {
        Self { data, replies, wake, game: GameInPlay::default(), change: 0, opened: None }
    }

    pub fn run(mut self, jobs: &Receiver<Job>) {
        files::sweep_drafts(&self.data.games());
        loop {
            let patience = if self.game.unwritten { BETWEEN_RETRIES } else { Duration::MAX };
            match jobs.recv_timeout(patience) {
                Ok(first) => std::iter::once(first).chain(jobs.try_iter()).for_each(|job| self.take(job)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.change_to(GameInPlay::default()),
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
            Job::Save(change, contents) => {
                (self.change, self.game.contents, self.game.unwritten) = (change, Some(contents), true)
            }
            Job::Begin(title) => self.change_to(GameInPlay { title, ..GameInPlay::default() }),
            Job::Resume(claim) => {
                let opened = self.opened.take();
                self.change_to(GameInPlay::resumed(claim, opened));
            }
            Job::Table(change, table) => {
                self.change = change;
                let kept = self.keep_table(table.as_deref());
                self.tell(kept.map(|()| None));
                if !self.game.unwritten {
                    self.reply(Reply::Saved(change));
                }
            }
            Job::TurnPicture(turn, picture) => {
                self.game.pictures.extend(files::turn_jpeg(&picture).map(|jpeg| (turn, jpeg)));
                self.game.pictures_unwritten = true;
                self.write_pictures();
            }
            Job::WithPictures(work) => self.tell(guarded(|| work(&self.game.pictures))),
            Job::SaveAs(path) => {
                let moved = self.save_as(&path).map(|()| Some(format!("Saved as {}", path.display())));
                self.tell(moved);
            }
            Job::Open(path) => match self.open(path) {
                Ok(opened) => self.reply(Reply::Event(SaverEvent::Opened(Box::new(opened)))),
                Err(error) => self.tell(Err(error.into())),
            },
            Job::Errand(work) => self.tell(guarded(work)),
            Job::WhenDone(done) => done(),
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
        self.leave_replaced_file()?;
        let Some(contents) = &self.game.contents else { return Ok(()) };
        let file = match &mut self.game.file {
            Some(file) => file,
            none => none.insert(GameFile::new(self.data.claim_new_game(&self.game.title)?, None)),
        };
        let table = match &self.game.table {
            _ if !self.game.table_unwritten => TableChange::Keep,
            Some(table) => TableChange::Replace(table),
            None => TableChange::Remove,
        };
        file.bring_up_to(contents, table)?;
        (self.game.unwritten, self.game.table_unwritten) = (false, false);
        // Before the acknowledgement, so that "Continue" can find whatever was acknowledged.
        if !self.game.announced {
            self.announce();
        }
        self.reply(Reply::Saved(self.change));
        self.write_pictures();
        Ok(())
    }

    /// A failure is told once and not retried, since the game is whole without its pictures.
    fn write_pictures(&mut self) {
        if let Some(file) = self.game.file.as_ref().filter(|file| file.known.is_some())
            && std::mem::take(&mut self.game.pictures_unwritten)
        {
            self.tell(files::keep_turn_pictures(file.path(), &self.game.pictures).map(|()| None).map_err(Into::into));
        }
    }

    /// If the game's file now holds something else, both are kept: the game in play moves to a new file beside it.
    fn leave_replaced_file(&mut self) -> Result<bool, FileError> {
        let Some(file) = &self.game.file else { return Ok(false) };
        if !file.was_replaced()? {
            return Ok(false);
        }
        let old = file.path().to_owned();
        let (folder, name) = (old.parent().unwrap_or(&old), old.file_stem().unwrap_or_default().to_string_lossy());
        let new = files::free_names(folder, &name, files::GAME_EXTENSION).next().unwrap_or_default();
        self.game.move_to(Some(GameFile::new(Claim::take(&new)?, None)));
        self.tell(Err(anyhow::anyhow!(
            "{} was changed by another program or computer, and is left as it is. The game in play is now saved as {}",
            old.display(),
            new.file_name().unwrap_or_default().display()
        )));
        Ok(true)
    }

    fn keep_table(&mut self, table: Option<&Table>) -> anyhow::Result<()> {
        self.game.table = table.map(formats::write_table).transpose()?;
        (self.game.table_unwritten, self.game.unwritten) = (true, self.game.contents.is_some());
        if self.game.table.is_some() {
            self.data.create()?;
            tables::replace(&self.data.last_table(), self.game.table.as_deref())?;
        }
        Ok(())
    }

    fn announce(&mut self) {
        let path = self.game.file.as_ref().map(|file| file.path().to_owned());
        path.iter().filter_map(|path| path.parent()).for_each(files::sweep_drafts);
        self.game.announced = path.as_ref().is_some_and(|path| self.data.remember_game(path).is_ok());
        self.reply(Reply::Moved(path, self.data.recent_games()));
    }

    /// Leaves the game in play. If its own file still cannot be written, the data folder is its last chance.
    fn change_to(&mut self, next: GameInPlay) {
        if self.game.unwritten {
            self.game.move_to(None);
            let rescued = self.write().map(|()| {
                self.game.file.as_ref().map(|file| format!("The last game was saved as {}", file.path().display()))
            });
            self.tell(rescued.map_err(|error| anyhow::anyhow!("The last game's latest moves are lost. {error}")));
            self.reply(Reply::Saved(self.change));
        }
        // A file that is written whole says how long it should be, so a copy of it that is cut short is noticed.
        if let (Some(file), Some(contents)) = (&mut self.game.file, &self.game.contents)
            && file.has_grown
            && next.file.as_ref().is_none_or(|next| next.path() != file.path())
            && file.was_replaced().is_ok_and(|was_replaced| !was_replaced)
        {
            file.write_whole(contents, TableChange::Keep).ok();
        }
        self.game = next;
        self.announce();
    }

    fn save_as(&mut self, path: &Path) -> anyhow::Result<()> {
        anyhow::ensure!(self.game.contents.is_some(), "There is no game to save yet");
        let claim = self.claim(path)?;
        let before = self.game.move_to(Some(GameFile::new(claim, None)));
        Ok(self.write().inspect_err(|_| self.game.file = before)?)
    }

    /// The claim is taken before reading, or another window could save a move in between.
    fn open(&mut self, path: PathBuf) -> Result<OpenedFile, FileError> {
        if self.leave_replaced_file().unwrap_or(false) {
            self.game.unwritten = true;
            self.catch_up();
        }
        let claim = self.claim(&path);
        let bytes = files::read(&path, MAX_SAVE_BYTES)?;
        self.opened = Some((path.clone(), Fingerprint::of(&bytes)));
        let beside = files::table_beside(claim.as_ref().map_or(&path, Claim::path));
        let table = tables::read(&beside).unwrap_or_else(|error| {
            self.tell(Err(error.context("The game's table cannot be used, so set it up again")));
            None
        });
        Ok(OpenedFile { path, bytes, table, table_is_missing: !beside.exists(), claim })
    }

    fn claim(&self, path: &Path) -> Result<Claim, FileError> {
        let own = self.game.file.as_ref().map(|file| file.claim.clone()).filter(|claim| claim.covers(path));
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

pub(super) fn export(path: &Path, bytes: &[u8]) -> anyhow::Result<Option<String>> {
    // An export must not replace a game that some window is saving to.
    let _claim = Claim::take(path)?;
    files::write(path, bytes)?;
    Ok(Some(format!("Saved {}", path.display())))
}

fn guarded(work: impl FnOnce() -> anyhow::Result<Option<String>>) -> anyhow::Result<Option<String>> {
    threads::guarded(work)?
}
