//! Painting rocks and dust, and dropping planets.

use egui::{Slider, Ui};

use crate::app::Prompt;
use crate::engine::{PlayIntent, Session};
use crate::geometry::Hex;
use crate::overlay::{self, Ink, Overlay, Pen};
use crate::rules::{Command, Feature, HouseRules, Planet};
use crate::ui::requests::{Mouse, Play, Tool};
use crate::ui::{Requests, widgets};
use crate::view::gestures::{Brush, Pigment, Stroke};

const FARTHEST_HEXES: u32 = 1000;

pub struct TerrainBrush {
    brush: Brush,
    stroke: Option<Stroke>,
}

impl Default for TerrainBrush {
    fn default() -> Self {
        Self { brush: Brush { paint: Pigment::Feature(Feature::Rock), radius: 0, planet_radius: 2 }, stroke: None }
    }
}

impl TerrainBrush {
    fn preview(&self, session: &Session, hover: Option<Hex>, overlay: &mut Overlay) {
        let grid = &session.mat.grid;
        if self.brush.paint == Pigment::Planet {
            let planets = hover.map(|centre| Planet { centre, radius: self.brush.planet_radius });
            return planets
                .iter()
                .for_each(|planet| overlay::planet(overlay, grid, planet, session.now().rules().gravity));
        }
        for hex in self.stroke.iter().flat_map(|stroke| &stroke.covered) {
            match self.brush.paint {
                Pigment::Feature(feature) => overlay::painted_hex(overlay, grid, *hex, feature),
                _ => overlay.fill_hex(grid, *hex, Ink::Shade, 0.7),
            }
        }
        for hex in hover.into_iter().flat_map(|centre| centre.within(self.brush.radius)) {
            overlay.outline_hex(grid, hex, Pen::thin(Ink::Accent));
        }
    }
}

impl Tool for TerrainBrush {
    fn prompt(&self, _: Play) -> Prompt {
        let (line, detail) = match self.brush.paint {
            Pigment::Feature(Feature::Rock) => {
                ("Click or drag to lay rocks", "Rocks block shots. Ships fly past them.")
            }
            Pigment::Feature(Feature::Dust) => {
                ("Click or drag to lay dust", "Dust gives cover from shots that pass through it.")
            }
            Pigment::Planet => ("Click where the planet goes", "A planet blocks shots, and a ship can crash into it."),
            Pigment::Nothing => ("Click or drag to clear terrain", "Touching a planet takes all of it away."),
        };
        Prompt::new(line).detail(detail)
    }

    fn point(&mut self, Play { session, .. }: Play, mouse: &Mouse, overlay: &mut Overlay, out: &mut Requests) {
        // Near the horizon of a camera's view a pixel spans any number of hexes.
        let hex_at =
            |point| Some(session.mat.grid.hex_at(point)).filter(|hex| hex.distance(Hex::default()) <= FARTHEST_HEXES);
        let drag = if self.brush.paint == Pigment::Planet { None } else { mouse.drag };
        let ends = drag.map(|drag| [drag.from, drag.to]).or(mouse.click.map(|point| [point; 2]));
        if let Some([Some(from), Some(to)]) = ends.map(|ends| ends.map(hex_at)) {
            self.stroke.get_or_insert_with(|| Stroke::new(from)).extend_to(to, self.brush);
        }
        self.preview(session, mouse.hover.and_then(hex_at), overlay);
        if let Some(stroke) = self.stroke.take_if(|_| drag.is_none_or(|drag| drag.ended)) {
            out.intent(PlayIntent::Commands(stroke.commands(self.brush, session.now().terrain())));
        }
    }

    fn holds_drag(&self) -> bool {
        self.brush.paint != Pigment::Planet
    }

    fn title(&self) -> Option<&'static str> {
        Some("Terrain")
    }

    fn controls(&mut self, ui: &mut Ui, play: Play, out: &mut Requests) {
        let paints = [
            (Pigment::Feature(Feature::Rock), "Rock"),
            (Pigment::Feature(Feature::Dust), "Dust"),
            (Pigment::Planet, "Planet"),
            (Pigment::Nothing, "Clear"),
        ];
        widgets::choice(ui, &mut self.brush.paint, &paints);
        if self.brush.paint != Pigment::Planet {
            widgets::caption(ui, "Brush");
            widgets::choice(ui, &mut self.brush.radius, &[(0, "1 hex"), (1, "7 hexes"), (2, "19 hexes")]);
            return;
        }
        ui.add(Slider::new(&mut self.brush.planet_radius, 0..=10).text("Radius in hexes"));
        let rules = *play.session.now().rules();
        let mut gravity = rules.gravity;
        if ui.checkbox(&mut gravity, "Planets have gravity").changed() {
            out.intent(Command::SetRules(HouseRules { gravity, ..rules }));
        }
    }
}
