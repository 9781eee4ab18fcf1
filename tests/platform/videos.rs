//! Video files, through ffmpeg.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use driftwink::unstable::formats::write_table;
use driftwink::unstable::runtime::{Control, Feed, FeedState, Look, Playback, Source, Timing, VideoLooks};
use driftwink::unstable::sighting::Sighting;
use driftwink::unstable::sources::{VideoFile, picture_at};
use tempfile::tempdir;

use crate::feed::observed;
use crate::{BLUE, GREEN, RED, WHITE, assert_quarters, data, desk, desk_table, driftwink, eventually};

/// Ten-bit HEVC in BT.709, stored on its side, with frames at 0, 0.03, 0.1, 0.35, 0.9, 3 and 3.1 s.
fn phone_video() -> PathBuf {
    data("videos/phone.mov")
}

/// Runs ffmpeg with these words, and then the name of the file to write.
pub fn make_video(input: &Path, before: &str, after: &str, video: &Path) {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error"]).args(before.split_whitespace()).arg("-i").arg(input);
    assert!(ffmpeg.args(after.split_whitespace()).arg(video).status().expect("this test needs ffmpeg").success());
}

fn pattern(folder: &Path, name: &str, secs: u32) -> PathBuf {
    let (video, input) = (folder.join(name), format!("testsrc=size=160x120:rate=10:duration={secs}"));
    make_video(Path::new(&input), "-f lavfi", "-c:v mpeg4 -movflags faststart", &video);
    video
}

fn playback(feed: &mut Feed) -> Option<Playback> {
    feed.poll();
    if let FeedState::Video { playback, .. } = feed.state() { Some(*playback) } else { None }
}

#[test]
fn a_phones_video_is_upright_in_its_true_colours_and_at_its_own_times() {
    let picture = picture_at(&phone_video(), 0.5).unwrap();
    assert_eq!(picture.dimensions(), (64, 96));
    assert_quarters(&picture, [BLUE, RED, WHITE, GREEN], "a quarter turn clockwise");

    let times_ms = VideoFile::open(&phone_video()).unwrap().map(|frame| (frame.unwrap().secs * 1e3).round() as u32);
    // The frame at 30 ms is too soon after the first, and the long gap is filled with the frame before it.
    let repeats = (1..16).map(|count| 900 + 125 * count);
    let expected: Vec<u32> = [0, 100, 350, 900].into_iter().chain(repeats).chain([3000, 3100]).collect();
    assert_eq!(times_ms.collect::<Vec<_>>(), expected);
    assert!(picture_at(&phone_video(), 60.0).unwrap_err().to_string().contains("only 3.1 s long"));
}

#[test]
fn an_hdr_video_has_the_colours_of_the_picture_that_it_was_made_from() {
    let folder = tempdir().unwrap();
    let (flat, video) = (folder.path().join("flat.png"), folder.path().join("hdr.mov"));
    // This is sRGB's (200, 60, 40) as hybrid log-gamma in BT.2020, by the formulas of BT.2100.
    image::RgbImage::from_pixel(64, 64, image::Rgb([139, 65, 41])).save(&flat).unwrap();
    let tags =
        "-vf scale=out_color_matrix=bt2020,setparams=colorspace=bt2020nc:color_primaries=bt2020:color_trc=arib-std-b67";
    make_video(&flat, "", &format!("{tags} -pix_fmt yuv420p10le -c:v libx265 -x265-params log-level=none"), &video);
    let shown = picture_at(&video, 0.0).unwrap()[(32, 32)].0;
    assert!(shown.iter().zip([200, 60, 40]).all(|(level, wanted)| level.abs_diff(wanted) <= 8), "{shown:?}");
}

#[test]
fn a_video_opens_paused_and_is_stepped_and_played_to_its_end() {
    let folder = tempdir().unwrap();
    let (mut feed, looks) = observed();
    feed.open(Source::Video(pattern(folder.path(), "-game 1%d.mp4", 3), 0));
    let tenths = |feed: &Feed| {
        feed.settle();
        looks.try_iter().map(|look| (look.time_secs * 10.0).round() as u32).collect::<Vec<_>>()
    };
    assert_eq!(tenths(&feed), [0]);
    assert_eq!(playback(&mut feed), Some(Playback::Paused));
    feed.control(Control::Step);
    assert_eq!(tenths(&feed), (1..=10).collect::<Vec<_>>());
    assert_eq!(playback(&mut feed), Some(Playback::Paused));
    feed.set_table(None);
    assert_eq!(tenths(&feed), [10], "time stands still while it is paused");
    feed.control(Control::Play);
    eventually("the end", || playback(&mut feed) == Some(Playback::Ended));
    assert_eq!(tenths(&feed), (11..30).collect::<Vec<_>>());
}

#[test]
fn the_feed_takes_the_same_looks_as_a_replay_does_whenever_the_video_is_opened() {
    let folder = tempdir().unwrap();
    for (number, name) in ["play-1.jpg", "play-1.jpg", "play-1.jpg", "play-1.jpg", "play-3.jpg"].iter().enumerate() {
        fs::copy(desk(name), folder.path().join(format!("{number}.jpg"))).unwrap();
    }
    let video = folder.path().join("game.avi");
    make_video(&folder.path().join("%d.jpg"), "-r 1", "-vf scale=640:360,fps=10 -c:v mjpeg -q:v 3", &video);
    let from_the_first = |looks: Vec<Look>| -> Vec<(f64, Option<Sighting>)> {
        let began = looks[0].time_secs;
        let shifted = |sighting: Sighting| Sighting { time_secs: sighting.time_secs - began, ..sighting };
        looks.into_iter().map(|look| (look.time_secs - began, look.sighting.map(shifted))).collect()
    };
    let replayed = from_the_first(VideoLooks::open(&video, desk_table()).unwrap().map(Result::unwrap).collect());
    assert!(replayed.iter().filter_map(|(_, sighting)| sighting.as_ref()).any(|seen| seen.counters.len() > 10));
    assert!(replayed.len() < 50, "a still table is looked at less often");

    let (mut feed, looks) = observed();
    feed.open(Source::Files(vec![desk("empty.jpg")]));
    feed.settle();
    let earlier = looks.try_iter().last().unwrap();
    feed.set_table(Some(desk_table()));
    feed.open(Source::Video(video, 0));
    feed.control(Control::PlayUnpaced);
    feed.settle();
    let followed: Vec<_> = looks.try_iter().filter(|look| look.timing == Timing::Live).collect();
    assert!(followed[0].time_secs >= earlier.time_secs);
    assert!(from_the_first(followed) == replayed);
}

#[test]
fn a_file_that_is_no_whole_video_is_named_with_the_cause() {
    let folder = tempdir().unwrap();
    let failure = |path: &Path| {
        let frames = VideoFile::open(path).and_then(|video| video.collect::<Result<Vec<_>, _>>());
        frames.err().expect("it was read").to_string()
    };
    assert!(failure(&folder.path().join("none.mp4")).contains("none.mp4: there is no such file"));
    let (text, sound) = (folder.path().join("text.mp4"), folder.path().join("sound.mp4"));
    fs::write(&text, "no video").unwrap();
    assert!(failure(&text).contains("text.mp4: ffmpeg cannot read this as a video"));
    make_video(Path::new("sine=duration=0.2"), "-f lavfi", "", &sound);
    assert!(failure(&sound).contains("no pictures"), "{}", failure(&sound));

    let video = pattern(folder.path(), "half.mp4", 10);
    let bytes = fs::read(&video).unwrap();
    fs::write(&video, &bytes[..bytes.len() / 2]).unwrap();
    assert!(failure(&video).contains("cut off after"), "{}", failure(&video));
}

#[test]
fn calibrate_takes_the_frame_that_is_asked_for() {
    let folder = tempdir().unwrap();
    let dark_at_first = "-t 2 -vf drawbox=t=fill:enable='lt(t,1)' -c:v mpeg4 -q:v 2";
    make_video(&desk("empty.jpg"), "-loop 1 -r 2", dark_at_first, &folder.path().join("table.MP4"));
    let calibrate = |more: &[&str]| {
        let mut call = driftwink();
        call.args(["calibrate", "table.MP4", "--size", "900x600", "--out", "table"]).args(more);
        call.current_dir(folder.path()).output().unwrap()
    };
    assert_eq!(calibrate(&[]).status.code(), Some(1));
    assert!(String::from_utf8_lossy(&calibrate(&["--at", "1.2"]).stdout).contains("from 4 cards"));
}

/// A Mac also looks in Homebrew's folders, which the path does not hide.
#[test]
#[cfg(not(target_os = "macos"))]
fn without_ffmpeg_the_message_says_how_to_get_it() {
    let folder = tempdir().unwrap();
    let mut calibrate = driftwink();
    calibrate.arg("calibrate").arg(phone_video()).args(["--size", "900x600", "--out"]).arg(folder.path().join("t"));
    let output = calibrate.env("PATH", folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("install ffmpeg"));
}

#[test]
fn pixels_that_are_not_square_are_made_so() {
    let folder = tempdir().unwrap();
    let video = folder.path().join("anamorphic.mp4");
    make_video(Path::new("testsrc=size=120x90:duration=0.2"), "-f lavfi", "-vf setsar=4/3 -c:v mpeg4", &video);
    assert_eq!(picture_at(&video, 0.0).unwrap().dimensions(), (160, 90));
}

#[test]
fn a_video_in_which_no_move_is_read_says_so() {
    let folder = tempdir().unwrap();
    make_video(&desk("empty.jpg"), "-loop 1 -r 2", "-t 3 -c:v mpeg4 -q:v 2", &folder.path().join("idle.mp4"));
    fs::write(folder.path().join("table"), write_table(&desk_table()).unwrap()).unwrap();
    fs::write(folder.path().join("game.json"), r#"{"ships": [{"name": "R1", "side": "red", "at": [0, 0]}]}"#).unwrap();
    let mut replay = driftwink();
    replay.args(["replay", "game.json", "--video", "idle.mp4", "--table", "table"]).current_dir(folder.path());
    let said = String::from_utf8(replay.output().unwrap().stderr).unwrap();
    assert!(said.contains("No move was read") && said.contains("time-lapse"), "{said}");
}
