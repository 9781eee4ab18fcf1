//! One line of time through every source that a feed opens.

use crate::sources::FrameTime;

/// Photographs bring no times, so each counts as this long after the one before.
const BETWEEN_STILLS_SECS: f64 = 5.0;

/// Times are whole numbers of ticks, which add without rounding. So the intervals in a video come out the same
/// whenever it is opened, and a threshold that falls exactly on one is met or missed alike.
const TICKS_A_SECOND: f64 = 65_536.0;

#[derive(Default)]
pub(super) struct Clock {
    /// When the source's own time was zero.
    origin_secs: f64,
    now_secs: f64,
}

impl Clock {
    pub fn begin_source(&mut self) {
        self.origin_secs = self.now_secs.ceil();
    }

    pub fn advance_to(&mut self, moment: &FrameTime) -> f64 {
        match moment {
            FrameTime::Live { secs } => {
                let secs = (secs * TICKS_A_SECOND).round() / TICKS_A_SECOND;
                self.now_secs = self.now_secs.max(self.origin_secs + secs);
            }
            FrameTime::Still { .. } => {
                self.origin_secs += BETWEEN_STILLS_SECS;
                self.now_secs += BETWEEN_STILLS_SECS;
            }
        }
        self.now_secs
    }
}
