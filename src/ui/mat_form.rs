//! The size of a table and of its hexes, for play without a camera.

use egui::Ui;

use super::widgets;
use crate::formats::{HEX_MM, parse_length, parse_size};
use crate::geometry::{Grid, MM_PER_INCH, Mat, TableSize};

const USUAL_SIZES: [&str; 3] = ["3×3 ft", "4×4 ft", "6×4 ft"];

#[derive(Clone, PartialEq, Eq)]
pub(super) struct MatForm {
    size: String,
    hex: String,
    flat_top: bool,
}

impl Default for MatForm {
    fn default() -> Self {
        Self::of(Mat::default())
    }
}

/// As it would be typed: in feet if they come out whole, else inches, centimetres or millimetres.
pub(super) fn size_in_words(size: TableSize) -> String {
    let in_units = |unit_mm: f64| [size.width_mm, size.height_mm].map(|mm| (mm / unit_mm * 1e3).round() / 1e3);
    let units = [(12.0 * MM_PER_INCH, "ft"), (MM_PER_INCH, "in"), (10.0, "cm")].into_iter();
    let mut whole = units.filter(|(unit_mm, _)| in_units(*unit_mm).iter().all(|side| side.fract() == 0.0));
    let (unit_mm, unit) = whole.next().unwrap_or((1.0, "mm"));
    let [width, height] = in_units(unit_mm);
    format!("{width}×{height} {unit}")
}

impl MatForm {
    pub fn of(mat: Mat) -> Self {
        let hex_mm = (mat.grid.hex_mm * 1e3).round() / 1e3;
        let hex = if hex_mm == MM_PER_INCH { "1 in".to_owned() } else { format!("{hex_mm} mm") };
        Self { size: size_in_words(mat.size), hex, flat_top: mat.grid.flat_top }
    }

    /// For a mat whose size the player must give.
    pub fn without_size(self) -> Self {
        Self { size: String::new(), ..self }
    }

    pub fn mat(&self) -> Result<Mat, String> {
        let size = parse_size(&self.size).map_err(|error| format!("Table: {error}"))?;
        let hex_mm = parse_length(&self.hex, HEX_MM).map_err(|error| format!("Hexes: {error}"))?;
        Ok(Mat { size, grid: Grid::centred(size, hex_mm, self.flat_top) })
    }

    pub fn show(&mut self, ui: &mut Ui) {
        widgets::form_row(ui, "Table", |ui| self.size_controls(ui));
        widgets::form_row(ui, "Hexes", |ui| self.hex_controls(ui));
    }

    pub fn size_controls(&mut self, ui: &mut Ui) {
        field_before_options(ui, "Table size", &mut self.size, "122×91 cm");
        for size in USUAL_SIZES {
            if widgets::option(ui, self.size == size, size).clicked() {
                size.clone_into(&mut self.size);
            }
        }
    }

    pub fn hex_controls(&mut self, ui: &mut Ui) {
        field_before_options(ui, "Hex size", &mut self.hex, "25 mm");
        for (flat_top, name) in [(false, "Pointy top"), (true, "Flat top")] {
            if widgets::option(ui, self.flat_top == flat_top, name).clicked() {
                self.flat_top = flat_top;
            }
        }
    }
}

/// In a narrow panel the field takes a line of its own, so that its options stay together on the next.
fn field_before_options(ui: &mut Ui, name: &str, text: &mut String, example: &str) {
    let narrow = ui.available_width() < 360.0;
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
    widgets::field(ui, name, text, example, if narrow { ui.available_width() } else { 120.0 });
    if narrow {
        ui.spacing_mut().button_padding.x = 8.0;
    }
}
