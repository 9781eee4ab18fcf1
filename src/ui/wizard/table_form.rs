//! The second step's form: what was found of the table, and behind one button the ways to change it.

use egui::Ui;

use super::size::SizeForm;
use super::table_picture::PointerUse;
use super::{Page, advice, nudge, source};
use crate::app::Marking;
use crate::overlay::Ink;
use crate::text::sentence;
use crate::ui::mat_form::size_in_words;
use crate::ui::{theme, widgets};
use crate::vision::{self, Advice, Calibration, CalibrationError, Mend};

pub struct TableForm {
    pub size: SizeForm,
    pub tool: PointerUse,
    shows_settings: bool,
}

impl TableForm {
    pub fn new(size: SizeForm) -> Self {
        Self { size, tool: PointerUse::Points, shows_settings: false }
    }

    pub fn show(&mut self, ui: &mut Ui, page: &mut Page) {
        if page.wizard.lost.is_some() {
            let text = "Click the same corners as at set-up, wherever they are in this picture. The top left is where card 0 goes.";
            ui.add(egui::Label::new(text).wrap());
            points_controls(ui, page);
            return outcome(ui, page);
        }
        self.size.follow(&page.draft, page.wizard.knows_size());
        if page.draft.is_by_clicks() {
            self.marking(ui, page);
            points_controls(ui, page);
            self.size.edit(ui, &mut page.draft, SizeForm::size_fields);
        }
        outcome(ui, page);
        if !page.draft.is_by_clicks()
            && matches!(page.wizard.calibration(), Some(Err(CalibrationError::TooFewCards(_))))
        {
            without_cards(ui, page);
        }
        ui.horizontal_wrapped(|ui| {
            if widgets::option(ui, self.shows_settings, "Change…").clicked() {
                self.shows_settings = !self.shows_settings;
            }
            source::other_pictures(ui, page);
        });
        source::trouble(ui, page);
        if self.shows_settings {
            self.settings(ui, page);
        } else {
            source::last_table(ui, page);
        }
    }

    fn marking(&mut self, ui: &mut Ui, page: &mut Page) {
        widgets::caption(ui, "Find the mat by");
        let ways = [(Marking::Cards, "Cards"), (Marking::Corners, "Its corners"), (Marking::Edges, "Its edges")];
        if widgets::choice(ui, &mut page.draft.marking, &ways) {
            self.tool = PointerUse::Points;
        }
    }

    fn settings(&mut self, ui: &mut Ui, page: &mut Page) {
        if page.draft.is_by_clicks() {
            ui.checkbox(&mut page.draft.snap_to_edges, "Snap to the mat’s edges");
            ui.checkbox(&mut page.draft.mirrored, "The camera mirrors its picture");
        } else {
            self.marking(ui, page);
            self.size.edit(ui, &mut page.draft, SizeForm::size_fields);
        }
        page.draft.said.hexes |= ui.checkbox(&mut page.draft.hex_mat, "Lock on to hexes printed on the mat").changed();
        if page.draft.hex_mat {
            self.tool_checkbox(ui, PointerUse::HexCentres, "Start from two clicked hexes");
            if !page.draft.hex_centres.is_empty() && ui.button("Forget the clicked hexes").clicked() {
                page.draft.hex_centres.clear();
            }
        } else {
            self.size.edit(ui, &mut page.draft, SizeForm::hex_fields);
            if self.tool == PointerUse::HexCentres {
                self.tool = PointerUse::Points;
            }
        }
        if let Some(table) = page.wizard.table() {
            self.tool_checkbox(ui, PointerUse::Nudge, "Adjust the grid by hand");
            if self.tool == PointerUse::Nudge {
                nudge::controls(ui, &mut page.draft.nudge, table.grid);
            }
        }
        self.size.edit(ui, &mut page.draft, SizeForm::rare_fields);
        if let Some(table) = page.wizard.table() {
            let (px, height_m) = (vision::counter_px(&table), table.view.eye.height_mm / 1000.0);
            let text = format!(
                "A counter is {px:.0} pixels across in the worst corner. The camera is about {height_m:.1} m up."
            );
            widgets::hint(ui, text);
        }
    }

    fn tool_checkbox(&mut self, ui: &mut Ui, tool: PointerUse, text: &str) {
        let mut ticked = self.tool == tool;
        if ui.checkbox(&mut ticked, text).changed() {
            self.tool = if ticked { tool } else { PointerUse::Points };
        }
    }
}

fn without_cards(ui: &mut Ui, page: &mut Page) {
    source::printing(ui, page);
    widgets::caption(ui, "No printer, or a corner out of the picture?");
    ui.horizontal_wrapped(|ui| {
        for (marking, label) in [(Marking::Corners, "Click its corners"), (Marking::Edges, "Click its edges")] {
            if ui.button(label).clicked() {
                page.draft.marking = marking;
            }
        }
    });
    ui.add_space(8.0);
}

fn points_controls(ui: &mut Ui, page: &mut Page) {
    widgets::hint(ui, "Move a point by dragging or with the arrow keys. Scroll to zoom.");
    let points = &mut page.draft.points;
    ui.add_enabled_ui(!points.is_empty(), |ui| {
        ui.horizontal_wrapped(|ui| {
            if ui.button("Remove the last").clicked() {
                points.pop();
            }
            if ui.button("Start again").clicked() {
                points.clear();
            }
        });
    });
}

fn outcome(ui: &mut Ui, page: &mut Page) {
    let wizard = page.wizard;
    if page.draft.is_by_clicks()
        && (page.draft.points.len() < page.draft.marking.least_points() || !wizard.knows_size())
    {
        return;
    }
    let sketch = || wizard.sketch(page.app.camera.feed.picture()?)?.err();
    let outcome =
        wizard.calibration().map(|outcome| outcome.as_ref().map_err(Clone::clone)).or_else(|| sketch().map(Err));
    widgets::card(ui).inner_margin(12).show(ui, |ui| {
        ui.take_available_width();
        match outcome {
            Some(Ok(_)) if wizard.lost.is_some() => {
                widgets::message(ui, Ink::Plain, "Finish if the outline lies on the mat’s edges.");
            }
            Some(Ok(calibration)) => {
                findings(ui, page, calibration);
                advice::show(ui, page, &calibration.advice);
            }
            Some(Err(error)) => {
                widgets::message(ui, Ink::Warning, &sentence(&error));
                advice::offer(ui, &error.mends(), &mut page.draft);
            }
            None => {
                ui.weak("Measuring…");
            }
        }
        if let Some(Err(error)) = &wizard.kept {
            widgets::message(ui, Ink::Warning, &sentence(error));
        }
    });
    ui.add_space(4.0);
}

fn findings(ui: &mut Ui, page: &mut Page, Calibration { table, advice }: &Calibration) {
    let is_doubted = advice.iter().any(|advice| advice.doubts_the_size() || advice.doubts_places());
    let ink = if is_doubted { Ink::Warning } else { Ink::Good };
    let size = format!("{}A mat of {}", widgets::sign(ink), size_in_words(table.size));
    ui.label(widgets::strong(size, theme::HEADING - 2.0).color(theme::ink(ui, ink)));
    let hexes = if table.evidence.hex_mat {
        format!("The grid follows its printed hexes, of {:.1} mm. ", table.grid.hex_mm)
    } else {
        String::new()
    };
    if advice.iter().any(Advice::doubts_the_size) {
        return;
    }
    widgets::hint(ui, format!("{hexes}Good to about {:.1} mm.", table.evidence.error_mm));
    // A printer that shrinks the cards makes a mat seem larger, so the cards may allow several sizes.
    let others: Vec<_> = page.wizard.sizes.iter().filter(|size| **size != table.size).take(2).collect();
    if !page.draft.is_by_clicks() && !others.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Or is it");
            for size in others {
                if ui.button(size_in_words(*size)).clicked() {
                    page.draft.mend(Mend::Size(*size));
                }
            }
        });
    }
}
