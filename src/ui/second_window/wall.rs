//! Draws the wall display.

use egui::{Align2, Rect, Ui, UiBuilder, vec2};

use crate::overlay::Ink;
use crate::ui::table_view::{Backdrop, TableView};
use crate::ui::theme::{self, Tones};
use crate::ui::widgets;
use crate::view::{Wall, WallSide};

/// Of the width, on each side. That is about what a 4:3 mat leaves of a wide screen.
const MARGIN_SHARE: f32 = 0.135;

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
        ui.painter().rect_filled(table, 0, Tones::of(ui).backdrop);
        let margin = (MARGIN_SHARE * table.width()).round();
        let (left, right) = wall.sides.split_at(wall.sides.len().div_ceil(2));
        fleets(ui, table.with_max_x(table.left() + margin), left);
        fleets(ui, table.with_min_x(table.right() - margin), right);
        ui.scope_builder(UiBuilder::new().max_rect(table.shrink2(vec2(margin, 0.0))), |ui| {
            let shown = self.0.show(ui, Backdrop::Map { size: wall.size, view: None }, quarter_turns);
            shown.paint_scaled(&wall.overlay, f64::from(whole.height() / 620.0).max(1.0));
        });
    }
}

/// The rows shrink to fit, down to a size below which the last are left out.
fn fleets(ui: &Ui, room: Rect, sides: &[WallSide]) {
    let rows: usize = sides.iter().map(|side| side.ships.len() + 3).sum();
    let height = (room.height() / rows as f32).clamp(room.height() / 44.0, room.height() / 18.0);
    let mut row = Rect::from_min_size(room.min, vec2(room.width(), height)).shrink2(vec2(0.3 * height, 0.0));
    let (painter, down) = (ui.painter_at(room), vec2(0.0, height));
    let write = |text: &str, row: Rect, align: Align2, size: f32, ink: Ink| {
        let galley = widgets::one_line(ui, text, theme::bold((size * height).round()), row.width());
        let place = align.align_size_within_rect(galley.size(), row);
        painter.galley(place.min, galley, theme::ink(ui, ink));
        place
    };
    for side in sides {
        row = row.translate(down * 0.5);
        write(&side.name, row, Align2::LEFT_CENTER, 0.75, side.livery.ink);
        row = row.translate(down);
        side.state.iter().for_each(|state| _ = write(&state.text, row, Align2::LEFT_TOP, 0.55, state.ink));
        for ship in &side.ships {
            row = row.translate(down);
            let sign = write(&ship.state.text, row, Align2::LEFT_CENTER, 0.5, ship.state.ink);
            let damage = write(&ship.damage, row, Align2::RIGHT_CENTER, 0.42, Ink::Danger);
            let name = Rect::from_x_y_ranges(sign.left() + 0.65 * height..=damage.left() - 2.0, row.y_range());
            write(&ship.name, name, Align2::LEFT_CENTER, 0.5, Ink::Plain);
            let bar = Rect::from_min_size(
                row.left_bottom() - down * 0.1,
                vec2(ship.damage_share * row.width(), 0.07 * height),
            );
            painter.rect_filled(bar, 0, theme::ink(ui, Ink::Danger));
        }
        row = row.translate(down * 1.5);
    }
}
