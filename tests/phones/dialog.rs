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
use crate::host::SCENARIO;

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
fn the_start_screen_and_the_wizard_lead_to_it() {
    for way in [&["Use phones"][..], &["Set up the camera", "Use phones…"]] {
        let data = TempDir::new().unwrap();
        let mut window = window(&data);
        click(&mut window, way);
        window.get_by_label("Camera QR code");
        assert!(window.state().app.phones.server().unwrap().socket().ip().is_loopback());
    }
}
