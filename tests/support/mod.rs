//! Helpers that the tests inside the crate share with those outside it, so they name nothing of the crate.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use image::RgbImage;

pub const RED: [u8; 3] = [220, 30, 30];
pub const GREEN: [u8; 3] = [30, 200, 60];
pub const BLUE: [u8; 3] = [30, 60, 220];
pub const WHITE: [u8; 3] = [220, 220, 220];

/// The colours of [`quarters`], in reading order.
pub const QUARTERS: [[u8; 3]; 4] = [RED, GREEN, BLUE, WHITE];

/// A picture in which any turn, flip or swap of channels shows.
pub fn quarters(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| QUARTERS[(x * 2 / width + y * 2 / height * 2) as usize].into())
}

#[track_caller]
pub fn assert_quarters(picture: &RgbImage, expected: [[u8; 3]; 4], what: &str) {
    let found =
        [(1, 1), (3, 1), (1, 3), (3, 3)].map(|(x, y)| picture[(picture.width() * x / 4, picture.height() * y / 4)].0);
    let close = found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 6);
    assert!(close, "{what}: found {found:?}, expected {expected:?}");
}

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn desk(name: &str) -> PathBuf {
    data("stills/wood-desk-lamp").join(name)
}

/// Waits for another thread. The limit only turns a hang into a failure, and measures nothing.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < Duration::from_secs(60), "this never happened: {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
