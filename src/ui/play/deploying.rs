//! Putting right what the camera proposes, on the picture itself, before it becomes the game.

use egui::Ui;

use crate::app::Prompt;
use crate::engine::PlayIntent;
use crate::follow::{Deployment, DeploymentEdit};
use crate::geometry::TablePoint;
use crate::overlay::{Badge, Ink, Overlay, Pen, SHIP_RADIUS_MM, Symbol};
use crate::rules::{Markers, Turn};
use crate::text::counted;
use crate::ui::requests::{Mouse, Play, Tool};
use crate::ui::{Requests, widgets};
use crate::view::Gesture;
use crate::view::gestures::{DeploymentClick, picked_ship};

/// In hand for as long as a deployment is on show. Putting it down only lets go of what is picked.
#[derive(Default)]
pub struct Deployer {
    picked: Option<TablePoint>,
    /// How many changes the deployment had when it was picked. The next one lets go of it.
    edits: usize,
    /// The picked ship's name, as it is being typed.
    name: String,
    is_dragging: bool,
}

impl Tool for Deployer {
    fn prompt(&self, play: Play) -> Prompt {
        play.app.prompt(play.session, &self.gesture())
    }

    fn gesture(&self) -> Gesture {
        self.picked.map_or(Gesture::None, Gesture::Deploying)
    }

    fn point(&mut self, play: Play, mouse: &Mouse, overlay: &mut Overlay, out: &mut Requests) {
        let Some(proposed) = play.session.deployment() else { return out.put_tool_down() };
        if self.picked.is_some() && self.edits != proposed.edits() {
            return out.put_tool_down();
        }
        match mouse.click.map(|at| mouse.touch(at).click_on_deployment(proposed, self.picked)) {
            Some(DeploymentClick::Pick(at)) => {
                let name = picked_ship(proposed, at).map(|ship| proposed.ships[ship].name.clone()).unwrap_or_default();
                *self = Self { picked: Some(at), edits: proposed.edits(), name, is_dragging: false };
            }
            Some(DeploymentClick::Edit(edit)) => out.intent(PlayIntent::EditDeployment(edit)),
            None => {}
        }
        let edit = mouse.drag.and_then(|drag| mouse.touch(drag.from).drag_on_deployment(proposed, drag.to));
        self.is_dragging = edit.is_some();
        match edit {
            Some(edit) if mouse.drag.is_some_and(|drag| drag.ended) => out.intent(PlayIntent::EditDeployment(edit)),
            Some(DeploymentEdit::Arrow(ship, to)) => overlay.arrow(proposed.ships[ship].at, to, Pen::bold(Ink::Accent)),
            Some(DeploymentEdit::MoveShip(_, to)) => {
                overlay.symbol(Symbol::Target, to, 2.0 * SHIP_RADIUS_MM, Ink::Accent)
            }
            _ => {}
        }
    }

    fn can_be_put_down(&self) -> bool {
        self.picked.is_some()
    }

    fn holds_drag(&self) -> bool {
        self.is_dragging
    }

    fn title(&self) -> Option<&'static str> {
        Some("On the table")
    }

    fn controls(&mut self, ui: &mut Ui, play: Play, out: &mut Requests) {
        let Some(proposed) = play.session.deployment() else { return };
        tally(ui, proposed);
        ui.separator();
        match self.picked.and_then(|at| picked_ship(proposed, at)) {
            Some(ship) => {
                let edit = self.ship_form(ui, proposed, ship, play.session.now());
                edit.into_iter().for_each(|edit| out.intent(PlayIntent::EditDeployment(edit)));
            }
            None => {
                widgets::hint(
                    ui,
                    "Click a ring to rename its ship. Drag a ring on to its model, or the tip of an arrow to its marker.",
                );
                if proposed.markers == Markers::Virtual {
                    widgets::hint(
                        ui,
                        "With no counters, the drift markers are on screen. Each arrow is a ship’s first move.",
                    );
                }
            }
        }
    }
}

impl Deployer {
    fn ship_form(&mut self, ui: &mut Ui, proposed: &Deployment, index: usize, turn: &Turn) -> Option<DeploymentEdit> {
        let (ship, mut edit) = (&proposed.ships[index], None);
        widgets::caption(ui, "Name");
        let field = widgets::field(ui, "Name of this ship", &mut self.name, &ship.name, ui.available_width());
        if proposed.is_taken(self.name.trim(), index, turn) {
            widgets::hint(ui, "Another ship has that name.");
        } else if field.lost_focus() && self.name != ship.name {
            edit = Some(DeploymentEdit::Rename(index, self.name.clone()));
        }
        ui.horizontal_wrapped(|ui| {
            for other in proposed.namesakes(ship, turn).filter(|other| Some(other.id) != ship.known) {
                if ui.button(format!("It is {}", other.name())).clicked() {
                    edit = Some(DeploymentEdit::Name(index, other.id));
                }
            }
        });
        let mut has_moved = ship.has_moved(turn);
        if ui.checkbox(&mut has_moved, "It has moved in this turn").changed() {
            edit = Some(DeploymentEdit::HasMoved(index, has_moved));
        }
        edit
    }
}

fn tally(ui: &mut Ui, proposed: &Deployment) {
    for (index, side) in proposed.sides.iter().enumerate() {
        let count = proposed.ships.iter().filter(|ship| ship.colour == side.colour).count();
        ui.horizontal(|ui| {
            widgets::badge(ui, Badge::of_side(index), Ink::Counter(side.colour));
            ui.add(egui::Label::new(format!("{}: {}", side.name, counted(count, "ship", "ships"))).truncate());
        });
    }
    if !proposed.terrain.is_empty() {
        ui.label(counted(proposed.terrain.len(), "piece of terrain", "pieces of terrain"));
    }
}
