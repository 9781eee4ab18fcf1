//! Draws the wall display.

use egui::{Align2, Rect, Ui, UiBuilder, vec2};

use crate::ui::table_view::{Backdrop, TableView};
use crate::ui::theme::{self, Tones};
use crate::ui::widgets;
use crate::view::Wall;

#[derive(Default)]
pub(super) struct WallView(TableView);

impl WallView {
    pub fn show(&mut self, ui: &mut Ui, wall: &Wall, quarter_turns: u8) {
        let whole = ui.max_rect();
        let (bar, table) = whole.split_top_bottom_at_fraction(0.1);
        let (inside, font) = (bar.shrink2(vec2(0.3 * bar.height(), 0.0)), theme::bold((0.48 * bar.height()).round()));
        ui.painter().rect_filled(bar, 0, Tones::of(ui).panel);

        let ink = theme::ink(ui, wall.turn.ink);
        let turn: Rect =
            ui.painter().text(inside.right_center(), Align2::RIGHT_CENTER, &wall.turn.text, font.clone(), ink);
        let line = widgets::one_line(ui, &wall.line.text, font, turn.left() - inside.left() - bar.height());
        let corner = Align2::LEFT_CENTER.align_size_within_rect(line.size(), inside).min;
        ui.painter().galley(corner, line, theme::ink(ui, wall.line.ink));
        ui.scope_builder(UiBuilder::new().max_rect(table), |ui| {
            let shown = self.0.show(ui, Backdrop::Map { size: wall.size, view: None }, quarter_turns);
            shown.paint_scaled(&wall.overlay, f64::from(whole.height() / 620.0).max(1.0));
        });
    }
}
