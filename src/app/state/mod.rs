//! The app's state, and the one door through which intents change it.

mod exporting;
mod games;
mod opening;
mod tables;

use std::path::PathBuf;

use self::opening::Opening;
use super::activity::Activity;
use super::demo::DemoIntent;
use super::documents::Purpose;
use super::fleets::{FleetIntent, Fleets};
use super::intent::Intent;
use super::offer::Offer;
use super::preferences::{Preferences, ViewMode};
use super::prompt::{self, Prompt};
use super::second_screen::{SecondScreen, Surroundings};
use crate::engine::{PlayIntent, Session};
use crate::files::DataFolder;
use crate::formats::Fleet;
use crate::geometry::{Orientation, View};
use crate::overlay::Ink;
use crate::runtime::{Feed, GameHost, SaveState, ShowFile, TableCamera, Task, Wake};
use crate::view::{Gesture, Notices, Seat, Viewer, Wording};
use crate::web::{Phones, TableSetup};

pub struct App {
    pub activity: Activity,
    pub camera: TableCamera,
    pub phones: Phones,
    /// It comes after the camera and the phones, so that it is dropped after their last moves.
    pub host: GameHost,
    pub second_screen: SecondScreen,
    pub fleets: Fleets,
    pub preferences: Preferences,
    pub notices: Notices,
    pub wants: Wants,
    /// It does nothing until a real window sets it.
    pub show_file: ShowFile,
    opening: Option<Task<Opening>>,
}

/// What the app wants of the window.
#[derive(Default)]
pub struct Wants {
    /// An answer to this question.
    pub offer: Option<Offer>,
    /// A file for this purpose.
    pub file: Option<Purpose>,
    /// A picture of the table as it is on screen, to be saved here.
    pub screenshot: Option<PathBuf>,
    /// The codes for phones to be shown.
    pub phone_codes: bool,
    pub to_quit: bool,
}

impl App {
    /// `wake` is called from other threads whenever [`Self::poll`] has work to do.
    pub fn new(data: DataFolder, wake: Wake) -> Self {
        let host = GameHost::start(data, wake.clone());
        let mut app = Self {
            activity: Activity::default(),
            camera: TableCamera::new(Feed::new(wake)),
            phones: Phones::default(),
            preferences: host.saver.preferences(),
            host,
            second_screen: SecondScreen::default(),
            fleets: Fleets::default(),
            notices: Notices::default(),
            wants: Wants::default(),
            show_file: |_| Ok(()),
            opening: None,
        };
        app.connect_feed();
        // The file may be one that others can read, and saving it makes it private.
        if app.preferences.camera_address.is_some() {
            app.host.saver.save_preferences(&app.preferences);
        }
        app.fleets.list(&mut app.host);
        app
    }

    /// Takes pictures from another feed, such as one with a scripted camera.
    pub fn set_feed(&mut self, feed: Feed) {
        self.camera.feed = feed;
        self.connect_feed();
    }

    fn connect_feed(&mut self) {
        self.host.engine.follow(&mut self.camera.feed);
        self.second_screen.link.attach(&mut self.camera.feed, self.host.wake.clone());
    }

    /// With left, right, near and far as the window shows the table.
    pub fn wording(&self) -> Wording {
        let unturned = match (self.view_mode(), self.view()) {
            (ViewMode::Camera, Some(view)) => Orientation::of_picture(&view, self.camera.mat().size.centre()),
            _ => Orientation::default(),
        };
        Wording { orientation: unturned.turned(self.preferences.quarter_turns), ..self.preferences.wording() }
    }

    pub fn viewer<'a>(&self, session: &'a Session) -> Viewer<'a> {
        Viewer::new(session, self.wording(), session.side().map_or(Seat::EverySide, Seat::Side))
    }

    /// What to do next in `session`.
    pub fn prompt(&self, session: &Session, gesture: &Gesture) -> Prompt {
        prompt::prompt(Viewer { gesture, ..self.viewer(session) }, &self.camera, &self.activity)
    }

    /// How the camera sees the table that is on screen. The lesson's is no real one.
    pub fn view(&self) -> Option<View> {
        if self.activity.is_lesson() { None } else { self.camera.view() }
    }

    /// The preferred view, as far as there is a picture to show it.
    pub fn view_mode(&self) -> ViewMode {
        if self.view().is_some() { self.preferences.view } else { ViewMode::Map }
    }

    /// Changes the preferences and saves them.
    pub fn prefer(&mut self, change: impl FnOnce(&mut Preferences)) {
        change(&mut self.preferences);
        self.host.saver.save_preferences(&self.preferences);
    }

    /// Takes in whatever the other threads have finished, and then lets each part act on it. Never waits.
    pub fn poll(&mut self) {
        self.camera.poll(&mut self.notices);
        self.fleets.poll(&mut self.notices);
        let files = self.host.poll(&self.camera, &mut self.notices);
        self.catch_up();
        self.finish_opening(files);
        if let Some(source) = self.phones.take_camera_claim(&self.camera.feed) {
            self.prefer(|preferences| preferences.camera_is_phone = true);
            self.use_source(source);
        }
        let wording = self.wording();
        match &mut self.activity {
            Activity::Setup(wizard, _) => {
                if let Err(crashed) = wizard.poll(&self.camera.feed, &self.host.wake) {
                    self.notices.push(Ink::Danger, crashed.to_string());
                }
                if let Some(source) = wizard.take_source_set_aside(&self.camera.feed) {
                    self.camera.open(source);
                }
            }
            Activity::Demo(game, demo) => {
                if let Some(intent) = demo.poll(&mut self.camera, &game.session, wording) {
                    game.take(intent, &self.host, &mut self.notices);
                }
            }
            _ => {}
        }
        self.with_second_screen(SecondScreen::poll);
        self.tell_of_activity();
    }

    /// Waits for the pictures and the engine, and takes in what they have done. For callers that draw nothing.
    pub fn settle(&mut self) {
        self.camera.feed.settle();
        self.host.engine.settle();
        self.poll();
    }

    pub fn apply(&mut self, intent: Intent) {
        match (self.activity.kept(), self.host.saver.state()) {
            (Some(session), SaveState::Failed(reason)) if intent.closes_game() => {
                self.wants.offer = Some(Offer::to_lose_changes(&session.title, &reason, intent));
            }
            _ => self.carry_out(intent),
        }
        self.tell_of_activity();
    }

    fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::StartScreen => self.activity = Activity::Start(self.leave()),
            Intent::NewGame => self.activity = Activity::NewGame(self.leave()),
            Intent::Continue => self.activity = self.leave().map_or_else(Activity::default, Activity::Playing),
            Intent::Begin(game, title) => self.begin(*game, title),
            Intent::BeginOnTable(game, title) => self.begin_on_table(*game, title),
            Intent::NewGameByCamera => self.open_table_to_play_on(),
            Intent::Lesson => self.begin_lesson(),
            Intent::Adopt(game, table, title) => {
                self.leave();
                self.return_to(table.map(|table| *table));
                self.begin(*game, title);
            }
            Intent::Rematch => self.rematch(),
            Intent::Measure(mat) => self.measure(mat),
            Intent::Quit => self.wants.to_quit = true,
            Intent::OpenReport => {
                if let Some(session) = self.activity.session() {
                    self.host.keep_report(session, self.preferences.wording(), self.show_file);
                }
            }
            Intent::KeepSurvivors => {
                let Some(session) = self.activity.session() else { return };
                let fleets = session.now().sides().into_iter().map(|side| Fleet::survivors(&session.history, side));
                fleets
                    .filter(|fleet| !fleet.ships.is_empty())
                    .for_each(|fleet| self.fleets.keep(fleet, &mut self.host));
            }
            Intent::Open(paths) => self.open(paths),
            Intent::Choose(purpose) => self.wants.file = Some(purpose),
            Intent::Chosen(purpose, path) => self.use_chosen(purpose, path),
            Intent::AcceptOffer => {
                if let Some(offer) = self.wants.offer.take() {
                    self.carry_out(offer.then);
                }
            }
            Intent::DeclineOffer => self.wants.offer = None,
            Intent::Prefer(preferences) => self.prefer(|old| *old = preferences),
            Intent::Play(intent) => self.play(intent),
            Intent::SecondScreen(intent) => self.with_second_screen(|second, app| second.steer(intent, app)),
            Intent::Demo(DemoIntent::Start) => self.open_demo(),
            Intent::Demo(DemoIntent::Run(is_running)) => {
                if let Activity::Demo(_, demo) = &mut self.activity {
                    demo.run(is_running);
                }
            }
            Intent::Fleet(FleetIntent::Keep(fleet)) => self.fleets.keep(fleet, &mut self.host),
            Intent::Fleet(FleetIntent::Share(fleet)) => {
                self.fleets.sharing = Some(fleet);
                self.wants.file = Some(Purpose::ShareFleet);
            }
            Intent::Setup(intent) => self.set_up(intent),
            Intent::Phones(intent) => self.phones.steer(intent, &self.host, &mut self.camera.feed),
            Intent::ListCameras => self.camera.feed.list_cameras(),
            Intent::UseCamera(choice) => self.use_webcam(choice),
            Intent::UseNetworkCamera(url) => self.use_network_camera(url),
            Intent::UseSource(source) => self.use_source(source),
            Intent::ControlSource(control) => self.camera.feed.control(control),
            Intent::ShowPicture(index) => self.camera.show_picture(index),
            Intent::CloseSource => self.camera.feed.close(),
            Intent::Record(true) => {
                if let Some((session, table)) = self.activity.session().zip(self.camera.table()) {
                    self.host.start_recording(session.title.clone(), table.clone());
                }
            }
            Intent::Record(false) => self.host.stop_recording(),
            Intent::ReportProblem => self.host.report_problem(self.activity.session(), &self.camera),
            Intent::UseTable(table) => self.use_table(*table),
            Intent::UseLastTable => self.open_last_table(),
            Intent::DropTable => self.drop_table(),
        }
    }

    fn play(&mut self, intent: PlayIntent) {
        if let Some(game) = self.activity.game_mut() {
            game.take(intent, &self.host, &mut self.notices);
        }
    }

    fn catch_up(&mut self) {
        let wording = self.wording();
        if let Some(game) = self.activity.game_mut() {
            game.catch_up(&self.host, &mut self.camera.feed, wording, &mut self.notices);
        }
    }

    fn with_second_screen(&mut self, work: impl FnOnce(&mut SecondScreen, &mut Surroundings)) {
        let Self { activity, camera, host, second_screen, preferences, notices, .. } = self;
        let (session, choices, units) = (activity.in_play(), &preferences.second_screen, preferences.units);
        work(second_screen, &mut Surroundings { session, choices, units, camera, host, notices });
    }

    /// The engine and the phones both behave by what is going on here.
    fn tell_of_activity(&mut self) {
        let is_setting_up = self.activity.wizard().is_some();
        let is_put_aside = self.activity.in_play().is_none() || self.activity.is_lesson();
        self.host.tell_engine(is_put_aside, self.camera.is_off() && !is_setting_up);
        let is_set_up = self.camera.table().is_some() && !is_setting_up;
        let setup = if is_set_up { TableSetup::Done } else { TableSetup::InWindow };
        self.phones.tell(setup, &self.host.saver.state(), self.preferences.wording());
    }
}
