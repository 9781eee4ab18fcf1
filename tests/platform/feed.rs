//! Pictures and sightings, from recorded sources and from a camera.

use std::fs;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use driftwink::unstable::camera::CameraChoice;
use driftwink::unstable::picture::{Encoding, Frame, encode_png};
use driftwink::unstable::runtime::{Feed, FeedState, Look, Source, Timing};
use driftwink::unstable::sources::FrameSender;
use tempfile::tempdir;

use crate::scripted::Scripted;
use crate::{desk, desk_table, eventually, no_wake, quarters};

/// A feed, and every look that it takes.
pub fn observed() -> (Feed, Receiver<Look>) {
    let (mut feed, (sender, looks)) = (Feed::new(no_wake()), channel());
    feed.observe(move |look| drop(sender.send(look.clone())));
    (feed, looks)
}

#[test]
fn every_picture_asked_for_arrives_in_order() {
    let folder = tempdir().unwrap();
    for width in 1..=12 {
        fs::write(folder.path().join(format!("{width}.png")), encode_png(&quarters(width, 4)).unwrap()).unwrap();
    }
    let (mut feed, looks) = observed();
    feed.open(Source::Files(vec![folder.path().into()]));
    (1..20).for_each(|index| feed.show(index));
    feed.settle();
    feed.poll();
    let looks: Vec<_> = looks.try_iter().collect();
    assert!(looks.is_sorted_by(|a, b| a.time_secs < b.time_secs) && looks.iter().all(|it| it.timing == Timing::Still));
    assert_eq!(looks.iter().map(|look| look.picture.width()).collect::<Vec<_>>(), (1..=12).collect::<Vec<_>>());
    assert_eq!(*feed.state(), FeedState::Recorded { index: 11, count: 12, name: "12.png".into() });
}

#[test]
fn a_bad_picture_is_named_and_can_be_stepped_past() {
    let folder = tempdir().unwrap();
    let png = encode_png(&quarters(8, 8)).unwrap();
    fs::write(folder.path().join("1.png"), &png[..png.len() / 2]).unwrap();
    fs::write(folder.path().join("2.png"), &png).unwrap();
    let mut feed = Feed::new(no_wake());
    feed.open(Source::Files(vec![folder.path().into()]));
    feed.settle();
    assert!(feed.poll().is_none());
    assert!(matches!(feed.state(), FeedState::Trouble(why) if why.contains("1.png: the picture is cut off")));
    feed.show(1);
    feed.settle();
    assert_eq!(feed.poll().unwrap().index, Some(1));
}

#[test]
fn nothing_arrives_from_a_source_that_was_left() {
    let source = |width| Source::Memory(vec![encode_png(&quarters(width, 200)).unwrap().leak()]);
    let mut feed = Feed::new(no_wake());
    for _ in 0..20 {
        let (left, wanted) = (source(300), source(8));
        feed.open(left);
        std::thread::yield_now();
        feed.open(wanted);
        let mut first = None;
        eventually("a picture", || {
            first = feed.poll();
            first.is_some()
        });
        assert_eq!(first.unwrap().picture.width(), 8);
    }
}

#[test]
fn a_camera_shows_the_same_counters_as_the_file() {
    let (mut recorded, looks) = observed();
    recorded.open(Source::Files(vec![desk("play-1.jpg")]));
    recorded.set_table(Some(desk_table()));
    recorded.settle();
    let sightings: Vec<_> = looks.try_iter().map(|look| look.sighting).collect();
    let [None, Some(expected)] = &sightings[..] else { panic!("the picture is shown again once there is a table") };
    assert!(expected.counters.len() > 20);

    let driver = Scripted::with(&[("Webcam", &["1280x720@30:MJPEG"])]);
    driver.script().jpeg = Some(fs::read(desk("play-1.jpg")).unwrap());
    let mut live = driver.feed(CameraChoice::default());
    live.set_table(Some(desk_table()));
    let mut seen = None;
    eventually("a sighting", || {
        seen = live.poll().and_then(|look| look.sighting);
        seen.is_some()
    });
    assert_eq!(seen.unwrap().counters, expected.counters);
}

fn png(width: u32) -> Vec<u8> {
    encode_png(&quarters(width, 4)).unwrap()
}

fn next_look(looks: &Receiver<Look>) -> Look {
    looks.recv_timeout(Duration::from_secs(60)).expect("no look came")
}

#[test]
fn a_games_folder_opens_as_one_with_each_picture_in_its_turn() {
    let folder = tempdir().unwrap();
    let files = ["turn-2/1.png", "turn-2/2.png", "Turn 9/1.png", "turn-10/1.png", "unfinished/1.png", "notes/1.png"];
    for (width, file) in (1..).zip(files.map(|file| folder.path().join(file))) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, png(width)).unwrap();
    }
    fs::write(folder.path().join("empty.png"), png(20)).unwrap();
    let (mut feed, looks) = observed();
    feed.open(Source::Files(vec![folder.path().into()]));
    (1..9).for_each(|index| feed.show(index));
    feed.settle();
    let found: Vec<_> = looks.try_iter().map(|look| (look.picture.width(), look.turn.unwrap())).collect();
    assert_eq!(found, [(1, 2), (2, 2), (3, 9), (4, 10), (5, 11)]);
}

#[test]
fn a_watched_folder_shows_each_new_photograph_once_it_is_whole() {
    let folder = tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("1.png", &png(1));
    write("2.png", &png(2));
    let (mut feed, looks) = observed();
    feed.open(Source::Watched(folder.path().into()));
    assert_eq!(next_look(&looks).picture.width(), 2, "the newest of those that were there");

    write("3.png", &png(3)[..40]);
    write("4.png.part", &png(4));
    write("notes.txt", b"no picture");
    write("5.png", &png(5));
    assert_eq!(next_look(&looks).picture.width(), 5);
    write("3.png", &png(3));
    assert_eq!(next_look(&looks).picture.width(), 3);
    fs::rename(folder.path().join("4.png.part"), folder.path().join("4.png")).unwrap();
    let look = next_look(&looks);
    assert_eq!((look.picture.width(), look.index, look.timing), (4, Some(4), Timing::Still));
}

#[test]
fn pushed_frames_photographs_and_faults_are_observed_in_order() {
    let (mut feed, (for_looks, events)) = (Feed::new(no_wake()), channel());
    let for_states = for_looks.clone();
    feed.observe(move |look| drop(for_looks.send(format!("{:?} {:?}", look.timing, look.index))));
    feed.observe_state(move |state| drop(for_states.send(format!("{state:?}"))));
    let expect = |starts: &[&str]| {
        for start in starts {
            let event = events.recv_timeout(Duration::from_secs(60)).unwrap();
            assert!(event.starts_with(start), "{event}, not {start}");
        }
    };
    let (phone, file) = (FrameSender::new("Phone"), |bytes| Frame { encoding: Encoding::File, bytes });
    feed.open(Source::Pushed(phone.clone()));
    expect(&["Off", "Starting"]);
    phone.send_live(file(png(4)));
    expect(&["Live { camera: \"Phone\"", "Live None"]);
    phone.send_fault("The screen is locked.");
    expect(&["Trouble(\"The screen is locked."]);
    assert_eq!(phone.send_photograph(file(png(4))), Some(0));
    expect(&["AwaitingPhotograph", "Still Some(0)"]);
    assert_eq!(phone.send_photograph(file(b"no picture".to_vec())), Some(1));
    expect(&["Trouble(\"Photograph 2: "]);
    feed.close();
    expect(&["Off"]);
    assert!(!phone.is_open());
    assert!((0..20).any(|_| phone.send_photograph(file(png(4))).is_none()), "they do not pile up");
}

#[test]
fn a_panic_on_the_vision_thread_is_reported_and_outlived() {
    let (mut feed, looks) = observed();
    feed.observe(|look| assert_ne!(look.index, Some(0), "a scripted panic"));
    feed.open(Source::Memory(vec![png(4).leak(), png(8).leak()]));
    feed.settle();
    feed.poll();
    assert!(matches!(feed.state(), FeedState::Trouble(why) if why.contains("a fault in Driftwink")));
    feed.show(1);
    feed.settle();
    feed.poll();
    assert!(matches!(feed.state(), FeedState::Recorded { index: 1, .. }));
    assert_eq!(looks.try_iter().count(), 2);
}
