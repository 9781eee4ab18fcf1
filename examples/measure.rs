//! Prints what the detector measures about every candidate, for `scripts/fit`.
//!
//! Each line of input is a job, and each line of output its reading.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use driftwink::unstable::files;
use driftwink::unstable::vision::{Aligner, Candidate, Detector, FoundCounter};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
struct Job {
    table: PathBuf,
    picture: PathBuf,
    /// A picture from the table's own viewpoint, to stand in for the one that the table file holds.
    reference: Option<PathBuf>,
    bare: bool,
}

fn main() -> Result<()> {
    let jobs = std::io::stdin().lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect::<Result<Vec<Job>>>()?;
    for reading in jobs.par_iter().map(read).collect::<Result<Vec<Value>>>()? {
        println!("{reading}");
    }
    Ok(())
}

fn read(job: &Job) -> Result<Value> {
    let mut table = files::read_table(&job.table)?;
    table.bare = job.bare;
    if let Some(path) = &job.reference {
        table.picture = Arc::new(files::read_picture(path)?);
        table.view = table.view.resized(table.picture.dimensions().into());
    }
    let picture = files::read_picture(&job.picture)?;
    let Ok(alignment) = Aligner::new(&table).align(&picture) else {
        return Ok(json!({"candidates": [], "counters": [], "stands": []}));
    };
    let reading = Detector::new(&table).read(&picture, &alignment);
    let candidate = |each: &Candidate| {
        let measures: Map<String, Value> = each
            .measures
            .iter()
            .map(|each| (each.name.into(), ((f64::from(each.value) * 1e3).round() / 1e3).into()))
            .collect();
        json!({"clue": format!("{:?}", each.clue), "mm": [each.at.x, each.at.y], "confidence": each.confidence, "measures": measures})
    };
    let counter = |FoundCounter { seen, rgb, .. }: &FoundCounter| json!({"mm": [seen.at.x, seen.at.y], "confidence": seen.confidence, "colour": seen.colour.likeliest(), "rgb": rgb});
    Ok(json!({
        "candidates": reading.candidates.iter().filter(|each| !each.measures.is_empty()).map(candidate).collect::<Vec<Value>>(),
        "counters": reading.sure_counters().map(counter).collect::<Vec<Value>>(),
        "stands": reading.sure_stands().map(|stand| [stand.at.x, stand.at.y, stand.sigma_mm]).collect::<Vec<[f64; 3]>>(),
    }))
}
