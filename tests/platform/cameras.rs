//! Choosing a camera and its mode, and living through its faults.

use std::sync::mpsc::channel;
use std::time::Duration;

use driftwink::unstable::camera::{CameraChoice, Mode, Setting, Trouble, rank_modes};
use driftwink::unstable::runtime::{Feed, FeedState};

use crate::scripted::{Scripted, black_jpeg};
use crate::{QUARTERS, assert_quarters, eventually};

const HD: &str = "1920x1080@30:MJPEG";
const SMALL: &str = "1280x720@10:YUYV";

fn mode(text: &str) -> Mode {
    text.parse().unwrap()
}

fn running() -> (Scripted, Feed) {
    let driver = Scripted::with(&[("Webcam", &[SMALL, HD])]);
    let mut feed = driver.feed(CameraChoice::default());
    await_picture(&mut feed, "Webcam", HD);
    (driver, feed)
}

#[track_caller]
fn await_picture(feed: &mut Feed, camera: &str, expected: &str) {
    let live = FeedState::Live { camera: camera.into(), mode: Some(mode(expected)) };
    eventually(&format!("{live:?}"), || feed.poll().is_some() && *feed.state() == live);
    assert_quarters(feed.picture().unwrap(), QUARTERS, "the live picture");
}

#[track_caller]
fn await_trouble(feed: &mut Feed, trouble: Trouble) {
    eventually(&format!("{trouble:?}"), || {
        feed.poll();
        *feed.state() == FeedState::Trouble(trouble.to_string())
    });
}

#[test]
fn modes_are_ranked_for_reading_a_table() {
    let best_first = [
        "1920x1080@15:MJPEG",
        "1920x1080@30:MJPEG",
        "1920x1080@10:MJPEG",
        "1920x1080@30:NV12",
        "3840x2160@30:MJPEG",
        "1280x720@60:MJPEG",
        "640x480@30:YUYV",
        "1920x1080@5:YUYV",
        "320x180@1:YUYV",
    ];
    let mut modes: Vec<_> = best_first.iter().rev().chain(&best_first).map(|text| mode(text)).collect();
    rank_modes(&mut modes);
    assert_eq!(modes.iter().map(Mode::to_string).collect::<Vec<_>>(), best_first);
    assert!(["", "1920x1080", "0x0@30:MJPEG", "1920x1080@30:H264"].iter().all(|text| text.parse::<Mode>().is_err()));
}

#[test]
fn a_mode_that_gives_no_whole_frame_yields_to_the_next() {
    let driver = Scripted::with(&[("Infrared", &[]), ("Webcam", &[SMALL, HD])]);
    driver.script().garbled_modes.push(mode(HD));
    await_picture(&mut driver.feed(CameraChoice::default()), "Webcam", SMALL);
    assert_eq!(driver.script().opened[0].1, mode(HD));
}

#[test]
fn the_players_choice_is_kept_to() {
    let driver = Scripted::with(&[("Laptop", &[HD]), ("Webcam", &[SMALL, HD]), ("Webcam", &[SMALL, HD])]);
    let choose = |name: &str, text| driver.feed(CameraChoice { name: Some(name.into()), mode: Some(mode(text)) });
    await_picture(&mut choose("webc", SMALL), "Webcam", SMALL);
    await_picture(&mut choose("Webcam (2)", HD), "Webcam (2)", HD);
    await_trouble(&mut choose("Laptop", SMALL), Trouble::NoSuchMode(mode(SMALL)));
    await_trouble(&mut choose("Phone", HD), Trouble::Missing("Phone".into()));
}

#[test]
fn an_unplugged_camera_is_waited_for_and_not_swapped() {
    let driver = Scripted::with(&[("Webcam", &[HD]), ("Laptop", &[HD])]);
    let mut feed = driver.feed(CameraChoice::default());
    await_picture(&mut feed, "Webcam", HD);
    let mut webcam = driver.script().cameras.remove(0);
    await_trouble(&mut feed, Trouble::Unplugged);
    assert!(feed.picture().is_some(), "the last picture stays on show");

    feed.list_cameras();
    eventually("the list", || {
        feed.poll();
        feed.cameras().is_some_and(|cameras| cameras.len() == 1)
    });
    webcam.number = 7;
    driver.script().cameras.push(webcam);
    await_picture(&mut feed, "Webcam", HD);
    assert!(driver.script().opened.iter().all(|(name, _)| name == "Webcam"));
}

#[test]
fn each_fault_is_named_and_outlived() {
    let (driver, mut feed) = running();
    for trouble in [Trouble::Busy, Trouble::Refused, Trouble::Failed("Input/output error".into())] {
        driver.script().trouble = Some(trouble.clone());
        await_trouble(&mut feed, trouble);
        assert_eq!(driver.script().open_streams, 0, "a camera that is still open cannot be opened again");
        driver.script().trouble = None;
        await_picture(&mut feed, "Webcam", HD);
    }
}

#[test]
fn a_panic_in_the_driver_is_outlived() {
    let (driver, mut feed) = running();
    driver.script().panic_once = true;
    eventually("reopening", || driver.script().opened.len() > 1);
    await_picture(&mut feed, "Webcam", HD);
}

#[test]
fn torn_frames_are_never_shown_and_a_run_of_them_is_reported() {
    let (driver, mut feed) = running();
    driver.script().garbled_modes.push(mode(HD));
    await_trouble(&mut feed, Trouble::Garbled);
    assert_quarters(feed.picture().unwrap(), QUARTERS, "the last whole picture");
    driver.script().garbled_modes.clear();
    await_picture(&mut feed, "Webcam", HD);
}

#[test]
fn looks_go_on_while_the_window_is_not_drawing_and_it_skips_to_the_newest() {
    let (driver, mut feed) = running();
    let (sender, widths) = channel();
    feed.observe(move |look| sender.send(look.picture.width()).unwrap_or_default());
    let await_looks = |width, count| {
        let looks = std::iter::repeat_with(|| widths.recv_timeout(Duration::from_secs(60)).unwrap());
        looks.filter(|each| *each == width).nth(count);
    };
    await_looks(64, 10);
    driver.script().jpeg = Some(black_jpeg());
    await_looks(16, 2);
    assert_eq!(feed.poll().unwrap().picture.width(), 16);
}

#[test]
fn settings_are_held_again_after_a_fault_and_closing_lets_the_camera_go() {
    let (driver, mut feed) = running();
    feed.hold_settings(true);
    eventually("holding", || driver.script().held.len() == 3);
    driver.script().trouble = Some(Trouble::Unplugged);
    await_trouble(&mut feed, Trouble::Unplugged);
    driver.script().trouble = None;
    eventually("holding again", || driver.script().held.len() == 3);

    feed.close();
    eventually("letting go", || driver.script().open_streams == 0);
    assert!(feed.poll().is_none() && *feed.state() == FeedState::Off);
}

#[test]
fn a_hold_that_spoils_the_picture_is_given_up() {
    let (driver, mut feed) = running();
    driver.script().spoilt_by = Some(Setting::Exposure);
    feed.hold_settings(true);
    eventually("holding the focus alone", || driver.script().held == [Setting::Focus]);
}

#[test]
fn a_change_of_light_frees_the_exposure() {
    let (driver, mut feed) = running();
    feed.hold_settings(true);
    eventually("holding", || driver.script().held.contains(&Setting::Exposure));
    driver.script().jpeg = Some(black_jpeg());
    eventually("letting go", || !driver.script().held.contains(&Setting::Exposure));
    eventually("holding again", || !driver.script().held.is_empty());
}

#[test]
fn the_systems_complaints_are_recognised() {
    let cases = [
        ("Could not open device 0: V4L2 Error: Permission denied (os error 13)", Trouble::Refused),
        ("Could not open device stream: Device or resource busy (os error 16)", Trouble::Busy),
        ("Could not capture frame: No such device (os error 19)", Trouble::Unplugged),
        ("Zugriff verweigert (0x80070005)", Trouble::Refused),
        ("Hardware MFT failed to start streaming (0xC00D3704)", Trouble::Busy),
        ("Connection timed out (os error 110)", Trouble::Failed("Connection timed out (os error 110)".into())),
    ];
    for (complaint, expected) in cases {
        assert_eq!(Trouble::from_complaint(complaint), expected);
    }
}
