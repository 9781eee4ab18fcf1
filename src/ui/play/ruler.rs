//! The ruler: how far, is it blocked, and do these two lines cross?

use egui::Ui;

use crate::app::{Intent, Prompt};
use crate::geometry::{Hex, Position, TablePoint};
use crate::overlay::{self, Ink, Overlay, Pen, Rank, Symbol};
use crate::rules::{Command, Feature, Notation};
use crate::text::counted;
use crate::ui::mat_form::MatForm;
use crate::ui::requests::{Mouse, Play, Tool};
use crate::ui::{Requests, widgets};
use crate::view::gestures;

const NAMES: [&str; 4] = ["A", "B", "C", "D"];

#[derive(Default)]
pub struct Ruler {
    /// The first line runs from A to B, and the second from C to D.
    ends: [Option<Position>; 4],
    typed: [String; 4],
    dragged: Option<usize>,
    marking_rocks: bool,
    mat: MatForm,
}

impl Ruler {
    fn line(&self, index: usize) -> Option<[Position; 2]> {
        Some([self.ends[2 * index]?, self.ends[2 * index + 1]?])
    }

    fn crossing(&self) -> Option<Vec<Hex>> {
        Some(gestures::crossing(self.line(0)?, self.line(1)?))
    }

    fn put(&mut self, play: Play, end: usize, place: Position) {
        self.ends[end] = Some(place);
        self.typed[end] = play.notation().place(place);
    }

    fn clear(&mut self) {
        (self.ends, self.typed) = Default::default();
    }

    fn draw(&self, play: Play, next: Option<Position>, overlay: &mut Overlay) {
        let grid = &play.session.mat.grid;
        for (index, pair) in self.ends.chunks(2).enumerate() {
            let Some((from, to)) = pair[0].zip(pair[1].or(next)) else { continue };
            let ends = [from, to].map(|end| grid.point_of(end));
            for hex in gestures::course_along([from, to]) {
                overlay.fill_hex(grid, hex, if index == 0 { Ink::Accent } else { Ink::Dust }, 0.2);
            }
            overlay::line_of_sight(overlay, grid, ends, &play.session.now().sight(from.hex(), to.hex()), 1.0);
            overlay.label(ends[0].towards(ends[1], 0.4), distance(play, [from, to]), Ink::Plain, Rank::Focus);
        }
        for hex in self.crossing().into_iter().flatten() {
            overlay.outline_hex(grid, hex, Pen::bold(Ink::Warning));
            overlay.symbol(Symbol::Burst, grid.centre_of(hex), 0.5 * grid.hex_mm, Ink::Warning);
        }
        for (end, name) in self.ends.iter().zip(NAMES) {
            if let Some(end) = end {
                overlay.symbol(Symbol::Dot, grid.point_of(*end), 8.0, Ink::Accent);
                overlay.label(grid.point_of(*end), name, Ink::Accent, Rank::Focus);
            }
        }
    }
}

fn distance(Play { app, session }: Play, [from, to]: [Position; 2]) -> String {
    let hexes = from.hex().distance(to.hex());
    let taped = app.preferences.units.show(session.mat.grid.vector_of(to - from).length());
    if session.now().rules().grid { format!("{}, {taped}", counted(hexes as usize, "hex", "hexes")) } else { taped }
}

fn sight(play: Play, [from, to]: [Position; 2]) -> String {
    let turn = play.session.now();
    let span = turn.rules().length(turn.rules().settle(to) - turn.rules().settle(from));
    turn.tell_of_sight(&turn.sight(from.hex(), to.hex()), span, &play.notation())
}

/// A ship's own place, if the pointer is on one.
fn place_at(play: Play, mouse: &Mouse, point: TablePoint) -> Position {
    mouse.touch(point).ship(play.session).map_or(play.session.mat.grid.position_at(point), |ship| ship.at())
}

impl Tool for Ruler {
    fn prompt(&self, play: Play) -> Prompt {
        match (self.crossing().as_deref(), self.line(0)) {
            _ if self.marking_rocks => Prompt::new("Click the hexes that block").detail("Click one again to clear it."),
            (Some([]), _) => Prompt::new("The two lines do not cross").detail("Drag an end, or click to begin again."),
            (Some([first, more @ ..]), _) => {
                let place = play.notation().place((*first).into());
                let shared = if more.is_empty() { "one hex".to_owned() } else { format!("{} hexes", more.len() + 1) };
                let detail = format!("They share {shared}. Drag an end, or click to begin again.");
                Prompt::new(format!("They cross at {place}")).detail(detail)
            }
            (None, Some(line)) => {
                let status = play.session.now().sight(line[0].hex(), line[1].hex()).status.name();
                let detail = "Drag an end, or click two more points to see whether the lines cross.";
                Prompt::new(format!("{}: {status}", distance(play, line))).detail(detail)
            }
            (None, None) if self.ends[0].is_some() => Prompt::new("Click the point to measure to"),
            (None, None) => Prompt::new("Drag to measure, or click two points").detail("Or type places in the panel."),
        }
    }

    fn point(&mut self, play: Play, mouse: &Mouse, overlay: &mut Overlay, out: &mut Requests) {
        let grid = &play.session.mat.grid;
        if let Some(drag) = mouse.drag {
            let is_near = |end: Position| grid.point_of(end).distance(drag.from) <= mouse.slack_mm.max(10.0);
            if drag.began {
                self.dragged = self.ends.iter().position(|end| end.is_some_and(is_near));
                if self.dragged.is_none() && !self.marking_rocks {
                    self.clear();
                    self.put(play, 0, place_at(play, mouse, drag.from));
                    self.dragged = Some(1);
                }
            }
            if let Some(end) = self.dragged {
                self.put(play, end, place_at(play, mouse, drag.to));
            }
        }
        match mouse.click {
            Some(point) if self.marking_rocks => {
                let hex = grid.hex_at(point);
                let feature = play.session.now().terrain().feature_at(hex).is_none().then_some(Feature::Rock);
                out.intent(Command::Paint { hexes: vec![hex], feature });
            }
            Some(point) => {
                if self.ends.iter().all(Option::is_some) {
                    self.clear();
                }
                let free = self.ends.iter().position(Option::is_none).unwrap_or_default();
                self.put(play, free, place_at(play, mouse, point));
            }
            None => {}
        }
        let next = if self.marking_rocks { None } else { mouse.hover.map(|point| place_at(play, mouse, point)) };
        self.draw(play, next, overlay);
    }

    fn holds_drag(&self) -> bool {
        self.dragged.is_some()
    }

    fn shows_shots(&self) -> bool {
        false
    }

    fn title(&self) -> Option<&'static str> {
        Some("Ruler")
    }

    fn controls(&mut self, ui: &mut Ui, play: Play, out: &mut Requests) {
        let Play { app, session } = play;
        for (end, name) in NAMES.into_iter().enumerate() {
            let field = ui.horizontal(|ui| {
                ui.add_sized([14.0, 32.0], egui::Label::new(name));
                // A place from two edges is too long for the panel at the usual size.
                ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
                let (name, width) = (format!("Point {name}"), ui.available_width());
                widgets::field(ui, &name, &mut self.typed[end], "12, 8  or  [3, -2]", width)
            });
            let place = play.notation().parse_place(&self.typed[end]);
            if field.inner.changed() {
                self.ends[end] = place.clone().ok();
                ui.request_repaint();
            }
            if let Err(error) = place
                && !self.typed[end].is_empty()
            {
                widgets::hint(ui, error.to_string());
            }
            if let Some(line) = self.line(end / 2)
                && end % 2 == 1
            {
                ui.label(format!("{}: {}", distance(play, line), sight(play, line)));
            }
        }
        if ui.button("Clear the points").clicked() {
            self.clear();
        }
        if app.activity.is_ruler() {
            ui.checkbox(&mut self.marking_rocks, "Clicks mark obstacles");
            if app.camera.table().is_none() {
                ui.separator();
                self.mat.show(ui);
                match self.mat.mat() {
                    Ok(mat) if mat != session.mat => out.intent(Intent::Measure(mat)),
                    Ok(_) => {}
                    Err(problem) => {
                        widgets::message(ui, Ink::Warning, &problem);
                    }
                }
            }
        }
    }
}
