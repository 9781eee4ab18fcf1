//! The frame: shows the current screen, then carries out what was asked.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Event, Key, Ui, ViewportCommand};

use super::chime::Chime;
use super::chooser::Chooser;
use super::new_game::NewGameScreen;
use super::notices::Toasts;
use super::phones::PhonesDialog;
use super::play::{PlaceEntry, Placer, PlayScreen};
use super::requests::{Dialog, Play, Requests, ViewChange, WindowRequest};
use super::screenshot::Screenshot;
use super::second_window::SecondWindow;
use super::stay_awake::StayAwake;
use super::table_view::Mapping;
use super::tactics::ShipEditor;
use super::wizard::WizardScreen;
use super::{Action, clicker, start, theme};
use crate::app::{Activity, App, Intent, Theme};
use crate::files::DataFolder;
use crate::overlay::Ink;
use crate::runtime::start_log;
use crate::view::{Form, ScreenIntent};
use crate::web::Listen;

pub struct Window {
    pub app: App,
    play: PlayScreen,
    new_game: NewGameScreen,
    wizard: Option<WizardScreen>,
    dialog: Option<Box<dyn Dialog>>,
    chooser: Chooser,
    toasts: Toasts,
    second: SecondWindow,
    screenshot: Screenshot,
    /// What was asked for while the engine had yet to answer, and must be judged by the game as it then is.
    queued: VecDeque<WindowRequest>,
    /// Only a real window makes sounds and keeps the screen on.
    desktop: Option<(Chime, StayAwake)>,
    title: String,
    stages_wanted: bool,
    /// Whether some control had the keyboard at the end of the last frame.
    had_focus: bool,
    /// Whether the fonts are in place, which takes until the frame after they are installed.
    dressed: bool,
}

impl Window {
    /// Without `native_dialogs`, files are always chosen in the window itself.
    pub fn new(ctx: &egui::Context, data: DataFolder, native_dialogs: bool) -> Self {
        theme::install(ctx);
        let for_threads = ctx.clone();
        Self {
            app: App::new(data, Arc::new(move || for_threads.request_repaint_of(egui::ViewportId::ROOT))),
            play: PlayScreen::default(),
            new_game: NewGameScreen::default(),
            wizard: None,
            dialog: None,
            chooser: Chooser::new(native_dialogs),
            toasts: Toasts::default(),
            second: SecondWindow::default(),
            screenshot: Screenshot::default(),
            queued: VecDeque::new(),
            desktop: None,
            title: String::new(),
            stages_wanted: false,
            had_focus: false,
            dressed: false,
        }
    }

    /// Where the table was last drawn, in the wizard or in play.
    pub fn mapping(&self) -> Option<&Mapping> {
        self.wizard.as_ref().map_or(self.play.table.mapping(), WizardScreen::mapping)
    }

    fn show(&mut self, ui: &mut Ui, out: &mut Requests) {
        let app = &self.app;
        let covered = self.dialog.is_some() || app.wants.offer.is_some() || self.chooser.is_open();
        if let Some(taught) = app.preferences.clicker.as_ref()
            && !covered
            && !ui.ctx().text_edit_focused()
        {
            clicker::translate_keys(ui.ctx(), taught);
        }
        drop_stray_keys(ui.ctx(), self.had_focus && !covered && !egui::Popup::is_any_open(ui.ctx()));
        if !covered && !ui.ctx().text_edit_focused() {
            // Space presses a focused button, so bare keys stand back while Tab is in use.
            let bare_keys = ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx());
            for action in Action::pressed(ui.ctx(), bare_keys) {
                // Space plays and pauses, as in any video player.
                out.action(if action == Action::NextPicture && app.camera.has_video() {
                    Action::PlayVideo
                } else {
                    action
                });
            }
        }
        super::notices::troubles(ui, app, out);
        let above_troubles = ui.available_rect_before_wrap();
        self.wizard.take_if(|screen| app.activity.wizard().is_none_or(|wizard| wizard.serial != screen.serial));
        match &app.activity {
            Activity::Start(_) => start::show(ui, app, out),
            Activity::NewGame(_) => self.new_game.show(ui, app, covered, out),
            Activity::Setup(wizard, _) => {
                self.wizard.get_or_insert_with(|| WizardScreen::new(wizard)).show(ui, app, wizard, covered, out);
            }
            Activity::Playing(game) | Activity::Demo(game, _) | Activity::Lesson(game) | Activity::Ruler(game) => {
                self.play.show(ui, Play { app, session: &game.session }, covered, out);
            }
        }
        if self.dialog.as_mut().is_some_and(|dialog| dialog.show(ui, app, out)) {
            self.dialog = None;
            ui.request_repaint();
        }
        super::notices::offer(ui, app, out);
        self.chooser.show(ui, app, out);
        // A picture of the view is taken after this frame, and must have no notice in it.
        if app.wants.screenshot.is_none() {
            let (room, places) = match app.activity.on_table().zip(self.play.table.mapping()) {
                Some((session, mapping)) => (mapping.rect, self.play.places_in_question(Play { app, session })),
                None => (
                    self.wizard.as_ref().and_then(WizardScreen::mapping).map_or(above_troubles, |it| it.rect),
                    Vec::new(),
                ),
            };
            self.toasts.show(ui, room, &places, app, out);
        }
        let dropped: Vec<PathBuf> = ui.input(|input| input.raw.dropped_files.iter().map(|f| f.path().into()).collect());
        if !dropped.is_empty() {
            out.intent(Intent::Open(dropped));
        }
    }

    fn carry_out(&mut self, ctx: &egui::Context, request: WindowRequest) {
        match request {
            WindowRequest::Intent(intent) => self.app.apply(intent),
            WindowRequest::Press(intent) => self.press(intent),
            WindowRequest::Action(action) => match action.effect(&self.app) {
                Ok(effect) => {
                    // What the camera sees is a view too, so choosing another leaves it.
                    if matches!(action, Action::View(_)) && self.play.wants_stages() {
                        self.play.take_up(None);
                    }
                    self.carry_out(ctx, effect);
                }
                Err(refusal) if self.app.activity.on_table().is_some() => self.app.notices.push(Ink::Plain, refusal),
                Err(_) => {}
            },
            WindowRequest::Tool(tool) => self.play.take_up(tool),
            WindowRequest::Dialog(dialog) => self.dialog = Some(dialog),
            WindowRequest::View(ViewChange::Zoom(factor)) => self.play.table.zoom(factor),
            WindowRequest::View(ViewChange::Fit) => self.play.table.fit(),
            WindowRequest::View(ViewChange::History) => {
                self.play.toggle_history(self.app.preferences.side_panel);
                self.app.prefer(|preferences| preferences.side_panel = true);
            }
            WindowRequest::View(ViewChange::FullScreen) => {
                let full = ctx.input(|input| input.viewport().fullscreen.unwrap_or(false));
                ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!full));
            }
            WindowRequest::View(ViewChange::Quit) => self.app.apply(Intent::Quit),
        }
    }

    fn press(&mut self, intent: ScreenIntent) {
        match intent {
            ScreenIntent::Play(intent) => self.app.apply(intent.into()),
            ScreenIntent::Place(placing) => self.play.take_up(Some(Box::new(Placer::new(placing)))),
            ScreenIntent::Dismiss(serial) => self.app.notices.dismiss(serial),
            ScreenIntent::PointAtShot(from, to) => self.play.pick_shot(from, to),
            // Only a phone's panel offers these. The window has fields and a wizard of its own.
            ScreenIntent::Type(..) | ScreenIntent::UseTableSize(_) | ScreenIntent::PlayByHand => {}
            ScreenIntent::Open(form, ship) => {
                let Some(ship) = self.app.activity.session().and_then(|session| session.now().ship(ship)) else {
                    return;
                };
                self.dialog = Some(match form {
                    Form::Place => Box::new(PlaceEntry::new(ship)),
                    Form::Profile => Box::new(ShipEditor::new(ship)),
                });
            }
        }
    }

    /// Keeps the window itself in step with the app: its look, its title, what it wants drawn and its closing.
    fn keep_in_step(&mut self, ctx: &egui::Context) {
        let preferences = &self.app.preferences;
        ctx.set_theme(if preferences.theme == Theme::Light { egui::Theme::Light } else { egui::Theme::Dark });
        theme::fit_size(ctx, f32::from(preferences.size_percent.clamp(50, 200)) / 100.0);
        let game = self.app.activity.on_table();
        let title = game.map_or("Driftwink".to_owned(), |session| format!("{} – Driftwink", session.title));
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
        let stages_wanted = self.app.activity.on_table().is_some() && self.play.wants_stages();
        if std::mem::replace(&mut self.stages_wanted, stages_wanted) != stages_wanted {
            self.app.camera.feed.want_stages(stages_wanted);
        }
        let closing = ctx.input(|input| input.viewport().close_requested());
        if closing && !self.app.wants.to_quit {
            self.app.apply(Intent::Quit);
        }
        if closing != self.app.wants.to_quit {
            ctx.send_viewport_cmd(if closing { ViewportCommand::CancelClose } else { ViewportCommand::Close });
        }
    }
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        self.app.poll();
        self.keep_in_step(ctx);
        self.second.keep_in_step(ctx, frame, &mut self.app);
        if let Some((chime, stay_awake)) = &mut self.desktop {
            chime.follow(&self.app);
            stay_awake.follow(&self.app);
        }
    }

    /// At some sizes a hair's width shows between panels.
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.dressed = self.dressed || theme::is_installed(ui.ctx());
        if !self.dressed {
            return ui.request_repaint();
        }
        self.second.pass_keys_on(ui.ctx());
        let mut out = Requests::default();
        self.show(ui, &mut out);
        self.second.show(ui.ctx());
        self.had_focus = ui.memory(|memory| memory.focused().is_some());
        self.screenshot.attend(ui.ctx(), &mut self.app, self.play.table.mapping());
        self.queued.extend(out.0);
        while let Some(request) = self.queued.pop_front_if(|_| !self.app.activity.is_waiting()) {
            self.carry_out(ui.ctx(), request);
            ui.request_repaint();
        }
        if self.app.wants.phone_codes {
            self.dialog = Some(Box::new(PhonesDialog::new(&self.app)));
            self.app.wants.phone_codes = false;
            ui.request_repaint();
        }
        if let Some(purpose) = self.app.wants.file.take() {
            self.chooser.open(purpose, &self.app);
        }
    }
}

/// A key that is held a little too long must not answer the next prompt too, and an Escape that has just left a
/// control must not leave the screen as well.
fn drop_stray_keys(ctx: &egui::Context, escape_is_spent: bool) {
    ctx.input_mut(|input| {
        input.events.retain(|event| match *event {
            Event::Key { key: Key::Escape, repeat, .. } => !repeat && !escape_is_spent,
            Event::Key { key: Key::Enter | Key::PageDown | Key::PageUp, repeat, .. } => !repeat,
            _ => true,
        });
    });
}

/// Opens the window, with `file` in it if one is given, and returns when it closes.
///
/// # Errors
/// If there is no display, or it cannot draw.
pub fn run(file: Option<PathBuf>) -> anyhow::Result<()> {
    let data = DataFolder::locate();
    let _log = start_log(&data.logs());
    let listen = Listen::from_environment().map_err(|advice| anyhow::anyhow!("DRIFTWINK_LISTEN: {advice}"))?;
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("driftwink")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([800.0, 480.0])
        .with_icon(eframe::icon_data::from_png_bytes(start::ICON)?);
    let create = |creation: &eframe::CreationContext| {
        let mut window = Window::new(&creation.egui_ctx, data, true);
        window.desktop = Some((Chime::start(), StayAwake::start()));
        window.app.phones.listen = listen;
        window.app.show_file = |path| open::that_detached(path);
        if let Some(file) = file {
            window.app.apply(Intent::Open(vec![file]));
        }
        Ok(Box::new(window) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions {
        viewport,
        // The Quit of the usual Mac menu ends the process at once. Without it, Cmd+Q is ours, and can ask first.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    eframe::run_native("Driftwink", options, Box::new(create)).map_err(|error| {
        anyhow::anyhow!("The window cannot be opened: {error}. The commands in `driftwink --help` need no display.")
    })
}
