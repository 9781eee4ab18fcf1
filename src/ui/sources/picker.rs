//! Choosing where pictures come from: a webcam and its mode, a picture, or a folder.

use egui::{ComboBox, Ui};

use super::requests::Dialog;
use super::{Requests, widgets};
use crate::app::{App, Intent, Purpose};
use crate::camera::{CameraChoice, CameraInfo};
use crate::overlay::Ink;
use crate::runtime::{FeedState, Playback};

/// Lists the cameras when it is first shown.
#[derive(Default)]
pub struct SourcePicker {
    listed: bool,
}

impl SourcePicker {
    pub fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) {
        if !std::mem::replace(&mut self.listed, true) {
            out.intent(Intent::ListCameras);
        }
        widgets::caption(ui, "Webcam");
        match app.feed.cameras() {
            None => drop(ui.weak("Looking for cameras…")),
            Some([]) => drop(ui.label("No camera was found. Plug one in, and look again.")),
            Some(cameras) => cameras.iter().for_each(|camera| camera_row(ui, app, camera, out)),
        }
        if ui.button("Look again").clicked() {
            out.intent(Intent::ListCameras);
        }
        ui.add_space(6.0);
        widgets::caption(ui, "Photographs");
        ui.horizontal_wrapped(|ui| {
            for (label, purpose) in [("A picture…", Purpose::Picture), ("A folder…", Purpose::Folder)] {
                if ui.button(label).clicked() {
                    out.intent(Intent::Choose(purpose));
                }
            }
        });
        if let Some((ink, text)) = describe(app.feed.state()) {
            ui.add_space(6.0);
            widgets::message(ui, ink, &text);
        }
    }
}

fn camera_row(ui: &mut Ui, app: &App, camera: &CameraInfo, out: &mut Requests) {
    let live = matches!(app.feed.state(), FeedState::Live { camera: name, .. } if *name == camera.name);
    let preferred = &app.preferences.camera;
    let is_preferred = preferred.name.as_ref() == Some(&camera.name);
    let chosen = preferred.mode.filter(|_| is_preferred);
    let mut choose = |mode| out.intent(Intent::UseCamera(CameraChoice { name: Some(camera.name.clone()), mode }));
    ui.horizontal_wrapped(|ui| {
        if widgets::option(ui, live, &camera.name).clicked() {
            choose(chosen);
        }
        let name = |mode: Option<_>| mode.as_ref().map_or("Best format".to_owned(), ToString::to_string);
        let modes = ComboBox::from_id_salt(("format", camera.number)).selected_text(name(chosen)).show_ui(ui, |ui| {
            for mode in [None].into_iter().chain(camera.modes.iter().copied().map(Some)) {
                if ui.selectable_label(mode == chosen, name(mode)).clicked() {
                    choose(mode);
                }
            }
        });
        modes.response.accessible_name(format!("Format of {}", camera.name));
    });
}

/// The state of the source in a few words, unless there is no source.
pub fn describe(state: &FeedState) -> Option<(Ink, String)> {
    Some(match state {
        FeedState::Off => return None,
        FeedState::Starting => (Ink::Quiet, "Waiting for a picture…".to_owned()),
        FeedState::Live { camera, mode: Some(mode) } => (Ink::Quiet, format!("{camera}, {mode}")),
        FeedState::Live { camera, mode: None } => (Ink::Quiet, camera.clone()),
        FeedState::Video { name, playback: Playback::Ended, .. } => (Ink::Quiet, format!("{name} has ended")),
        FeedState::Video { name, .. } => (Ink::Quiet, name.clone()),
        FeedState::AwaitingPhotograph { from } => (Ink::Quiet, format!("Waiting for a photograph from {from}…")),
        FeedState::Recorded { count: 1, name, .. } => (Ink::Quiet, name.clone()),
        FeedState::Recorded { index, count, .. } => (Ink::Quiet, format!("Picture {} of {count}", index + 1)),
        FeedState::Trouble(why) => (Ink::Warning, why.clone()),
    })
}

#[derive(Default)]
pub(super) struct CameraDialog(SourcePicker);

impl Dialog for CameraDialog {
    fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) -> bool {
        let dismissed = widgets::dialog(ui, "Camera", 520.0, |ui| {
            self.0.show(ui, app, out);
            if *app.feed.state() != FeedState::Off && ui.button("Go on without pictures").clicked() {
                out.intent(Intent::CloseSource);
            }
        });
        dismissed || !matches!(app.screen, crate::app::Screen::Play | crate::app::Screen::Ruler)
    }
}
