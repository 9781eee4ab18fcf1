//! Picture files as people bring them, and bad ones.

use std::fs;
use std::io::Cursor;

use crate::picture::{Picture, PictureError, decode, decode_into, encode_jpeg, encode_png};
use image::{DynamicImage, ImageFormat};

use crate::support::{BLUE, GREEN, QUARTERS, RED, WHITE, assert_quarters, data, quarters};

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn every_kind() -> Vec<(&'static str, Vec<u8>)> {
    let picture = || DynamicImage::from(quarters(64, 48));
    let mut kinds = vec![
        ("JPEG", encode_jpeg(&quarters(64, 48), 90).unwrap()),
        ("PNG", encode_png(&quarters(64, 48)).unwrap()),
        ("PNG with alpha", encoded(picture().to_rgba8(), ImageFormat::Png)),
        ("16-bit PNG", encoded(picture().to_rgb16(), ImageFormat::Png)),
        ("16-bit PNG with alpha", encoded(picture().to_rgba16(), ImageFormat::Png)),
        ("lossless WebP", encoded(picture(), ImageFormat::WebP)),
        ("BMP", encoded(picture(), ImageFormat::Bmp)),
    ];
    let files = ["progressive.jpg", "cmyk.jpg", "palette.png", "interlaced.png", "lossy.webp"];
    kinds.extend(files.map(|name| (name, fs::read(data("formats").join(name)).unwrap())));
    kinds
}

/// A JPEG with a segment put in after its first marker.
fn with_segment(jpeg: &[u8], marker: u8, contents: &[u8]) -> Vec<u8> {
    [&jpeg[..2], &[0xff, marker], &(contents.len() as u16 + 2).to_be_bytes(), contents, &jpeg[2..]].concat()
}

fn claiming_size(width: u16, height: u16) -> Vec<u8> {
    let mut jpeg = encode_jpeg(&quarters(64, 48), 90).unwrap();
    let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice([height.to_be_bytes(), width.to_be_bytes()].as_flattened());
    jpeg
}

#[test]
fn every_kind_of_file_gives_the_same_picture() {
    let mut reused = quarters(7, 9);
    for (kind, bytes) in every_kind() {
        decode_into(&bytes, &mut reused).unwrap_or_else(|error| panic!("{kind}: {error}"));
        assert_eq!(reused.dimensions(), (64, 48), "{kind}");
        assert_quarters(&reused, QUARTERS, kind);
        reused.fill(0);
    }
}

#[test]
fn grey_pictures_come_out_in_three_channels() {
    let levels = [10, 90, 170, 250];
    let grey = image::GrayImage::from_fn(64, 48, |x, y| [levels[(x / 32 + y / 24 * 2) as usize]].into());
    for format in [ImageFormat::Jpeg, ImageFormat::Png] {
        assert_quarters(&decode(&encoded(grey.clone(), format)).unwrap(), levels.map(|level| [level; 3]), "grey");
    }
}

#[test]
fn what_is_transparent_is_not_seen() {
    let hidden = image::RgbaImage::from_pixel(8, 8, [255, 0, 0, 0].into());
    assert_eq!(decode(&encoded(hidden, ImageFormat::Png)).unwrap(), Picture::new(8, 8));
}

#[test]
fn exif_rotation_is_applied() {
    let upright = [
        [RED, GREEN, BLUE, WHITE],
        [GREEN, RED, WHITE, BLUE],
        [WHITE, BLUE, GREEN, RED],
        [BLUE, WHITE, RED, GREEN],
        [RED, BLUE, GREEN, WHITE],
        [BLUE, RED, WHITE, GREEN],
        [WHITE, GREEN, BLUE, RED],
        [GREEN, WHITE, RED, BLUE],
    ];
    for (code, expected) in (1..).zip(upright) {
        let exif = [b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[code], &[0; 6]].concat();
        let picture = decode(&with_segment(&encode_jpeg(&quarters(64, 48), 90).unwrap(), 0xe1, &exif)).unwrap();
        assert_eq!(picture.dimensions(), if code < 5 { (64, 48) } else { (48, 64) });
        assert_quarters(&picture, expected, &format!("orientation {code}"));
    }
}

#[test]
fn harmless_extras_in_a_jpeg_are_passed_over() {
    let jpeg = encode_jpeg(&quarters(64, 48), 90).unwrap();
    let tables = jpeg.windows(2).position(|pair| pair == [0xff, 0xdb]).unwrap();
    let extras = [
        ("a film after the end", [&jpeg, b"\0\0\0\x18ftypmp42\xff\xda\xff\xd8".as_slice()].concat()),
        ("stray bytes between headers", [&jpeg[..tables], b"stray bytes", &jpeg[tables..]].concat()),
        ("unreadable EXIF", with_segment(&jpeg, 0xe1, b"Exif\0\0rubbish")),
    ];
    for (what, bytes) in extras {
        assert_quarters(&decode(&bytes).unwrap_or_else(|error| panic!("{what}: {error}")), QUARTERS, what);
    }
}

#[test]
fn a_cut_off_file_is_refused_or_still_whole() {
    for (kind, bytes) in every_kind() {
        let whole = decode(&bytes).unwrap();
        for length in (0..bytes.len()).step_by(bytes.len() / 150 + 1) {
            assert!(decode(&bytes[..length]).ok().is_none_or(|picture| picture == whole), "{kind} cut at {length}");
        }
        assert_eq!(decode(&bytes[..bytes.len() * 3 / 4]).err(), Some(PictureError::CutOff), "{kind}");
    }
}

#[test]
fn a_jpeg_with_all_its_pixels_needs_no_end_marker() {
    let trailers: [&[u8]; 4] = [b"", &[0; 900], b"taken at the club", b"\x01\xff\xe1\xff\xff\xff\xc4"];
    for (kind, bytes) in every_kind().into_iter().filter(|(_, bytes)| bytes.ends_with(&[0xff, 0xd9])) {
        for trailer in trailers {
            assert!(decode(&[&bytes[..bytes.len() - 2], trailer].concat()) == decode(&bytes), "{kind} {trailer:?}");
        }
        let padded = [&bytes[..bytes.len() * 3 / 4], &[0; 9000]].concat();
        assert_eq!(decode(&padded).err(), Some(PictureError::CutOff), "{kind}");
    }
}

#[test]
fn a_thumbnail_does_not_pass_for_the_end_of_its_photograph() {
    let jpeg = encode_jpeg(&quarters(64, 48), 90).unwrap();
    let with_thumbnail = with_segment(&jpeg, 0xe5, &jpeg);
    assert_eq!(decode(&with_thumbnail[..with_thumbnail.len() - 40]).err(), Some(PictureError::CutOff));
}

#[test]
fn damaged_files_never_panic() {
    let mut random = fastrand::Rng::with_seed(9);
    let mut refused = 0;
    for (_, bytes) in every_kind() {
        for _ in 0..100 {
            let mut damaged = bytes.clone();
            for _ in 0..3 {
                damaged[random.usize(..bytes.len())] = random.u8(..);
            }
            refused += usize::from(decode(&damaged).is_err());
        }
    }
    assert!(refused > 400, "only {refused} were noticed");
}

#[test]
fn sizes_past_the_limit_are_refused_from_the_header() {
    assert_eq!(
        decode(&claiming_size(20_000, 20_000)).err(),
        Some(PictureError::TooLarge { width: 20_000, height: 20_000 })
    );
    assert_eq!(decode(&claiming_size(65_000, 8)).err(), Some(PictureError::TooLarge { width: 65_000, height: 8 }));
    assert_eq!(decode(&claiming_size(10_000, 10_000)).err(), Some(PictureError::CutOff));
    let mut bmp = encoded(quarters(64, 48), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice([20_000u32.to_le_bytes(); 2].as_flattened());
    assert_eq!(decode(&bmp).err(), Some(PictureError::TooLarge { width: 20_000, height: 20_000 }));
}

#[test]
fn other_formats_are_refused_by_name() {
    let message = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
    let heic = message(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    assert!(heic.contains("HEIC") && heic.contains("Export it as JPEG"), "{heic}");
    assert!(message(b"GIF89a\x01\0\x01\0").contains("GIF"));
    assert!(message(b"{\"ships\": []}").contains("not a JPEG"));
    assert!(message(b"").contains("empty"));
}
