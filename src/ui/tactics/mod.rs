//! The game beyond moving: paths, facing, launches, terrain, the floating map, house rules and changes to the fleets.

mod add_ship;
pub mod card;
mod edit_ship;
mod face;
mod fleets;
pub mod house_rules;
mod launch;
mod numbering;
mod path;
mod shift;
mod ship_form;
mod terrain;

use egui::Key;

use super::requests::Request;
use crate::engine::Session;
use crate::rules::{Command, Ship};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    ChoosePath,
    Face,
    Launch,
    EditShip,
    Destroy,
    AddShip,
    Terrain,
    ShiftBattle,
    Fleets,
    HouseRules,
    Numbering,
}

impl Tactic {
    pub(super) fn label_and_key(self) -> (&'static str, Option<Key>) {
        match self {
            Self::ChoosePath => ("Choose its path…", Some(Key::W)),
            Self::Face => ("Turn it to face…", Some(Key::F)),
            Self::Launch => ("Launch from it…", Some(Key::L)),
            Self::EditShip => ("Rename or change it…", Some(Key::F2)),
            Self::Destroy => ("Destroy it", Some(Key::Delete)),
            Self::AddShip => ("Add ships…", Some(Key::A)),
            Self::Terrain => ("Paint terrain…", Some(Key::T)),
            Self::ShiftBattle => ("Shift the battle…", None),
            Self::Fleets => ("Fleets…", None),
            Self::Numbering => ("Number the hexes…", None),
            Self::HouseRules => ("House rules…", None),
        }
    }

    /// # Errors
    /// Why it cannot be done just now.
    pub(super) fn effect(self, session: &Session) -> Result<Request, String> {
        if session.looking_back().is_some() {
            return Err("The past cannot be changed. Go back to now first.".to_owned());
        }
        let ship = || session.focus().ok_or("Select a ship first.");
        Ok(match self {
            Self::ChoosePath => Request::tool(path::PathPicker(with_path_to_choose(session, ship()?)?.id)),
            Self::Face if !session.now().rules().facing => {
                return Err("Switch on facing in the house rules.".to_owned());
            }
            Self::Face => Request::tool(face::Facing(ship()?.id)),
            Self::Launch => Request::tool(launch::Launcher::new(session.now(), ship()?)),
            Self::EditShip => Request::dialog(edit_ship::ShipEditor::new(ship()?)),
            Self::Destroy => Request::Intent(Command::Remove { ship: ship()?.id }.into()),
            Self::AddShip => Request::tool(add_ship::ShipAdder::new(session)),
            Self::Terrain => Request::tool(terrain::TerrainBrush::default()),
            Self::ShiftBattle => Request::tool(shift::Shifter::default()),
            Self::Fleets => {
                let first = session.focus().or(session.now().ships().next()).ok_or("There are no ships.")?;
                Request::dialog(fleets::FleetEditor::new(&first.profile.side))
            }
            Self::Numbering => Request::tool(numbering::Numberer::default()),
            Self::HouseRules => Request::dialog(house_rules::HouseRulesDialog(*session.now().rules())),
        })
    }
}

fn with_path_to_choose<'a>(session: &Session, ship: &'a Ship) -> Result<&'a Ship, String> {
    let path = ship.moved.as_ref().map(|made| made.path.clone()).unwrap_or_default();
    let has_alternatives = path.has_alternatives();
    session.history.game().decide(&Command::ChoosePath { ship: ship.id, path }).map_err(|why| why.to_string())?;
    if has_alternatives { Ok(ship) } else { Err(format!("{} has only one shortest path.", ship.name())) }
}
