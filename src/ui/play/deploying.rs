//! Putting right what the camera proposes, before it becomes the game.

use egui::{ComboBox, RichText, Ui};

use crate::app::{Prompt, side_name};
use crate::colour::Colour;
use crate::engine::PlayIntent;
use crate::follow::{DeploymentEdit, ProposedShip};
use crate::geometry::TablePoint;
use crate::overlay::{self, Ink, Overlay, Pen, SHIP_RADIUS_MM, Symbol};
use crate::rules::{Profile, ShipId};
use crate::text::counted;
use crate::ui::requests::{Mouse, Play, Tool};
use crate::ui::{Requests, theme, widgets};

/// In hand for as long as a deployment is on show.
#[derive(Default)]
pub struct Deployer {
    /// The ship whose arrow is being dragged.
    dragged: Option<usize>,
    adding: bool,
    /// What the pointer is on in the panel, to be picked out on the table.
    pointed_at: Option<TablePoint>,
}

impl Tool for Deployer {
    fn prompt(&self, play: Play) -> Prompt {
        if self.adding { Prompt::new("Click where the ship stands") } else { play.app.prompt(play.session) }
    }

    fn point(&mut self, play: Play, mouse: &Mouse, overlay: &mut Overlay, out: &mut Requests) {
        let Some(deployment) = play.session.deployment() else { return out.put_tool_down() };
        if let Some(at) = self.pointed_at.take() {
            overlay.symbol(Symbol::Target, at, 2.5 * SHIP_RADIUS_MM, Ink::Accent);
        }
        if let Some(at) = mouse.click
            && std::mem::take(&mut self.adding)
        {
            out.intent(PlayIntent::EditDeployment(DeploymentEdit::AddShip(at)));
        }
        let Some(drag) = mouse.drag else { return self.dragged = None };
        if drag.began {
            self.dragged = deployment.ship_at(drag.from, mouse.slack_mm.max(1.5 * SHIP_RADIUS_MM));
        }
        if let Some((index, ship)) = self.dragged.and_then(|index| Some((index, deployment.ships.get(index)?))) {
            overlay.arrow(ship.at, drag.to, Pen::bold(Ink::Accent));
            if drag.ended {
                out.intent(PlayIntent::EditDeployment(DeploymentEdit::Arrow(index, drag.to)));
            }
        }
    }

    fn can_be_put_down(&self) -> bool {
        false
    }

    fn holds_drag(&self) -> bool {
        self.dragged.is_some()
    }

    fn title(&self) -> Option<&'static str> {
        Some("On the table")
    }

    fn controls(&mut self, ui: &mut Ui, play: Play, out: &mut Requests) {
        let Some(deployment) = play.session.deployment() else { return };
        let mut edits = Vec::new();
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        ui.spacing_mut().interact_size.y = 26.0;
        ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
        widgets::hint(ui, "Drag from a ship to its marker. Dropping on another ship’s marker swaps the two.");
        for (index, (ship, identity)) in
            deployment.ships.iter().zip(deployment.identities(play.session.now())).enumerate()
        {
            let row = ui.horizontal_wrapped(|ui| ship_row(ui, play, (index, ship), &identity, &mut edits));
            self.pointed_at = self.pointed_at.or(row.response.contains_pointer().then_some(ship.at));
        }
        self.adding ^= widgets::option(ui, self.adding, "Add a ship").clicked();
        for (index, piece) in deployment.terrain.iter().enumerate() {
            let name = format!("{} {}", if piece.planet.is_some() { "Planet" } else { "Rock" }, index + 1);
            let row = ui.horizontal(|ui| {
                edits.extend(drop_button(ui, &name).then_some(DeploymentEdit::DropTerrain(index)));
                ui.label(format!("{name}, blocking {}", counted(piece.hexes.len(), "hex", "hexes")));
            });
            self.pointed_at = self.pointed_at.or(row.response.contains_pointer().then_some(piece.at));
        }
        edits.into_iter().for_each(|edit| out.intent(PlayIntent::EditDeployment(edit)));
    }
}

fn drop_button(ui: &mut Ui, name: &str) -> bool {
    ui.button("×").on_hover_text("Leave it out").accessible_name(format!("Leave out {name}")).clicked()
}

fn ship_row(
    ui: &mut Ui,
    play: Play,
    (index, ship): (usize, &ProposedShip),
    (id, profile): &(Option<ShipId>, Profile),
    edits: &mut Vec<DeploymentEdit>,
) {
    edits.extend(drop_button(ui, &profile.name).then_some(DeploymentEdit::DropShip(index)));
    let names = ComboBox::from_id_salt(("name", index)).width(104.0).truncate().selected_text(&profile.name);
    let names = names.show_ui(ui, |ui| {
        for other in play.session.now().ships().filter(|other| other.profile.colour == Some(ship.colour)) {
            if ui.selectable_label(other.name() == profile.name, other.name()).clicked() {
                edits.push(DeploymentEdit::Name(index, other.id));
            }
        }
    });
    names.response.accessible_name(format!("Name of {}", profile.name));
    let side = RichText::new(side_name(ship.colour)).color(theme::ink(ui, Ink::Counter(ship.colour)));
    let sides = ComboBox::from_id_salt(("side", index)).width(76.0).selected_text(side).show_ui(ui, |ui| {
        for colour in Colour::ALL {
            if ui.selectable_label(colour == ship.colour, side_name(colour)).clicked() {
                edits.push(DeploymentEdit::Side(index, colour));
            }
        }
    });
    sides.response.accessible_name(format!("Side of {}", profile.name));
    let mut has_moved = ship.has_moved(id.and_then(|id| play.session.now().ship(id)));
    let tick = ui.checkbox(&mut has_moved, "Moved").on_hover_text("It has made its move of this turn already");
    if tick.accessible_name(format!("{} has moved", profile.name)).changed() {
        edits.push(DeploymentEdit::HasMoved(index, has_moved));
    }
    if let Some(doubt) = overlay::doubt_in_words(ship.doubts, ship.marker.is_some()) {
        ui.label(RichText::new(doubt).small().color(theme::ink(ui, Ink::Warning)));
    }
}
