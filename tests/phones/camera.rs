//! A phone as the app's camera.

use std::time::Duration;

use driftwink::unstable::app::{App, Intent};
use driftwink::unstable::runtime::Source;
use driftwink::unstable::sources::FeedState;
use driftwink::unstable::web::{Limits, Role};
use serde_json::json;

use crate::host::{Host, SCENARIO, in_project, plain_picture, unhurried, wait_until};

fn is_live(app: &App) -> bool {
    matches!(app.camera.feed.state(), FeedState::Live { .. })
}

fn says(app: &App, words: &str) -> bool {
    matches!(app.camera.feed.state(), FeedState::Trouble(why) if why.contains(words))
}

#[test]
fn with_no_table_the_wizard_gets_the_pictures_and_the_phone_gets_advice() {
    let mut host = Host::new();
    let (mut camera, jpeg) = (host.phone(Role::Camera), plain_picture("empty"));
    camera.send_frame(&jpeg, true).json();
    host.wait_until(|app| app.camera.feed.picture().is_some());
    assert!(host.app.activity.wizard().is_some());
    wait_until(|| camera.send_frame(&jpeg, false).json()["cards"] == json!([true, true, true, true]));
}

#[test]
fn each_fault_has_its_words_and_ends_with_the_next_frame() {
    let mut host = Host::new();
    let (mut camera, jpeg) = (host.phone(Role::Camera), plain_picture("empty"));
    camera.send_frame(&jpeg, true);
    for (fault, words) in
        [("hidden", "locked"), ("interrupted", "a call"), ("asking", "Tap Allow"), ("turned", "Lock its rotation")]
    {
        host.wait_until(is_live);
        assert_eq!(camera.post(&format!("fault?page={}&fault={fault}", camera.page), b"").status, 204);
        host.wait_until(|app| says(app, words));
        camera.send_frame(&jpeg, false);
    }
    host.wait_until(is_live);
    assert_eq!(camera.post(&format!("fault?page={}&fault=my+own+words", camera.page), b"").status, 400);
}

#[test]
fn lost_wifi_is_a_fault_that_mends_itself() {
    let mut host = Host::with(SCENARIO, Limits { camera_silence: Duration::from_millis(500), ..unhurried() });
    let (mut camera, jpeg) = (host.phone(Role::Camera), plain_picture("empty"));
    camera.send_frame(&jpeg, true);
    host.wait_until(|app| says(app, "stopped sending pictures"));
    host.wait_until(|app| camera.send_frame(&jpeg, false).status == 200 && is_live(app));
}

#[test]
fn there_is_one_camera_and_the_one_that_loses_is_told() {
    let mut host = Host::new();
    let ([mut first, mut second], jpeg) = ([(); 2].map(|()| host.phone(Role::Camera)), plain_picture("empty"));
    first.send_frame(&jpeg, true);
    second.send_frame(&jpeg, true);
    host.wait_until(is_live);
    assert_eq!(first.send_frame(&jpeg, false).json()["in_use"], false);
    wait_until(|| second.send_frame(&jpeg, false).json()["in_use"] == true);
    host.app.apply(Intent::CloseSource);
    host.wait_until(|_| second.send_frame(&jpeg, false).json()["in_use"] == false);
    assert_eq!(*host.app.camera.feed.state(), FeedState::Off);
}

#[test]
fn a_bad_photograph_is_explained_to_the_phone_and_troubles_nobody_else() {
    let mut host = Host::new();
    let (mut camera, jpeg) = (host.phone(Role::Camera), plain_picture("empty"));
    let heic = b"\0\0\0\x18ftypheic\0\0\0\0";
    for (bytes, words) in [(&b""[..], "empty"), (b"words", "not a JPEG"), (heic, "HEIC"), (&jpeg[..30_000], "cut off")]
    {
        let answer = camera.post("photograph?page=1", bytes);
        assert!(answer.status == 400 && answer.text.contains(words), "{}", answer.text);
    }
    host.app.settle();
    assert_eq!(*host.app.camera.feed.state(), FeedState::Off);
}

#[test]
fn a_phone_that_nobody_has_just_chosen_does_not_displace_another_source() {
    let mut host = Host::new();
    let photographs = Source::Files(vec![in_project("tests/data/games/plain-ships/empty.jpg")]);
    host.app.use_source(photographs.clone());
    host.phone(Role::Camera).send_frame(&plain_picture("empty"), false).json();
    host.app.settle();
    assert!(host.app.camera.feed.source() == Some(&photographs));
}
