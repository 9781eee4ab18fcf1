//! Questions that stop everything until they are answered, because a game is at stake.

use crate::app::{App, DemoIntent, Intent};
use crate::runtime::SaveState;

#[derive(Clone, Debug)]
pub struct Offer {
    pub title: &'static str,
    pub text: String,
    /// The label of the button that says yes.
    pub accept: &'static str,
    /// Whether saying yes throws changes away.
    pub loses_changes: bool,
    pub(in crate::app) then: Intent,
}

impl Offer {
    pub(in crate::app) fn new(title: &'static str, text: String, accept: &'static str, then: Intent) -> Self {
        Self { title, text, accept, loses_changes: false, then }
    }
}

impl App {
    /// The question to ask first, if `intent` would drop a game whose last changes are not on the disk.
    pub(in crate::app) fn objection_to(&self, intent: &Intent) -> Option<Offer> {
        let drops_game = match intent {
            Intent::Begin(..)
            | Intent::BeginOnTable(..)
            | Intent::Adopt(..)
            | Intent::Measure(_)
            | Intent::Demo(DemoIntent::Start)
            | Intent::Quit => true,
            Intent::Open(paths) => {
                paths.iter().any(|path| crate::files::has_extension(path, &[crate::files::GAME_EXTENSION]))
            }
            _ => false,
        };
        let session = self.kept_session().filter(|_| drops_game)?;
        let SaveState::Failed(reason) = self.saver.state() else { return None };
        let text = format!("The last changes to “{}” are not on the disk.\n\n{reason}", session.title);
        Some(Offer {
            loses_changes: true,
            ..Offer::new("This game is not saved", text, "Go on and lose them", intent.clone())
        })
    }
}
