//! The order in which a camera's modes are tried, given how they have failed.

use super::mode::Mode;
use super::trouble::Trouble;

/// A camera whose every mode hangs would otherwise take minutes to be tried again in its best one.
const MOST_SLOW_FAILURES: usize = 8;

/// A phone sends no more than this. On a Mac some webcams give their full size at no other rate.
const LEAST_USEFUL_FPS: u32 = 5;

/// It outlasts a round of tries, so that a camera which is unplugged half way does not hang in the same mode again.
#[derive(Default)]
pub(super) struct ModeSearch {
    /// These were refused, or crashed the driver. On a Mac another rate of the same size often works.
    refused: Vec<Mode>,
    /// These hung or were garbled. Their other rates usually do the same, and take as long to show it.
    hung: Vec<Mode>,
}

impl ModeSearch {
    /// The best mode that is still worth a try. After `None` the search begins again.
    pub fn next(&mut self, ranked: &[Mode]) -> Option<Mode> {
        let is_like_a_hung_one = |mode: &Mode| self.hung.iter().any(|hung| Mode { fps: mode.fps, ..*hung } == *mode);
        let mut untried = ranked.iter().filter(|mode| !self.refused.contains(mode) && !is_like_a_hung_one(mode));
        let is_slower_at_refused_size = |mode: &&Mode| {
            mode.fps >= LEAST_USEFUL_FPS
                && self.refused.last().is_some_and(|last| Mode { fps: mode.fps, ..*last } == **mode)
        };
        let untried = untried.clone().find(is_slower_at_refused_size).or(untried.next());
        let next = if self.hung.len() < MOST_SLOW_FAILURES { untried.copied() } else { None };
        if next.is_none() {
            *self = Self::default();
        }
        next
    }

    /// Returns whether the mode may be to blame.
    pub fn note_failure(&mut self, mode: Mode, trouble: &Trouble) -> bool {
        match trouble {
            Trouble::Failed(_) | Trouble::Crashed => self.refused.push(mode),
            Trouble::Stalled | Trouble::Garbled => self.hung.push(mode),
            _ => return false,
        }
        true
    }
}
