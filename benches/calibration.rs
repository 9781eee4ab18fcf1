//! How long calibrating and realigning take at 1080p: `cargo bench --bench calibration`.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use driftwink::unstable::geometry::TableSize;
use driftwink::unstable::picture::Picture;
use driftwink::unstable::vision::{Aligner, Setup, Table, calibrate};
use driftwink::unstable::{files, formats};
use image::imageops;

const RUNS: usize = 15;

fn report<T>(what: &str, mut work: impl FnMut() -> T) {
    let mut timed = || {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..RUNS).map(|_| timed()).collect();
    times.sort();
    println!("{what:44} {:8.2} ms", times[RUNS / 2].as_secs_f64() * 1000.0);
}

fn main() -> anyhow::Result<()> {
    let stills = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stills");
    let read = |name: &str| files::read_picture(&stills.join(name)).map(Arc::new);
    let (empty, knocked) = (read("nebula-wide-lens/empty.jpg")?, read("nebula-wide-lens/bumped.jpg")?);
    let hexes = read("printed-hexes/play-3.jpg")?;
    let by_cards = Setup { bare: true, ..Setup::new(TableSize::new(1830.0, 1220.0)) };
    let clicks = formats::read_points(&std::fs::read(stills.join("nebula-wide-lens/clicks.json"))?)?.clicks;
    let by_clicks = Setup { clicks, ..by_cards.clone() };
    let hex_mat = Setup { hex_mat: true, ..Setup::new(TableSize::new(1220.0, 915.0)) };

    println!("The median of {RUNS} runs, on one core, without decoding.");
    for (what, picture, setup) in
        [("by cards", &empty, &by_cards), ("by clicks", &empty, &by_clicks), ("on a hex mat", &hexes, &hex_mat)]
    {
        report(&format!("Calibrating {what}"), || calibrate(Arc::clone(picture), setup).expect("it calibrates"));
    }
    let table = calibrate(Arc::clone(&empty), &by_cards)?.table;
    report("Preparing to align", || Aligner::new(&table));
    let (mut aligner, turned) = (Aligner::new(&table), imageops::rotate90(&*knocked));
    for (what, picture) in
        [("a steady camera", &*empty), ("after a knock", &knocked), ("a photograph from elsewhere", &turned)]
    {
        report(&format!("Aligning {what}"), || aligner.align(picture).expect("it aligns"));
    }
    report("Staying on a knocked view", || aligner.track(&knocked).expect("it aligns"));
    let dark = Picture::new(1920, 1080);
    report("Giving up on a covered camera", || aligner.align(&dark).expect_err("there is no table"));
    let mut aligner = Aligner::new(&Table { has_cards: false, ..table });
    report("Aligning after a knock, with no cards", || aligner.align(&knocked).expect("it aligns"));
    Ok(())
}
