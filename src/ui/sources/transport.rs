//! Playing, pausing, stepping and rewinding a video.

use egui::{Button, Layout, RichText, Ui};

use crate::app::{App, Intent};
use crate::runtime::{Control, FeedState, Playback, Source};
use crate::ui::{Action, Requests};

/// What one of the video's actions does, or why it cannot be done.
pub fn video_effect(action: Action, app: &App) -> Result<Intent, &'static str> {
    let Some(source @ Source::Video(_)) = app.camera.feed.source() else { return Err("No video is open.") };
    let control = match (action, playback(app)) {
        (Action::RewindVideo, _) => return Ok(Intent::UseSource(Source::clone(source))),
        (_, None) => return Err("The video gives no picture."),
        (_, Some(Playback::Ended)) => return Err("The video has ended."),
        (Action::StepVideo, _) => Control::Step,
        (_, Some(Playback::Playing)) => Control::Pause,
        (_, Some(Playback::Paused)) => Control::Play,
    };
    Ok(Intent::ControlSource(control))
}

/// Adds nothing unless the source is a video.
pub fn video_buttons(ui: &mut Ui, app: &App, out: &mut Requests) {
    if !app.camera.has_video() {
        return;
    }
    let play_or_pause = if playback(app) == Some(Playback::Playing) { "Pause" } else { "Play" };
    let mut buttons =
        [(Action::RewindVideo, "Rewind"), (Action::PlayVideo, play_or_pause), (Action::StepVideo, "Step")];
    if Layout::prefer_right_to_left(ui.layout()) {
        buttons.reverse();
    }
    for (action, label) in buttons {
        // The width is fixed, so that Pause lies just where Play did.
        let button = Button::new(RichText::new(label).small()).min_size(egui::vec2(60.0, 0.0));
        action.button(ui, button, app, out).accessible_name(action.label());
    }
}

fn playback(app: &App) -> Option<Playback> {
    if let FeedState::Video { playback, .. } = app.camera.feed.state() { Some(*playback) } else { None }
}
