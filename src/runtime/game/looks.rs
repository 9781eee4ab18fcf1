//! From what the feed delivers to the engine's events, in the window and in `replay` alike.

use crate::engine::{CameraState, Event, SightingKind};
use crate::runtime::feed::{Look, Timing};
use crate::sources::FeedState;

pub fn event_of(look: &Look) -> Event {
    let kind = match (look.timing, look.turn) {
        (Timing::Live, _) => SightingKind::Live,
        (Timing::Still, None) => SightingKind::Still,
        (Timing::Still, Some(_)) => SightingKind::StillOfGivenTurn,
    };
    match &look.sighting {
        Some(sighting) => Event::Sighting { sighting: Box::new(sighting.clone()), kind },
        None => Event::Tick(look.time_secs),
    }
}

/// `None` for a source that is being changed, since the next may well show the same table.
pub(super) fn camera_state(state: &FeedState) -> Option<CameraState> {
    match state {
        FeedState::Off | FeedState::Starting => None,
        FeedState::Trouble(_) => Some(CameraState::Faulty),
        _ => Some(CameraState::Working),
    }
}

/// Notices when a source with a folder for each turn goes on to the next.
#[derive(Default)]
pub(super) struct GivenTurns {
    /// The latest folder, and the game's turn when its first picture was shown.
    reached: Option<(u32, u32)>,
}

impl GivenTurns {
    /// Whether a picture from this folder ends the game's turn. It does not if the players have ended that already.
    pub fn is_over(&self, folder: u32, game_turn: u32) -> bool {
        self.reached.is_some_and(|(latest, turn)| folder > latest && turn == game_turn)
    }

    pub fn note(&mut self, folder: u32, game_turn: u32) {
        if self.reached.is_none_or(|(latest, _)| folder > latest) {
            self.reached = Some((folder, game_turn));
        }
    }
}
