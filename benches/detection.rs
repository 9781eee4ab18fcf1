//! Where `detect` spends its time, and how that grows: `cargo bench --bench detection`.

#[path = "../tests/detection/painter.rs"]
mod painter;

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use driftwink::unstable::geometry::{TablePoint, TableSize};
use driftwink::unstable::picture::{self, Picture};
use driftwink::unstable::vision::{Aligner, Detector, Setup, Table, Watcher, calibrate};
use image::imageops::{self, FilterType};

const RUNS: usize = 61;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

fn table_of(bare: Picture) -> Result<Table> {
    Ok(calibrate(Arc::new(bare), &Setup { bare: true, ..Setup::new(TableSize::new(1830.0, 1220.0)) })?.table)
}

struct Timing {
    stages: Vec<(&'static str, f64)>,
    counters: usize,
}

impl Timing {
    fn of(table: &Table, jpeg: &[u8]) -> Result<Self> {
        let (mut aligner, mut detector, mut picture) =
            (Aligner::new(table), Detector::new(table), picture::decode(jpeg)?);
        let alignment = aligner.align(&picture)?;
        let counters = detector.read(&picture, &alignment).sure_counters().count();
        let mut run = || {
            let mut laps = vec![
                ("decoding", milliseconds(|| picture::decode_into(jpeg, &mut picture))),
                ("aligning", milliseconds(|| aligner.align(&picture))),
            ];
            black_box(detector.read(&picture, &alignment));
            laps.extend(detector.stopwatch().laps.iter().map(|(stage, time)| (*stage, time.as_secs_f64() * 1000.0)));
            laps
        };
        let runs: Vec<Vec<(&str, f64)>> = (0..RUNS).map(|_| run()).collect();
        let stage = |index: usize| (runs[0][index].0, median(runs.iter().map(|laps| laps[index].1).collect()));
        Ok(Self { stages: (0..runs[0].len()).map(stage).collect(), counters })
    }

    fn total(&self) -> f64 {
        self.stages.iter().map(|stage| stage.1).sum()
    }
}

fn unchanged_live_frame(table: &Table, jpeg: &[u8]) -> Result<()> {
    let (mut watcher, mut picture) = (Watcher::new(table.clone()), picture::decode(jpeg)?);
    let mut frame = |number: usize| {
        let decoding = milliseconds(|| picture::decode_into(jpeg, &mut picture));
        (decoding + milliseconds(|| watcher.live(&picture, number as f64 / 10.0))) / decoding
    };
    let ratios: Vec<f64> = (0..20 + RUNS).map(&mut frame).collect();
    println!("A live frame in which nothing changed: {:.2} times its decoding", median(ratios[20..].to_vec()));
    Ok(())
}

/// A die-sized thing comes and goes, and the rest of the table stays as it is.
fn small_change(table: &Table, jpeg: &[u8]) -> Result<()> {
    let mut pictures = [picture::decode(jpeg)?, picture::decode(jpeg)?];
    painter::paint_disc(&mut pictures[1], &table.view, table.size.centre(), 12.0, painter::RED);
    let (alignment, mut detector) = (Aligner::new(table).align(&pictures[0])?, Detector::new(table));
    let afresh = (0..RUNS).map(|run| milliseconds(|| detector.read(&pictures[run % 2], &alignment)));
    let afresh = median(afresh.collect());
    let in_series = (0..RUNS).map(|run| milliseconds(|| detector.read_next(&pictures[run % 2], &alignment)));
    println!("Reading a small change: {:.1} ms in a series, {afresh:.1} ms afresh", median(in_series.collect()));
    Ok(())
}

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stills/nebula-wide-lens");
    let (bare, jpeg) =
        (picture::decode(&std::fs::read(folder.join("empty.jpg"))?)?, std::fs::read(folder.join("play-1.jpg"))?);
    let table = table_of(bare.clone())?;

    println!("A 6×4 ft table at 1080p, on one core: the median of {RUNS} runs, in milliseconds.");
    let timing = Timing::of(&table, &jpeg)?;
    timing.stages.iter().for_each(|(stage, time)| println!("  {stage:20} {time:6.2}"));
    println!(
        "  {:20} {:6.2}, which is {:.2} times decoding alone",
        "in all",
        timing.total(),
        timing.total() / timing.stages[0].1
    );
    println!("With no bare-mat picture: {:.1} ms", Timing::of(&Table { bare: false, ..table.clone() }, &jpeg)?.total());
    unchanged_live_frame(&table, &jpeg)?;
    small_change(&table, &jpeg)?;
    if let Some(peak) = std::fs::read_to_string("/proc/self/status")
        .unwrap_or_default()
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
    {
        println!("Peak memory so far, calibration included: {}", peak.trim());
    }

    for (width, height) in [(1280, 720), (1920, 1080), (3840, 2160)] {
        let resized = |picture: &Picture| imageops::resize(picture, width, height, FilterType::Triangle);
        let time =
            Timing::of(&table_of(resized(&bare))?, &picture::encode_jpeg(&resized(&picture::decode(&jpeg)?), 80)?)?
                .total();
        println!("{width}×{height}: {time:.1} ms, {:.1} ms a megapixel", time * 1e6 / f64::from(width * height));
    }
    for step in [10, 1] {
        let mut crowded = bare.clone();
        for place in (0..300).step_by(step) {
            let at = TablePoint::new(150.0 + 73.0 * f64::from(place % 21), 130.0 + 67.0 * f64::from(place / 21));
            painter::paint_disc(
                &mut crowded,
                &table.view,
                at,
                22.0,
                if place % 4 == 0 { painter::RED } else { painter::BLUE },
            );
        }
        let timing = Timing::of(&table, &picture::encode_jpeg(&crowded, 80)?)?;
        println!("{} counters, {} found: {:.1} ms", 300 / step, timing.counters, timing.total());
    }
    Ok(())
}
