//! The wall display: the battle on a drawn map, under the one large line.

use egui::{Align2, Rect, Ui, UiBuilder, vec2};

use crate::app::{App, Screen};
use crate::geometry::TableSize;
use crate::overlay::{self, Ink, Overlay};
use crate::ui::table_view::{Backdrop, TableView};
use crate::ui::theme::{self, Tones};
use crate::ui::widgets;
use crate::view::prompt_for;

#[derive(Clone, PartialEq)]
pub(super) struct Wall {
    size: TableSize,
    overlay: Overlay,
    turn: u32,
    line: String,
    ink: Ink,
    quarter_turns: u8,
}

impl Wall {
    /// It shows the present, whatever is being looked back at or aimed in the main window.
    pub fn of(app: &App) -> Option<Self> {
        let session = app.session.as_ref().filter(|_| app.screen == Screen::Play)?.as_onlooker();
        let (turn, preferences) = (session.now(), &app.preferences);
        let focus = turn.last_moved().map(|ship| ship.id);
        let mut overlay = overlay::battle(turn, &session.mat, focus, &preferences.layers);
        overlay.append(crate::view::guidance(&session, preferences.units));
        let prompt = prompt_for(&session, preferences.wording());
        // Nobody clicks a television.
        let is_for_all = session.following().is_some() || session.relaying().is_some() || focus.is_some();
        let line = if is_for_all { prompt.line } else { session.title.clone() };
        let (size, quarter_turns) = (session.mat.size, preferences.quarter_turns);
        Some(Self { size, overlay, turn: turn.number(), line, ink: prompt.ink, quarter_turns })
    }
}

#[derive(Default)]
pub(super) struct WallView(TableView);

impl WallView {
    pub fn show(&mut self, ui: &mut Ui, wall: &Wall) {
        let whole = ui.max_rect();
        let (bar, table) = whole.split_top_bottom_at_fraction(0.1);
        let (inside, font) = (bar.shrink2(vec2(0.3 * bar.height(), 0.0)), theme::bold((0.48 * bar.height()).round()));
        ui.painter().rect_filled(bar, 0, Tones::of(ui).panel);
        let turn = format!("Turn {}", wall.turn);
        let quiet = theme::ink(ui, Ink::Quiet);
        let turn: Rect = ui.painter().text(inside.right_center(), Align2::RIGHT_CENTER, turn, font.clone(), quiet);
        let line = widgets::one_line(ui, &wall.line, font, turn.left() - inside.left() - bar.height());
        let corner = Align2::LEFT_CENTER.align_size_within_rect(line.size(), inside).min;
        ui.painter().galley(corner, line, theme::ink(ui, wall.ink));
        ui.scope_builder(UiBuilder::new().max_rect(table), |ui| {
            let shown = self.0.show(ui, Backdrop::Map { size: wall.size, view: None }, wall.quarter_turns);
            shown.paint_scaled(&wall.overlay, f64::from(whole.height() / 620.0).max(1.0));
        });
    }
}
