//! Changing the source or the table, and the way into the wizard and out of it.

use super::App;
use crate::app::activity::Activity;
use crate::app::setup::{Draft, Marking, SetupIntent, Wizard, WizardStep};
use crate::camera::CameraChoice;
use crate::files;
use crate::runtime::SaveState;
use crate::sources::{CameraUrl, FeedState, Source};
use crate::vision::Table;

impl App {
    pub fn use_source(&mut self, source: Source) {
        self.leave_demo_or_lesson();
        if let Activity::Setup(wizard, _) = &mut self.activity {
            wizard.note_new_source(&self.camera.feed);
        }
        self.camera.open(source);
        match &mut self.activity {
            // Pictures mean nothing until it is known where the table is in them.
            _ if self.camera.table().is_none() => self.set_up(SetupIntent::Start),
            Activity::Start(game) => self.activity = game.take().map_or(Activity::NewGame(None), Activity::Playing),
            _ => {}
        }
    }

    pub(super) fn use_webcam(&mut self, choice: CameraChoice) {
        self.prefer(|it| (it.camera, it.camera_address, it.camera_is_phone) = (choice.clone(), None, false));
        self.use_source(Source::Camera(choice));
    }

    pub(super) fn use_network_camera(&mut self, url: CameraUrl) {
        self.prefer(|it| (it.camera_address, it.camera_is_phone) = (Some(url.in_full()), false));
        self.use_source(Source::Network(url));
    }

    /// Ties the camera's pictures to `table`, without saving it. A recording holds one table, so it ends.
    pub fn set_table(&mut self, table: Option<Table>) {
        self.host.stop_recording();
        self.camera.set_table(table);
    }

    /// Plays on `table` from now on, under the camera that was used last unless there is a source already.
    pub(super) fn use_table(&mut self, table: Table) {
        self.leave_wizard();
        self.leave_demo_or_lesson();
        self.set_table(Some(table.clone()));
        if let Some(session) = self.activity.on_table() {
            self.host.move_to(&table, session, self.preferences.units, &mut self.notices);
        } else {
            self.put_game_away();
            if !self.host.is_kept() {
                self.host.keep_table(&table);
            }
        }
        self.open_last_camera();
    }

    pub(super) fn drop_table(&mut self) {
        if self.camera.table().is_some() {
            self.put_game_away();
            self.camera.feed.close();
            self.set_table(None);
        }
    }

    /// Sets up the table of a saved game. Another game's photographs would only mislead, but a live camera stays.
    pub(super) fn return_to(&mut self, table: Option<Table>) {
        let has_table = table.is_some();
        if !has_table || !self.camera.is_live() {
            self.camera.feed.close();
        }
        self.set_table(table);
        if has_table {
            self.open_last_camera();
        }
    }

    /// Shows the form for a new game. The game in hand belongs with the table that is being replaced, so it is closed
    /// unless that would lose changes. Continuing it will read both from the disk.
    fn put_game_away(&mut self) {
        let mut game = self.leave();
        if !matches!(self.host.saver.state(), SaveState::Failed(_)) {
            self.host.close();
            game = None;
        }
        self.activity = Activity::NewGame(game);
    }

    /// Opens the camera that was used last, unless there is a source already.
    fn open_last_camera(&mut self) {
        if *self.camera.feed.state() == FeedState::Off
            && let Some(source) = self.preferences.last_camera()
        {
            self.camera.open(source);
        }
    }

    /// Goes straight to the deployment where there is a table from before, and a camera to see it by.
    pub(super) fn play_by_camera(&mut self, table: Option<Table>) {
        let has_camera =
            self.camera.is_live() || self.preferences.camera_is_phone || self.preferences.last_camera().is_some();
        match table {
            Some(table) if has_camera => {
                self.leave();
                self.return_to(Some(table));
                self.wants.phone_codes = self.preferences.camera_is_phone && !self.camera.is_live();
                self.begin_as_laid_out();
            }
            _ => self.set_up(SetupIntent::Start),
        }
    }

    pub(super) fn set_up(&mut self, intent: SetupIntent) {
        self.leave_demo_or_lesson();
        let Activity::Setup(wizard, _) = &mut self.activity else {
            return match intent {
                SetupIntent::Start => self.start_wizard(),
                SetupIntent::AlignByClicks => self.align_by_clicks(),
                _ => {}
            };
        };
        match intent {
            SetupIntent::Go(step) if wizard.can_reach(step, &self.camera.feed) => wizard.go(step),
            SetupIntent::Edit(draft) => wizard.edit(*draft, self.camera.feed.picture()),
            SetupIntent::TakePicture { is_bare } => wizard.take_picture(is_bare, &self.camera.feed, &self.host.wake),
            SetupIntent::Play => {
                if let Some(table) = wizard.table() {
                    self.use_table(table);
                    self.begin_as_laid_out();
                }
            }
            SetupIntent::Finish => match wizard.table() {
                // Clicks align only this view, so the saved table, which has the bare mat, is left as it is.
                Some(table) if wizard.lost.is_some() => {
                    self.camera.replace_unread_table(table);
                    self.leave_wizard();
                }
                Some(table) => self.use_table(table),
                None => {}
            },
            SetupIntent::Cancel => self.leave_wizard(),
            SetupIntent::WithoutCamera => {
                self.leave_wizard();
                self.camera.feed.close();
                if self.activity.on_table().is_none() {
                    self.drop_table();
                    self.activity = Activity::NewGame(self.leave());
                }
            }
            SetupIntent::Start | SetupIntent::AlignByClicks | SetupIntent::Go(_) => {}
        }
    }

    fn start_wizard(&mut self) {
        let mat = self.activity.on_table().map_or_else(|| self.camera.mat(), |session| session.mat);
        let mut wizard = Wizard::new(self.camera.table().map_or_else(|| Draft::new(mat), Draft::like));
        let path = self.host.saver.data().last_table();
        wizard.recall(&self.host.wake, move || files::read_table(&path).ok());
        self.enter_wizard(wizard);
        self.open_last_camera();
    }

    fn align_by_clicks(&mut self) {
        let Some(table) = self.camera.table().cloned() else { return };
        let mut wizard = Wizard::new(Draft { marking: Marking::Corners, ..Draft::like(&table) });
        wizard.step = WizardStep::Table;
        wizard.lost = Some(table);
        self.enter_wizard(wizard);
    }

    fn enter_wizard(&mut self, wizard: Wizard) {
        self.camera.read_table(false);
        self.activity = Activity::Setup(Box::new(wizard), Box::new(std::mem::take(&mut self.activity)));
    }
}
