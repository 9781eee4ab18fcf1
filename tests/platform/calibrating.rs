//! `calibrate` and `markers`, as they are typed.

use std::path::Path;
use std::process::{Command, Output};

use driftwink::unstable::files;
use driftwink::unstable::formats::read_table;
use driftwink::unstable::geometry::{ImagePoint, TableVector};

use crate::{data, desk, desk_table};

fn run(command: &str, picture: &Path, flags: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_driftwink")).arg(command).arg(picture).args(flags).output().unwrap()
}

#[test]
fn calibrate_writes_a_table_and_warns_on_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("my table");
    let flags =
        ["--size", "90 x 60 cm", "--hex", "1.5in", "--flat-top", "--counter", "16", "--out", out.to_str().unwrap()];
    let output = run("calibrate", &desk("play-3.jpg"), &flags);
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("warning: Card 0 (top left) was not found"));
    let table = read_table(&std::fs::read(out).unwrap()).unwrap();
    assert_eq!(
        (table.grid.hex_mm, table.grid.flat_top, table.bare, table.counters_mm),
        (38.1, true, false, vec![16.0])
    );
}

#[test]
fn bad_input_ends_with_status_1_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (picture, out) = (folder.path().join("mat.jpg"), folder.path().join("table"));
    std::fs::copy(desk("empty.jpg"), &picture).unwrap();
    let cases: [(&[&str], &Path, &str); 4] = [
        (&["--size", "-900x600"], &out, "--size"),
        (&["--size", "900x600", "--hex-mat"], &out, "no printed hexes"),
        (&["--size", "900x600", "--rectangle", "800x600", "--from-left", "200"], &out, "beyond the table"),
        (&["--size", "900x600"], &picture, "would overwrite"),
    ];
    for (flags, target, cause) in cases {
        let output = run("calibrate", &picture, &[flags, &["--out", target.to_str().unwrap()]].concat());
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
    assert!(!out.exists());
}

#[test]
fn only_a_table_or_an_empty_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let read = |path: &Path| std::fs::read(path).unwrap();
    let cases = [
        (read(&desk("play-1.jpg")), false),
        (br#"{"format": "driftwink game", "version": 1, "notes": "driftwink table"}"#.to_vec(), false),
        (br#"Notes on the "driftwink table" format"#.to_vec(), false),
        (read(&data("tables/version-1.table")), true),
        (Vec::new(), true),
    ];
    for (contents, is_replaced) in cases {
        let out = folder.path().join("club.table");
        std::fs::write(&out, &contents).unwrap();
        let output = run("calibrate", &desk("empty.jpg"), &["--size", "900x600", "--out", out.to_str().unwrap()]);
        assert_eq!((output.status.success(), read(&out) != contents), (is_replaced, is_replaced), "{output:?}");
    }
}

#[test]
fn markers_names_a_mirrored_picture_and_a_spare_card() {
    let (folder, table, empty) =
        (tempfile::tempdir().unwrap(), desk_table(), files::read_picture(&desk("empty.jpg")).unwrap());
    let mut spare = empty.clone();
    for (x, y, pixel) in spare.enumerate_pixels_mut() {
        let from =
            table.view.table_from_image(ImagePoint::new(x.into(), y.into()), 0.0) + TableVector::new(300.0, 100.0);
        if table.area().card_at(2).contains(from) {
            let px = table.view.image_from_table(from, 0.0);
            *pixel = image::imageops::interpolate_bilinear(&empty, px.x as f32, px.y as f32).unwrap();
        }
    }
    let path = folder.path().join("mirrored.png");
    files::write_picture(&path, &image::imageops::flip_horizontal(&spare)).unwrap();
    let output = run("markers", &path, &[]);
    let warnings = String::from_utf8_lossy(&output.stderr);
    assert!(warnings.contains("is mirrored") && warnings.contains("card 2 is in view twice"), "{warnings}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("5 markers"));
}

#[test]
fn markers_lists_corners_clockwise() {
    let line: serde_json::Value =
        serde_json::from_slice(&run("markers", &desk("empty.jpg"), &["--json"]).stdout).unwrap();
    let markers = line["markers"].as_array().unwrap();
    assert_eq!(markers.iter().map(|marker| marker["id"].as_u64().unwrap()).collect::<Vec<_>>(), [0, 1, 2, 3]);
    for marker in markers {
        let [a, b, c] = [0, 1, 2].map(|index| [0, 1].map(|axis| marker["corners_px"][index][axis].as_f64().unwrap()));
        assert!((b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0]));
    }
}
