//! The size of a table and of its hexes, for play without a camera.

use egui::Ui;

use super::widgets;
use crate::formats::{HEX_MM, parse_length, parse_size};
use crate::geometry::{Grid, Mat};

const USUAL_SIZES: [&str; 3] = ["3×3 ft", "4×4 ft", "6×4 ft"];

#[derive(Clone, PartialEq, Eq)]
pub(super) struct MatForm {
    size: String,
    hex: String,
    flat_top: bool,
}

impl Default for MatForm {
    fn default() -> Self {
        Self { size: "6×4 ft".to_owned(), hex: "1 in".to_owned(), flat_top: false }
    }
}

impl MatForm {
    pub fn mat(&self) -> Result<Mat, String> {
        let size = parse_size(&self.size).map_err(|error| format!("Table: {error}"))?;
        let hex_mm = parse_length(&self.hex, HEX_MM).map_err(|error| format!("Hexes: {error}"))?;
        Ok(Mat { size, grid: Grid::centred(size, hex_mm, self.flat_top) })
    }

    pub fn show(&mut self, ui: &mut Ui) {
        widgets::form_row(ui, "Table", |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            widgets::field(ui, "Table size", &mut self.size, "122×91 cm", 120.0);
            for size in USUAL_SIZES {
                if widgets::option(ui, self.size == size, size).clicked() {
                    size.clone_into(&mut self.size);
                }
            }
        });
        widgets::form_row(ui, "Hexes", |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            widgets::field(ui, "Hex size", &mut self.hex, "25 mm", 120.0);
            for (flat_top, name) in [(false, "Pointy top"), (true, "Flat top")] {
                if widgets::option(ui, self.flat_top == flat_top, name).clicked() {
                    self.flat_top = flat_top;
                }
            }
        });
    }
}
