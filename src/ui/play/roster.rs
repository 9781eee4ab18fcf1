//! Every ship's speed and heading, and whether it has moved.

use egui::{Align2, FontId, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};

use crate::engine::PlayIntent;
use crate::overlay::{Ink, Liveries, Livery};
use crate::rules::Ship;
use crate::ui::requests::Play;
use crate::ui::table_view::Mapping;
use crate::ui::{Requests, theme, widgets};

/// More ships than this stand in two columns, so that two dozen fit without scrolling.
const MOST_IN_ONE_COLUMN: usize = 8;

pub(super) fn show(ui: &mut Ui, play: Play, mapping: Option<&Mapping>, out: &mut Requests) {
    let turn = play.session.shown();
    let liveries = Liveries::new(turn);
    let mut ships: Vec<&Ship> = turn.ships().collect();
    let sides = turn.sides();
    ships.sort_by_cached_key(|ship| sides.iter().position(|side| *side == ship.profile.side));
    let wide = ships.len() <= MOST_IN_ONE_COLUMN;
    let rows = if wide { ships.len() } else { ships.len().div_ceil(2) };
    ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
    ui.columns(if wide { 1 } else { 2 }, |columns| {
        for (ui, ships) in columns.iter_mut().zip(ships.chunks(rows.max(1))) {
            for ship in ships {
                let heading = mapping.and_then(|mapping| heading(play, mapping, ship));
                if (Row { play, ship, livery: liveries.of(ship), heading, wide }).clicked(ui) {
                    out.intent(PlayIntent::Select(Some(ship.id)));
                }
            }
        }
    });
}

/// The way that a ship is going on the screen, unless it is at rest.
fn heading(play: Play, mapping: &Mapping, ship: &Ship) -> Option<Vec2> {
    let (grid, velocity) = (&play.session.mat.grid, ship.state().velocity);
    let (at, along) = (play.session.mat.size.centre(), grid.vector_of(velocity));
    let ahead = at + along * (50.0 / along.length());
    (!velocity.is_zero()).then(|| (mapping.pos_of(ahead) - mapping.pos_of(at)).normalized())
}

struct Row<'a> {
    play: Play<'a>,
    ship: &'a Ship,
    livery: Livery,
    heading: Option<Vec2>,
    wide: bool,
}

impl Row<'_> {
    fn clicked(&self, ui: &mut Ui) -> bool {
        let Play { session, .. } = self.play;
        let size = vec2(ui.available_width(), if self.wide { 30.0 } else { 25.0 });
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let in_focus = session.focus().is_some_and(|focus| focus.id == self.ship.id);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, in_focus, self.description()));
        if ui.is_rect_visible(rect) {
            widgets::row_background(ui, &response, in_focus);
            self.paint(ui, rect.shrink2(vec2(6.0, 0.0)));
        }
        response.on_hover_ui(|ui| drop(ui.label(self.description()))).clicked()
    }

    fn description(&self) -> String {
        let course = self.heading.map_or("at rest".to_owned(), |heading| {
            let hour = (heading.x.atan2(-heading.y).to_degrees() / 30.0).round() as i32;
            let speed = self.play.session.shown().speed(self.ship);
            format!("speed {speed} towards {} o’clock", (hour + 11).rem_euclid(12) + 1)
        });
        format!("{}, {course}, {}", self.ship.name(), self.progress().1)
    }

    fn progress(&self) -> (&'static str, &'static str, Ink) {
        match &self.ship.moved {
            Some(made) if made.unsure => ("?", "unsure", Ink::Warning),
            Some(_) => ("✓", "moved", Ink::Good),
            None => ("○", "to move", Ink::Quiet),
        }
    }

    fn paint(&self, ui: &Ui, rect: Rect) {
        let (painter, text) = (ui.painter(), theme::ink(ui, Ink::Plain));
        let at = |from_right: f32| pos2(rect.right() - from_right, rect.center().y);
        let (sign, word, ink) = self.progress();
        let (progress, progress_width) = if self.wide { (format!("{sign} {word}"), 76.0) } else { (sign.into(), 13.0) };
        let small = FontId::proportional(theme::SMALL);
        painter.text(at(progress_width), Align2::LEFT_CENTER, progress, small, theme::ink(ui, ink));
        let dial = at(progress_width + if self.wide { 24.0 } else { 14.0 });
        match self.heading {
            Some(heading) => {
                let stroke = Stroke::new(1.6, text);
                let (tip, back) = (dial + 7.0 * heading, dial + 2.0 * heading);
                painter.line_segment([dial - 7.0 * heading, tip], stroke);
                painter.line(vec![back + 4.0 * heading.rot90(), tip, back - 4.0 * heading.rot90()], stroke);
            }
            None => drop(painter.circle_filled(dial, 2.0, text)),
        }
        let speed = self.play.session.shown().speed(self.ship).to_string();
        let speed = if self.wide { format!("speed {speed}") } else { speed };
        let font = FontId::proportional(theme::BODY - 1.0);
        let speed = painter.text(dial - vec2(13.0, 0.0), Align2::RIGHT_CENTER, speed, font, text);
        let badge = Rect::from_center_size(rect.left_center() + vec2(7.0, 0.0), Vec2::splat(14.0));
        widgets::paint_badge(ui, badge, self.livery.badge, self.livery.ink);
        let left = badge.right() + 6.0;
        let name = widgets::one_line(ui, self.ship.name(), theme::bold(theme::BODY), speed.left() - left - 4.0);
        painter.galley(pos2(left, rect.center().y - name.size().y / 2.0), name, text);
    }
}
