//! Questions that stop everything until they are answered, because a game is at stake.

use super::intent::Intent;

#[derive(Clone, Debug)]
pub struct Offer {
    pub title: &'static str,
    pub text: String,
    /// The label of the button that says yes.
    pub accept: &'static str,
    /// Whether saying yes throws changes away.
    pub loses_changes: bool,
    pub(super) then: Intent,
}

impl Offer {
    pub(super) fn new(title: &'static str, text: String, accept: &'static str, then: Intent) -> Self {
        Self { title, text, accept, loses_changes: false, then }
    }

    /// Asks before `then` drops a game whose last changes are not on the disk, for this reason.
    pub(super) fn to_lose_changes(title: &str, reason: &str, then: Intent) -> Self {
        let text = format!("The last changes to “{title}” are not on the disk.\n\n{reason}");
        Self { loses_changes: true, ..Self::new("This game is not saved", text, "Go on and lose them", then) }
    }
}
