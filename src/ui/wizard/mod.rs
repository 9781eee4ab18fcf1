//! The wizard that sets up a camera: the steps along the top, a form on the left and the picture beside it.

mod advice;
mod diagram;
mod nudge;
mod pieces;
mod points;
mod size;
mod source;
mod stage;
mod table_form;
mod table_picture;

use egui::{Align, CentralPanel, Key, Layout, Margin, Modifiers, Panel, ScrollArea, Ui};

use self::pieces::PiecesForm;
use self::points::PointEditor;
use self::size::SizeForm;
use self::stage::PicturePane;
use self::table_form::TableForm;
use super::sources::{SourcePicker, video_bar};
use super::table_view::Mapping;
use super::{Requests, theme, widgets};
use crate::app::{Activity, App, Draft, SetupIntent, Wizard, WizardStep};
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
    table: TableForm,
    points: PointEditor,
    pieces: PiecesForm,
    stage: PicturePane,
}

impl WizardScreen {
    pub fn new(wizard: &Wizard) -> Self {
        Self {
            serial: wizard.serial,
            sources: SourcePicker::default(),
            table: TableForm::new(SizeForm::of(&wizard.draft, wizard.knows_size())),
            points: PointEditor::default(),
            pieces: PiecesForm::of(&wizard.draft),
            stage: PicturePane::default(),
        }
    }

    pub fn mapping(&self) -> Option<&Mapping> {
        self.stage.mapping()
    }

    pub fn show(&mut self, ui: &mut Ui, app: &App, wizard: &Wizard, covered: bool, out: &mut Requests) {
        let keys_are_free =
            !covered && ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx());
        let mut page = Page { app, wizard, draft: wizard.draft.clone(), keys_are_free, out };
        let problem = match wizard.step {
            WizardStep::Source => None,
            WizardStep::Table => self.table.size.problem.clone(),
            WizardStep::Pieces => self.pieces.problem.clone(),
        };
        Panel::top("wizard steps").frame(widgets::panel(ui, Margin::symmetric(24, 10))).show(ui, |ui| {
            header(ui, &mut page);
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
        video_bar(ui, app, page.out);
        CentralPanel::no_frame().show(ui, |ui| self.picture(ui, &mut page));
        if page.draft != wizard.draft {
            page.out.intent(SetupIntent::Edit(Box::new(page.draft)));
        }
    }

    fn form(&mut self, ui: &mut Ui, page: &mut Page) {
        match page.wizard.step {
            WizardStep::Source => source::form(ui, page, &mut self.sources),
            WizardStep::Table => self.table.show(ui, page),
            WizardStep::Pieces => self.pieces.form(ui, page),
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
            WizardStep::Table => table_picture::show(ui, page, &mut self.stage, &mut self.points, self.table.tool),
            WizardStep::Pieces => self.pieces.picture(ui, page, &mut self.stage),
        }
    }
}

fn name(step: WizardStep) -> &'static str {
    match step {
        WizardStep::Source => "Camera",
        WizardStep::Table => "Table",
        WizardStep::Pieces => "Pieces",
    }
}

fn header(ui: &mut Ui, page: &mut Page) {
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
                let open = wizard.can_reach(step, &page.app.camera.feed);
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

/// The buttons that carry on, the likeliest first, and whether they can.
fn ways_on(page: &Page) -> (Vec<(&'static str, SetupIntent)>, bool) {
    let (wizard, has_picture) = (page.wizard, page.app.camera.feed.picture().is_some());
    let has_table = wizard.table().is_some() && wizard.knows_size();
    let began_at_start =
        matches!(&page.app.activity, Activity::Setup(_, before) if matches!(**before, Activity::Start(_)));
    match wizard.step {
        WizardStep::Source => (vec![("Next", SetupIntent::Go(WizardStep::Table))], has_picture),
        WizardStep::Table if wizard.lost.is_none() => {
            let mut ways = [("The mat is bare", true), ("The game is laid out", false)];
            ways.rotate_left(usize::from(wizard.looks_laid_out()));
            (
                ways.map(|(label, is_bare)| (label, SetupIntent::TakePicture { is_bare })).to_vec(),
                has_table && has_picture,
            )
        }
        WizardStep::Pieces if began_at_start => {
            (vec![("Start the game", SetupIntent::Play), ("Choose fleets and rules…", SetupIntent::Finish)], has_table)
        }
        WizardStep::Table | WizardStep::Pieces => (vec![("Finish", SetupIntent::Finish)], has_table),
    }
}

fn footer(ui: &mut Ui, page: &mut Page, problem: Option<&str>) {
    if let Some(problem) = problem {
        widgets::message(ui, Ink::Warning, problem);
    }
    let (ways, possible) = ways_on(page);
    let possible = possible && problem.is_none();
    // Page Down is a clicker's, for a player who is at the table.
    if possible && (page.pressed(ui, Key::Enter) || page.pressed(ui, Key::PageDown)) {
        page.out.intent(ways[0].1.clone());
    }
    // The buttons keep their places whichever is lit, since a live picture can change that under the pointer.
    let mut in_order: Vec<_> = ways.iter().collect();
    in_order.sort_by_key(|(_, intent)| matches!(intent, SetupIntent::TakePicture { is_bare: false }));
    ui.vertical_centered_justified(|ui| {
        for (label, intent) in in_order {
            if ui.add_enabled(possible, widgets::large(ui, label, *label == ways[0].0)).clicked() {
                page.out.intent(intent.clone());
            }
        }
    });
    if page.pressed(ui, Key::Escape) {
        let previous = if page.wizard.lost.is_none() { page.wizard.step.previous() } else { None };
        page.out.intent(previous.map_or(SetupIntent::Cancel, SetupIntent::Go));
    }
}
