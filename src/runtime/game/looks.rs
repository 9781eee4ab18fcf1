//! From what the feed delivers to the engine's events, in the window and in `replay` alike.

use crate::engine::{CameraState, Event, SightingKind};
use crate::rules::Game;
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
pub struct GivenTurns {
    /// The latest folder, and the game's turn while its pictures were shown.
    reached: Option<(u32, u32)>,
}

impl GivenTurns {
    /// The event that must come before a picture from this folder. There is none if the players have ended the turn.
    pub fn reach(&mut self, folder: u32, game: &Game) -> Option<Event> {
        let now = game.now();
        let ends = match self.reached {
            Some((latest, _)) if folder <= latest => return None,
            Some((_, turn)) => turn >= now.number() || now.movers().next().is_some(),
            None => false,
        };
        self.reached = Some((folder, now.number() + u32::from(ends)));
        ends.then_some(Event::TurnOver)
    }
}
