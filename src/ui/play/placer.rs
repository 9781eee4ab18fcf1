//! The mouse's way of choosing a place for one of a ship's actions: it hovers to see, and clicks to do.

use egui::Ui;

use crate::app::Prompt;
use crate::engine::PlayIntent;
use crate::geometry::TablePoint;
use crate::overlay::Overlay;
use crate::ui::requests::{Mouse, Play, Tool};
use crate::ui::tactics::ship_form;
use crate::ui::{Requests, widgets};
use crate::view::gestures::{USUAL_FIGHTER, USUAL_MISSILE, usual_craft};
use crate::view::{Gesture, PlaceFor, Placing, Viewer};

pub struct Placer {
    placing: Placing,
    hover: Option<TablePoint>,
}

impl Placer {
    pub fn new(placing: Placing) -> Self {
        Self { placing, hover: None }
    }
}

impl Tool for Placer {
    fn prompt(&self, play: Play) -> Prompt {
        Viewer { gesture: &self.gesture(), ..play.viewer() }.prompt().widen()
    }

    fn gesture(&self) -> Gesture {
        Gesture::Placing(self.placing.clone(), self.hover)
    }

    fn point(&mut self, Play { session, .. }: Play, mouse: &Mouse, _: &mut Overlay, out: &mut Requests) {
        if self.placing.subject(session).is_none() {
            return out.put_tool_down();
        }
        self.hover = mouse.hover;
        let Some(command) = mouse.click.and_then(|point| self.placing.command(session, point)) else { return };
        let game = session.history.game();
        let is_allowed = game.decide(&command).is_ok();
        out.intent(command);
        match self.placing.what {
            // A path is often bent more than once.
            PlaceFor::Path => {}
            _ if !is_allowed => {}
            PlaceFor::Craft(_) => {
                out.intent(PlayIntent::Select(Some(game.next_id())));
                out.put_tool_down();
            }
            PlaceFor::Ship | PlaceFor::Marker | PlaceFor::Facing => out.put_tool_down(),
        }
    }

    fn title(&self) -> Option<&'static str> {
        matches!(self.placing.what, PlaceFor::Craft(_)).then_some("Launch")
    }

    fn controls(&mut self, ui: &mut Ui, play: Play, _: &mut Requests) {
        let PlaceFor::Craft(craft) = &mut self.placing.what else { return };
        let was_missile = craft.kind.is_missile();
        ship_form::kind(ui, craft, &[USUAL_MISSILE, USUAL_FIGHTER]);
        if craft.kind.is_missile() != was_missile {
            *craft = usual_craft(play.session.now(), craft, craft.kind);
        }
        ship_form::name(ui, craft);
        ship_form::figures(ui, craft);
        widgets::hint(ui, "It always flies at this speed, so its thrust only steers.");
    }
}
