//! All that a screen needs to show the game at one moment.

use std::sync::Arc;

use super::event::{QuestionId, SightingKind};
use super::relaying::Relaying;
use super::sides::Sides;
use crate::follow::{Deployment, Guide, Preview, Question, TableCheck, Warning, Watch};
use crate::geometry::{Mat, Units};
use crate::overlay::{self, Ink, Overlay, Rank};
use crate::rules::{History, Phrase, Ship, ShipId, Turn};
use crate::sighting::ColourFault;

/// Cheap to clone. A screen that has missed some needs only the newest.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// Grows with every change to the history.
    pub revision: u64,
    pub history: Arc<History>,
    pub mat: Mat,
    /// `None` while no camera is reading the table.
    pub following: Option<Arc<Following>>,
    pub relaying: Option<Relaying>,
    /// The last thing that every player should be told.
    pub announcement: Option<Announcement>,
    /// How many times a piece has been laid well. A screen sounds a chime whenever it grows.
    pub chimes: u64,
    pub sides: Arc<Sides>,
    /// The time of the picture in which the camera last read a change to the game.
    pub read_secs: Option<f64>,
}

impl Snapshot {
    /// Each game's revisions begin at a multiple of this, so that a request cannot reach the wrong game.
    pub const REVISIONS_A_GAME: u64 = 1 << 32;

    pub fn game_number(&self) -> u64 {
        self.revision / Self::REVISIONS_A_GAME
    }

    /// Whose go it is, where the sides take turns. Under a camera nobody waits for a ship that lies at rest, unless it
    /// is known to be `moving`.
    pub(super) fn side_to_move(&self, moving: Option<ShipId>) -> Option<&str> {
        let following = self.following.as_ref().filter(|following| following.is_playing() && following.has_picture);
        let is_awaited =
            |ship: &Ship| moving == Some(ship.id) || following.is_none_or(|it| it.awaited.contains(&ship.id));
        self.history.game().now().side_to_move(is_awaited)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Announcement {
    /// Tells two of the same words apart.
    pub serial: u64,
    pub ink: Ink,
    /// With places as `[q, r]`.
    pub text: String,
    /// The same, for a player's own notation.
    pub phrase: Phrase,
}

/// What the camera makes of the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Following {
    pub mode: FollowingMode,
    pub watch: Watch,
    pub kind: SightingKind,
    /// False while the source is in trouble.
    pub has_picture: bool,
    pub question: Option<(QuestionId, Question)>,
    /// Why no move counts as sure, while the table does not seem to be this game's.
    pub mismatch: Option<Warning>,
    /// The ship whose move has been corrected, until another moves.
    pub corrected: Option<ShipId>,
    /// The most advanced of the moves that are being made.
    pub under_way: Option<Preview>,
    /// The piece that the hand is being led to, or that has just arrived.
    pub guide: Option<Guide>,
    /// The ships that have visibly yet to move.
    pub awaited: Vec<ShipId>,
    /// The ships that have been destroyed on screen, and whose pieces are still on the table.
    pub wrecks: Vec<Ship>,
    /// Every move that is being made, and every piece that lies off its place.
    pub moves: Overlay,
}

/// Moves are read only while playing.
#[derive(Clone, Debug, PartialEq)]
pub enum FollowingMode {
    Playing,
    Checking(TableCheck),
    Deploying(Deployment),
}

impl Following {
    pub fn is_playing(&self) -> bool {
        matches!(self.mode, FollowingMode::Playing)
    }

    pub fn deployment(&self) -> Option<&Deployment> {
        match &self.mode {
            FollowingMode::Deploying(proposed) => Some(proposed),
            FollowingMode::Playing | FollowingMode::Checking(_) => None,
        }
    }

    /// A word or two on what the camera is doing.
    pub fn state(&self) -> (Ink, &'static str) {
        match self.watch {
            _ if !self.has_picture && self.kind == SightingKind::Live => (Ink::Danger, "Camera lost"),
            _ if !self.has_picture => (Ink::Danger, "No picture"),
            Watch::TableLost => (Ink::Danger, "Camera moved"),
            // Every photograph may be taken from somewhere new.
            Watch::CameraMoved if self.kind == SightingKind::Live => (Ink::Warning, "Camera moved"),
            Watch::Blurred => (Ink::Warning, "Picture blurred"),
            Watch::PoorColours(ColourFault::Grey) => (Ink::Warning, "No colour"),
            Watch::PoorColours(ColourFault::Overexposed) => (Ink::Warning, "Overexposed"),
            Watch::HandOverTable => (Ink::Accent, "Hand over the table"),
            _ if !self.is_playing() => (Ink::Accent, "Checking"),
            Watch::Unsure => (Ink::Warning, "Unsure"),
            Watch::Watching | Watch::CameraMoved => (Ink::Good, "Watching"),
        }
    }

    /// What goes on top of the battle.
    pub fn overlay(&self, turn: &Turn, mat: &Mat, units: Units) -> Overlay {
        match &self.mode {
            FollowingMode::Deploying(proposed) => overlay::deployment(proposed, turn, &mat.grid),
            FollowingMode::Checking(check) => overlay::table_check(check, turn, self.guide, units),
            FollowingMode::Playing => {
                let mut shapes = self.moves.clone();
                if let Some(guide) = self.guide
                    && self.under_way.is_none()
                {
                    overlay::guide(&mut shapes, turn, &guide, units, Rank::Focus);
                }
                if let Some((_, question)) = &self.question {
                    overlay::question(&mut shapes, turn, mat, question);
                }
                shapes
            }
        }
    }
}
