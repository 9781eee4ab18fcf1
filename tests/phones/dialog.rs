//! The window's Use phones dialog.

use driftwink::unstable::app::Intent;
use driftwink::unstable::files::DataFolder;
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::ui::Window;
use driftwink::unstable::web::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::client::Phone;
use crate::host::{SCENARIO, plain_picture, wait_until};

fn window(data: &TempDir) -> Harness<'static, Window> {
    let data = DataFolder::at(data.path());
    let mut window =
        Harness::builder().with_size([1280.0, 720.0]).build_eframe(|cc| Window::new(&cc.egui_ctx, data, false));
    window.run_ok();
    window
}

#[track_caller]
fn click(window: &mut Harness<Window>, names: &[&str]) {
    for name in names {
        window.get_all_by_label(name).last().unwrap().click();
        window.run_steps(8);
    }
}

#[test]
fn the_server_is_off_until_asked_for_and_shows_who_is_connected() {
    let data = TempDir::new().unwrap();
    let mut window = window(&data);
    window
        .state_mut()
        .app
        .apply(Intent::Begin(Box::new(read_scenario(SCENARIO.as_bytes(), None).unwrap()), "Test".into()));
    window.run_steps(8);
    assert!(window.state().app.phones.server().is_none());

    click(&mut window, &["Camera", "Use phones…"]);
    for words in ["Players QR code", "Camera QR code", "not private", "firewall", "hotspot", "No phone is connected"] {
        window.get_by_label_contains(words);
    }
    let url = window.state().app.phones.server().unwrap().url(Role::Player);
    let mut phone = Phone::scanning(&url, &DataFolder::at(data.path()).phone_certificate());
    phone.side = Some("red");
    phone.look();
    window.run_steps(8);
    window.get_by_label("Browser at 127.0.0.1 plays red");
    click(&mut window, &["Turn away"]);
    assert_eq!(phone.post("view", &phone.view_request()).status, 403);

    click(&mut window, &["New codes"]);
    assert_ne!(window.state().app.phones.server().unwrap().url(Role::Player), url);
    click(&mut window, &["Stop using phones"]);
    assert!(window.state().app.phones.server().is_none());
}

#[test]
fn the_start_screen_leads_to_it() {
    let data = TempDir::new().unwrap();
    let mut window = window(&data);
    click(&mut window, &["Use phones"]);
    window.get_by_label("Camera QR code");
    assert!(window.state().app.phones.server().unwrap().socket().ip().is_loopback());
}

/// A player at the window, with a phone over the plain game's table.
struct Evening<'a> {
    window: Harness<'static, Window>,
    data: &'a TempDir,
    camera: Option<Phone>,
    clicks: usize,
}

impl<'a> Evening<'a> {
    fn begin(data: &'a TempDir) -> Self {
        let mut evening = Self { window: window(data), data, camera: None, clicks: 0 };
        evening.click("New game with a camera");
        evening
    }

    fn click(&mut self, name: &str) {
        click(&mut self.window, &[name]);
        self.clicks += 1;
    }

    #[track_caller]
    fn show_until(&mut self, picture: &str, words: &str) {
        let jpeg = plain_picture(picture);
        wait_until(|| {
            self.camera.iter_mut().for_each(|camera| drop(camera.send_frame(&jpeg, false)));
            self.window.run_steps(2);
            self.window.query_all_by_label_contains(words).next().is_some()
        });
    }

    fn scan_the_code(&mut self, picture: &str) {
        self.show_until(picture, "Camera QR code");
        let url = self.window.state().app.phones.server().unwrap().url(Role::Camera);
        let camera = self.camera.insert(Phone::scanning(&url, &DataFolder::at(self.data.path()).phone_certificate()));
        camera.send_frame(&plain_picture(picture), true);
    }

    fn accept_the_fleets_and_move(mut self) -> usize {
        self.show_until("turn-1/1", "6 ships and 6 markers");
        self.click("Use these ships");
        self.show_until("turn-1/1", "Watching");
        self.show_until("turn-1/4", "has moved: thrust");
        self.clicks
    }
}

#[test]
fn with_a_phone_a_move_is_followed_after_five_clicks_and_next_week_after_two() {
    let data = TempDir::new().unwrap();
    let mut first = Evening::begin(&data);
    first.show_until("empty", "Use phones…");
    first.click("Use phones…");
    first.scan_the_code("empty");
    first.show_until("empty", "A mat of 4×3 ft");
    first.click("The mat is bare");
    first.show_until("empty", "No counters so far");
    first.show_until("turn-1/1", "Counters of 22 mm");
    first.click("Start the game");
    assert_eq!(first.accept_the_fleets_and_move(), 5);

    let mut next = Evening::begin(&data);
    next.scan_the_code("turn-1/1");
    assert_eq!(next.accept_the_fleets_and_move(), 2);
}
