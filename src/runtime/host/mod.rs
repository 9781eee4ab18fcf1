//! One game at a time, played by the engine and kept by the saver. The window and `serve` each have one of these.

mod autosave;
mod problem_report;
mod turn_picture;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::TryRecvError;

use self::autosave::Autosave;
pub use self::autosave::SaveWatch;
use self::turn_picture::TurnPictureKeeper;
use super::Wake;
use super::documents::mismatch;
use super::game::{EngineHandle, EngineThread, RecordingNews, RecordingWriter};
use super::saver::{OpenedFile, Saver, SaverEvent};
use super::table_camera::TableCamera;
use crate::engine::{CameraState, Event, Session};
use crate::export;
use crate::files::{self, Claim, DataFolder, TurnPictures};
use crate::formats::Match;
use crate::geometry::{Mat, Units};
use crate::overlay::Ink;
use crate::view::{Battle, Notices, Wording};
use crate::vision::Table;

/// Its parts are dropped in order, so the engine's last moves reach the saver before that ends.
pub struct GameHost {
    pub engine: EngineHandle,
    _engine_thread: EngineThread,
    autosave: Arc<Autosave>,
    pub saver: Saver,
    turn_pictures: TurnPictureKeeper,
    recording: Option<RecordingNews>,
    /// What the engine was last told, so that it hears only of changes.
    told_put_aside: bool,
    told_camera_off: bool,
    pub wake: Wake,
}

/// Where a game's changes go.
pub enum Keeping {
    NewFile,
    /// The file that it was read from, which held it whole.
    SameFile(Claim),
    Nowhere,
}

/// Has the desktop open a file in the program that goes with it.
pub type ShowFile = fn(&Path) -> std::io::Result<()>;

/// What makes the battle report's page from the camera's pictures. It holds no secret orders.
pub fn report_of(session: &Session, wording: Wording) -> impl FnOnce(&TurnPictures) -> String + use<> {
    let (notation, Session { history, title, .. }) = (wording.notation(session), session.as_onlooker());
    move |pictures| {
        let battle = Battle::of(history.game(), &notation.mat, (!title.is_empty()).then_some(title.as_str()));
        export::battle_page(&battle, &notation, pictures)
    }
}

impl GameHost {
    /// `wake` is called from other threads whenever the game has changed or [`Self::poll`] has work to do.
    pub fn start(data: DataFolder, wake: Wake) -> Self {
        let (saver, engine_thread) = (Saver::start(data, wake.clone()), EngineThread::start());
        let engine = engine_thread.handle();
        let autosave = Autosave::new(&engine, saver.changes().clone());
        engine.subscribe(wake.clone());
        Self {
            engine,
            _engine_thread: engine_thread,
            autosave,
            saver,
            turn_pictures: TurnPictureKeeper::default(),
            recording: None,
            told_put_aside: false,
            told_camera_off: false,
            wake,
        }
    }

    /// Plays `game` in place of any other, and returns a session of it. `table` is the one that it is played on.
    pub fn play(&mut self, game: Match, title: String, keeping: Keeping, table: Option<&Table>) -> Session {
        self.release();
        let start = self.engine.begin(game.history, game.mat);
        match keeping {
            Keeping::NewFile => self.keep_in_new_file(&title, table),
            Keeping::SameFile(claim) => {
                self.saver.resume(claim);
                self.autosave.follow(&start, table.is_some(), true);
            }
            Keeping::Nowhere => self.saver.begin(""),
        }
        Session::new(start, title)
    }

    /// Starts saving a game that has been kept nowhere.
    pub fn keep_in_new_file(&mut self, title: &str, table: Option<&Table>) {
        let Some(now) = self.engine.snapshot() else { return };
        self.saver.begin(title);
        self.autosave.follow(&now, table.is_some(), false);
        self.saver.save_table(table.cloned());
    }

    /// Ends the game, and lets go of its file.
    pub fn close(&mut self) {
        self.release();
        self.engine.close_game();
        self.saver.begin("");
    }

    fn release(&mut self) {
        self.stop_recording();
        // A move that a phone has been told of must be in the game's file before that is left.
        self.engine.settle();
        self.save_turn_picture();
        self.autosave.stop();
    }

    /// Saves the picture of the turn under way, which otherwise waits until every ship has moved.
    pub fn save_turn_picture(&mut self) {
        if let Some(now) = self.engine.snapshot() {
            self.turn_pictures.save(now.game_number(), &mut self.saver);
        }
    }

    pub fn save_watch(&self) -> SaveWatch {
        self.autosave.watch()
    }

    pub fn is_kept(&self) -> bool {
        self.autosave.is_following()
    }

    /// Keeps `table` as the last one used, and with the game if that is kept.
    pub fn keep_table(&mut self, table: &Table) {
        self.saver.save_table(Some(table.clone()));
        self.autosave.note_table(true);
    }

    /// Has the game of `session` go on over `table`, and keeps that.
    pub fn move_to(&mut self, table: &Table, session: &Session, units: Units, notices: &mut Notices) {
        if self.is_kept()
            && let Some(mismatch) = mismatch(&session.mat, table, units)
        {
            notices.push(Ink::Warning, format!("{mismatch} The game now takes the table’s size."));
        }
        self.change_mat(table.mat());
        self.keep_table(table);
    }

    pub fn change_mat(&self, Mat { size, grid }: Mat) {
        self.engine.send(Event::Mat { size, grid });
    }

    /// No move is read while the game is `put_aside`, and what was seen is forgotten when the camera goes off.
    pub fn tell_engine(&mut self, put_aside: bool, camera_off: bool) {
        if !std::mem::replace(&mut self.told_camera_off, camera_off) && camera_off {
            self.forget_sightings();
        }
        if std::mem::replace(&mut self.told_put_aside, put_aside) != put_aside {
            self.engine.send(Event::PutAside(put_aside));
        }
    }

    pub fn forget_sightings(&self) {
        self.engine.send(Event::Camera(CameraState::Off));
    }

    /// Records until the game is changed for another, or until it is stopped.
    pub fn start_recording(&mut self, title: String, table: Table) {
        let (writer, news) = RecordingWriter::start(self.saver.data().recordings(), title, table, self.wake.clone());
        self.engine.record(Some(writer));
        self.recording = Some(news);
    }

    pub fn stop_recording(&self) {
        self.engine.record(None);
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Writes the battle report, with the camera's picture of each turn.
    pub fn export_report(&mut self, path: PathBuf, session: &Session, wording: Wording) {
        self.save_turn_picture();
        let page = report_of(session, wording);
        self.saver.export_with_pictures(path, move |pictures| page(pictures).into_bytes());
    }

    /// Writes it to a new file in the data folder, and gives that to `show`.
    pub fn keep_report(&mut self, session: &Session, wording: Wording, show: ShowFile) {
        self.save_turn_picture();
        let (page, folder, title) =
            (report_of(session, wording), self.saver.data().battle_reports(), session.title.clone());
        self.saver.changes().with_pictures(move |pictures| {
            files::create_folder(&folder)?;
            let path = files::free_names(&folder, &title, "html").next().unwrap_or_default();
            files::write(&path, page(pictures).as_bytes())?;
            let unshown = show(&path).err().map(|_| ", but no browser would open it").unwrap_or_default();
            Ok(Some(format!("The report is saved as {}{unshown}", path.display())))
        });
    }

    /// Takes in what the saver and the recorder have done, and returns the files that have been read. Never waits.
    pub fn poll(&mut self, camera: &TableCamera, notices: &mut Notices) -> Vec<OpenedFile> {
        if self.is_kept()
            && let Some(now) = self.engine.snapshot()
        {
            self.turn_pictures.note(&now, camera, &mut self.saver);
        }
        while let Some(news) = &self.recording {
            match news.try_recv() {
                Ok(Ok(sentence)) => notices.push(Ink::Good, sentence),
                Ok(Err(error)) => notices.push(Ink::Danger, format!("{error:#}")),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.recording = None;
                    self.stop_recording();
                }
            }
        }
        let mut opened = Vec::new();
        for event in self.saver.poll() {
            match event {
                SaverEvent::Opened(file) => opened.push(*file),
                SaverEvent::Done(text) => notices.push(Ink::Good, text),
                SaverEvent::Failed(text) => notices.push(Ink::Danger, text),
            }
        }
        opened
    }
}
