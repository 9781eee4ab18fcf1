//! A plain file chooser within the window.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Layout, ScrollArea, Ui};

use super::{Ending, with_extension};
use crate::app::{App, FileRequest, Finding, Wanted, browse};
use crate::overlay::Ink;
use crate::runtime::Task;
use crate::ui::widgets;

const ROW_HEIGHT: f32 = 32.0;

pub(super) struct Browser {
    request: FileRequest,
    folder: PathBuf,
    /// Each with whether it is a folder.
    entries: Vec<(PathBuf, bool)>,
    /// A name in `folder`, or any path.
    typed: String,
    looking: Option<Task<Finding>>,
    problem: Option<String>,
    /// A file that exists, and that the player has yet to agree to replace.
    to_replace: Option<PathBuf>,
    wants_focus: bool,
}

impl Browser {
    pub fn new(request: FileRequest, folder: PathBuf, name: String, app: &App) -> Self {
        let mut browser = Self {
            request,
            folder: folder.clone(),
            entries: Vec::new(),
            typed: name,
            looking: None,
            problem: None,
            to_replace: None,
            wants_focus: true,
        };
        browser.look_at(folder, app);
        browser
    }

    fn saving(&self) -> bool {
        matches!(self.request.wanted, Wanted::NewFile(_))
    }

    fn look_at(&mut self, path: PathBuf, app: &App) {
        let request = self.request;
        let file = if self.saving() { with_extension(path.clone(), request) } else { path.clone() };
        self.looking =
            Some(Task::spawn("file chooser", &app.host.wake, move || browse(&path, file, request.extensions)));
        (self.problem, self.to_replace) = (None, None);
    }

    fn take(&mut self, finding: Finding) -> Option<Ending> {
        match finding {
            Finding::Folder(folder, entries) => {
                if self.folder.join(&self.typed) == folder {
                    self.typed.clear();
                }
                (self.folder, self.entries) = (folder, entries);
            }
            Finding::File(path) if self.saving() => self.to_replace = Some(path),
            Finding::Nothing(path) if !self.saving() => self.problem = Some(format!("There is no {}.", path.display())),
            Finding::File(path) | Finding::Nothing(path) => return Some(Ending::Chosen(path)),
            Finding::Unreadable(why) => self.problem = Some(why),
        }
        None
    }

    pub fn show(&mut self, ui: &Ui, app: &App) -> Option<Ending> {
        let finding =
            Task::finish(&mut self.looking).map(|done| done.unwrap_or_else(|why| Finding::Unreadable(why.to_string())));
        if let Some(outcome) = finding.and_then(|finding| self.take(finding)) {
            return Some(outcome);
        }
        let mut outcome = None;
        let dismissed = widgets::dialog(ui, self.request.title, 640.0, |ui| {
            self.heading(ui, app);
            self.list(ui, app);
            outcome = self.foot(ui, app).map(Ending::Chosen);
        });
        outcome.or(dismissed.then_some(Ending::Cancelled))
    }

    fn heading(&mut self, ui: &mut Ui, app: &App) {
        ui.horizontal(|ui| {
            let parent = self.folder.parent().map(Path::to_owned);
            if ui.add_enabled(parent.is_some(), Button::new("Up")).clicked() {
                self.look_at(parent.unwrap_or_default(), app);
            }
            if ui.button("Saved games").clicked() {
                self.look_at(app.host.saver.data().games(), app);
            }
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
    }

    fn list(&mut self, ui: &mut Ui, app: &App) {
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(100.0, 330.0);
        let mut clicked = None;
        widgets::card(ui).inner_margin(egui::Margin::symmetric(12, 6)).fill(ui.visuals().extreme_bg_color).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let area = ScrollArea::vertical().id_salt(&self.folder).max_height(height).min_scrolled_height(height);
                area.auto_shrink(false).show_rows(ui, ROW_HEIGHT, self.entries.len(), |ui, rows| {
                    if self.entries.is_empty() && self.looking.is_none() {
                        widgets::hint(ui, "Nothing of this kind is in this folder.");
                    }
                    for (path, is_folder) in &self.entries[rows] {
                        let name = path.file_name().unwrap_or_default().to_string_lossy();
                        if widgets::list_row(ui, &name, if *is_folder { "folder" } else { "" }).clicked() {
                            clicked = Some(path.clone());
                        }
                    }
                });
            },
        );
        if let Some(path) = clicked {
            self.look_at(path, app);
        }
    }

    fn foot(&mut self, ui: &mut Ui, app: &App) -> Option<PathBuf> {
        let mut chosen = None;
        let row = egui::vec2(ui.available_width(), 32.0);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            let verb = match self.request.wanted {
                Wanted::File => "Open",
                Wanted::Folder => "Use this folder",
                Wanted::NewFile(_) => "Save",
            };
            let button = ui.add(widgets::primary(ui, verb));
            let field =
                widgets::field(ui, "File name", &mut self.typed, "A name, or a whole path", ui.available_width());
            if std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            if button.clicked() || widgets::entered(&field) {
                let path = self.folder.join(self.typed.trim());
                if self.request.wanted == Wanted::Folder {
                    chosen = Some(path);
                } else {
                    self.look_at(path, app);
                    self.wants_focus = true;
                }
            }
        });
        if let Some(problem) = &self.problem {
            widgets::message(ui, Ink::Warning, problem);
        }
        if let Some(path) = &self.to_replace {
            widgets::message(ui, Ink::Warning, &format!("{} is already there.", path.display()));
            if ui.button("Replace it").clicked() {
                chosen = Some(path.clone());
            }
        }
        chosen
    }
}
