//! The fields for the size of the mat, of its hexes and of the part that the camera sees.

use egui::Ui;

use crate::app::Draft;
use crate::formats::{parse_length, parse_size};
use crate::geometry::{Mat, TablePoint};
use crate::ui::mat_form::{MatForm, size_in_words};
use crate::ui::widgets;
use crate::vision::{Area, CARD_SIZES_MM};

#[derive(Clone, PartialEq)]
pub struct SizeForm {
    mat: MatForm,
    /// Empty unless the player has measured one.
    card: String,
    partial: bool,
    rectangle: String,
    /// From the left edge, and from the top.
    insets: [String; 2],
    /// What the draft had when the fields last agreed with it, and whether its size was known.
    agreed: (Mat, Option<Area>, bool),
    /// What is wrong with the fields as they have been typed.
    pub problem: Option<String>,
}

impl SizeForm {
    pub fn of(draft: &Draft, knows_size: bool) -> Self {
        let Area { origin, size } = draft.marked_area();
        Self {
            mat: if knows_size { MatForm::of(draft.mat) } else { MatForm::of(draft.mat).without_size() },
            card: draft.card_mm.map(|mm| format!("{mm} mm")).unwrap_or_default(),
            partial: draft.area.is_some(),
            rectangle: size_in_words(size),
            insets: [origin.x, origin.y].map(|mm| format!("{mm} mm")),
            agreed: (draft.mat, draft.area, knows_size),
            problem: None,
        }
    }

    /// Takes up a size that the cards or a button have given.
    pub fn follow(&mut self, draft: &Draft, knows_size: bool) {
        if self.agreed != (draft.mat, draft.area, knows_size) {
            *self = Self::of(draft, knows_size);
        }
    }

    /// Shows some of the fields, and puts whatever is typed in them into the draft.
    pub fn edit(&mut self, ui: &mut Ui, draft: &mut Draft, fields: fn(&mut Self, &mut Ui)) {
        let before = self.clone();
        fields(self, ui);
        if *self != before {
            let mut changed = draft.clone();
            self.problem = self.fill_in(&mut changed).err();
            if self.problem.is_none() {
                (changed.said.size, self.agreed) = (true, (changed.mat, changed.area, true));
                *draft = changed;
            }
        }
    }

    fn fill_in(&self, draft: &mut Draft) -> Result<(), String> {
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

    pub fn size_fields(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "The mat’s width × height");
        ui.horizontal_wrapped(|ui| self.mat.size_controls(ui));
        widgets::hint(ui, "Measure it: one sold as 6×4 ft can be an inch out. Any unit will do.");
    }

    pub fn hex_fields(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "Hexes, from centre to centre");
        ui.horizontal_wrapped(|ui| self.mat.hex_controls(ui));
    }

    pub fn rare_fields(&mut self, ui: &mut Ui) {
        widgets::form_row(ui, "A card is", |ui| {
            widgets::field(ui, "Card size", &mut self.card, "100 mm", 120.0);
        });
        widgets::hint(ui, "Measure a printed corner card, and the cards check the mat’s size closely.");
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
