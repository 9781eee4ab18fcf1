//! Draws the roster, in as many columns as it needs.

use egui::{Align2, FontId, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};

use crate::geometry::{TablePoint, TableVector};
use crate::overlay::Ink;
use crate::ui::requests::Play;
use crate::ui::table_view::Mapping;
use crate::ui::{Requests, theme, widgets};
use crate::view::RosterRow;

/// More ships than this stand in two columns, so that two dozen fit without scrolling.
const MOST_IN_ONE_COLUMN: usize = 8;
const NARROW_ROW_HEIGHT: f32 = 23.0;
/// What a narrow row needs besides the name: its badge and tick, and then its speed and heading.
const FIXED_WIDTH: f32 = 48.0;
const MOTION_WIDTH: f32 = 44.0;
const LEAST_NAME_SIZE: f32 = 12.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowForm {
    Wide,
    Narrow,
    /// Long names take the place of speed and heading, which the table shows too.
    NameOnly,
}

pub(super) fn show(ui: &mut Ui, play: Play, mapping: Option<&Mapping>, most_height: f32, out: &mut Requests) {
    let ships = play.viewer().roster();
    let name_width =
        |ship: &RosterRow| widgets::one_line(ui, &ship.choose.label, theme::bold(theme::BODY - 1.0), f32::MAX).size().x;
    let longest = ships.iter().take(200).map(name_width).fold(0.0, f32::max);
    let speed_width = if play.session.shown().rules().grid { 0.0 } else { 30.0 };
    let (form, height) = match ships.len() {
        0..=MOST_IN_ONE_COLUMN => (RowForm::Wide, 30.0),
        _ if longest + FIXED_WIDTH + MOTION_WIDTH + speed_width <= ui.available_width() / 2.0 => {
            (RowForm::Narrow, NARROW_ROW_HEIGHT)
        }
        count if count as f32 * NARROW_ROW_HEIGHT <= most_height => (RowForm::Wide, NARROW_ROW_HEIGHT),
        _ => (RowForm::NameOnly, NARROW_ROW_HEIGHT),
    };
    let columns = if form == RowForm::Wide { 1 } else { 2 };
    ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
    ui.columns(columns, |uis| {
        for (ui, ships) in uis.iter_mut().zip(ships.chunks(ships.len().div_ceil(columns).max(1))) {
            for ship in ships {
                let centre = play.session.mat.size.centre();
                let heading = mapping.zip(ship.heading).map(|(mapping, along)| on_screen(mapping, centre, along));
                if (PaintedRow { ship, heading, form }).clicked(ui, height) {
                    out.pressed(&ship.choose);
                }
            }
        }
    });
}

/// The way that `along` points on the screen, near `at`.
fn on_screen(mapping: &Mapping, at: TablePoint, along: TableVector) -> Vec2 {
    (mapping.pos_of(at + along * (50.0 / along.length())) - mapping.pos_of(at)).normalized()
}

struct PaintedRow<'a> {
    ship: &'a RosterRow,
    heading: Option<Vec2>,
    form: RowForm,
}

impl PaintedRow<'_> {
    fn clicked(&self, ui: &mut Ui, height: f32) -> bool {
        let size = vec2(ui.available_width(), height);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let in_focus = self.ship.in_focus;
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, in_focus, self.description()));
        if ui.is_rect_visible(rect) {
            widgets::row_background(ui, &response, in_focus);
            self.paint(ui, rect.shrink2(vec2(6.0, 0.0)));
        }
        response
            .on_hover_ui(|ui| {
                ui.label(self.description());
            })
            .clicked()
    }

    fn description(&self) -> String {
        let hour = |heading: Vec2| {
            let hour = (heading.x.atan2(-heading.y).to_degrees() / 30.0).round() as i32;
            (hour + 11).rem_euclid(12) as u8 + 1
        };
        self.ship.description(self.heading.map(hour))
    }

    fn paint(&self, ui: &Ui, rect: Rect) {
        let (sign, word, ink) = (self.ship.state_sign, &self.ship.state.text, self.ship.state.ink);
        let (progress, width) =
            if self.form == RowForm::Wide { (format!("{sign} {word}"), 72.0) } else { (sign.into(), 13.0) };
        let mut right = rect.right() - width;
        let small = FontId::proportional(theme::SMALL);
        ui.painter().text(pos2(right, rect.center().y), Align2::LEFT_CENTER, progress, small, theme::ink(ui, ink));
        if self.form != RowForm::NameOnly && !self.ship.is_lost {
            right = self.paint_motion(ui, pos2(right - 16.0, rect.center().y));
        }
        let badge = Rect::from_center_size(rect.left_center() + vec2(7.0, 0.0), Vec2::splat(14.0));
        widgets::paint_badge(ui, badge, self.ship.livery.badge, self.ship.livery.ink);
        self.paint_name(ui, Rect::from_x_y_ranges(badge.right() + 5.0..=right - 3.0, rect.y_range()));
    }

    /// Returns its left edge.
    fn paint_motion(&self, ui: &Ui, dial: egui::Pos2) -> f32 {
        let (painter, text) = (ui.painter(), theme::ink(ui, Ink::Plain));
        match self.heading {
            Some(heading) => {
                let stroke = Stroke::new(1.6, text);
                let (tip, back) = (dial + 7.0 * heading, dial + 2.0 * heading);
                painter.line_segment([dial - 7.0 * heading, tip], stroke);
                painter.line(vec![back + 4.0 * heading.rot90(), tip, back - 4.0 * heading.rot90()], stroke);
            }
            None => {
                painter.circle_filled(dial, 2.0, text);
            }
        }
        painter
            .text(
                dial - vec2(13.0, 0.0),
                Align2::RIGHT_CENTER,
                &self.ship.speed_figure,
                FontId::proportional(theme::BODY - 1.0),
                text,
            )
            .left()
    }

    /// A long name shrinks before it is cut. Damage is a bar beneath it.
    fn paint_name(&self, ui: &Ui, room: Rect) {
        let in_size = |size: f32| widgets::one_line(ui, &self.ship.choose.label, theme::bold(size), room.width());
        let mut sizes = (1..).map(|step| theme::BODY - step as f32).take_while(|size| *size > LEAST_NAME_SIZE);
        let name = sizes
            .find_map(|size| Some(in_size(size)).filter(|name| !name.elided))
            .unwrap_or_else(|| in_size(LEAST_NAME_SIZE));
        let (painter, colour) = (ui.painter(), theme::ink(ui, if self.ship.is_lost { Ink::Quiet } else { Ink::Plain }));
        let place = Align2::LEFT_CENTER.align_size_within_rect(name.size(), room);
        painter.galley(place.min, name, colour);
        let share = self.ship.damage_share;
        if self.ship.is_lost {
            painter.hline(place.x_range(), place.center().y, Stroke::new(1.0, colour));
        } else if share > 0.0 {
            let danger = theme::ink(ui, Ink::Danger);
            for (share, colour) in [(1.0, danger.gamma_multiply(0.25)), (share, danger)] {
                painter.hline(
                    room.left()..=room.left() + share * room.width().min(90.0),
                    room.bottom() - 2.0,
                    Stroke::new(2.0, colour),
                );
            }
        }
    }
}
