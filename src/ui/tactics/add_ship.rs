//! Bringing new ships into play: one click for the ship, and one for its drift marker.

use egui::Ui;

use super::ship_form;
use crate::app::Prompt;
use crate::engine::Session;
use crate::geometry::{Position, TablePoint};
use crate::overlay::{self, Ink, Overlay};
use crate::rules::{Command, Kind, Profile, Turn};
use crate::ui::Requests;
use crate::ui::requests::{Mouse, Play, Tool};
use crate::view::gestures::{USUAL_FIGHTER, USUAL_MISSILE, adding};

pub struct ShipAdder {
    profile: Profile,
    fuel: Option<u32>,
    /// The name that was suggested. While the player leaves it alone, it follows the side and the fleet.
    suggested: String,
    at: Option<Position>,
}

impl ShipAdder {
    /// The new ship starts out like the one in focus.
    pub fn new(session: &Session) -> Self {
        let like = session.focus().or(session.now().ships().next());
        let profile =
            like.map_or_else(|| Profile::new("", "Red"), |ship| Profile { alliance: None, ..ship.profile.clone() });
        let mut adder = Self { suggested: profile.name.clone(), profile, fuel: None, at: None };
        adder.suggest_name(session.now());
        adder
    }

    fn suggest_name(&mut self, turn: &Turn) {
        let initial: String = self.profile.side.trim().chars().take(1).flat_map(char::to_uppercase).collect();
        if self.profile.name == self.suggested {
            self.suggested = turn.free_name(&initial);
            self.profile.name.clone_from(&self.suggested);
        }
    }

    fn command(&self, turn: &Turn, place: Position) -> Command {
        adding(turn, self.profile.clone(), self.fuel, self.at.unwrap_or(place), place)
    }
}

impl Tool for ShipAdder {
    fn prompt(&self, Play { session, .. }: Play) -> Prompt {
        let name = self.profile.name.trim();
        match (session.history.game().decide(&self.command(session.now(), Position::default())), self.at) {
            (Err(refusal), _) => Prompt::new(refusal.to_string()).ink(Ink::Warning),
            (Ok(_), None) => {
                Prompt::new(format!("Click where {name} stands")).detail("Describe it in the panel first.")
            }
            (Ok(_), Some(_)) if self.profile.kind != Kind::Ship => Prompt::new(format!("Click which way {name} flies")),
            (Ok(_), Some(_)) => Prompt::new(format!("Click where {name}’s drift marker lies"))
                .detail("Click the ship again if it is at rest."),
        }
    }

    fn point(&mut self, Play { session, .. }: Play, mouse: &Mouse, overlay: &mut Overlay, out: &mut Requests) {
        let (turn, game, grid) = (session.now(), session.history.game(), &session.mat.grid);
        self.suggest_name(turn);
        let place = |point: TablePoint| match self.at {
            Some(at) if !turn.rules().grid && grid.point_of(at).distance(point) < mouse.slack_mm => at,
            _ => turn.rules().settle(grid.position_at(point)),
        };
        if let Some(after) = mouse.hover.and_then(|point| game.after(&self.command(turn, place(point))).ok())
            && let Some(ship) = after.now().ship(game.next_id())
        {
            overlay::ghost(overlay, after.now(), &session.mat, ship, ship.state());
        }
        match mouse.click.map(place) {
            Some(place) if self.at.is_none() => self.at = Some(place),
            Some(place) if self.profile.kind == Kind::Ship || self.at != Some(place) => {
                let command = self.command(turn, place);
                if game.decide(&command).is_ok() {
                    (self.at, self.suggested) = (None, self.profile.name.clone());
                }
                out.intent(command);
            }
            _ => {}
        }
    }

    fn title(&self) -> Option<&'static str> {
        Some("Add ships")
    }

    fn controls(&mut self, ui: &mut Ui, play: Play, _: &mut Requests) {
        ship_form::kind(ui, &mut self.profile, &[Kind::Ship, USUAL_FIGHTER, USUAL_MISSILE]);
        ship_form::name(ui, &mut self.profile);
        ship_form::side(ui, &mut self.profile, play.session.now());
        ship_form::figures(ui, &mut self.profile);
        ship_form::fighting(ui, &mut self.profile);
        ship_form::fuel(ui, &mut self.fuel);
    }

    fn shows_shots(&self) -> bool {
        false
    }
}
