//! What a player can do with one ship. An action that is added here appears on every card and in Play › Ship.

use super::button::{Form, ScreenIntent};
use super::gestures::{USUAL_FIGHTER, USUAL_MISSILE, usual_craft};
use super::placing::{PlaceFor, Placing};
use super::viewer::Viewer;
use super::wording::Pointer;
use crate::engine::PlayIntent;
use crate::rules::{Command, Doubts, Profile, Ship};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShipAction {
    Confirm,
    Move,
    TakeBack,
    TypePlace,
    ChoosePath,
    Face,
    LoseModel,
    CorrectShip,
    CorrectMarker,
    LaunchMissile,
    LaunchFighters,
    Change,
    Destroy,
    Withdraw,
}

impl ShipAction {
    /// Those that a card keeps in view.
    pub const USUAL: [Self; 7] =
        [Self::Confirm, Self::Move, Self::TakeBack, Self::TypePlace, Self::ChoosePath, Self::Face, Self::LoseModel];
    /// Those that a card may fold away.
    pub const RARE: [Self; 7] = [
        Self::CorrectShip,
        Self::CorrectMarker,
        Self::LaunchMissile,
        Self::LaunchFighters,
        Self::Change,
        Self::Destroy,
        Self::Withdraw,
    ];

    /// On the ship's own card.
    pub fn label(self) -> &'static str {
        match self {
            Self::Confirm => "Its move is right",
            Self::Move => "Move it",
            Self::TakeBack => "Take back",
            Self::TypePlace => "Type a place…",
            Self::ChoosePath => "Path…",
            Self::Face => "Face…",
            Self::LoseModel => "Lose a model",
            Self::CorrectShip => "Correct ship",
            Self::CorrectMarker => "Correct marker",
            Self::LaunchMissile => "Launch a missile…",
            Self::LaunchFighters => "Launch fighters…",
            Self::Change => "Rename or change it…",
            Self::Destroy => "Destroy it",
            Self::Withdraw => "It is no ship",
        }
    }

    /// In a menu, where there is room and no card to explain it.
    pub fn long_label(self) -> &'static str {
        match self {
            Self::TakeBack => "Take back its move",
            Self::ChoosePath => "Choose its path…",
            Self::Face => "Turn it to face…",
            Self::Withdraw => "Drop it, as no ship",
            _ => self.label(),
        }
    }

    /// # Errors
    /// Why `viewer` cannot do this with `ship` just now, in a sentence.
    pub fn intent(self, viewer: Viewer, ship: &Ship) -> Result<ScreenIntent, String> {
        let (game, name) = (viewer.session.history.game(), ship.name());
        if viewer.session.looking_back().is_some() {
            return Err("The past cannot be changed. Go back to now first.".to_owned());
        }
        if !viewer.owns(ship) {
            return Err(format!("{name} is {}.", if ship.removed { "out of play" } else { "another side’s" }));
        }
        let allowed = |command: Command| match game.decide(&command) {
            Ok(_) => Ok(command.into()),
            Err(refusal) => Err(refusal.to_string()),
        };
        let place = |what| Ok(ScreenIntent::Place(Placing { ship: ship.id, what }));
        let launch = |kind| place(PlaceFor::Craft(usual_craft(game.now(), &ship.profile, kind)));
        let open = |form| match viewer.wording.pointer {
            Pointer::Mouse => Ok(ScreenIntent::Open(form, ship.id)),
            Pointer::Finger => Err("That is done at the computer.".to_owned()),
        };
        match self {
            Self::Confirm if ship.is_unsure() => {
                allowed(Command::SetUnsure { turn: game.now().number(), ship: ship.id, doubts: Doubts::default() })
            }
            Self::Confirm => Err(format!("{name} has made no move that is in doubt.")),
            Self::Move if viewer.session.can_move(ship) && viewer.session.mover().is_none() => {
                Ok(PlayIntent::Arm(ship.id, true).into())
            }
            Self::Move => Err(format!("{name} has no move to begin.")),
            Self::TakeBack => allowed(Command::TakeBack { ship: ship.id }),
            Self::TypePlace => open(Form::Place),
            Self::ChoosePath => {
                let path = ship.moved.as_ref().map(|made| made.path.clone()).unwrap_or_default();
                let has_alternatives = path.has_alternatives();
                allowed(Command::ChoosePath { ship: ship.id, path })?;
                if viewer.session.last_moved().is_none_or(|last| last.id != ship.id) {
                    Err(format!("The path of {name} was settled when the next ship moved."))
                } else if has_alternatives {
                    place(PlaceFor::Path)
                } else {
                    Err(format!("{name} has only one shortest path."))
                }
            }
            Self::Face if game.now().rules().facing => place(PlaceFor::Facing),
            Self::Face => Err("Switch on facing in the house rules.".to_owned()),
            Self::LoseModel if ship.profile.models > 1 => {
                let profile = Profile { models: ship.profile.models - 1, ..ship.profile.clone() };
                Ok(Command::Edit { ship: ship.id, profile }.into())
            }
            Self::LoseModel => Err(format!("{name} is not a wing.")),
            Self::CorrectShip => place(PlaceFor::Ship),
            Self::CorrectMarker => place(PlaceFor::Marker),
            Self::LaunchMissile => launch(USUAL_MISSILE),
            Self::LaunchFighters => launch(USUAL_FIGHTER),
            Self::Change => open(Form::Profile),
            Self::Destroy => Ok(Command::Remove { ship: ship.id }.into()),
            Self::Withdraw => allowed(Command::Withdraw { ship: ship.id }),
        }
    }
}
