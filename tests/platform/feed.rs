//! Pictures and sightings, from recorded sources and from a camera.

use std::fs;

use driftwink::unstable::camera::CameraChoice;
use driftwink::unstable::picture::encode_png;
use driftwink::unstable::runtime::{Feed, FeedState, Source};
use tempfile::tempdir;

use crate::scripted::Scripted;
use crate::{desk, desk_table, eventually, no_wake, quarters};

#[test]
fn every_picture_asked_for_arrives_in_order() {
    let folder = tempdir().unwrap();
    for width in 1..=12 {
        fs::write(folder.path().join(format!("{width}.png")), encode_png(&quarters(width, 4)).unwrap()).unwrap();
    }
    let mut feed = Feed::new(no_wake());
    feed.open(Source::Files(vec![folder.path().into()]));
    (1..20).for_each(|index| feed.show(index));
    let mut looks = Vec::new();
    eventually("twelve pictures", || {
        looks.extend(feed.poll());
        looks.len() >= 12
    });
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
    assert!(feed.poll().is_empty());
    assert!(matches!(feed.state(), FeedState::Trouble(why) if why.contains("1.png: the picture is cut off")));
    feed.show(1);
    feed.settle();
    assert_eq!(feed.poll()[0].index, Some(1));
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
        feed.settle();
        assert_eq!(feed.poll().iter().map(|look| look.picture.width()).collect::<Vec<_>>(), [8]);
    }
}

#[test]
fn a_camera_shows_the_same_counters_as_the_file() {
    let mut recorded = Feed::new(no_wake());
    recorded.open(Source::Files(vec![desk("play-1.jpg")]));
    recorded.set_table(Some(desk_table()));
    recorded.settle();
    let sightings: Vec<_> = recorded.poll().into_iter().map(|look| look.sighting).collect();
    let [None, Some(expected)] = &sightings[..] else { panic!("the picture is shown again once there is a table") };
    assert!(expected.counters.len() > 20);

    let driver = Scripted::with(&[("Webcam", &["1280x720@30:MJPEG"])]);
    driver.script().jpeg = Some(fs::read(desk("play-1.jpg")).unwrap());
    let mut live = driver.feed(CameraChoice::default());
    live.set_table(Some(desk_table()));
    let mut seen = None;
    eventually("a sighting", || {
        seen = live.poll().into_iter().find_map(|look| look.sighting);
        seen.is_some()
    });
    assert_eq!(seen.unwrap().counters, expected.counters);
}
