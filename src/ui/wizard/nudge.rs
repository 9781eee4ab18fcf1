//! Shifting, turning and resizing the grid by hand.

use egui::{Button, Ui};

use crate::app::Nudge;
use crate::geometry::{Grid, TableVector};
use crate::ui::table_view::Shown;
use crate::ui::widgets;

const SHIFT_MM: f64 = 1.0;
const TURN_DEGREES: f64 = 0.1;
/// Over the 70 hexes of a large table this adds up to 3.5 mm.
const GROW_MM: f64 = 0.05;

fn arrow(ui: &mut Ui, glyph: &str, name: &str) -> bool {
    ui.add(Button::new(glyph).min_size(egui::vec2(36.0, 0.0))).accessible_name(name).on_hover_text(name).clicked()
}

/// A value that two buttons step and a drag sweeps.
fn stepper(ui: &mut Ui, value: &mut f64, step: f64, [name, less, more]: [&str; 3], unit: &str) -> bool {
    let before = *value;
    widgets::form_row(ui, name, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        *value -= step * f64::from(arrow(ui, "−", less));
        ui.add(egui::DragValue::new(value).speed(step / 5.0).fixed_decimals(2).suffix(unit)).accessible_name(name);
        *value += step * f64::from(arrow(ui, "+", more));
    });
    *value != before && value.is_finite()
}

/// `grid` has the nudge in it already.
pub fn controls(ui: &mut Ui, nudge: &mut Nudge, grid: Grid) {
    widgets::form_row(ui, "Shift", |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (glyph, name, x, y) in
            [("←", "left", -1.0, 0.0), ("→", "right", 1.0, 0.0), ("↑", "up", 0.0, -1.0), ("↓", "down", 0.0, 1.0)]
        {
            if arrow(ui, glyph, &format!("Shift the grid {name}")) {
                nudge.shift_by(TableVector::new(x, y) * SHIFT_MM);
            }
        }
        if ui.add_enabled(*nudge != Nudge::default(), Button::new("Reset")).clicked() {
            *nudge = Nudge::default();
        }
    });
    let mut degrees = nudge.turn_radians.to_degrees();
    if stepper(ui, &mut degrees, TURN_DEGREES, ["Turn", "Turn the grid anticlockwise", "Turn the grid clockwise"], "°")
    {
        nudge.turn_to(degrees);
    }
    let mut hex_mm = grid.hex_mm;
    if stepper(ui, &mut hex_mm, GROW_MM, ["Size", "Smaller hexes", "Larger hexes"], " mm") {
        nudge.resize_to(grid, hex_mm);
    }
}

pub fn drag(shown: &Shown, nudge: &mut Nudge) {
    if !shown.response.dragged_by(egui::PointerButton::Primary) {
        return;
    }
    let places = shown
        .response
        .interact_pointer_pos()
        .and_then(|to| shown.mapping.table_at(to - shown.response.drag_delta()).zip(shown.mapping.table_at(to)));
    if let Some((from, to)) = places {
        nudge.shift_by(to - from);
    }
}
