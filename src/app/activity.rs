//! What is going on at the computer.

use super::demo::Demo;
use super::game::GameInHand;
use super::setup::Wizard;
use crate::engine::Session;

pub enum Activity {
    /// The start screen. A game that is put aside goes on for the phones, and can be continued.
    Start(Option<GameInHand>),
    /// The form for a new game, again with any game that is put aside.
    NewGame(Option<GameInHand>),
    /// Setting up the camera, with what to go back to.
    Setup(Box<Wizard>, Box<Activity>),
    Playing(GameInHand),
    /// Its game is not saved.
    Demo(GameInHand, Box<Demo>),
    /// Its game is played by hand, and is not saved.
    Lesson(GameInHand),
    /// The ruler stands on an empty game that is never saved, so that its obstacles can be undone as in any other.
    Ruler(GameInHand),
}

impl Default for Activity {
    fn default() -> Self {
        Self::Start(None)
    }
}

impl Activity {
    /// The engine's game, whether or not it is on screen.
    pub fn session(&self) -> Option<&Session> {
        match self {
            Self::Start(game) | Self::NewGame(game) => game.as_ref().map(|game| &game.session),
            Self::Setup(_, before) => before.session(),
            Self::Playing(_) | Self::Demo(..) | Self::Lesson(_) | Self::Ruler(_) => self.on_table(),
        }
    }

    /// The same, unless it is one whose changes are not saved.
    pub fn kept(&self) -> Option<&Session> {
        match self {
            Self::Setup(_, before) => before.kept(),
            Self::Demo(..) | Self::Lesson(_) | Self::Ruler(_) => None,
            Self::Start(_) | Self::NewGame(_) | Self::Playing(_) => self.session(),
        }
    }

    /// The game whose table is on screen, which may be the ruler's.
    pub fn on_table(&self) -> Option<&Session> {
        match self {
            Self::Playing(game) | Self::Demo(game, _) | Self::Lesson(game) | Self::Ruler(game) => Some(&game.session),
            Self::Start(_) | Self::NewGame(_) | Self::Setup(..) => None,
        }
    }

    /// The game that is being played on screen.
    pub fn in_play(&self) -> Option<&Session> {
        if self.is_ruler() { None } else { self.on_table() }
    }

    pub fn is_ruler(&self) -> bool {
        matches!(self, Self::Ruler(_))
    }

    pub fn is_lesson(&self) -> bool {
        matches!(self, Self::Lesson(_))
    }

    pub fn wizard(&self) -> Option<&Wizard> {
        if let Self::Setup(wizard, _) = self { Some(wizard) } else { None }
    }

    pub fn demo(&self) -> Option<&Demo> {
        if let Self::Demo(_, demo) = self { Some(demo) } else { None }
    }

    /// Whether the engine has yet to answer. Another intent would then be made against a game that is out of date.
    pub fn is_waiting(&self) -> bool {
        match self {
            Self::Start(game) | Self::NewGame(game) => game.as_ref().is_some_and(GameInHand::is_waiting),
            Self::Setup(_, before) => before.is_waiting(),
            Self::Playing(game) | Self::Demo(game, _) | Self::Lesson(game) | Self::Ruler(game) => game.is_waiting(),
        }
    }

    pub(super) fn game_mut(&mut self) -> Option<&mut GameInHand> {
        match self {
            Self::Start(game) | Self::NewGame(game) => game.as_mut(),
            Self::Setup(_, before) => before.game_mut(),
            Self::Playing(game) | Self::Demo(game, _) | Self::Lesson(game) | Self::Ruler(game) => Some(game),
        }
    }
}
