//! Reading, writing and naming files.

use std::fs;

use crate::files::{self, FileProblem};
use crate::picture::encode_png;
use tempfile::tempdir;

use crate::support::quarters;

#[test]
fn a_folder_is_read_in_natural_order_without_its_strays() {
    let root = tempdir().unwrap();
    let folder = root.path().join("ход 1 · 第一回合");
    fs::create_dir_all(folder.join("4.jpg")).unwrap();
    let png = encode_png(&quarters(8, 8)).unwrap();
    for name in ["10.JPG", "2.png", "1.webp", "3", "._2.png", "Z 9.bmp", "a 10.jpeg"] {
        fs::write(folder.join(name), &png).unwrap();
    }
    for name in ["Thumbs.db", "notes.txt", ".DS_Store"] {
        fs::write(folder.join(name), "BMX bandits").unwrap();
    }
    let found = files::pictures_in(&folder).unwrap();
    let names: Vec<_> = found.iter().map(|path| path.file_name().unwrap()).collect();
    assert_eq!(names, ["1.webp", "2.png", "3", "10.JPG", "a 10.jpeg", "Z 9.bmp"]);
    assert!(found.iter().all(|path| files::read_picture(path).unwrap() == quarters(8, 8)));
    assert!(matches!(files::pictures_in(root.path()).unwrap_err().problem, FileProblem::NoPictures));
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let root = tempdir().unwrap();
    let path = |name| root.path().join(name);
    fs::write(path("big.json"), [b' '; 101]).unwrap();
    assert_eq!(files::read(&path("big.json"), 101).unwrap().len(), 101);
    let cases = [
        (files::read(&path("big.json"), 100).unwrap_err(), "big.json: the file is larger than the limit"),
        (files::read(&path("gone.json"), 100).unwrap_err(), "gone.json: there is no such file"),
        (files::read(root.path(), 100).unwrap_err(), "this is a folder"),
        (files::read_picture(&path("big.json")).unwrap_err(), "big.json: this is not a JPEG"),
        (files::write(&path("no/such.json"), b"").unwrap_err(), "such.json: it cannot be saved because its folder"),
    ];
    for (error, expected) in cases {
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_full_disk_is_called_that() {
    let error = FileProblem::Write(std::io::ErrorKind::StorageFull.into()).at("game".as_ref());
    assert!(error.to_string().contains("the disk is full"), "{error}");
}

#[cfg(unix)]
#[test]
fn writing_keeps_links_and_permissions_and_leaves_no_draft() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let root = tempdir().unwrap();
    let (file, link) = (root.path().join("file"), root.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    files::write(&link, b"new").unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert!(link.is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
}

#[test]
fn a_title_cannot_lead_out_of_its_folder() {
    let root = tempdir().unwrap();
    let long = "星".repeat(300);
    for title in ["../../escape", "/etc/passwd", "a\\b:c\n", "", "..", "nul", "COM1.x", &long] {
        let path = files::free_names(root.path(), title, "driftwink").next().unwrap();
        assert_eq!(path.parent(), Some(root.path()), "{title}");
        files::write(&path, b"").unwrap();
    }
    assert_eq!(files::entries_of(root.path()).unwrap().len(), 8, "none is hidden, and none replaced another");
}

#[test]
fn our_own_overlays_are_not_read_back_and_other_kinds_of_picture_are_mentioned() {
    let root = tempdir().unwrap();
    let [photograph, overlay, ..] =
        ["1.png", "in-1.overlay.jpg", "2.TIF", "3.avif"].map(|name| root.path().join(name)).map(|path| {
            let is_readable = !files::has_extension(&path, &["tif", "avif"]);
            fs::write(&path, if is_readable { encode_png(&quarters(8, 8)).unwrap() } else { b"II*\0".to_vec() })
                .unwrap();
            path
        });
    assert_eq!(files::pictures_in(root.path()).unwrap(), std::slice::from_ref(&photograph));
    assert_eq!(files::without_overlays(&[photograph.clone(), overlay.clone()]), [photograph]);
    assert_eq!(files::without_overlays(std::slice::from_ref(&overlay)), [overlay], "one that is asked for by itself");
    let remarks = files::remarks_on(&[root.path().into()]);
    assert!(matches!(&remarks[..], [remark] if remark.contains("2.TIF and 1 more were skipped")), "{remarks:?}");
}

#[test]
fn turns_in_a_shells_order_are_questioned() {
    let remarks = |names: &[&str]| files::remarks_on(&names.iter().map(Into::into).collect::<Vec<_>>());
    assert!(
        remarks(&["turn-10.jpg", "turn-8.jpg", "turn-9.jpg"])[0].starts_with("turn-10.jpg is read before turn-8.jpg")
    );
    assert_eq!(remarks(&["game/1/", "game/10/", "game/2/"]).len(), 1);
    for sound in [["turn-9", "turn-10"], ["turn-09", "turn-10"], ["turn-2", "turn-1"], ["evening-10", "night-2"]] {
        assert!(remarks(&sound).is_empty(), "{sound:?}");
    }
}

/// A JPEG's header, with the time at which it was taken if there is one.
fn write_photograph(path: &std::path::Path, taken: Option<&str>) {
    let mut bytes = vec![0xff, 0xd8];
    if let Some(time) = taken {
        let value = exif::Value::Ascii(vec![format!("2026:05:09 {time}").into_bytes()]);
        let field = exif::Field { tag: exif::Tag::DateTimeOriginal, ifd_num: exif::In::PRIMARY, value };
        let (mut writer, mut tiff) = (exif::experimental::Writer::new(), std::io::Cursor::new(Vec::new()));
        writer.push_field(&field);
        writer.write(&mut tiff, false).unwrap();
        let length = (tiff.get_ref().len() as u16 + 8).to_be_bytes();
        bytes.extend([&[0xff, 0xe1], &length[..], b"Exif\0\0", tiff.get_ref()].concat());
    }
    std::fs::write(path, bytes).unwrap();
}

#[test]
fn photographs_are_read_in_the_order_in_which_they_were_taken_and_copies_are_no_later_turn() {
    let by_time = [("b", Some("19:00:00")), ("c", None), ("a", Some("19:00:05")), ("a (1)", Some("19:00:09"))];
    let by_number = [("IMG_9998", None), ("IMG_9999", None), ("IMG_0001", None), ("IMG_0002", None)];
    let copies = [("b (2)", Some("19:00:00")), ("c - Copy", None), ("IMG_E0001", None), ("IMG_9999-edited", None)];
    for (taken, copies) in [(by_time, &copies[..2]), (by_number, &copies[2..])] {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(format!("{name}.jpg"));
        taken.iter().chain(copies).for_each(|(name, time)| write_photograph(&path(name), *time));
        let wanted = taken.map(|(name, _)| path(name));
        assert_eq!(super::pictures_in(folder.path()).unwrap(), wanted);
        let listed = super::entries_of(folder.path()).unwrap();
        assert_eq!(super::as_played(&listed), wanted);
        assert!(super::remarks_on(&listed)[0].contains("in which they were taken"));
        let by_hand = [path(taken[3].0), path(taken[0].0), path(taken[2].0)];
        assert_eq!(super::as_played(&by_hand), by_hand);
    }
}
