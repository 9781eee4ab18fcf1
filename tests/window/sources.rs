//! Each source of pictures, chosen as a player chooses it, and a clicker being taught.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use driftwink::unstable::app::Intent;
use driftwink::unstable::runtime::{FeedState, Playback};
use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::player::Player;

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn in_the_wizard(mut player: Player) -> Player {
    player.click("New game with a camera");
    player.wait_until(|player| player.app().activity.wizard().is_some() && !player.sees("Looking for cameras"));
    player.click("Advanced");
    player
}

#[test]
fn a_dropped_video_opens_paused_and_is_stepped_played_rewound_and_scrubbed() {
    let mut player = Player::new();
    player.apply(Intent::Open(vec![data("videos/phone.mov")]));
    player.wait_until(|player| player.sees("0:00"));
    assert!(player.app().activity.wizard().is_some());
    player.click("Step the video a second");
    player.expect("0:01");
    player.click("Play or pause the video");
    player.wait_until(|player| {
        matches!(player.app().camera.feed.state(), FeedState::Video { playback: Playback::Ended, .. })
    });
    player.click("Rewind the video");
    player.wait_until(|player| player.sees("0:00"));
    let bar = player.harness.get_by_role_and_label(Role::Slider, "Moment of the video").rect();
    player.drag(bar.left_center() + egui::vec2(8.0, 0.0), bar.right_center());
    // The bar ends at two seconds, and this video's next frame after that is at three.
    player.wait_until(|player| matches!(player.app().camera.feed.state(), FeedState::Video { position_secs: 3, .. }));
}

#[test]
fn a_watched_folder_shows_what_arrives() {
    let (folder, mut player) = (TempDir::new().unwrap(), in_the_wizard(Player::new()));
    player.click("Watch a folder…");
    player.give_path(folder.path());
    player.wait_until(|player| player.sees("Waiting for a photograph"));
    let shows = |player: &Player, wanted| matches!(player.app().camera.feed.state(), FeedState::Recorded { index, .. } if index + 1 == wanted);
    for number in 1..=3 {
        fs::copy(data("formats/progressive.jpg"), folder.path().join(format!("{number}.jpg"))).unwrap();
        player.wait_until(|player| shows(player, number));
    }
    player.click("Previous picture");
    assert!(shows(&player, 2));
}

#[test]
fn a_folder_with_a_picture_that_cannot_be_read_says_so() {
    let (folder, mut player) = (TempDir::new().unwrap(), Player::new());
    fs::copy(data("formats/progressive.jpg"), folder.path().join("1.jpg")).unwrap();
    fs::write(folder.path().join("2.tiff"), "II*\0").unwrap();
    player.apply(Intent::Open(vec![folder.path().into()]));
    player.wait_until(|player| player.sees("2.tiff was skipped"));
}

#[test]
fn a_network_camera_is_typed_in_and_remembered() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("{}/shot.jpg", listener.local_addr().unwrap());
    let header = b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: image/jpeg\r\n\r\n";
    let answer = [&header[..], &fs::read(data("formats/progressive.jpg")).unwrap()].concat();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            stream.write_all(&answer).ok();
        }
    });
    let is_live = |player: &Player| matches!(player.app().camera.feed.state(), FeedState::Live { .. });
    let folder = TempDir::new().unwrap();
    let mut player = in_the_wizard(Player::with_data(folder.path()));
    player.fill("Camera’s address", "my phone");
    player.click("Connect");
    player.expect("That is not a camera's address");
    player.fill("Camera’s address", &address);
    player.press(Key::Enter);
    player.wait_until(is_live);
    drop(player);
    let mut player = Player::with_data(folder.path());
    player.click("New game with a camera");
    player.wait_until(is_live);
}

#[test]
fn a_clicker_that_sends_arrows_is_taught_and_forgotten() {
    let mut player = Player::in_usual_game();
    player.press_with(egui::Modifiers::SHIFT, Key::C);
    player.choose("More › Advanced", "Teach a clicker…");
    player.press(Key::ArrowRight);
    player.press(Key::ArrowLeft);
    assert_eq!(player.session().now().number(), 1, "teaching presses nothing");
    player.press(Key::ArrowRight);
    assert_eq!(player.session().now().number(), 2);
    player.choose("More › Advanced", "Teach a clicker…");
    player.click("Forget Right and Left");
    assert!(player.app().preferences.clicker.is_none());
}
