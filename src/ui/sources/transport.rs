//! Playing, pausing and stepping a video, and going to any moment of it.

use std::path::Path;

use egui::{Button, Margin, Panel, RichText, Slider, Ui};

use super::status::clock;
use crate::app::{App, Intent};
use crate::runtime::{Control, FeedState, Playback, Source};
use crate::ui::{Action, Requests, widgets};

/// What one of the video's actions does, or why it cannot be done.
pub fn video_effect(action: Action, app: &App) -> Result<Intent, &'static str> {
    let Some(Source::Video(path, _)) = app.camera.feed.source() else { return Err("No video is open.") };
    let control = match (action, playback(app)) {
        (Action::RewindVideo, _) => return Ok(Intent::UseSource(Source::Video(path.clone(), 0))),
        (_, None) => return Err("The video gives no picture."),
        (_, Some(Playback::Ended)) => return Err("The video has ended."),
        (Action::StepVideo, _) => Control::Step,
        (_, Some(Playback::Playing)) => Control::Pause,
        (_, Some(Playback::Paused)) => Control::Play,
    };
    Ok(Intent::ControlSource(control))
}

/// The buttons and the scrub bar, along the foot of `ui`. Adds nothing unless the source is a video.
pub fn video_bar(ui: &mut Ui, app: &App, out: &mut Requests) {
    if let Some(Source::Video(path, from_secs)) = app.camera.feed.source() {
        let bar = Panel::bottom("video").resizable(false).frame(widgets::panel(ui, Margin::symmetric(12, 4)));
        bar.show(ui, |ui| ui.horizontal(|ui| controls(ui, app, path, *from_secs, out)));
    }
}

fn controls(ui: &mut Ui, app: &App, path: &Path, from_secs: u32, out: &mut Requests) {
    let play_or_pause = if playback(app) == Some(Playback::Playing) { "Pause" } else { "Play" };
    ui.spacing_mut().item_spacing.x = 4.0;
    for (action, label) in
        [(Action::RewindVideo, "Rewind"), (Action::PlayVideo, play_or_pause), (Action::StepVideo, "Step")]
    {
        // The width is fixed, so that Pause lies just where Play did.
        let button = Button::new(RichText::new(label).small()).min_size(egui::vec2(60.0, 0.0));
        action.button(ui, button, app, out).accessible_name(action.label());
    }
    // The length outlasts the moment in which the video is opened again, and the handle stays where it is being held.
    let id = egui::Id::unique("scrub bar");
    let (mut length_secs, held): (u32, Option<u32>) = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut secs = from_secs;
    if let FeedState::Video { position_secs, length_secs: length, .. } = app.camera.feed.state() {
        (secs, length_secs) = (*position_secs, length.unwrap_or(0));
    }
    secs = held.unwrap_or(secs);
    ui.add_sized([52.0, 20.0], egui::Label::new(RichText::new(clock(secs)).small()));
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(60.0);
    let slider = Slider::new(&mut secs, 0..=length_secs.saturating_sub(1)).clamping(egui::SliderClamping::Edits);
    let bar = ui.add(slider.show_value(false).trailing_fill(true)).accessible_name("Moment of the video");
    let is_held = bar.is_pointer_button_down_on();
    if !is_held && (held.is_some() || bar.changed()) {
        out.intent(Intent::UseSource(Source::Video(path.to_owned(), secs)));
    }
    ui.data_mut(|data| data.insert_temp(id, (length_secs, is_held.then_some(secs))));
}

fn playback(app: &App) -> Option<Playback> {
    if let FeedState::Video { playback, .. } = app.camera.feed.state() { Some(*playback) } else { None }
}
