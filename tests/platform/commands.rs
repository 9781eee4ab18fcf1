//! What all commands share: exit statuses, the two output streams, and many pictures at once.

use std::fs;
use std::process::{Command, Stdio};

use driftwink::unstable::files::read_picture;
use driftwink::unstable::formats::write_table;
use driftwink::unstable::picture::encode_png;
use serde_json::Value;
use tempfile::tempdir;

use crate::{desk, desk_table, driftwink, quarters};

/// The exit status, standard output and standard error.
fn outcome(call: &mut Command) -> (i32, String, String) {
    let output = call.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn pictures_named(json_lines: &str) -> Vec<String> {
    let name = |line| serde_json::from_str::<Value>(line).unwrap()["picture"].as_str().unwrap().replace('\\', "/");
    json_lines.lines().map(name).collect()
}

#[test]
fn a_wrong_call_is_status_2_and_unusable_input_is_1() {
    let cases: [(&[&str], i32, &str); 7] = [
        (&["detetc", "a.jpg"], 2, "Did you mean `detect`?"),
        (&["detect", "a.jpg"], 2, "--table"),
        (&["markers", "a.jpg", "--jsno"], 2, "--json"),
        (&["snapshot", "a.jpg", "--mode", "big"], 2, "1920x1080@30:MJPEG"),
        (&["snapshot", "a.jpg", "--delay", "NaN"], 2, "seconds"),
        (&["markers", "a.jpg"], 1, "a.jpg: there is no such file"),
        (&["gone.driftwink"], 1, "gone.driftwink: there is no such file"),
    ];
    let folder = tempdir().unwrap();
    for (arguments, expected, words) in cases {
        let (status, results, complaints) = outcome(driftwink().args(arguments).current_dir(&folder));
        assert!(status == expected && results.is_empty() && complaints.contains(words), "{arguments:?}: {complaints}");
    }
}

#[test]
fn a_bad_picture_does_not_stop_the_rest_or_upset_their_order() {
    let root = tempdir().unwrap();
    fs::create_dir(root.path().join("ход 1")).unwrap();
    fs::create_dir(root.path().join("empty")).unwrap();
    let name = |number| format!("ход 1/{number}.JPG");
    for number in 1..=12 {
        let png = encode_png(&quarters(if number == 1 { 600 } else { 40 }, 200)).unwrap();
        fs::write(root.path().join(name(number)), &png[..if number == 4 { 60 } else { png.len() }]).unwrap();
    }
    let (status, results, complaints) =
        outcome(driftwink().args(["markers", "empty", "ход 1", "--json"]).current_dir(&root));
    assert_eq!(pictures_named(&results), (1..=12).filter(|number| *number != 4).map(name).collect::<Vec<_>>());
    assert_eq!(status, 1);
    for words in ["4.JPG: the picture is cut off", "empty: the folder holds no", "2 of 13"] {
        assert!(complaints.contains(words), "{complaints}");
    }
}

#[test]
fn a_reader_that_leaves_early_is_no_failure() {
    let mut call = driftwink();
    call.arg("markers").args(vec![crate::data("formats/palette.png"); 20]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(outcome(call.stdout(Stdio::from(writer))), (0, String::new(), String::new()));
}

#[cfg(unix)]
#[test]
fn a_files_name_cannot_command_the_terminal() {
    let root = tempdir().unwrap();
    let name = "\u{1b}[2J\u{9b}.png";
    fs::copy(crate::data("formats/palette.png"), root.path().join(name)).unwrap();
    let (_, results, complaints) = outcome(driftwink().args(["markers", name, "\u{1b}]0;gone"]).current_dir(&root));
    let (_, json, _) = outcome(driftwink().args(["markers", name, "--json"]).current_dir(&root));
    assert!([&results, &complaints, &json].iter().all(|text| !text.is_empty() && !text.contains(['\u{1b}', '\u{9b}'])));
    assert_eq!(pictures_named(&json), [name]);
}

#[test]
fn overlays_replace_neither_a_picture_nor_each_other() {
    let root = tempdir().unwrap();
    fs::write(root.path().join("desk.table"), write_table(&desk_table()).unwrap()).unwrap();
    fs::copy(desk("play-1.jpg"), root.path().join("1.jpg")).unwrap();
    let arguments = ["detect", "1.jpg", "1.jpg", "--table", "desk.table", "--overlay", "."];
    assert_eq!(outcome(driftwink().args(arguments).current_dir(&root)).0, 0);
    let picture = |name| read_picture(&root.path().join(name)).unwrap();
    assert!(picture("1.jpg") == read_picture(&desk("play-1.jpg")).unwrap());
    assert!(picture("1.overlay.jpg") == picture("1-2.overlay.jpg") && picture("1.overlay.jpg") != picture("1.jpg"));
}

#[test]
fn a_snapshot_replaces_neither_a_game_nor_a_table() {
    let folder = tempdir().unwrap();
    for kept in ["saves/version-2.driftwink", "tables/version-2.table"].map(crate::data) {
        let copy = folder.path().join(kept.file_name().unwrap());
        fs::copy(&kept, &copy).unwrap();
        let (status, _, said) = outcome(driftwink().arg("snapshot").arg(&copy));
        assert!(status == 1 && said.contains("is not a picture"), "{said}");
        assert_eq!(fs::read(copy).unwrap(), fs::read(kept).unwrap());
    }
}
