//! The one word that is always on show about what the camera is doing.

use crate::follow::timer::{Patience, Timer};
use crate::sighting::{Footing, Ground, Sighting};

/// A hand covers at least this many cells of the ground.
const HAND_CELLS: usize = 25;
/// What has covered the table for this long is part of it.
const FIXTURE: Patience = Patience { looks: 4, secs: 20.0 };
const KNOCK_SHOWN_SECS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    Watching,
    HandOverTable,
    /// The camera moved a moment ago, and the table was found again.
    CameraMoved,
    /// The table cannot be found in the picture, so no move is read.
    TableLost,
    Unsure,
}

#[derive(Default)]
pub struct ViewMonitor {
    lost: bool,
    knock_secs: Option<f64>,
    now_secs: f64,
    moving: bool,
    /// How many cells are hidden even when nobody reaches in.
    always_hidden: Option<usize>,
    covered: Timer,
}

impl ViewMonitor {
    pub fn note(&mut self, sighting: &Sighting) {
        (self.lost, self.now_secs) = (sighting.footing == Footing::Lost, sighting.time_secs);
        if sighting.footing == Footing::Realigned {
            self.knock_secs = Some(sighting.time_secs);
        }
        if self.lost {
            return;
        }
        let count = |wanted: Ground| sighting.ground.cells().filter(|(_, ground)| *ground == wanted).count();
        let hidden = count(Ground::Hidden);
        let usual =
            self.always_hidden.filter(|_| !self.covered.has_lasted(FIXTURE)).map_or(hidden, |usual| usual.min(hidden));
        self.always_hidden = Some(usual);
        self.covered.note(hidden >= usual + HAND_CELLS, sighting.time_secs);
        self.moving = count(Ground::Moving) >= HAND_CELLS;
    }

    pub fn linger(&mut self, time_secs: f64) {
        self.now_secs = time_secs;
        self.covered.note(self.covered.looks > 0, time_secs);
    }

    pub fn lose(&mut self) {
        self.lost = true;
    }

    pub fn is_lost(&self) -> bool {
        self.lost
    }

    pub fn watch(&self, asking: bool) -> Watch {
        if self.lost {
            Watch::TableLost
        } else if self.knock_secs.is_some_and(|knock| self.now_secs - knock < KNOCK_SHOWN_SECS) {
            Watch::CameraMoved
        } else if self.moving || self.covered.looks > 0 && !self.covered.has_lasted(FIXTURE) {
            Watch::HandOverTable
        } else if asking {
            Watch::Unsure
        } else {
            Watch::Watching
        }
    }
}
