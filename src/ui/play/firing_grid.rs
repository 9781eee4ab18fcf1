//! Draws who can shoot whom, and takes the damage of the shot that is picked.

use egui::{Align2, Button, FontId, Panel, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::ship_card;
use crate::overlay::{Ink, Liveries};
use crate::rules::ShipId;
use crate::ui::requests::Play;
use crate::ui::theme::{self, Tones};
use crate::ui::{Requests, widgets};
use crate::view::{FiringCell, FiringSection, Gesture, ScreenIntent, Viewer};

const NAME_WIDTH: f32 = 92.0;
const CELL: Vec2 = vec2(54.0, 34.0);
/// The strip below the grid keeps its height, so that no cell moves under the pointer.
const STRIP_HEIGHT: f32 = 132.0;

#[derive(Default)]
pub(super) struct FiringGrid {
    /// Each is a shooter and its target.
    picked: Option<(ShipId, ShipId)>,
    pointed_at: Option<(ShipId, ShipId)>,
    damage: String,
    problem: Option<String>,
    wants_focus: bool,
}

/// The width that shows every column.
pub(super) fn full_width(play: Play) -> f32 {
    let columns = play.viewer().firing_sections().iter().map(|section| section.targets.len()).max();
    NAME_WIDTH + CELL.x * columns.unwrap_or(0) as f32
}

impl FiringGrid {
    pub fn pick(&mut self, from: ShipId, to: ShipId) {
        *self = Self { picked: Some((from, to)), wants_focus: true, ..Self::default() };
    }

    /// The one shot that the table is to show.
    pub fn gesture(&self) -> Option<Gesture> {
        self.pointed_at.or(self.picked).map(|(from, to)| Gesture::Targeting(from, to))
    }

    pub fn show(&mut self, ui: &mut Ui, play: Play, out: &mut Requests) {
        let sections = play.viewer().firing_sections();
        if sections.is_empty() {
            widgets::hint(ui, "No ship has an enemy to fire at.");
            return;
        }
        let frame = widgets::panel(ui, egui::Margin { top: 8, ..egui::Margin::ZERO });
        Panel::bottom("shot")
            .exact_size(STRIP_HEIGHT)
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| self.strip(ui, play, out));
        let pointed_before = self.pointed_at.take();
        ScrollArea::both().auto_shrink(false).show_viewport(ui, |ui, viewport| {
            let height = |section: &FiringSection| CELL.y * (section.shooters.len() + 1) as f32;
            let (origin, mut top) = (ui.max_rect().min, 0.0);
            ui.set_min_size(vec2(full_width(play), sections.iter().map(height).sum()));
            for section in &sections {
                let whole = Rect::from_min_size(origin + vec2(0.0, top), vec2(f32::INFINITY, height(section)));
                self.section(ui, play.viewer(), section, [whole, viewport.translate(origin.to_vec2())], out);
                top += height(section);
            }
        });
        if self.pointed_at != pointed_before {
            ui.request_repaint();
        }
    }

    /// Only what is in `view` is worked out. The names stay at its edges while the cells scroll beneath them.
    fn section(
        &mut self,
        ui: &mut Ui,
        viewer: Viewer,
        section: &FiringSection,
        [whole, view]: [Rect; 2],
        out: &mut Requests,
    ) {
        if !whole.intersects(view) {
            return;
        }
        let cells = whole.min + vec2(NAME_WIDTH, CELL.y);
        let names = pos2(view.left(), view.top().clamp(whole.top(), whole.bottom() - CELL.y));
        let in_view = |from: f32, to: f32, size: f32, count: usize| {
            ((from / size).max(0.0) as usize).min(count)..((to / size).ceil().max(0.0) as usize).min(count)
        };
        let columns = in_view(view.left() - whole.left(), view.right() - cells.x, CELL.x, section.targets.len());
        let rows = in_view(view.top() - cells.y, view.bottom() - cells.y, CELL.y, section.shooters.len());
        let (liveries, panel) = (Liveries::new(viewer.session.shown()), Tones::of(ui).panel);
        for row in rows {
            let (ship, top) = (section.shooters[row], cells.y + CELL.y * row as f32);
            for (cell, column) in
                viewer.firing_cells(ship, &section.targets[columns.clone()]).iter().zip(columns.clone())
            {
                self.cell(ui, ship.id, cell, Rect::from_min_size(pos2(cells.x + CELL.x * column as f32, top), CELL));
            }
            let (shooter, rect) =
                (viewer.shooter(ship, &liveries), Rect::from_min_size(pos2(names.x, top), vec2(NAME_WIDTH, CELL.y)));
            let response = control(ui, rect, &shooter.look.name);
            ui.painter().rect_filled(rect, 0, panel);
            widgets::row_background(ui, &response, viewer.session.selected().is_some_and(|it| it.id == ship.id));
            let (tick, ink) = if shooter.has_fired { ("✓ ", Ink::Quiet) } else { ("", shooter.livery.ink) };
            paint_name(ui, rect.shrink(4.0), Align2::LEFT_CENTER, &format!("{tick}{}", ship.name()), ink);
            if response.clicked() {
                self.picked = None;
                out.pressed(&shooter.look);
            }
        }
        let heading = Rect::from_min_size(names, vec2(view.width(), CELL.y));
        ui.interact(heading, ui.scope_id().with(("targets", section.shooters[0].id)), Sense::hover());
        ui.painter().rect_filled(heading, 0, panel);
        for column in columns.filter(|column| cells.x + CELL.x * (*column as f32 + 0.5) > names.x + NAME_WIDTH) {
            let (target, corner) = (section.targets[column], pos2(cells.x + CELL.x * column as f32, names.y));
            paint_name(
                ui,
                Rect::from_min_size(corner, CELL).shrink(2.0),
                Align2::CENTER_BOTTOM,
                target.name(),
                liveries.of(target).ink,
            );
        }
    }

    fn cell(&mut self, ui: &Ui, shooter: ShipId, cell: &FiringCell, rect: Rect) {
        let (shot, name) = ((shooter, cell.target), format!("{}: {}", cell.point.name, cell.verdict.text));
        let (response, ink) = (control(ui, rect.shrink(1.0), &name), theme::ink(ui, cell.verdict.ink));
        if cell.verdict.ink != Ink::Quiet {
            ui.painter().rect_filled(response.rect, theme::ROUNDING - 2, ink.gamma_multiply(0.13));
        }
        widgets::row_background(ui, &response, self.picked == Some(shot));
        let [range, word] = &cell.brief;
        ui.painter().text(rect.center() + vec2(0.0, 3.0), Align2::CENTER_BOTTOM, range, theme::bold(theme::SMALL), ink);
        ui.painter().text(rect.center() + vec2(0.0, 2.0), Align2::CENTER_TOP, word, FontId::proportional(11.0), ink);
        if response.clicked() {
            self.pick(shot.0, shot.1);
            ui.request_repaint();
        } else if response.hovered() {
            self.pointed_at = Some(shot);
        }
    }

    /// All about the shot that is picked, or else the one that is pointed at.
    fn strip(&mut self, ui: &mut Ui, play: Play, out: &mut Requests) {
        let turn = play.session.shown();
        let in_play = |(from, to)| turn.ship(from).zip(turn.ship(to)).filter(|(from, to)| !from.removed && !to.removed);
        self.picked.take_if(|shot| in_play(*shot).is_none());
        let Some((shooter, target)) = self.picked.or(self.pointed_at).and_then(in_play) else {
            widgets::hint(
                ui,
                "Each row is a shooter. Point at a cell to see the shot, and click it to type the damage.",
            );
            return;
        };
        let viewer = Viewer { gesture: &Gesture::Targeting(shooter.id, target.id), ..play.viewer() };
        let Some(cell) = viewer.firing_cells(shooter, &[target]).pop() else { return };
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 22.0;
        ui.horizontal(|ui| {
            ui.add(egui::Label::new(widgets::strong(&cell.point.name, theme::BODY)).truncate());
            ui.colored_label(theme::ink(ui, cell.verdict.ink), &cell.verdict.text);
        });
        let figures =
            [Some(cell.figures.as_str()), cell.why.as_deref()].into_iter().flatten().collect::<Vec<_>>().join("; ");
        let figures = egui::RichText::new(self.problem.as_ref().unwrap_or(&figures)).small();
        ui.add(egui::Label::new(if self.problem.is_some() { figures } else { figures.weak() }).truncate());
        ship_card::weapons(ui, &viewer.weapons(shooter), out);
        if self.picked.is_some() {
            ui.horizontal(|ui| self.controls(ui, &cell, out));
        }
    }

    fn controls(&mut self, ui: &mut Ui, cell: &FiringCell, out: &mut Requests) {
        if let Some(declare) = &cell.declare {
            out.press(ui, declare, Button::new(&declare.label));
        }
        let Some(fire) = &cell.fire else { return };
        let field = widgets::field(ui, &fire.set.name, &mut self.damage, "Damage, or 0 for a miss", 190.0);
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        let is_pressed = ui.add(widgets::primary(ui, &fire.set.label)).clicked() || widgets::entered(&field);
        if let (true, Some(&ScreenIntent::Type(typed, ship))) = (is_pressed, fire.set.intent()) {
            match typed.command(ship, &self.damage) {
                Ok(command) => {
                    out.intent(command);
                    *self = Self::default();
                }
                Err(problem) => (self.problem, self.wants_focus) = (Some(problem), true),
            }
        }
    }
}

fn control(ui: &Ui, rect: Rect, name: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response
}

fn paint_name(ui: &Ui, room: Rect, align: Align2, name: &str, ink: Ink) {
    let galley = widgets::one_line(ui, name, theme::bold(theme::SMALL - 1.0), room.width());
    ui.painter().galley(align.align_size_within_rect(galley.size(), room).min, galley, theme::ink(ui, ink));
}
