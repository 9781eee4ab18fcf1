//! The app's state, and the one door through which intents change it.

use std::path::PathBuf;

use super::demo::Demo;
use super::opening::Opening;
use super::recorder::Recorder;

use super::{Following, Intent, Offer, Preferences, Purpose, Session, Wizard};
use crate::files::DataFolder;
use crate::formats::{Match, write_save};
use crate::geometry::Mat;
use crate::overlay::Ink;
use crate::rules::{History, Scenario};
use crate::runtime::{Feed, Saver, SaverEvent, Task, Wake};
use crate::vision::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Start,
    NewGame,
    /// Setting up the camera.
    Wizard,
    Play,
    /// The ruler, with no game.
    Ruler,
}

impl Screen {
    pub fn shows_table(self) -> bool {
        matches!(self, Self::Play | Self::Ruler)
    }
}

/// A sentence about something that has just happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    /// `Danger` stays until it is dismissed. The others pass by themselves.
    pub ink: Ink,
    /// Tells two notices of the same words apart.
    pub serial: u64,
}

pub struct App {
    pub screen: Screen,
    pub session: Option<Session>,
    /// The calibrated table, if the game is played under a camera. Change it with [`Self::set_table`].
    pub table: Option<Table>,
    pub wizard: Option<Wizard>,
    pub feed: Feed,
    pub following: Following,
    pub(super) demo: Option<Demo>,
    pub saver: Saver,
    pub preferences: Preferences,
    pub notice: Option<Notice>,
    pub offer: Option<Offer>,
    /// The file that the player is to be asked for.
    pub choosing: Option<Purpose>,
    /// Where the view on screen is to be saved, once the window has taken its picture.
    pub view_wanted: Option<PathBuf>,
    pub quitting: bool,
    pub wake: Wake,
    pub(super) opening: Option<Task<Opening>>,
    pub(super) recorder: Option<Recorder>,
    pub(super) folder: Option<(usize, usize)>,
    /// Numbers the notices and the sessions.
    pub(super) serial: u64,
}

impl App {
    /// `wake` is called from other threads whenever [`Self::poll`] has work to do.
    pub fn new(data: DataFolder, wake: Wake) -> Self {
        let saver = Saver::start(data, wake.clone());
        Self {
            screen: Screen::Start,
            session: None,
            table: None,
            wizard: None,
            feed: Feed::new(wake.clone()),
            following: Following::default(),
            demo: None,
            preferences: saver.preferences(),
            saver,
            notice: None,
            offer: None,
            choosing: None,
            wake,
            opening: None,
            recorder: None,
            folder: None,
            view_wanted: None,
            quitting: false,
            serial: 0,
        }
    }

    /// Takes in whatever the other threads have finished. Never waits.
    pub fn poll(&mut self) {
        if let Some(opening) = Task::finish(&mut self.opening) {
            self.carry_on_opening(opening);
        }
        for event in self.saver.poll() {
            match event {
                SaverEvent::Opened(file) => self.take_file(*file),
                SaverEvent::Done(text) => self.notify(Ink::Good, text),
                SaverEvent::Failed(text) => self.notify(Ink::Danger, text),
            }
        }
        for look in self.feed.poll() {
            self.record_look(&look);
            self.follow(&look);
        }
        self.note_folder();
        self.poll_wizard();
        self.keep_following();
        self.poll_demo();
    }

    pub fn apply(&mut self, intent: Intent) {
        match self.objection_to(&intent) {
            Some(offer) => self.offer = Some(offer),
            None => self.carry_out(intent),
        }
    }

    fn carry_out(&mut self, intent: Intent) {
        self.leave_demo_for(&intent);
        match intent {
            Intent::Show(screen) => self.screen = screen,
            Intent::Begin(game, title) => self.begin(*game, title),
            Intent::Measure(mat) => self.measure(mat),
            Intent::Quit => self.quitting = true,
            Intent::Adopt(game, table, title) => {
                self.return_to(table.map(|table| *table));
                self.begin(*game, title);
            }
            Intent::Open(paths) => self.open(paths),
            Intent::Choose(purpose) => self.choosing = Some(purpose),
            Intent::Chosen(purpose, path) => self.use_chosen(purpose, path),
            Intent::AcceptOffer => self.offer.take().into_iter().for_each(|offer| self.carry_out(offer.then)),
            Intent::DeclineOffer => self.offer = None,
            Intent::Prefer(preferences) => self.prefer(|old| *old = preferences),
            Intent::DismissNotice => self.notice = None,

            Intent::Command(command) => self.command_by_hand(&[command]),
            Intent::Commands(commands) => self.command_by_hand(&commands),
            Intent::Move(ship, order) => self.move_by_hand(ship, order),
            Intent::EndTurn if self.follower_offers_to_end_turn() => {}
            Intent::EndTurn => self.ask_to_end_turn(),
            Intent::Select(ship) => self.select(ship),
            Intent::Cancel => self.session.iter_mut().for_each(Session::cancel),
            Intent::Undo => self.undo(),
            Intent::Redo => self.redo(),
            Intent::LookBack(step) => self.session.iter_mut().for_each(|session| session.look_back(step)),
            Intent::Shift(by) => self.shift_battle(by),
            Intent::Relay(stage) => {
                self.relay(stage);
                self.refresh_following();
            }

            Intent::Follow(intent) => self.heed(intent),
            Intent::Demo(intent) => self.steer_demo(intent),
            Intent::Setup(intent) => self.set_up(intent),
            Intent::ListCameras => self.feed.list_cameras(),
            Intent::UseCamera(choice) => self.use_camera(choice),
            Intent::ShowPicture(index) => self.show_picture(index),
            Intent::CloseSource => self.feed.close(),
            Intent::Record(true) => self.start_recording(),
            Intent::Record(false) => self.stop_recording(),
            Intent::ReportProblem => self.report_problem(),
            Intent::UseLastTable => self.open_last_table(),
            Intent::DropTable => self.drop_table(),
        }
    }

    pub fn notify(&mut self, ink: Ink, text: impl Into<String>) {
        self.serial += 1;
        self.notice = Some(Notice { text: text.into(), ink, serial: self.serial });
    }

    /// Changes the preferences and saves them.
    pub fn prefer(&mut self, change: impl FnOnce(&mut Preferences)) {
        change(&mut self.preferences);
        self.saver.save_preferences(&self.preferences);
    }

    /// Starts a game in a file of its own.
    pub fn begin(&mut self, game: Match, title: String) {
        self.saver.begin(&title);
        self.play(game, title, true);
        self.save();
        self.saver.save_table(self.table.clone());
    }

    /// Puts a game on the screen, without writing anything.
    pub fn play(&mut self, game: Match, title: String, kept: bool) {
        self.stop_recording();
        self.serial += 1;
        self.session = Some(Session::new(game, title, kept, self.serial));
        self.screen = Screen::Play;
    }

    /// The ruler stands on an empty game that is never saved, so that its obstacles can be undone as in any other.
    fn measure(&mut self, mat: Mat) {
        match (&mut self.session, History::new(Scenario::default())) {
            (Some(session), _) if self.screen == Screen::Ruler => session.mat = mat,
            (_, Ok(history)) => self.play(Match::new(history, mat), "Ruler".to_owned(), false),
            (_, Err(refusal)) => return self.notify(Ink::Danger, refusal.to_string()),
        }
        self.screen = Screen::Ruler;
    }

    pub(super) fn save(&mut self) {
        if let Some(session) = self.session.as_ref().filter(|session| session.kept) {
            self.saver.save(write_save(&session.history, &session.mat, &serde_json::Value::Null));
        }
    }
}
