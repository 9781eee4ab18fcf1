//! The sentences that tell a player what has just happened, kept as a list so that none hides a graver one.

use serde::Serialize;

use crate::engine::Announcement;
use crate::overlay::Ink;
use crate::rules::Notation;

pub const NO_MOVE_IN_VIDEO: &str = "No move was read in this video. Check that its ships start where the game has them. \
    The table must also be seen still for a second after each move, which is too long for a time-lapse, so give the \
    frames of one as pictures.";

/// More would cover the table. An older notice that passes gives way, and one that lasts waits for its turn.
const MOST_PASSING: usize = 3;
const MOST_LASTING_SHOWN: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Notice {
    /// Tells two notices of the same words apart.
    pub serial: u64,
    pub ink: Ink,
    pub text: String,
    /// How long a screen shows it. A danger has no limit, and stays until it is dismissed.
    pub secs: Option<u8>,
    /// Whether it tells of the game's latest change, which the next change outdates.
    #[serde(skip)]
    is_announcement: bool,
}

impl Notice {
    /// One that the engine keeps, and not a screen's own list.
    pub(super) fn lasting(serial: u64, ink: Ink, text: String) -> Self {
        Self { serial, ink, text, secs: None, is_announcement: false }
    }
}

#[derive(Default)]
pub struct Notices {
    /// The oldest comes first.
    list: Vec<Notice>,
    last_serial: u64,
}

impl Notices {
    pub fn push(&mut self, ink: Ink, text: impl Into<String>) {
        self.add(ink, text.into(), false);
    }

    /// Tells of a change to the game, in place of the last such notice.
    pub fn announce(&mut self, announcement: &Announcement, notation: &dyn Notation) {
        self.list.retain(|notice| !notice.is_announcement || notice.secs.is_none());
        self.add(announcement.ink, announcement.phrase.written_in(notation), true);
    }

    pub fn dismiss(&mut self, serial: u64) {
        self.list.retain(|notice| notice.serial != serial);
    }

    /// Those that belong on screen, oldest first.
    pub fn shown(&self) -> impl Iterator<Item = &Notice> {
        let (lasting, passing): (Vec<_>, Vec<_>) = self.list.iter().partition(|notice| notice.secs.is_none());
        let waiting = lasting.len().saturating_sub(MOST_LASTING_SHOWN);
        lasting.into_iter().skip(waiting).chain(passing)
    }

    /// Empties the list, for a terminal, which prints each notice once.
    pub fn take(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.list)
    }

    fn add(&mut self, ink: Ink, text: String, is_announcement: bool) {
        const PASSING_SECS: u8 = 6;
        if ink == Ink::Danger {
            log::warn!("{text:?}");
        }
        self.last_serial += 1;
        self.list.retain(|notice| notice.text != text);
        let secs = (ink != Ink::Danger).then_some(PASSING_SECS);
        self.list.push(Notice { serial: self.last_serial, ink, text, secs, is_announcement });
        let oldest_too_many = self.list.iter().rev().filter(|notice| notice.secs.is_some()).nth(MOST_PASSING);
        if let Some(serial) = oldest_too_many.map(|notice| notice.serial) {
            self.dismiss(serial);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(notices: &Notices) -> Vec<&str> {
        notices.shown().map(|notice| notice.text.as_str()).collect()
    }

    #[test]
    fn passing_notices_give_way_and_dangers_wait_for_their_turn() {
        let mut notices = Notices::default();
        for text in ["disk", "camera", "projector", "camera"] {
            notices.push(Ink::Danger, text);
        }
        (1..=10).for_each(|number| notices.push(Ink::Good, number.to_string()));
        assert_eq!(shown(&notices), ["projector", "camera", "8", "9", "10"]);
        let first = notices.shown().next().unwrap().serial;
        notices.dismiss(first);
        assert_eq!(shown(&notices), ["disk", "camera", "8", "9", "10"]);
    }
}
