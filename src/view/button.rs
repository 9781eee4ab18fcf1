//! The buttons that a screen is offered, and what each would do.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Serialize, Serializer};

use super::placing::Placing;
use super::record::Typed;
use super::viewer::Viewer;
use crate::engine::PlayIntent;
use crate::geometry::TableSize;
use crate::rules::{Command, ShipId};

/// What pressing a button asks of its screen.
#[derive(Clone, Debug, PartialEq)]
pub enum ScreenIntent {
    Play(PlayIntent),
    /// Has the player point at a place on the table.
    Place(Placing),
    /// Has the player type something about a ship. It is offered only where there is a keyboard.
    Open(Form, ShipId),
    /// Sets part of a ship's record to the text that comes with the press.
    Type(Typed, ShipId),
    /// Draws only the shot of the first ship at the second.
    PointAtShot(ShipId, ShipId),
    /// Has the game take the size that the corner cards give the table.
    UseTableSize(TableSize),
    /// Puts away the warning that nothing is watching the table.
    PlayByHand,
    /// Takes away the notice with this serial.
    Dismiss(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Place,
    Profile,
}

impl From<PlayIntent> for ScreenIntent {
    fn from(intent: PlayIntent) -> Self {
        Self::Play(intent)
    }
}

impl From<Command> for ScreenIntent {
    fn from(command: Command) -> Self {
        Self::Play(command.into())
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Button {
    pub label: String,
    /// What a screen reader says. It is the label, unless that makes sense only beside its neighbours.
    pub name: String,
    /// For a button that is a tick box. Pressing it changes the tick.
    pub ticked: Option<bool>,
    /// A page gets only a key for the press, and none while the button is disabled.
    #[serde(rename = "key")]
    #[cfg_attr(test, ts(as = "Option<String>"))]
    press: Option<Press>,
}

struct Press {
    /// The game and the turn, so that the second of two presses of End turn does not end the next one.
    moment: (u64, u32),
    intent: ScreenIntent,
}

impl Press {
    /// It stays the same for as long as the button would do the same, and is no secret.
    fn key(&self) -> String {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        format!("{:016x}", hasher.hash_one((self.moment, format!("{:?}", self.intent))))
    }
}

impl Serialize for Press {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.key())
    }
}

impl Button {
    /// `None` while it is disabled.
    pub fn intent(&self) -> Option<&ScreenIntent> {
        self.press.as_ref().map(|press| &press.intent)
    }

    pub(super) fn has_key(&self, key: &str) -> bool {
        self.press.as_ref().is_some_and(|press| press.key() == key)
    }

    pub(super) fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    pub(super) fn ticked(self, ticked: bool) -> Self {
        Self { ticked: Some(ticked), ..self }
    }

    pub(super) fn enabled(self, enabled: bool) -> Self {
        if enabled { self } else { Self { press: None, ..self } }
    }
}

impl Viewer<'_> {
    pub(super) fn button(self, label: impl Into<String>, intent: impl Into<ScreenIntent>) -> Button {
        let (label, moment) = (label.into(), (self.session.game_number(), self.session.now().number()));
        Button { name: label.clone(), label, ticked: None, press: Some(Press { moment, intent: intent.into() }) }
    }
}
