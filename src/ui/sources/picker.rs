//! Choosing where pictures come from: a phone, a webcam and its mode, a network camera, a video or photographs.

use egui::{Button, ComboBox, Ui};

use super::status::describe;
use crate::app::{App, Intent, Purpose};
use crate::camera::{CameraChoice, CameraInfo, Mode, Trouble};
use crate::overlay::Ink;
use crate::runtime::FeedState;
use crate::sources::UrlError;
use crate::ui::requests::Dialog;
use crate::ui::{Action, Requests, widgets};

/// While there are no cameras they are listed this often, so that one appears once it is plugged in or allowed.
const BETWEEN_LISTINGS_SECS: f64 = 2.0;

const RECORDED: [(&str, Purpose); 3] =
    [("A picture…", Purpose::Picture), ("A folder…", Purpose::Folder), ("A video…", Purpose::Video)];

/// Lists the cameras when it is first shown.
#[derive(Default)]
pub struct SourcePicker {
    listed_secs: Option<f64>,
    /// `None` until it has been filled from the preferences.
    address: Option<String>,
    address_error: Option<UrlError>,
}

impl SourcePicker {
    /// `more` adds to what is folded away.
    pub fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests, more: impl FnOnce(&mut Ui, &mut Requests)) {
        widgets::caption(ui, "Phone");
        Action::UsePhones.button(ui, Button::new(Action::UsePhones.label()), app, out);
        ui.add_space(6.0);
        self.webcams(ui, app, out);
        ui.add_space(6.0);
        widgets::caption(ui, "Photographs and videos");
        ui.horizontal_wrapped(|ui| {
            for (label, purpose) in RECORDED {
                if ui.button(label).clicked() {
                    out.intent(Intent::Choose(purpose));
                }
            }
        });
        ui.collapsing("Advanced", |ui| {
            self.network_camera(ui, app, out);
            app.camera.feed.cameras().into_iter().flatten().for_each(|camera| format_row(ui, app, camera, out));
            if ui.button("Watch a folder…").clicked() {
                out.intent(Intent::Choose(Purpose::WatchedFolder));
            }
            more(ui, out);
        });
        if let Some((ink, text)) = describe(app.camera.feed.state()) {
            ui.add_space(6.0);
            widgets::message(ui, ink, &text);
        }
    }

    fn webcams(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) {
        widgets::caption(ui, "Webcam");
        let now_secs = ui.input(|input| input.time);
        let mut wants_list = self.listed_secs.is_none();
        match app.camera.feed.cameras() {
            None => {
                ui.weak("Looking for cameras…");
            }
            Some([]) => {
                ui.label(app.camera.feed.listing_trouble().unwrap_or(&Trouble::NoCamera).to_string());
                wants_list |= self.listed_secs.is_some_and(|secs| now_secs - secs >= BETWEEN_LISTINGS_SECS);
                ui.request_repaint_after_secs(BETWEEN_LISTINGS_SECS as f32);
            }
            Some(cameras) => {
                ui.horizontal_wrapped(|ui| {
                    cameras.iter().for_each(|camera| camera_button(ui, app, camera, out));
                    wants_list |= ui.button("Look again").clicked();
                });
            }
        }
        if wants_list {
            self.listed_secs = Some(now_secs);
            out.intent(Intent::ListCameras);
        }
    }

    fn network_camera(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) {
        widgets::caption(ui, "Network camera, or a phone’s camera app");
        let address = self.address.get_or_insert_with(|| app.preferences.camera_address.clone().unwrap_or_default());
        ui.horizontal(|ui| {
            let width = ui.available_width() - 110.0;
            let field = widgets::field(ui, "Camera’s address", address, "192.168.1.20:8080/video", width);
            if field.changed() {
                self.address_error = None;
            }
            if ui.button("Connect").clicked() || widgets::entered(&field) {
                self.address_error = address.parse().map(|url| out.intent(Intent::UseNetworkCamera(url))).err();
            }
        });
        if let Some(error) = &self.address_error {
            widgets::message(ui, Ink::Warning, &error.to_string());
        }
    }
}

/// The format that was chosen for this camera, if one was.
fn chosen_mode(app: &App, camera: &CameraInfo) -> Option<Mode> {
    let preferred = &app.preferences.camera;
    if preferred.name.as_ref() == Some(&camera.name) { preferred.mode } else { None }
}

fn camera_button(ui: &mut Ui, app: &App, camera: &CameraInfo, out: &mut Requests) {
    let live = matches!(app.camera.feed.state(), FeedState::Live { camera: name, .. } if *name == camera.name);
    if widgets::option(ui, live, &camera.name).clicked() {
        out.intent(Intent::UseCamera(CameraChoice { name: Some(camera.name.clone()), mode: chosen_mode(app, camera) }));
    }
}

fn format_row(ui: &mut Ui, app: &App, camera: &CameraInfo, out: &mut Requests) {
    let chosen = chosen_mode(app, camera);
    let mut choose = |mode| out.intent(Intent::UseCamera(CameraChoice { name: Some(camera.name.clone()), mode }));
    ui.horizontal_wrapped(|ui| {
        widgets::caption(ui, &camera.name);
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

#[derive(Default)]
pub struct CameraDialog(SourcePicker);

impl Dialog for CameraDialog {
    fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) -> bool {
        let dismissed = widgets::dialog(ui, "Camera", 520.0, |ui| {
            self.0.show(ui, app, out, |_, _| ());
            if *app.camera.feed.state() != FeedState::Off && ui.button("Go on without pictures").clicked() {
                out.intent(Intent::CloseSource);
            }
        });
        dismissed || app.activity.on_table().is_none()
    }
}
