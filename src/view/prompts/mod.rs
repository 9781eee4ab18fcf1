//! What each screen says to do next.

mod confirming;
mod deploying;
mod ending;
mod fights;
mod following;
mod gesture;
mod manual;
mod other_paths;
mod plotting;
mod prompt;
mod relaying;
mod seat;
mod whose_go;

pub use prompt::{Prompt, PromptKind};

use self::other_paths::with_other_paths;
use super::viewer::Viewer;
use super::wording::{self, Wording};
use crate::engine::{PlayIntent, Session};
use crate::overlay::Ink;

impl Viewer<'_> {
    /// The large line, with the answers that this viewer may give.
    pub fn prompt(self) -> Prompt {
        let for_gesture = if self.session.is_asking() { None } else { gesture::prompt(self) };
        for_gesture.unwrap_or_else(|| seat::narrowed(prompt_for(self.session, self.wording), self))
    }
}

/// What the game itself asks for, whoever is looking. The most pressing thing comes first.
pub fn prompt_for(session: &Session, wording: Wording) -> Prompt {
    timeline(session, wording)
        .or_else(|| confirming::prompt(session, wording))
        .or_else(|| relaying::prompt(session, wording))
        .or_else(|| ending::prompt(session))
        .or_else(|| plotting::prompt(session, wording))
        .or_else(|| following::prompt(session, wording))
        .unwrap_or_else(|| with_other_paths(manual::prompt(session, wording), session))
}

fn timeline(session: &Session, wording: Wording) -> Option<Prompt> {
    let step = session.looking_back()?;
    let what = step.checked_sub(1).map_or("The start of the game".into(), |last| {
        session.history.steps()[last].phrase.written_in(&wording.notation(session))
    });
    let prompt = Prompt::new(format!("Looking back at turn {}", session.shown().number())).detail(what);
    Some(prompt.ink(Ink::Accent).answer("Back to now", PlayIntent::LookBack(None)))
}
