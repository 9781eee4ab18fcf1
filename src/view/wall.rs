//! The wall display: the battle on a drawn map, under the one large line and between the fleets.

use super::prompts::PromptKind;
use super::record::damage_in_words;
use super::table::TableStyle;
use super::viewer::{Seat, Viewer};
use super::wording::{Remark, Wording};
use crate::engine::Session;
use crate::geometry::TableSize;
use crate::overlay::{Ink, Layers, Livery, Overlay};

#[derive(Clone, PartialEq)]
pub struct Wall {
    pub size: TableSize,
    pub overlay: Overlay,
    pub turn: Remark,
    pub line: Remark,
    /// For the margins beside the map.
    pub sides: Vec<WallSide>,
}

#[derive(Clone, PartialEq)]
pub struct WallSide {
    pub name: String,
    pub livery: Livery,
    /// Such as "to move" or "ready".
    pub state: Option<Remark>,
    pub ships: Vec<WallShip>,
}

#[derive(Clone, PartialEq)]
pub struct WallShip {
    pub name: String,
    pub state: Remark,
    /// Such as "2 of 6". It is empty for a ship that has taken none.
    pub damage: String,
    pub damage_share: f32,
}

impl Wall {
    /// It shows the present, whatever is being looked back at or aimed in `session`.
    pub fn of(session: &Session, wording: Wording, layers: Layers, is_unsaved: bool) -> Self {
        let session = session.as_onlooker();
        let viewer = Viewer::new(&session, wording, Seat::Watcher);
        let prompt = viewer.prompt();
        // Until something happens the line would only ask for a tap, and nobody taps a television.
        let has_news = session.following().is_some() || session.relaying().is_some() || session.focus().is_some();
        let has_news = has_news || prompt.kind != PromptKind::Plain || session.now().rules().order.takes_turns();
        let turn = format!("Turn {}", session.now().number());
        Self {
            sides: if session.deployment().is_some() { Vec::new() } else { sides(viewer) },
            size: session.mat.size,
            overlay: viewer.overlay(&TableStyle { layers, ..TableStyle::default() }),
            turn: if is_unsaved {
                Remark::new(Ink::Danger, format!("Not saved · {turn}"))
            } else {
                Remark::new(Ink::Quiet, turn)
            },
            line: Remark::new(prompt.ink, if has_news { prompt.line } else { session.title.clone() }),
        }
    }
}

fn sides(viewer: Viewer) -> Vec<WallSide> {
    let (session, mut sides) = (viewer.session, Vec::<WallSide>::new());
    let state_of = |side: &str| match session.is_plotting() {
        true if session.awaited_plots().contains(&side) => Some(Remark::new(Ink::Accent, "plotting")),
        true => Some(Remark::new(Ink::Good, "ready")),
        false => (session.side_to_move() == Some(side)).then(|| Remark::new(Ink::Accent, "to move")),
    };
    for row in viewer.roster() {
        let Some(ship) = session.now().on_roster(row.ship) else { continue };
        let (name, damage) = (ship.profile.side.clone(), (ship.record.damage > 0).then(|| damage_in_words(ship)));
        let entry = WallShip {
            name: row.choose.label,
            state: Remark::new(row.state.ink, row.state_sign),
            damage: damage.unwrap_or_default(),
            damage_share: row.damage_share,
        };
        match sides.last_mut().filter(|side| side.name == name) {
            Some(side) => side.ships.push(entry),
            None => sides.push(WallSide { state: state_of(&name), name, livery: row.livery, ships: vec![entry] }),
        }
    }
    sides
}
