//! The second step's picture: the mat's outline and grid over it, and the clicks that place them.

use egui::Ui;

use super::points::pick_hex_centres;
use super::{Page, PicturePane, PointEditor, advice, nudge};
use crate::app::Marking;
use crate::geometry::Grid;
use crate::overlay::{Ink, Overlay, Pen, Shape};
use crate::vision::{CORNER_NAMES, CalibrationError, Table};

const EDGE_NAMES: [&str; 4] = ["top", "right", "bottom", "left"];

/// What the pointer does in the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PointerUse {
    /// Places and drags the corner and edge points, or else pans.
    Points,
    HexCentres,
    Nudge,
}

fn line(page: &Page, tool: PointerUse) -> String {
    let (draft, whose) = (&page.draft, if page.draft.area.is_some() { "rectangle" } else { "mat" });
    let (clicks, by_clicks) = (draft.points.len(), draft.is_by_clicks());
    let line = match page.wizard.calibration() {
        _ if draft.marking == Marking::Corners && clicks < 4 => {
            return format!("Click the {whose}’s {} corner", CORNER_NAMES[clicks]);
        }
        _ if draft.marking == Marking::Edges && clicks < 8 => {
            let which = ["near one end", "near its other end"][clicks % 2];
            return format!("Click the {whose}’s {} edge, {which}", EDGE_NAMES[clicks / 2]);
        }
        _ if by_clicks && !page.wizard.knows_size() => "How large is the mat?",
        _ if tool == PointerUse::HexCentres && draft.hex_centres.is_empty() => "Click the centre of a printed hex",
        _ if tool == PointerUse::HexCentres && draft.hex_centres.len() == 1 => "Click the centre of a hex next to it",
        Some(Err(CalibrationError::TinyTable { .. })) => "Check the table’s size",
        Some(Err(CalibrationError::CardTwice(_))) => "Take the spare card away",
        Some(Err(CalibrationError::NoPrintedHexes | CalibrationError::HexCentresAstray)) => {
            "Start the hexes from two clicks"
        }
        Some(Err(_)) if by_clicks => "Drag the points to the right places",
        Some(Err(_)) => return format!("Lay a card in each corner of the {whose}"),
        None if !by_clicks => "Looking for the cards…",
        _ if tool == PointerUse::Nudge => "Drag the grid into place",
        _ if by_clicks && clicks < 8 && !draft.hex_mat => "Click along the edges where the outline strays",
        _ if page.wizard.lost.is_some() => "Does the outline follow the edges?",
        _ if page.wizard.looks_laid_out() && page.app.camera.is_live() => "If you can, clear the mat for one picture",
        _ => "Is the mat bare in this picture?",
    };
    line.to_owned()
}

pub fn show(ui: &mut Ui, page: &mut Page, stage: &mut PicturePane, points: &mut PointEditor, tool: PointerUse) {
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
    } else if !(page.draft.is_by_clicks() && !stage.is_from_above && points.edit(ui, page, &shown)) {
        stage.pan_by_drag(&shown);
    }
}

fn overlay(page: &Page, grid: Grid, table: Option<&Table>, nudging: bool) -> Overlay {
    let (mut overlay, area) = (Overlay::default(), page.draft.marked_area());
    // A guessed grid over the print would only make its hexes harder to click.
    if page.wizard.knows_size() && (table.is_some() || !page.draft.hex_mat) {
        overlay.shapes.push(Shape::Grid { grid, size: page.draft.mat.size });
    }
    overlay.outline(&area.corners(), Pen::thin(Ink::Accent));
    if nudging || page.draft.hex_mat && table.is_some() {
        // The fine grid is lost against a printed one, so some hexes are drawn boldly.
        area.mesh(5, 3).for_each(|at| overlay.outline_hex(&grid, grid.hex_at(at), Pen::bold(Ink::Accent)));
    }
    if let (Some(table), Marking::Cards) = (table, page.draft.marking) {
        for card in &table.evidence.cards {
            overlay.outline(&area.card_at(card.id).corners(), Pen::bold(Ink::Good));
        }
    }
    if let (Some(Ok(calibration)), true) = (page.wizard.calibration(), page.wizard.knows_size()) {
        advice::ring(&mut overlay, page, &calibration.advice);
    }
    overlay
}
