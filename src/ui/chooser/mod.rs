//! Asks the player for a file: in the system's own dialog, or in the window where there is none.

mod browser;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::Ui;

use self::browser::Browser;
use super::{Requests, widgets};
use crate::app::{App, FileRequest, Intent, Purpose, Wanted};
use crate::runtime::Task;

/// A Linux with no dialogs answers just as a cancelled one does, but sooner than a dialog could even appear.
const QUICKEST_CANCEL: Duration = Duration::from_millis(200);

pub(super) struct Chooser {
    native: bool,
    asking: Option<(Purpose, Asking)>,
    /// Where the last choice was made.
    folder: Option<PathBuf>,
}

enum Asking {
    /// The system's dialog holds its thread until it closes.
    Native(Option<Task<Ending>>),
    Browser(Browser),
}

#[derive(PartialEq)]
enum ChooserKind {
    System,
    Window,
}

enum Ending {
    Chosen(PathBuf),
    Cancelled,
    /// The system seems to have no dialog. That is a guess, so it is asked again next time.
    NoDialog,
    /// The player would rather choose in the window.
    Declined,
}

impl Chooser {
    pub fn new(native: bool) -> Self {
        Self { native, asking: None, folder: None }
    }

    pub fn is_open(&self) -> bool {
        self.asking.is_some()
    }

    pub fn open(&mut self, purpose: Purpose, app: &App) {
        self.ask(purpose, app, if self.native { ChooserKind::System } else { ChooserKind::Window });
    }

    fn ask(&mut self, purpose: Purpose, app: &App, place: ChooserKind) {
        let request = purpose.request();
        let name = suggested_name(request, app);
        let home = || directories::UserDirs::new().map(|folders| folders.home_dir().to_owned());
        let folder = self.folder.clone().or_else(home).unwrap_or_default();
        let asking = if place == ChooserKind::System {
            Asking::Native(Some(Task::spawn("file dialog", &app.host.wake, move || {
                ask_the_system(request, &folder, &name)
            })))
        } else {
            Asking::Browser(Browser::new(request, folder, name, app))
        };
        self.asking = Some((purpose, asking));
    }

    pub fn show(&mut self, ui: &Ui, app: &App, out: &mut Requests) {
        let Some((purpose, asking)) = &mut self.asking else { return };
        let purpose = *purpose;
        let outcome = match asking {
            Asking::Native(task) => Task::finish(task)
                .map(|outcome| outcome.unwrap_or(Ending::NoDialog))
                .or_else(|| wait_for_the_system(ui, purpose.request())),
            Asking::Browser(browser) => browser.show(ui, app),
        };
        let Some(outcome) = outcome else { return };
        ui.request_repaint();
        self.asking = None;
        match outcome {
            Ending::Chosen(path) => {
                self.folder = path.parent().map(Path::to_owned);
                out.intent(Intent::Chosen(purpose, path));
            }
            Ending::Cancelled => {}
            Ending::NoDialog => self.ask(purpose, app, ChooserKind::Window),
            Ending::Declined => {
                self.native = false;
                self.open(purpose, app);
            }
        }
    }
}

fn suggested_name(request: FileRequest, app: &App) -> String {
    let (Wanted::NewFile(name), Some(extension)) = (request.wanted, request.extensions.first()) else {
        return String::new();
    };
    let fleet = if request == Purpose::ShareFleet.request() { app.fleets.sharing.as_ref() } else { None };
    let title = name
        .or(fleet.map(|fleet| fleet.name.as_str()))
        .or(app.activity.session().map(|session| session.title.as_str()))
        .unwrap_or("Driftwink");
    format!("{}.{extension}", crate::files::safe_stem(title))
}

fn ask_the_system(request: FileRequest, folder: &Path, name: &str) -> Ending {
    let mut dialog = rfd::FileDialog::new().set_title(request.title).set_directory(folder);
    if !request.extensions.is_empty() {
        // Some systems match extensions by case, and cameras write theirs in capitals.
        let cases: Vec<String> = request.extensions.iter().flat_map(|e| [(*e).to_owned(), e.to_uppercase()]).collect();
        dialog = dialog.add_filter(request.extensions.join(", "), &cases);
    }
    let began = Instant::now();
    let path = match request.wanted {
        // A Mac joins all the filters into one list of extensions, so it has no such choice.
        Wanted::File if cfg!(target_os = "macos") => dialog.pick_file(),
        Wanted::File => dialog.add_filter("All files", &["*"]).pick_file(),
        Wanted::Folder => dialog.pick_folder(),
        Wanted::NewFile(_) => dialog.set_file_name(name).save_file().map(|path| {
            // The dialog has asked before replacing only the very name that it returned.
            let extended = with_extension(path.clone(), request);
            if extended.exists() { path } else { extended }
        }),
    };
    match path {
        Some(path) => Ending::Chosen(path),
        None if cfg!(target_os = "linux") && began.elapsed() < QUICKEST_CANCEL => Ending::NoDialog,
        None => Ending::Cancelled,
    }
}

fn with_extension(path: PathBuf, request: FileRequest) -> PathBuf {
    match request.extensions.first() {
        Some(usual) if !crate::files::has_extension(&path, request.extensions) => path.with_added_extension(usual),
        _ => path,
    }
}

fn wait_for_the_system(ui: &Ui, request: FileRequest) -> Option<Ending> {
    let mut outcome = None;
    let dismissed = widgets::dialog(ui, request.title, 520.0, |ui| {
        ui.label("Choose in the system’s dialog, which may be behind this window.");
        if ui.button("Choose here instead").clicked() {
            outcome = Some(Ending::Declined);
        }
    });
    outcome.or(dismissed.then_some(Ending::Cancelled))
}
