//! The app's state, and the one door through which intents change it.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use super::documents::{Fleets, Opening, TurnPicture};
use super::phones::Phones;
use super::play::{Demo, Told};
use super::second_screen::SecondScreen;
use super::{Intent, Offer, Preferences, Purpose, Wizard};
use crate::engine::PlayIntent;
use crate::engine::{Rejection, Session};
use crate::files::DataFolder;
use crate::overlay::Ink;
use crate::runtime::{EngineHandle, EngineThread, Feed, RecordingNews, Saver, SaverEvent, Task, Wake};
use crate::view::Notices;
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

pub struct App {
    pub screen: Screen,
    pub session: Option<Session>,
    /// Whether changes to the session's game are saved. The demo's are not, unless the player asks.
    pub(super) kept: bool,
    /// The calibrated table, if the game is played under a camera. Change it with [`Self::set_table`].
    pub table: Option<Table>,
    pub wizard: Option<Wizard>,
    /// Change it with [`Self::set_feed`].
    pub feed: Feed,
    pub phones: Phones,
    pub engine: EngineHandle,
    _engine_thread: EngineThread,
    /// The engine's answer to the last intent, until it has come.
    pub(super) reply: Option<Receiver<Result<(), Rejection>>>,
    pub(super) told: Told,
    pub(super) demo: Option<Demo>,
    pub second_screen: SecondScreen,
    pub saver: Saver,
    pub preferences: Preferences,
    pub fleets: Fleets,
    pub(super) turn_picture: Option<TurnPicture>,
    /// Where the game is being moved to by Save as.
    pub(super) saving_as: Option<PathBuf>,
    pub notices: Notices,
    pub offer: Option<Offer>,
    /// The file that the player is to be asked for.
    pub choosing: Option<Purpose>,
    /// Where the view on screen is to be saved, once the window has taken its picture.
    pub view_wanted: Option<PathBuf>,
    pub quitting: bool,
    pub wake: Wake,
    pub(super) opening: Option<Task<Opening>>,
    pub(super) recording: Option<RecordingNews>,
    pub(super) folder: Option<(usize, usize)>,
    /// Numbers the runs of the wizard.
    pub(super) serial: u64,
}

impl App {
    /// `wake` is called from other threads whenever [`Self::poll`] has work to do.
    pub fn new(data: DataFolder, wake: Wake) -> Self {
        let saver = Saver::start(data, wake.clone());
        let (engine_thread, mut feed) = (EngineThread::start(), Feed::new(wake.clone()));
        let engine = engine_thread.handle();
        engine.subscribe(wake.clone());
        engine.follow(&mut feed);
        let second_screen = SecondScreen::default();
        second_screen.link.attach(&mut feed, wake.clone());
        let mut app = Self {
            screen: Screen::Start,
            session: None,
            kept: false,
            table: None,
            wizard: None,
            feed,
            phones: Phones::default(),
            engine,
            _engine_thread: engine_thread,
            reply: None,
            told: Told::default(),
            demo: None,
            second_screen,
            preferences: saver.preferences(),
            saver,
            fleets: Fleets::default(),
            turn_picture: None,
            saving_as: None,
            notices: Notices::default(),
            offer: None,
            choosing: None,
            wake,
            opening: None,
            recording: None,
            folder: None,
            view_wanted: None,
            quitting: false,
            serial: 0,
        };
        app.list_fleets();
        app
    }

    /// Takes in whatever the other threads have finished. Never waits.
    pub fn poll(&mut self) {
        match Task::finish(&mut self.opening) {
            Some(Ok(opening)) => self.carry_on_opening(opening),
            Some(Err(crashed)) => self.notify(Ink::Danger, crashed.to_string()),
            None => {}
        }
        for event in self.saver.poll() {
            match event {
                SaverEvent::Opened(file) => self.take_file(*file),
                SaverEvent::Done(text) => self.notify(Ink::Good, text),
                SaverEvent::Failed(text) => self.notify(Ink::Danger, text),
            }
        }
        self.note_saved_as();
        self.poll_fleets();
        self.poll_feed();
        self.poll_engine();
        self.poll_recording();
        self.note_folder();
        self.poll_wizard();
        self.poll_demo();
        self.poll_second_screen();
        self.poll_phones();
        self.tell_engine();
    }

    pub fn apply(&mut self, intent: Intent) {
        // A move that the engine has made since the last frame is saved before its game can be closed.
        if !matches!(intent, Intent::Play(_)) {
            self.poll_engine();
        }
        match self.objection_to(&intent) {
            Some(offer) => self.offer = Some(offer),
            None => self.carry_out(intent),
        }
        self.tell_engine();
    }

    fn carry_out(&mut self, intent: Intent) {
        self.leave_demo_for(&intent);
        match intent {
            Intent::Show(screen) => self.screen = screen,
            Intent::Begin(game, title) => self.begin(*game, title),
            Intent::Rematch => self.rematch(),
            Intent::BeginOnTable(game, title) => {
                self.begin(*game, title);
                self.take_play_intent(PlayIntent::Deploy);
            }
            Intent::Measure(mat) => self.measure(mat),
            Intent::Quit => self.quitting = true,
            Intent::Adopt(game, table, title) => {
                self.return_to(table.map(|table| *table));
                self.begin(*game, title);
            }
            Intent::Open(paths) => self.open(paths),
            Intent::Choose(purpose) => self.choosing = Some(purpose),
            Intent::Chosen(purpose, path) => self.use_chosen(purpose, path),
            Intent::AcceptOffer => {
                if let Some(offer) = self.offer.take() {
                    self.carry_out(offer.then);
                }
            }
            Intent::DeclineOffer => self.offer = None,
            Intent::Prefer(preferences) => self.prefer(|old| *old = preferences),

            Intent::Play(intent) => self.take_play_intent(intent),
            Intent::SecondScreen(intent) => self.steer_second_screen(intent),
            Intent::Demo(intent) => self.steer_demo(intent),
            Intent::Fleet(intent) => self.take_fleet_intent(intent),
            Intent::Setup(intent) => self.set_up(intent),
            Intent::Phones(intent) => self.steer_phones(intent),
            Intent::ListCameras => self.feed.list_cameras(),
            Intent::UseCamera(choice) => self.use_camera(choice),
            Intent::UseNetworkCamera(url) => self.use_network_camera(url),
            Intent::UseSource(source) => self.use_source(source),
            Intent::ControlSource(control) => self.feed.control(control),
            Intent::ShowPicture(index) => self.show_picture(index),
            Intent::CloseSource => self.feed.close(),
            Intent::Record(true) => self.start_recording(),
            Intent::Record(false) => self.stop_recording(),
            Intent::ReportProblem => self.report_problem(),
            Intent::UseTable(table) => self.use_table(*table),
            Intent::UseLastTable => self.open_last_table(),
            Intent::DropTable => self.drop_table(),
        }
    }

    pub fn notify(&mut self, ink: Ink, text: impl Into<String>) {
        self.notices.push(ink, text);
    }

    /// Changes the preferences and saves them.
    pub fn prefer(&mut self, change: impl FnOnce(&mut Preferences)) {
        change(&mut self.preferences);
        self.saver.save_preferences(&self.preferences);
    }
}
