//! The third step: finding the table in the picture, and saying how well that went.

use egui::Ui;

use super::advice;
use super::points::pick_hex_centres;
use super::{Page, PicturePane, PointEditor, nudge, source};
use crate::geometry::Grid;
use crate::overlay::{Ink, Overlay, Pen, Rank, Shape};
use crate::text::sentence;
use crate::ui::{theme, widgets};
use crate::vision::{self, Advice, Area, CORNER_NAMES, Calibration, CalibrationError, Table};

/// What the pointer does in the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PointerUse {
    /// Places and drags the corner and edge points, or else pans.
    Points,
    HexCentres,
    Nudge,
}

fn tool_checkbox(ui: &mut Ui, in_use: &mut PointerUse, tool: PointerUse, text: &str) {
    let mut ticked = *in_use == tool;
    if ui.checkbox(&mut ticked, text).changed() {
        *in_use = if ticked { tool } else { PointerUse::Points };
    }
}

pub fn form(ui: &mut Ui, page: &mut Page, tool: &mut PointerUse) {
    if page.wizard.lost.is_some() {
        let text = "Click the same corners as at set-up, wherever they are in this picture. The top left is where card 0 goes.";
        ui.add(egui::Label::new(text).wrap());
        points_controls(ui, page);
        return outcome(ui, page);
    }
    if widgets::choice(ui, &mut page.draft.by_clicks, &[(false, "Corner cards"), (true, "Clicks")]) {
        *tool = PointerUse::Points;
    }
    if page.draft.by_clicks {
        points_controls(ui, page);
        ui.checkbox(&mut page.draft.snap_to_edges, "Snap to the mat’s edges");
        ui.checkbox(&mut page.draft.mirrored, "The camera mirrors its picture");
    }
    ui.checkbox(&mut page.draft.hex_mat, "Lock on to hexes printed on the mat");
    hex_controls(ui, page, tool);
    outcome(ui, page);
    if let Some(table) = page.wizard.table() {
        tool_checkbox(ui, tool, PointerUse::Nudge, "Adjust the grid by hand");
        if *tool == PointerUse::Nudge {
            nudge::controls(ui, &mut page.draft.nudge, table.grid);
        }
    } else if !page.draft.by_clicks && !lacks_hexes(page) {
        source::printing(ui, page);
        widgets::hint(ui, "No printer? Choose Clicks.");
    }
    source::other_pictures(ui, page);
}

fn points_controls(ui: &mut Ui, page: &mut Page) {
    widgets::hint(
        ui,
        "Four corners, then points along the edges. Move one by dragging or with the arrow keys. Scroll to zoom.",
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

fn hex_controls(ui: &mut Ui, page: &mut Page, tool: &mut PointerUse) {
    if page.draft.hex_mat {
        tool_checkbox(ui, tool, PointerUse::HexCentres, "Start from two clicked hexes");
        if !page.draft.hex_centres.is_empty() && ui.button("Forget the clicked hexes").clicked() {
            page.draft.hex_centres.clear();
        }
    } else if *tool == PointerUse::HexCentres {
        *tool = PointerUse::Points;
    }
}

/// Whether the table was found, and only its hexes were not.
fn lacks_hexes(page: &Page) -> bool {
    matches!(
        page.wizard.calibration(),
        Some(Err(CalibrationError::NoPrintedHexes | CalibrationError::HexCentresAstray))
    )
}

fn outcome(ui: &mut Ui, page: &mut Page) {
    let sketch = || page.wizard.sketch(page.app.camera.feed.picture()?)?.err();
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
                widgets::message(ui, Ink::Plain, "Finish if the outline lies on the mat’s edges.");
            }
            (Some(calibration), _) => {
                figures(ui, calibration);
                advice::show(ui, &calibration.advice, &mut page.draft);
            }
            (None, Some(error)) => {
                widgets::message(ui, Ink::Warning, &sentence(&error));
                advice::offer(ui, &error.mends(), &mut page.draft);
            }
            (None, None) => {
                ui.weak("Measuring…");
            }
        }
    });
    ui.add_space(4.0);
}

fn figures(ui: &mut Ui, Calibration { table, advice }: &Calibration) {
    let good_to = format!("Good to about {:.1} mm", table.evidence.error_mm);
    let (ink, text) = match advice {
        _ if advice.iter().any(Advice::doubts_the_size) => (Ink::Warning, "Check the table’s size"),
        _ if advice.iter().any(Advice::doubts_places) => (Ink::Warning, good_to.as_str()),
        _ => (Ink::Good, good_to.as_str()),
    };
    let text = format!("{}{text}", widgets::sign(ink));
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
}

fn line(page: &Page, tool: PointerUse) -> String {
    let (draft, whose) = (&page.draft, if page.draft.area.is_some() { "rectangle" } else { "mat" });
    let next_corner = if draft.by_clicks { CORNER_NAMES.get(draft.points.len()) } else { None };
    match (page.wizard.calibration(), next_corner) {
        (_, Some(corner)) => format!("Click the {whose}’s {corner} corner"),
        _ if tool == PointerUse::HexCentres && draft.hex_centres.is_empty() => {
            "Click the centre of a printed hex".to_owned()
        }
        _ if tool == PointerUse::HexCentres && draft.hex_centres.len() == 1 => {
            "Click the centre of a hex next to it".to_owned()
        }
        (Some(Err(CalibrationError::TinyTable { .. })), _) => "Check the table’s size".to_owned(),
        (Some(Err(CalibrationError::CardTwice(_))), _) => "Take the spare card away".to_owned(),
        (Some(Ok(_)), _) if tool == PointerUse::Nudge => "Drag the grid into place".to_owned(),
        _ if lacks_hexes(page) => "Start the hexes from two clicks".to_owned(),
        (Some(Ok(_)) | None, None) if draft.by_clicks && draft.points.len() < 8 && !draft.hex_mat => {
            "Click along the edges where the outline strays".to_owned()
        }
        (Some(Err(_)), _) if !draft.by_clicks => format!("Lay a card in each corner of the {whose}"),
        (None, _) if !draft.by_clicks => "Looking for the cards…".to_owned(),
        (Some(Ok(_)), _) if draft.hex_mat => "Do the hexes lie on the printed ones?".to_owned(),
        (Some(Err(_)), _) => "Drag the points to the right places".to_owned(),
        _ => format!("Does the outline follow the {whose}’s edges?"),
    }
}

pub fn picture(ui: &mut Ui, page: &mut Page, stage: &mut PicturePane, points: &mut PointEditor, tool: PointerUse) {
    let nudging = tool == PointerUse::Nudge;
    let table = page.wizard.table();
    let sketch = || page.wizard.sketch(page.app.camera.feed.picture()?)?.ok();
    let view = table.as_ref().map(|table| table.view).or_else(sketch);
    let Some(shown) = stage.show(ui, page, &line(page, tool), view) else { return };
    let grid = table.as_ref().map_or(page.draft.nudge.applied_to(page.draft.mat.grid), |table| table.grid);
    shown.paint(&overlay(page, grid, table.as_ref(), nudging));

    if nudging && table.is_some() {
        nudge::drag(&shown, &mut page.draft.nudge);
    } else if tool == PointerUse::HexCentres && !stage.is_from_above {
        pick_hex_centres(ui, page, &shown);
        stage.pan_by_drag(&shown);
    } else if !(page.draft.by_clicks && !stage.is_from_above && points.edit(ui, page, &shown)) {
        stage.pan_by_drag(&shown);
    }
}

fn overlay(page: &Page, grid: Grid, table: Option<&Table>, nudging: bool) -> Overlay {
    let (mut overlay, area) = (Overlay::default(), page.draft.marked_area());
    // A guessed grid over the print would only make its hexes harder to click.
    if table.is_some() || !page.draft.hex_mat {
        overlay.shapes.push(Shape::Grid { grid, size: page.draft.mat.size });
    }
    overlay.outline(&area.corners(), Pen::thin(Ink::Accent));
    if nudging || page.draft.hex_mat && table.is_some() {
        // The fine grid is lost against a printed one, so some hexes are drawn boldly.
        area.mesh(5, 3).for_each(|at| overlay.outline_hex(&grid, grid.hex_at(at), Pen::bold(Ink::Accent)));
    }
    if let Some(table) = table
        && !page.draft.by_clicks
    {
        mark_cards(&mut overlay, table);
    }
    for advice in page.wizard.calibration().into_iter().flatten().flat_map(|calibration| &calibration.advice) {
        if let Advice::Glare { at, radius_mm, .. } = *advice {
            overlay.ring(at, radius_mm, Pen::bold(Ink::Warning).dashed());
            overlay.label(at, "Glare", Ink::Warning, Rank::Focus);
        }
    }
    overlay
}

fn mark_cards(overlay: &mut Overlay, table: &Table) {
    for (id, name) in CORNER_NAMES.into_iter().enumerate() {
        let found = table.evidence.cards.iter().any(|card| card.id == id);
        let (pen, text) = match found {
            true => (Pen::bold(Ink::Good), format!("✓ {id}: {name}")),
            false => (Pen::bold(Ink::Warning).dashed(), format!("{id}: not found")),
        };
        overlay.outline(&table.area().card_at(id).corners(), pen);
        card_label(overlay, table.area().card_at(id), text, pen.ink);
    }
}

pub fn card_label(overlay: &mut Overlay, card: Area, text: String, ink: Ink) {
    overlay.shapes.push(Shape::Clearing { centre: card.centre(), radius_mm: card.size.width_mm / 2.0 });
    overlay.label(card.centre(), text, ink, Rank::Name);
}
