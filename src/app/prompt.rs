//! The window's large line: the view's prompt, with the answers that only the window can give.

use super::activity::Activity;
use super::demo::{Demo, DemoIntent};
use super::intent::Intent;
use super::lesson;
use super::setup::SetupIntent;
use crate::runtime::TableCamera;
use crate::sources::{Control, FeedState, Playback};
use crate::view::{self, PromptKind, Viewer};

pub type Prompt = view::Prompt<Intent>;

pub(super) fn prompt(viewer: Viewer, camera: &TableCamera, activity: &Activity) -> Prompt {
    let mut prompt: Prompt = viewer.prompt().widen();
    let session = viewer.session;
    if activity.is_lesson() {
        return lesson::prompt(viewer, prompt);
    }
    if camera.table().is_some()
        && session.following().is_none()
        && session.history.steps().is_empty()
        && session.now().ships().next().is_none()
    {
        let waiting =
            Prompt::new("Waiting for the camera").detail("Meanwhile, lay out the ships and any drift markers.");
        return Prompt { has_next_step: false, ..waiting.answer("Set up again", SetupIntent::Start) };
    }
    let kind = prompt.kind;
    if let Some((index, count)) = camera.picture_of_folder()
        && index + 1 < count
        && matches!(kind, PromptKind::TableLost | PromptKind::Deploying | PromptKind::Following)
    {
        // The next step in a deployment is to accept it.
        let add = if kind == PromptKind::Deploying { Prompt::answer } else { Prompt::next_step };
        prompt = add(prompt, "Next picture", Intent::ShowPicture(index + 1));
    }
    if matches!(camera.feed.state(), FeedState::Video { playback: Playback::Paused, .. })
        && matches!(kind, PromptKind::TableLost | PromptKind::Following)
    {
        prompt = prompt.next_step("Play the video", Intent::ControlSource(Control::Play));
    }
    match (kind, activity.demo()) {
        (PromptKind::TableLost, _) => {
            prompt.answer("Find it by clicks", SetupIntent::AlignByClicks).answer("Set up again", SetupIntent::Start)
        }
        (PromptKind::Finished, _) => prompt
            .next_step("Save the survivors", Intent::KeepSurvivors)
            .next_step("Open the report", Intent::OpenReport),
        (PromptKind::Following, Some(demo)) => match demo.caption(&prompt, viewer.session, viewer.wording) {
            Some(caption) => with_demo_controls(caption, demo),
            None => prompt,
        },
        _ => prompt,
    }
}

fn with_demo_controls(caption: Prompt, demo: &Demo) -> Prompt {
    let caption = Prompt { has_next_step: true, ..caption };
    match demo.next_picture() {
        Some(next) => caption
            .answer("Next", Intent::ShowPicture(next))
            .answer(if demo.is_running { "Pause" } else { "Play" }, DemoIntent::Run(!demo.is_running)),
        None => caption
            .answer("Set up my table", SetupIntent::Start)
            .answer("Take the lesson", Intent::Lesson)
            .answer("Start screen", Intent::StartScreen),
    }
}
