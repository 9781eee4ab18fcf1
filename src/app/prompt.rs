//! The window's large line: the view's prompt, with the answers that only the window can give.

use super::demo::{Demo, DemoIntent};
use super::intent::Intent;
use super::setup::SetupIntent;
use crate::runtime::TableCamera;
use crate::sources::{Control, FeedState, Playback};
use crate::view::{self, PromptKind, Viewer};

pub type Prompt = view::Prompt<Intent>;

pub(super) fn prompt(viewer: Viewer, camera: &TableCamera, demo: Option<&Demo>) -> Prompt {
    let mut prompt: Prompt = viewer.prompt().widen();
    let kind = prompt.kind;
    if let Some((index, count)) = camera.picture_of_folder()
        && index + 1 < count
        && matches!(kind, PromptKind::TableLost | PromptKind::Deploying | PromptKind::Following)
    {
        prompt = prompt.answer("Next picture", Intent::ShowPicture(index + 1));
        // A clicker presses the first answer, which in a deployment is to accept it.
        if kind != PromptKind::Deploying {
            prompt.answers.rotate_right(1);
        }
    }
    if matches!(camera.feed.state(), FeedState::Video { playback: Playback::Paused, .. })
        && matches!(kind, PromptKind::TableLost | PromptKind::Following)
    {
        prompt = prompt.answer("Play the video", Intent::ControlSource(Control::Play));
        prompt.answers.rotate_right(1);
    }
    match (kind, demo) {
        (PromptKind::TableLost, _) => {
            prompt.answer("Find it by clicks", SetupIntent::AlignByClicks).answer("Set up again", SetupIntent::Start)
        }
        (PromptKind::Finished, _) => {
            let mut prompt = prompt
                .answer("Open the report", Intent::OpenReport)
                .answer("Save the survivors", Intent::KeepSurvivors);
            prompt.answers.rotate_right(2);
            prompt
        }
        (PromptKind::Following, Some(demo)) => match demo.caption(&prompt, viewer.session, viewer.wording) {
            Some(caption) => with_demo_controls(caption, demo),
            None => prompt,
        },
        _ => prompt,
    }
}

fn with_demo_controls(caption: Prompt, demo: &Demo) -> Prompt {
    match demo.next_picture() {
        Some(next) => caption
            .answer("Next", Intent::ShowPicture(next))
            .answer(if demo.is_running { "Pause" } else { "Play" }, DemoIntent::Run(!demo.is_running)),
        None => caption
            .answer("Set up my table", SetupIntent::Start)
            .answer("Start screen", Intent::StartScreen)
            .answer("Watch again", DemoIntent::Start),
    }
}
