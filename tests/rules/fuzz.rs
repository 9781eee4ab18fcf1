//! A seeded mutation fuzzer for the readers. Nothing that they accept or refuse may panic.
//!
//! For a longer run: `DRIFTWINK_FUZZ_ROUNDS=1000000 DRIFTWINK_FUZZ_SEED=2 cargo test --test rules fuzz`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use driftwink::unstable::formats::{
    HEX_MM, PlaceStyle, Report, parse_length, parse_place, parse_size, read_points, read_save, read_scenario,
    read_table, write_save, write_scenario, write_table,
};
use driftwink::unstable::geometry::{ImagePoint, Mat, TableSize, Units};
use driftwink::unstable::picture::Picture;
use driftwink::unstable::rules::{Command, History};
use driftwink::unstable::vision::{Clicks, Setup, calibrate};
use fastrand::Rng;
use serde_json::Value;

use crate::common::report_of;
use crate::random_play::random_game;

const NUMBERS: [&str; 20] = [
    "0",
    "-1",
    "1",
    "2",
    "0.5",
    "50",
    "100",
    "999",
    "1000",
    "-1000",
    "9999",
    "10000",
    "-20000",
    "65536",
    "2147483648",
    "4294967295",
    "1e19",
    "1e308",
    "-1e308",
    "1e-320",
];
const PIECES: [&str; 22] = [
    "null",
    "true",
    "false",
    "[]",
    "{}",
    "\"\"",
    "[0,0]",
    ",",
    "\"",
    "\\",
    "\n",
    "/*",
    "//",
    "\u{feff}",
    "é",
    "İ",
    "¼",
    "/",
    " ",
    "x",
    "ft",
    " from left",
];

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().expect("a whole number"))
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let at = random.usize(..=bytes.len());
    let end = (at + random.usize(..40)).min(bytes.len());
    let find = |from: usize, wanted: &dyn Fn(u8) -> bool| {
        (from..bytes.len()).find(|i| wanted(bytes[*i])).unwrap_or(bytes.len())
    };
    let (range, new) = match random.u8(..12) {
        // Most changes swap a number or a whole line, so that they get past the JSON parser.
        0..7 => {
            let start = find(at, &|byte| byte.is_ascii_digit() || byte == b'-');
            (start..find(start, &|byte| !b"0123456789.-e".contains(&byte)), random.choice(NUMBERS).unwrap().into())
        }
        7 => {
            let lines: Vec<&[u8]> = bytes.split_inclusive(|byte| *byte == b'\n').collect();
            let start = (find(at, &|byte| byte == b'\n') + 1).min(bytes.len());
            let end = if random.bool() { start } else { (find(start, &|byte| byte == b'\n') + 1).min(bytes.len()) };
            (start..end, random.choice(lines).unwrap_or_default().to_vec())
        }
        8 => (at..at, random.choice(PIECES).unwrap().into()),
        9 => (at..end, Vec::new()),
        10 => (at..(at + 1).min(end), vec![random.u8(..)]),
        _ => (at..bytes.len(), Vec::new()),
    };
    bytes.splice(range, new);
}

/// `read` says whether it accepted the bytes. Some must be accepted and some refused, or the fuzzer is not biting.
fn fuzz(name: &str, samples: &[Vec<u8>], read: impl Fn(&[u8]) -> bool) {
    let mut random = Rng::with_seed(setting("DRIFTWINK_FUZZ_SEED", 1));
    let (rounds, mut accepted) = (setting("DRIFTWINK_FUZZ_ROUNDS", 600), 0);
    for round in 0..rounds {
        let mut bytes = random.choice(samples).unwrap().clone();
        (0..random.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
        match catch_unwind(AssertUnwindSafe(|| read(&bytes))) {
            Ok(was_accepted) => accepted += u64::from(was_accepted),
            Err(_) => {
                let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}-{round}"));
                std::fs::write(&path, bytes).unwrap();
                panic!("the input that caused this is in {}", path.display());
            }
        }
    }
    println!("{name}: {accepted} of {rounds} accepted");
    assert!((1..rounds).contains(&accepted));
}

/// A game that was accepted must be fit to report on, save, export and play on.
fn exercise(mut history: History, mat: &Mat) -> bool {
    let saved = read_save(&write_save(&history, mat, &Value::Null)).unwrap();
    assert!(saved.damage.is_none() && saved.history == history);
    write_scenario(history.game(), mat);
    history.apply(&Command::EndTurn).ok();
    report_of(history.game(), mat);
    !Report::of(history.game(), mat).to_string().is_empty()
}

#[test]
fn scenarios() {
    let samples = (0..12).map(|seed| random_game(seed, 40)).map(|(history, mat)| write_scenario(history.game(), &mat));
    fuzz("scenario", &samples.collect::<Vec<_>>(), |bytes| {
        read_scenario(bytes, None).is_ok_and(|played| exercise(played.history, &played.mat))
    });
}

#[test]
fn saves() {
    let samples =
        (0..12).map(|seed| random_game(seed, 40)).map(|(history, mat)| write_save(&history, &mat, &Value::Null));
    fuzz("save", &samples.collect::<Vec<_>>(), |bytes| {
        read_save(bytes).is_ok_and(|saved| exercise(saved.history, &saved.mat))
    });
}

#[test]
fn tables_and_points() {
    let corners = [(20.0, 15.0), (140.0, 18.0), (150.0, 105.0), (12.0, 100.0)].map(|(x, y)| ImagePoint::new(x, y));
    let setup =
        Setup { clicks: Some(Clicks { corners, edges: Vec::new() }), ..Setup::new(TableSize::new(200.0, 150.0)) };
    let table = calibrate(Arc::new(Picture::new(160, 120)), &setup).unwrap().table;
    fuzz("table", &[write_table(&table).unwrap()], |bytes| {
        read_table(bytes).is_ok_and(|table| {
            let pixel = table.view.image_from_table(table.grid.centre_of(table.grid.hex_at(table.size.centre())), 2.0);
            assert!(pixel.x.is_finite() && pixel.y.is_finite());
            write_table(&table).is_ok()
        })
    });
    let points = br#"{"corners": [[20, 15], [140, 18], [150, 105], [12, 100]], "edges": [[80, 16.5]]}"#;
    fuzz("points", &[points.to_vec()], |bytes| {
        let calibrated = |clicks| calibrate(Arc::clone(&table.picture), &Setup { clicks, ..setup.clone() });
        read_points(bytes).is_ok_and(|points| calibrated(points.clicks).is_ok())
    });
}

#[test]
fn lengths_sizes_and_places() {
    let samples =
        ["122×91,5cm", "5 ft 6 in", "1 1/2\"", "48 x 36 in", "[3, -2, 0]", "12¼ in from left, 8 from the top edge"];
    fuzz("length", &samples.map(Vec::from), |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let length = parse_length(&text, HEX_MM).inspect(|mm| assert!(HEX_MM.contains(mm)));
        let size = parse_size(&text).inspect(|size| assert!(size.width_mm > 0.0 && size.height_mm.is_finite()));
        let place = parse_place(&text, PlaceStyle::Edges, Units::Inches, &Mat::default(), Default::default());
        length.is_ok() || size.is_ok() || place.is_ok()
    });
}
