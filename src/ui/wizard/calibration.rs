//! The third step: finding the table in the picture, and saying how well that went.

use egui::Ui;

use super::{Page, PointEditor, Stage, nudge, source};
use crate::app::{Intent, Purpose};
use crate::export::Paper;
use crate::geometry::{Grid, View};
use crate::overlay::{Ink, Overlay, Pen, Rank, Shape};
use crate::ui::{theme, widgets};
use crate::vision::{self, Advice, CORNER_NAMES, Calibration, CalibrationError, Table};

pub fn form(ui: &mut Ui, page: &mut Page, nudging: &mut bool) {
    if page.wizard.lost.is_some() {
        let text = "Click the same corners as at set-up, wherever they are in this picture. The top left is where card 0 goes.";
        ui.add(egui::Label::new(text).wrap());
        points_controls(ui, page);
        return outcome(ui, page);
    }
    widgets::choice(ui, &mut page.draft.by_clicks, &[(false, "Corner cards"), (true, "Clicks")]);
    if page.draft.by_clicks {
        points_controls(ui, page);
        ui.checkbox(&mut page.draft.snap_to_edges, "Snap to the mat’s edges");
        ui.checkbox(&mut page.draft.mirrored, "The camera mirrors its picture");
    }
    ui.checkbox(&mut page.draft.hex_mat, "Lock on to hexes printed on the mat");
    outcome(ui, page);
    if let Some(table) = page.wizard.table() {
        ui.checkbox(nudging, "Adjust the grid by hand");
        if *nudging {
            nudge::controls(ui, &mut page.draft.nudge, table.grid);
        }
    } else if !page.draft.by_clicks {
        printing(ui, page);
    }
    source::other_pictures(ui, page);
}

fn printing(ui: &mut Ui, page: &mut Page) {
    widgets::caption(ui, "Save the cards to print");
    ui.horizontal_wrapped(|ui| {
        for paper in Paper::ALL {
            if ui.button(format!("{}…", paper.name())).clicked() {
                page.out.intent(Intent::Choose(Purpose::SaveCards(paper)));
            }
        }
    });
    widgets::hint(ui, "No printer? Choose Clicks.");
}

fn points_controls(ui: &mut Ui, page: &mut Page) {
    widgets::hint(
        ui,
        "Four corners, then any points along the edges. Drag a point to move it, or use the arrow keys. Scroll to zoom.",
    );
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

/// What went wrong, as a sentence.
pub fn sentence(error: &impl ToString) -> String {
    let text = error.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn outcome(ui: &mut Ui, page: &Page) {
    let sketch = || page.wizard.sketch(page.app.feed.picture()?)?.err();
    let (calibration, error) = match page.wizard.calibration() {
        Some(Ok(calibration)) => (Some(calibration), None),
        Some(Err(error)) => (None, Some(error.clone())),
        None if page.draft.by_clicks && page.draft.points.len() < 4 => return,
        None => (None, sketch()),
    };
    ui.add_space(4.0);
    widgets::card(ui).inner_margin(12).show(ui, |ui| {
        ui.take_available_width();
        match (calibration, error) {
            (Some(_), _) if page.wizard.lost.is_some() => {
                drop(widgets::message(ui, Ink::Good, "Finish if the outline lies on the mat’s edges."))
            }
            (Some(calibration), _) => figures(ui, calibration),
            (None, Some(error)) => drop(widgets::message(ui, Ink::Warning, &sentence(&error))),
            (None, None) => drop(ui.weak("Measuring…")),
        }
    });
    ui.add_space(4.0);
}

fn figures(ui: &mut Ui, Calibration { table, advice }: &Calibration) {
    let is_unsure = advice
        .iter()
        .any(|advice| matches!(advice, Advice::Unsure { .. } | Advice::OddShape { .. } | Advice::OddScale { .. }));
    let ink = if is_unsure { Ink::Warning } else { Ink::Good };
    let text = format!("{}Good to about {:.1} mm", widgets::sign(ink), table.evidence.error_mm);
    ui.label(widgets::strong(text, theme::HEADING - 2.0).color(theme::ink(ui, ink)));
    widgets::hint(
        ui,
        format!(
            "A {:.0} mm counter is {:.0} pixels across in the worst corner. The camera is about {:.1} m up.",
            table.counters_mm[0],
            vision::counter_px(table),
            table.view.eye.height_mm / 1000.0
        ),
    );
    for advice in advice {
        widgets::message(ui, if advice.is_warning() { Ink::Warning } else { Ink::Plain }, &advice.to_string());
    }
}

fn line(page: &Page, nudging: bool) -> String {
    let (draft, whose) = (&page.draft, if page.draft.area.is_some() { "rectangle" } else { "mat" });
    match (page.wizard.calibration(), CORNER_NAMES.get(draft.points.len()).filter(|_| draft.by_clicks)) {
        (_, Some(corner)) => format!("Click the {whose}’s {corner} corner"),
        (Some(Ok(_)), _) if nudging => "Drag the grid into place".to_owned(),
        (Some(Err(CalibrationError::NoPrintedHexes)), _) => "No printed hexes were found".to_owned(),
        (_, None) if draft.by_clicks && draft.points.len() < 8 => {
            "Click along the edges where the outline strays".to_owned()
        }
        (Some(Err(_)), _) if !draft.by_clicks => format!("Lay a card in each corner of the {whose}"),
        (None, _) if !draft.by_clicks => "Looking for the cards…".to_owned(),
        _ => format!("Does the outline follow the {whose}’s edges?"),
    }
}

pub fn picture(ui: &mut Ui, page: &mut Page, stage: &mut Stage, points: &mut PointEditor, nudging: bool) {
    let table = page.wizard.table();
    let sketch = || page.wizard.sketch(page.app.feed.picture()?)?.ok();
    let view = table.as_ref().map(|table| table.view).or_else(sketch);
    let Some(shown) = stage.show(ui, page, &line(page, nudging), view) else { return };
    let grid = table.as_ref().map_or(page.draft.nudge.applied_to(page.draft.mat.grid), |table| table.grid);
    shown.paint(&overlay(page, grid, table.as_ref()));

    if nudging && table.is_some() {
        nudge::drag(&shown, &mut page.draft.nudge);
    } else if !(page.draft.by_clicks && !stage.is_from_above && points.edit(ui, page, &shown)) {
        stage.pan_by_drag(&shown);
    }
}

fn overlay(page: &Page, grid: Grid, table: Option<&Table>) -> Overlay {
    let mut overlay = Overlay::default();
    overlay.shapes.push(Shape::Grid { grid, size: page.draft.mat.size });
    overlay.outline(&page.draft.marked_area().corners(), Pen::thin(Ink::Accent));
    let Some(Table { view, evidence, .. }) = table.filter(|_| !page.draft.by_clicks) else {
        return with_glare(overlay, page);
    };
    let on_table = |view: &View, pixel| view.table_from_image(pixel, 0.0);
    for (id, name) in CORNER_NAMES.into_iter().enumerate() {
        let place = page.draft.marked_area().card_at(id);
        let (corners, pen, text) = match evidence.cards.iter().find(|card| card.id == id) {
            Some(card) => {
                (card.corners.map(|pixel| on_table(view, pixel)), Pen::bold(Ink::Good), format!("✓ {id}: {name}"))
            }
            None => (place.corners(), Pen::bold(Ink::Warning).dashed(), format!("{id}: not found")),
        };
        overlay.outline(&corners, pen);
        overlay.label(place.centre().towards(page.draft.marked_area().centre(), 0.17), text, pen.ink, Rank::Name);
    }
    with_glare(overlay, page)
}

fn with_glare(mut overlay: Overlay, page: &Page) -> Overlay {
    for advice in page.wizard.calibration().into_iter().flatten().flat_map(|calibration| &calibration.advice) {
        if let Advice::Glare { at, radius_mm, .. } = *advice {
            overlay.ring(at, radius_mm, Pen::bold(Ink::Warning).dashed());
            overlay.label(at, "Glare", Ink::Warning, Rank::Focus);
        }
    }
    overlay
}
