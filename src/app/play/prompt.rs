//! The window's large line: the engine's prompt, with the answers that only the window can give.

use crate::app::intent::Intent;
use crate::app::setup::SetupIntent;
use crate::app::state::App;
use crate::engine::Session;
use crate::sources::{Control, FeedState, Playback};
use crate::view::{self, PromptKind, Seat, Viewer};

pub type Prompt = view::Prompt<Intent>;

impl App {
    /// What to do next in `session`.
    pub fn prompt(&self, session: &Session) -> Prompt {
        let mut prompt: Prompt = Viewer::new(session, self.preferences.wording(), Seat::EverySide).prompt().widen();
        let kind = prompt.kind;
        if let Some((index, count)) = self.picture_of_folder()
            && index + 1 < count
            && matches!(kind, PromptKind::TableLost | PromptKind::Deploying | PromptKind::Following)
        {
            prompt = prompt.answer("Next picture", Intent::ShowPicture(index + 1));
            // A clicker presses the first answer, which in a deployment is to accept it.
            if kind != PromptKind::Deploying {
                prompt.answers.rotate_right(1);
            }
        }
        if matches!(self.feed.state(), FeedState::Video { playback: Playback::Paused, .. })
            && matches!(kind, PromptKind::TableLost | PromptKind::Following)
        {
            prompt = prompt.answer("Play the video", Intent::ControlSource(Control::Play));
            prompt.answers.rotate_right(1);
        }
        match kind {
            PromptKind::TableLost => prompt
                .answer("Find it by clicks", SetupIntent::AlignByClicks)
                .answer("Set up again", SetupIntent::Start),
            PromptKind::Following => self.demo_prompt(session, &prompt).unwrap_or(prompt),
            _ => prompt,
        }
    }
}
