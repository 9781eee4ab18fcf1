//! The game beyond moving:  terrain, the floating map, house rules and changes to the fleets.

mod add_ship;

mod edit_ship;

mod fleets;
pub mod house_rules;

mod numbering;

mod shift;
pub mod ship_form;
mod terrain;

use egui::Key;

pub use self::edit_ship::ShipEditor;
use super::requests::WindowRequest;
use crate::engine::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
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
    pub(super) fn effect(self, session: &Session) -> Result<WindowRequest, String> {
        if session.looking_back().is_some() {
            return Err("The past cannot be changed. Go back to now first.".to_owned());
        }
        Ok(match self {
            Self::AddShip => WindowRequest::tool(add_ship::ShipAdder::new(session)),
            Self::Terrain => WindowRequest::tool(terrain::TerrainBrush::default()),
            Self::ShiftBattle => WindowRequest::tool(shift::Shifter::default()),
            Self::Fleets => {
                let first = session.focus().or(session.now().ships().next()).ok_or("There are no ships.")?;
                WindowRequest::dialog(fleets::FleetEditor::new(&first.profile.side))
            }
            Self::Numbering => WindowRequest::tool(numbering::Numberer::default()),
            Self::HouseRules => WindowRequest::dialog(house_rules::HouseRulesDialog(*session.now().rules())),
        })
    }
}
