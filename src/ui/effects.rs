//! What each action does, or why it cannot be done just now.

use super::Action;
use super::clicker::TeachClicker;
use super::phones::PhonesDialog;
use super::play::{Inspector, Ruler};
use super::requests::{ViewChange, WindowRequest};
use super::second_window::SecondScreenDialog;
use super::shortcuts::Shortcuts;
use super::sources::{CameraDialog, video_effect};
use crate::app::SecondScreenIntent;
use crate::app::{Activity, App, Intent, Preferences, Purpose, SetupIntent, ViewMode};
use crate::engine::PlayIntent;
use crate::formats::PlaceStyle;
use crate::rules::{Command, Refusal};

const ZOOM_STEP: f32 = 1.4;

impl Action {
    /// # Errors
    /// A sentence for the tooltip of the disabled button.
    pub fn effect(self, app: &App) -> Result<WindowRequest, String> {
        let intent = |intent: Intent| Ok(WindowRequest::Intent(intent));
        let play = |wanted: PlayIntent| intent(wanted.into());
        let prefer = |change: &dyn Fn(&mut Preferences)| {
            let mut preferences = app.preferences.clone();
            change(&mut preferences);
            intent(Intent::Prefer(preferences))
        };
        let table = || app.activity.on_table().ok_or("No game is on screen.");
        let game = || app.activity.in_play().ok_or("No game is on screen.");
        let ship = || game()?.focus().ok_or("Select a ship first.");
        let command = |command: Command| {
            game()?.history.game().decide(&command).map_err(|refusal| refusal.to_string())?;
            intent(command.into())
        };
        let only_if = |holds: bool, otherwise: &str| if holds { Ok(()) } else { Err(otherwise.to_owned()) };
        match self {
            Self::NewGame => intent(Intent::NewGame),
            Self::Rematch => game().map_err(Into::into).and(intent(Intent::Rematch)),
            Self::ExportReport => game().map_err(Into::into).and(intent(Intent::Choose(Purpose::ExportReport))),
            Self::ExportBattlePicture => {
                game().map_err(Into::into).and(intent(Intent::Choose(Purpose::ExportBattlePicture)))
            }
            Self::Open => intent(Intent::Choose(Purpose::Open)),
            Self::SaveAs => game().map_err(Into::into).and(intent(Intent::Choose(Purpose::SaveGame))),
            Self::ExportView => table().map_err(Into::into).and(intent(Intent::Choose(Purpose::ExportView))),
            Self::ExportScenario => game().map_err(Into::into).and(intent(Intent::Choose(Purpose::ExportScenario))),
            Self::StartScreen => intent(Intent::StartScreen),
            Self::Quit => Ok(WindowRequest::View(ViewChange::Quit)),

            Self::Undo => only_if(table()?.can_undo(), "There is nothing to undo.").and(play(PlayIntent::Undo)),
            Self::Redo => {
                let history = &table()?.history;
                only_if(history.cursor() < history.steps().len(), "There is nothing to redo.")
                    .and(play(PlayIntent::Redo))
            }
            Self::NextShip | Self::PreviousShip => {
                let next = game()?.next_ship(self == Self::NextShip).ok_or("There are no ships.")?;
                play(PlayIntent::Select(Some(next)))
            }
            Self::Ship(action) => action.intent(app.viewer(game()?), ship()?).map(WindowRequest::Press),
            Self::Coast => command(Command::Coast { ship: ship()?.id }),

            Self::CoastTheRest | Self::EndTurn if game()?.is_plotting() => Err(Refusal::OrdersAreSecret.to_string()),
            Self::CoastTheRest => command(Command::CoastTheRest),
            Self::EndTurn => command(Command::EndTurn).and(play(PlayIntent::EndTurn)),
            Self::Finish => {
                only_if(game()?.now().result().is_none(), "The game is over.").and(play(PlayIntent::Finish))
            }
            Self::History => game().map_err(Into::into).and(Ok(WindowRequest::View(ViewChange::History))),
            Self::Earlier => {
                let step = game()?.looking_back().unwrap_or(game()?.history.cursor());
                play(PlayIntent::LookBack(Some(step.checked_sub(1).ok_or("This is the start of the game.")?)))
            }
            Self::Later => play(PlayIntent::LookBack(Some(game()?.looking_back().ok_or("This is now.")? + 1))),

            Self::View(view) => {
                only_if(view == ViewMode::Map || app.view().is_some(), "There is no picture of the table.")?;
                prefer(&|preferences| preferences.view = view)
            }
            Self::ZoomIn => Ok(WindowRequest::View(ViewChange::Zoom(ZOOM_STEP))),
            Self::ZoomOut => Ok(WindowRequest::View(ViewChange::Zoom(1.0 / ZOOM_STEP))),
            Self::Fit => Ok(WindowRequest::View(ViewChange::Fit)),
            Self::FollowAction => {
                table()?;
                prefer(&|preferences| preferences.follow_action = !preferences.follow_action)
            }
            Self::QuarterTurn => {
                table()?;
                prefer(&|preferences| preferences.quarter_turns = (preferences.quarter_turns % 4 + 1) % 4)
            }
            Self::SidePanel => {
                table()?;
                prefer(&|preferences| preferences.side_panel = !preferences.side_panel)
            }
            Self::FullScreen => Ok(WindowRequest::View(ViewChange::FullScreen)),
            Self::SecondScreen => game().map_err(Into::into).and(Ok(WindowRequest::dialog(SecondScreenDialog))),
            Self::Blank => {
                only_if(app.second_screen.open, "The second screen is not switched on.")?;
                intent(SecondScreenIntent::Blank(!app.second_screen.blank).into())
            }
            Self::Larger | Self::Smaller => {
                prefer(&|preferences| preferences.size_percent = preferences.next_size(self == Self::Larger))
            }
            Self::Theme(theme) => prefer(&|preferences| preferences.theme = theme),
            Self::Layer(layer) => {
                let rules = table()?.now().rules();
                prefer(&|preferences| preferences.layers.toggle_under(rules, layer))
            }
            Self::Units(units) => prefer(&|preferences| preferences.units = units),
            Self::Places(style) => {
                let can_be_given = style != PlaceStyle::Printed || table()?.now().rules().numbering.is_some();
                only_if(can_be_given, "Number the hexes first.").and(prefer(&|preferences| preferences.places = style))
            }

            Self::Ruler if matches!(app.activity, Activity::Start(_)) => intent(Intent::Measure(app.camera.mat())),
            Self::Ruler => game().map_err(Into::into).and(Ok(WindowRequest::tool(Ruler::default()))),
            Self::Tactic(tactic) => tactic.effect(game()?),

            Self::SetUpCamera => intent(SetupIntent::Start.into()),
            Self::AlignByClicks => {
                only_if(
                    app.camera.table().is_some() && app.camera.feed.picture().is_some(),
                    "This needs a table and a picture.",
                )?;
                intent(SetupIntent::AlignByClicks.into())
            }
            Self::SaveTable => only_if(app.camera.table().is_some(), "No table is set up.")
                .and(intent(Intent::Choose(Purpose::SaveTable))),
            Self::UsePhones => Ok(WindowRequest::dialog(PhonesDialog::new(app))),
            Self::ChooseCamera => Ok(WindowRequest::dialog(CameraDialog::default())),
            Self::OpenPicture => intent(Intent::Choose(Purpose::Picture)),
            Self::OpenFolder => intent(Intent::Choose(Purpose::Folder)),
            Self::WatchFolder => intent(Intent::Choose(Purpose::WatchedFolder)),
            Self::OpenVideo => intent(Intent::Choose(Purpose::Video)),
            Self::PlayVideo | Self::StepVideo | Self::RewindVideo => intent(video_effect(self, app)?),
            Self::NextPicture | Self::PreviousPicture => {
                table()?;
                let (index, count) = app.camera.picture_of_folder().ok_or("No folder of pictures is open.")?;
                let wanted = if self == Self::NextPicture { Some(index + 1) } else { index.checked_sub(1) };
                intent(Intent::ShowPicture(wanted.filter(|next| *next < count).ok_or("There are no more pictures.")?))
            }

            Self::Record => {
                game()?;
                only_if(app.camera.table().is_some(), "No camera has been set up.")
                    .and(intent(Intent::Record(!app.host.is_recording())))
            }
            Self::ReportProblem => {
                only_if(
                    app.activity.session().is_some() || app.camera.feed.picture().is_some(),
                    "There is no game and no picture.",
                )?;
                intent(Intent::ReportProblem)
            }
            Self::Inspect => {
                table()?;
                only_if(app.camera.table().is_some(), "No camera has been set up.")
                    .and(Ok(WindowRequest::tool(Inspector::default())))
            }

            Self::CheckTable | Self::Deploy => {
                game()?.following().ok_or("There is no picture of the table.")?;
                play(if self == Self::Deploy { PlayIntent::Deploy } else { PlayIntent::CheckTable })
            }
            Self::Sound => prefer(&|preferences| preferences.sound = !preferences.sound),

            Self::Shortcuts => Ok(WindowRequest::dialog(Shortcuts)),
            Self::Lesson => intent(Intent::Lesson),
            Self::TeachClicker => Ok(WindowRequest::dialog(TeachClicker::default())),
        }
    }

    /// For an action that sets something: whether it is set.
    pub fn is_on(self, app: &App) -> Option<bool> {
        match self {
            Self::View(view) => Some(app.view_mode() == view),
            Self::Theme(theme) => Some(app.preferences.theme == theme),
            Self::Layer(layer) => {
                Some(app.preferences.layers.shows_under(app.activity.on_table()?.now().rules(), layer))
            }
            Self::Units(units) => Some(app.preferences.units == units),
            Self::Places(style) => Some(app.preferences.places == style),
            Self::Record => Some(app.host.is_recording()),
            Self::Blank => Some(app.second_screen.blank),
            Self::Sound => Some(app.preferences.sound),
            Self::FollowAction => Some(app.preferences.follow_action),
            Self::SidePanel => Some(app.preferences.side_panel),
            _ => None,
        }
    }

    /// Adds `button`, which does this action, or is disabled and says why.
    pub fn button(
        self,
        ui: &mut egui::Ui,
        button: egui::Button,
        app: &App,
        out: &mut super::Requests,
    ) -> egui::Response {
        let refusal = self.effect(app).err();
        let response = ui.add_enabled(refusal.is_none(), button);
        if response.clicked() {
            out.action(self);
        }
        match refusal {
            Some(refusal) => response.on_disabled_hover_text(refusal),
            None => self.with_its_keys(ui, response),
        }
    }

    /// Gives a button a tooltip with this action's keys, unless it is in a menu.
    pub fn with_its_keys(self, ui: &egui::Ui, button: egui::Response) -> egui::Response {
        match self.shortcut(ui.ctx().os()) {
            Some(keys) if !egui::containers::menu::is_in_menu(ui) => {
                button.on_hover_text(format!("{} ({})", self.label(), ui.ctx().format_shortcut(&keys)))
            }
            _ => button,
        }
    }
}
