//! Pictures, files, cameras and threads.

mod annotation;
mod cameras;
mod capture_process;
mod commands;
mod feed;
mod folders;
mod frames;
mod killing;
mod pictures;
mod problems;
mod recording;
mod saving;
mod scripted;
mod streams;
mod videos;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use driftwink::unstable::files::read_picture;
use driftwink::unstable::geometry::TableSize;
use driftwink::unstable::picture::Picture;
use driftwink::unstable::runtime::Wake;
use driftwink::unstable::vision::{Setup, Table, calibrate};

const RED: [u8; 3] = [220, 30, 30];
const GREEN: [u8; 3] = [30, 200, 60];
const BLUE: [u8; 3] = [30, 60, 220];
const WHITE: [u8; 3] = [220, 220, 220];

/// The colours of [`quarters`], in reading order.
const QUARTERS: [[u8; 3]; 4] = [RED, GREEN, BLUE, WHITE];

/// A picture in which any turn, flip or swap of channels shows.
fn quarters(width: u32, height: u32) -> Picture {
    Picture::from_fn(width, height, |x, y| QUARTERS[(x * 2 / width + y * 2 / height * 2) as usize].into())
}

#[track_caller]
fn assert_quarters(picture: &Picture, expected: [[u8; 3]; 4], what: &str) {
    let found =
        [(1, 1), (3, 1), (1, 3), (3, 3)].map(|(x, y)| picture[(picture.width() * x / 4, picture.height() * y / 4)].0);
    let close = found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 6);
    assert!(close, "{what}: found {found:?}, expected {expected:?}");
}

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn driftwink() -> Command {
    Command::new(env!("CARGO_BIN_EXE_driftwink"))
}

/// The rendered desk, calibrated from its bare mat.
fn desk_table() -> Table {
    static TABLE: LazyLock<Table> = LazyLock::new(|| {
        let setup = Setup { bare: true, ..Setup::new(TableSize::new(900.0, 600.0)) };
        calibrate(Arc::new(read_picture(&desk("empty.jpg")).unwrap()), &setup).unwrap().table
    });
    TABLE.clone()
}

fn desk(name: &str) -> PathBuf {
    data("stills/wood-desk-lamp").join(name)
}

fn no_wake() -> Wake {
    Arc::new(|| ())
}

/// Waits for another thread. The limit only turns a hang into a failure, and measures nothing.
#[track_caller]
fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < Duration::from_secs(60), "this never happened: {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
