//! Launching a missile or fighters from a ship.

use egui::Ui;

use super::ship_form;
use crate::app::Prompt;
use crate::engine::PlayIntent;
use crate::geometry::TablePoint;
use crate::overlay::{self, Overlay};
use crate::rules::{Command, Profile, Ship, ShipId, Turn};
use crate::ui::requests::{Play, Pointer, Tool};
use crate::ui::{Requests, widgets};
use crate::view::gestures::{USUAL_FIGHTER, USUAL_MISSILE, usual_craft};

pub struct Launcher {
    from: ShipId,
    profile: Profile,
}

impl Launcher {
    pub fn new(turn: &Turn, from: &Ship) -> Self {
        Self { from: from.id, profile: usual_craft(turn, &from.profile, USUAL_MISSILE) }
    }
}

impl Tool for Launcher {
    fn prompt(&self, play: Play) -> Prompt {
        let mother = play.session.now().name_of(self.from);
        Prompt::new(format!("Click which way {} flies", self.profile.name.trim()))
            .detail(format!("It starts where {mother} is, and has its move this turn."))
    }

    fn point(&mut self, Play { session, .. }: Play, pointer: &Pointer, overlay: &mut Overlay, out: &mut Requests) {
        let (turn, game) = (session.now(), session.history.game());
        let Some(mother) = turn.ships().find(|ship| ship.id == self.from) else { return out.put_tool_down() };
        let launch = |point: TablePoint| Command::Launch {
            from: mother.id,
            profile: self.profile.clone(),
            heading: turn.rules().settle(session.mat.grid.position_at(point)) - mother.at(),
        };
        if let Some(after) = pointer.hover.and_then(|point| game.after(&launch(point)).ok())
            && let Some(craft) = after.now().ship(game.next_id())
        {
            overlay::ghost(overlay, after.now(), &session.mat, craft, craft.state());
        }
        if let Some(command) = pointer.click.map(launch) {
            let launched = game.decide(&command).is_ok();
            out.intent(command);
            if launched {
                out.intent(PlayIntent::Select(Some(game.next_id())));
                out.put_tool_down();
            }
        }
    }

    fn title(&self) -> Option<&'static str> {
        Some("Launch")
    }

    fn controls(&mut self, ui: &mut Ui, play: Play, _: &mut Requests) {
        let was_missile = self.profile.kind.is_missile();
        ship_form::kind(ui, &mut self.profile, &[USUAL_MISSILE, USUAL_FIGHTER]);
        if self.profile.kind.is_missile() != was_missile {
            self.profile = usual_craft(play.session.now(), &self.profile, self.profile.kind);
        }
        ship_form::name(ui, &mut self.profile);
        ship_form::figures(ui, &mut self.profile);
        widgets::hint(ui, "It always flies at this speed, so its thrust only steers.");
    }

    fn shows_shots(&self) -> bool {
        false
    }
}
