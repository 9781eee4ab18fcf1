//! Saying so in the large line when no camera is reading a game that had one.

use super::button::ScreenIntent;
use super::prompts::{Prompt, PromptKind};
use super::viewer::{Gesture, Viewer};
use crate::geometry::TableSize;
use crate::overlay::Ink;

/// Why nothing is watching the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Unwatched {
    pub why: String,
    /// The size that the corner cards give the table, if the game's own is what stands in the way.
    pub size: Option<TableSize>,
}

impl Viewer<'_> {
    /// The warning takes the prompt's place, unless the player is in the middle of something.
    pub(super) fn prompt_if(self, unwatched: Option<&Unwatched>) -> Prompt<ScreenIntent> {
        let prompt = self.prompt().widen();
        let is_busy = self.session.selected().is_some() || self.session.is_asking() || *self.gesture != Gesture::None;
        let (Some(Unwatched { why, size }), false, PromptKind::Plain | PromptKind::Following) =
            (unwatched, is_busy, prompt.kind)
        else {
            return prompt;
        };
        let mut warning = Prompt::new("Nothing is watching the table").detail(why).ink(Ink::Danger);
        if let (Some(size), true) = (size, self.plays()) {
            let [width, height] = [size.width_mm, size.height_mm].map(|mm| self.wording.units.show(mm));
            warning = warning.answer(format!("The table is {width} × {height}"), ScreenIntent::UseTableSize(*size));
        }
        warning.answer("Play by hand", ScreenIntent::PlayByHand)
    }
}
