//! The wizard that sets up a camera: the steps along the top, a form on the left and the picture beside it.

mod advice;
mod bare_mat;
mod calibration;
mod counters;
mod diagram;
mod nudge;
mod points;
mod size;
mod source;
mod stage;

use egui::{Align, CentralPanel, Key, Layout, Margin, Modifiers, Panel, ScrollArea, Ui};

use self::calibration::PointerUse;
use self::counters::CounterForm;
use self::points::PointEditor;
use self::size::SizeForm;
use self::stage::PicturePane;
use super::sources::SourcePicker;
use super::table_view::Mapping;
use super::{Requests, theme, widgets};
use crate::app::{App, Draft, SetupIntent, Wizard, WizardStep};
use crate::overlay::Ink;

const FORM_WIDTH: f32 = 400.0;

/// What a step reads, and the draft that it edits.
struct Page<'a> {
    app: &'a App,
    wizard: &'a Wizard,
    draft: Draft,
    /// Whether no dialog, menu or text field has the keyboard.
    keys_are_free: bool,
    out: &'a mut Requests,
}

impl Page<'_> {
    fn pressed(&self, ui: &Ui, key: Key) -> bool {
        self.keys_are_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
    }
}

/// Only what is half typed, selected or zoomed. The rest is the app's.
pub(super) struct WizardScreen {
    /// Of the wizard that this was made for.
    pub serial: u64,
    sources: SourcePicker,
    size: SizeForm,
    points: PointEditor,
    counters: CounterForm,
    tool: PointerUse,
    stage: PicturePane,
}

impl WizardScreen {
    pub fn new(wizard: &Wizard) -> Self {
        Self {
            serial: wizard.serial,
            sources: SourcePicker::default(),
            size: SizeForm::of(&wizard.draft),
            points: PointEditor::default(),
            counters: CounterForm::of(&wizard.draft),
            tool: PointerUse::Points,
            stage: PicturePane::default(),
        }
    }

    pub fn mapping(&self) -> Option<&Mapping> {
        self.stage.mapping()
    }

    pub fn show(&mut self, ui: &mut Ui, app: &App, wizard: &Wizard, covered: bool, out: &mut Requests) {
        let keys_are_free = !covered && ui.memory(|memory| memory.focused().is_none()) && !ui.ctx().any_popup_open();
        let mut page = Page { app, wizard, draft: wizard.draft.clone(), keys_are_free, out };
        let problem = match wizard.step {
            WizardStep::Size => self.size.fill_in(&mut page.draft).err(),
            WizardStep::Counters => self.counters.fill_in(&mut page.draft).err(),
            _ => None,
        };
        Panel::top("wizard steps").frame(widgets::panel(ui, Margin::symmetric(24, 10))).show(ui, |ui| {
            header(ui, &mut page, problem.is_none());
        });
        let width = FORM_WIDTH.min(ui.available_width() * 0.45);
        let frame = widgets::panel(ui, Margin::symmetric(24, 16));
        Panel::left("wizard form").resizable(false).exact_size(width).frame(frame).show(ui, |ui| {
            let foot = widgets::panel(ui, Margin { top: 10, ..Margin::ZERO });
            Panel::bottom("wizard buttons").frame(foot).show_separator_line(false).show(ui, |ui| {
                footer(ui, &mut page, problem.as_deref());
            });
            ScrollArea::vertical()
                .id_salt(wizard.step as usize)
                .auto_shrink(false)
                .show(ui, |ui| self.form(ui, &mut page));
        });
        CentralPanel::no_frame().show(ui, |ui| self.picture(ui, &mut page));
        // A mend has changed the size, and the form must not put the old one back.
        if wizard.step != WizardStep::Size && (page.draft.mat, page.draft.area) != (wizard.draft.mat, wizard.draft.area)
        {
            self.size = SizeForm::of(&page.draft);
        }
        if page.draft != wizard.draft {
            page.out.intent(SetupIntent::Edit(Box::new(page.draft)));
        }
    }

    fn form(&mut self, ui: &mut Ui, page: &mut Page) {
        match page.wizard.step {
            WizardStep::Source => source::form(ui, page, &mut self.sources),
            WizardStep::Size => self.size.form(ui),
            WizardStep::Calibration => calibration::form(ui, page, &mut self.tool),
            WizardStep::BareMat => bare_mat::form(ui, page),
            WizardStep::Counters => self.counters.form(ui, page),
        }
    }

    fn picture(&mut self, ui: &mut Ui, page: &mut Page) {
        match page.wizard.step {
            WizardStep::Source if page.app.camera.feed.picture().is_none() => {
                self.stage.headline(ui, source::line(page), false);
                diagram::show(ui);
            }
            WizardStep::Source => {
                self.stage.show(ui, page, source::line(page), None);
            }
            WizardStep::Size => size::plan(ui, page, &mut self.stage),
            WizardStep::Calibration => calibration::picture(ui, page, &mut self.stage, &mut self.points, self.tool),
            WizardStep::BareMat => {
                self.stage.show(ui, page, "Clear everything off the mat", None);
            }
            WizardStep::Counters => self.counters.picture(ui, page, &mut self.stage),
        }
    }
}

fn name(step: WizardStep) -> &'static str {
    match step {
        WizardStep::Source => "Source",
        WizardStep::Size => "Table size",
        WizardStep::Calibration => "Calibration",
        WizardStep::BareMat => "Bare mat",
        WizardStep::Counters => "Counters",
    }
}

fn header(ui: &mut Ui, page: &mut Page, can_leave_step: bool) {
    let wizard = page.wizard;
    ui.horizontal(|ui| {
        ui.set_min_height(34.0);
        let title = if wizard.lost.is_some() { "Find the table by clicks" } else { "Set up the camera" };
        if ui.available_width() > 960.0 || wizard.lost.is_some() {
            ui.allocate_ui_with_layout(
                egui::vec2(FORM_WIDTH - 16.0, 34.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.take_available_width();
                    ui.label(widgets::strong(title, theme::HEADING));
                },
            );
        }
        ui.spacing_mut().item_spacing.x = 4.0;
        if wizard.lost.is_none() {
            for step in WizardStep::ALL {
                let open = step <= wizard.step || can_leave_step && wizard.can_reach(step, &page.app.camera.feed);
                let text = format!("{}  {}", step as usize + 1, name(step));
                if ui.add_enabled_ui(open, |ui| widgets::option(ui, step == wizard.step, &text)).inner.clicked() {
                    page.out.intent(SetupIntent::Go(step));
                }
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Cancel").clicked() {
                page.out.intent(SetupIntent::Cancel);
            }
        });
    });
}

/// The button that carries on: its name, what it does, and whether it can.
fn way_on(page: &Page) -> (&'static str, SetupIntent, bool) {
    let wizard = page.wizard;
    let next = if wizard.lost.is_some() { None } else { wizard.step.next() };
    match next {
        Some(WizardStep::Counters) if !matches!(wizard.bare, Some(Ok(_))) => {
            ("The mat is bare", SetupIntent::TakeBareMat, !wizard.is_busy() && page.app.camera.feed.picture().is_some())
        }
        Some(WizardStep::Counters) if matches!(&wizard.bare, Some(Ok(bare)) if bare.strays > 0) => {
            ("Use it as it is", SetupIntent::Go(WizardStep::Counters), true)
        }
        Some(next) => ("Next", SetupIntent::Go(next), wizard.can_reach(next, &page.app.camera.feed)),
        None => ("Finish", SetupIntent::Finish, wizard.table().is_some()),
    }
}

fn footer(ui: &mut Ui, page: &mut Page, problem: Option<&str>) {
    if let Some(problem) = problem {
        widgets::message(ui, Ink::Warning, problem);
    }
    ui.horizontal(|ui| {
        let previous = if page.wizard.lost.is_none() { page.wizard.step.previous() } else { None };
        if ui.add(widgets::large(ui, "Back", false)).clicked() || page.pressed(ui, Key::Escape) {
            page.out.intent(previous.map_or(SetupIntent::Cancel, SetupIntent::Go));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (text, intent, possible) = way_on(page);
            let possible = possible && problem.is_none();
            let clicked = ui.add_enabled(possible, widgets::large(ui, text, true)).clicked();
            // Page Down is a clicker's, for a player who is at the table.
            if clicked || possible && (page.pressed(ui, Key::Enter) || page.pressed(ui, Key::PageDown)) {
                page.out.intent(intent);
            }
            if page.wizard.step == WizardStep::BareMat && ui.add(widgets::large(ui, "Skip", false)).clicked() {
                page.out.intent(SetupIntent::SkipBareMat);
            }
        });
    });
}
