//! Runs the detector on rendered pictures for `scripts/train`, so that it learns from what the product really sees.
//!
//! Each line of input is a job, and each line of output its answer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use driftwink::unstable::files;
use driftwink::unstable::geometry::{Eye, Grid, ImagePoint, Lens, Sensor, TablePoint, TableSize, View};
use driftwink::unstable::vision::{Alignment, CameraShift, Detector, Evidence, Hearing, NetworkInput, Table};
use nalgebra::Matrix3;
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// A picture whose camera is known exactly.
#[derive(Deserialize)]
struct Job {
    played: PathBuf,
    bare: Option<PathBuf>,
    size_mm: [f64; 2],
    counter_mm: f64,
    /// Row by row.
    pixel_from_table: [f64; 9],
    eye_mm: [f64; 3],
    /// Asks for the network's input in this file, in place of the measurements.
    input_to: Option<PathBuf>,
}

fn main() -> Result<()> {
    for line in std::io::stdin().lines() {
        println!("{}", answer(&serde_json::from_str(&line?)?)?);
    }
    Ok(())
}

fn view(job: &Job, picture_px: [u32; 2]) -> Option<View> {
    let sensor = Sensor::new(picture_px);
    let (scale, [left, top]) = (1.0 / sensor.half_diagonal_px(), sensor.units_of(ImagePoint::new(0.0, 0.0)));
    let units_from_pixel = Matrix3::new(scale, 0.0, left, 0.0, scale, top, 0.0, 0.0, 1.0);
    let [x, y, height_mm] = job.eye_mm;
    let eye = Eye { foot: TablePoint::new(x, y), height_mm };
    View::new(picture_px, units_from_pixel * Matrix3::from_row_slice(&job.pixel_from_table), Lens::default(), eye)
}

fn answer(job: &Job) -> Result<Value> {
    let played = files::read_picture(&job.played)?;
    let view = view(job, played.dimensions().into()).context("the view flattens the table")?;
    let size = TableSize::new(job.size_mm[0], job.size_mm[1]);
    let table = Table {
        size,
        grid: Grid::centred(size, 25.4, false),
        counters_mm: vec![job.counter_mm],
        view,
        picture: Arc::new(files::read_picture(job.bare.as_ref().unwrap_or(&job.played))?),
        bare: job.bare.is_some(),
        has_cards: false,
        taught: Vec::new(),
        evidence: Evidence::default(),
        projector: None,
    };
    let alignment = Alignment { view, camera: CameraShift::Steady, same_print: true, spare_card: None };
    let mut detector = Detector::new(&table);
    if let Some(path) = &job.input_to {
        return write_input(&detector.network_input(&played, &alignment), path);
    }
    let reading = detector.read(&played, &alignment);
    let heard = |each: &Hearing| {
        let measures: Map<String, Value> =
            each.measures.iter().map(|one| (one.name.into(), one.value.into())).collect();
        json!({"judge": each.judge, "mm": [each.at.x, each.at.y], "measures": measures})
    };
    Ok(reading.hearings.iter().map(heard).collect())
}

/// The file holds the cells' bytes, and then the leans as little-endian 32-bit floats.
fn write_input(input: &NetworkInput, path: &Path) -> Result<Value> {
    let leans = input.leans.as_flattened().iter().flat_map(|lean| lean.to_le_bytes());
    std::fs::write(path, input.cells.as_flattened().iter().copied().chain(leans).collect::<Vec<u8>>())?;
    let NetworkInput { columns, origin, cell_mm, tiles, .. } = input;
    Ok(json!({"columns": columns, "origin_mm": [origin.x, origin.y], "cell_mm": cell_mm, "tiles": tiles}))
}
