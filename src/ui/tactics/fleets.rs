//! Naming and fitting the ships of a whole side at once, in play.

use egui::Ui;

use crate::app::App;
use crate::engine::PlayIntent;
use crate::formats::{Fleet, FleetShip};
use crate::overlay::Ink;
use crate::rules::{Command, Profile, Ship, ShipId, Turn, side_key};
use crate::ui::fleet_table::{self, FleetTable, Rows};
use crate::ui::requests::Dialog;
use crate::ui::{Requests, widgets};

pub struct FleetEditor {
    side: String,
    /// The ships of the table's rows. It is made when the side is first shown.
    table: Option<(Vec<ShipId>, FleetTable)>,
    problem: Option<String>,
}

impl FleetEditor {
    pub fn new(side: &str) -> Self {
        Self { side: side.to_owned(), table: None, problem: None }
    }

    fn choose_side(&mut self, ui: &mut Ui, turn: &Turn, out: &mut Requests) {
        let first_of = |side: &str| turn.ships().find(|ship| ship.profile.side == side);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for side in turn.sides() {
                if widgets::option(ui, side == self.side, side).clicked() && side != self.side {
                    *self = Self::new(side);
                }
            }
            ui.add_space(16.0);
            // Allies need a third side to fight.
            if turn.sides().len() < 3 {
                return;
            }
            let Some(own) = first_of(&self.side) else { return };
            for other in turn.sides().into_iter().filter(|side| *side != self.side).filter_map(first_of) {
                let mut allied = !own.is_enemy_of(other);
                if ui.checkbox(&mut allied, format!("Ally of {}", other.profile.side)).changed() {
                    // Whichever of the two gave the alliance its name stays in it.
                    let leaver = if !allied && own.profile.team() == own.profile.side { other } else { own };
                    let alliance = allied.then(|| other.profile.team().to_owned());
                    out.intent(Command::Edit {
                        ship: leaver.id,
                        profile: Profile { alliance, ..leaver.profile.clone() },
                    });
                }
            }
        });
    }
}

impl Dialog for FleetEditor {
    fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) -> bool {
        let Some(session) = app.activity.session() else { return true };
        let (turn, mut applied) = (session.now(), false);
        let dismissed = widgets::dialog(ui, "Fleets", fleet_table::WIDTH, |ui| {
            self.choose_side(ui, turn, out);
            let (ids, table) = self.table.get_or_insert_with(|| {
                let ships: Vec<&Ship> = turn
                    .ships()
                    .filter(|ship| ship.profile.side == self.side && !ship.profile.kind.is_missile())
                    .collect();
                let colour = ships.first().and_then(|ship| ship.profile.colour);
                let fleet = Fleet {
                    name: self.side.clone(),
                    colour,
                    ships: ships.iter().copied().map(FleetShip::of).collect(),
                };
                (ships.iter().map(|ship| ship.id).collect(), FleetTable::new(fleet, Rows::Fixed, app.fleets.opened.1))
            });
            if let Some(fleet) = table.show(ui, app, session.mat.grid.hex_mm, "Apply", out) {
                let (commands, mut trial) = (edits(turn, &self.side, ids, &fleet), session.history.game().clone());
                let is_taken =
                    turn.sides().into_iter().any(|side| side != self.side && side_key(side) == side_key(&fleet.name));
                self.problem = if is_taken {
                    Some(format!("Another side is named {}.", fleet.name))
                } else {
                    commands.iter().find_map(|command| trial.apply(command).err()).map(|refusal| refusal.to_string())
                };
                applied = self.problem.is_none();
                if applied {
                    out.intent(PlayIntent::Commands(commands));
                }
            }
            if let Some(problem) = &self.problem {
                widgets::message(ui, Ink::Warning, problem);
            }
        });
        dismissed || applied
    }
}

/// A ship whose name another is to take first gives it up. A side that is renamed keeps its allies and its missiles.
fn edits(turn: &Turn, side: &str, ids: &[ShipId], fleet: &Fleet) -> Vec<Command> {
    let (mut parking, mut edits) = (Vec::new(), Vec::new());
    for ship in turn.ships() {
        let mut profile = ship.profile.clone();
        if let Some((_, row)) = ids.iter().zip(&fleet.ships).find(|(id, _)| **id == ship.id) {
            if row.name != profile.name && fleet.ships.iter().any(|other| other.name == profile.name) {
                let name = turn.free_name(&format!("Ship {}.", ship.id.0));
                parking.push(Command::Edit { ship: ship.id, profile: Profile { name, ..profile.clone() } });
            }
            profile = row.over(profile);
            if row.damage != ship.record.damage {
                edits.push(Command::SetDamage { ship: ship.id, damage: row.damage });
            }
        }
        for name in std::iter::once(&mut profile.side).chain(&mut profile.alliance).filter(|name| *name == side) {
            name.clone_from(&fleet.name);
        }
        edits.extend((profile != ship.profile).then_some(Command::Edit { ship: ship.id, profile }));
    }
    [parking, edits].concat()
}
