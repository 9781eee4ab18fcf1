//! The second step: the size of the mat, and of the part that the camera sees.

use egui::Ui;

use super::calibration::card_label;
use super::{Page, PicturePane};
use crate::app::Draft;
use crate::formats::{parse_length, parse_size};
use crate::geometry::TablePoint;
use crate::overlay::{Ink, Overlay, Pen, Rank, Shape};
use crate::ui::mat_form::{MatForm, size_in_words};
use crate::ui::widgets;
use crate::vision::{Area, CARD_SIZES_MM, CORNER_NAMES};

pub struct SizeForm {
    mat: MatForm,
    /// Empty unless the player has measured one.
    card: String,
    partial: bool,
    rectangle: String,
    /// From the left edge, and from the top.
    insets: [String; 2],
}

impl SizeForm {
    pub fn of(draft: &Draft) -> Self {
        let Area { origin, size } = draft.marked_area();
        Self {
            mat: MatForm::of(draft.mat),
            card: draft.card_mm.map(|mm| format!("{mm} mm")).unwrap_or_default(),
            partial: draft.area.is_some(),
            rectangle: size_in_words(size),
            insets: [origin.x, origin.y].map(|mm| format!("{mm} mm")),
        }
    }

    pub fn fill_in(&self, draft: &mut Draft) -> Result<(), String> {
        draft.mat = self.mat.mat()?;
        draft.area = if self.partial { Some(self.area()?) } else { None };
        let card = (!self.card.trim().is_empty()).then(|| parse_length(&self.card, CARD_SIZES_MM));
        draft.card_mm = card.transpose().map_err(|error| format!("Card: {error}"))?;
        draft.check()
    }

    fn area(&self) -> Result<Area, String> {
        let size = parse_size(&self.rectangle).map_err(|error| format!("Rectangle: {error}"))?;
        let inset = |axis: usize, name: &str| {
            parse_length(&self.insets[axis], 0.0..=10_000.0).map_err(|error| format!("{name}: {error}"))
        };
        Ok(Area { origin: TablePoint::new(inset(0, "From left")?, inset(1, "From top")?), size })
    }

    pub fn form(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "Width × height");
        ui.horizontal_wrapped(|ui| self.mat.size_controls(ui));
        widgets::hint(
            ui,
            "Measure the mat: one sold as 6×4 ft can be an inch out. Any unit will do: 48×36 in, 1220×915 mm.",
        );
        ui.add_space(10.0);
        widgets::caption(ui, "Hexes, across flats");
        ui.horizontal_wrapped(|ui| self.mat.hex_controls(ui));
        ui.add_space(10.0);
        widgets::form_row(ui, "A card is", |ui| {
            widgets::field(ui, "Card size", &mut self.card, "100 mm", 120.0);
        });
        widgets::hint(ui, "Optional. Measure a printed corner card, and the cards check the mat’s size closely.");
        ui.add_space(10.0);
        if ui.checkbox(&mut self.partial, "The camera sees only part of it").changed()
            && let Ok(mat) = self.mat.mat()
            && !self.area().is_ok_and(|area| area.lies_on(mat.size))
        {
            self.rectangle = size_in_words(mat.size);
        }
        if self.partial {
            widgets::hint(
                ui,
                "Measure out a large rectangle in view, square with the mat. The cards or clicks go at its corners.",
            );
            let [left, top] = &mut self.insets;
            for (name, text, example) in
                [("Rectangle", &mut self.rectangle, "4×3 ft"), ("From left", left, "12 in"), ("From top", top, "0")]
            {
                widgets::form_row(ui, name, |ui| {
                    widgets::field(ui, name, text, example, 160.0);
                });
            }
        }
    }
}

/// The mat from above, with its hexes and the names of its corners.
pub fn plan(ui: &mut Ui, page: &Page, stage: &mut PicturePane) {
    let shown = stage.show_map(ui, page, "How large is the mat?");
    let (mat, area, units) = (page.draft.mat, page.draft.marked_area(), page.app.preferences.units);
    let (mut overlay, corners) = (Overlay::default(), area.corners());
    overlay.shapes.push(Shape::Grid { grid: mat.grid, size: mat.size });
    overlay.outline(&corners, Pen::bold(Ink::Accent));
    for (corner, name) in CORNER_NAMES.into_iter().enumerate() {
        let card = area.card_at(corner);
        overlay.area(card.corners(), Ink::Plain, 0.8);
        card_label(&mut overlay, card, format!("Card {corner}: {name}"), Ink::Plain);
    }
    for (name, to, length_mm) in [("Width", 1, area.size.width_mm), ("Height", 3, area.size.height_mm)] {
        let middle = corners[0].towards(corners[to], 0.5).towards(area.centre(), 0.2);
        overlay.label(middle, format!("{name} {}", units.show(length_mm)), Ink::Accent, Rank::Focus);
    }
    shown.paint(&overlay);
}
