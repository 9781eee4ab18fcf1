//! The rendered tables in `tests/data/stills`, with their known answers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use driftwink::unstable::colour::Colour;
use driftwink::unstable::files;
use driftwink::unstable::geometry::{TablePoint, TableSize};
use driftwink::unstable::picture::Picture;
use driftwink::unstable::vision::{Aligner, Detector, Reading, Setup, Table, calibrate};
use serde_json::Value;

pub struct Still {
    pub folder: PathBuf,
    truth: Value,
}

pub struct Known {
    pub at: TablePoint,
    pub colour: Option<Colour>,
    pub visible: f64,
}

fn point(pair: &Value) -> TablePoint {
    TablePoint::new(pair[0].as_f64().unwrap(), pair[1].as_f64().unwrap())
}

impl Still {
    pub fn named(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stills").join(name);
        Self { truth: serde_json::from_slice(&std::fs::read(folder.join("truth.json")).unwrap()).unwrap(), folder }
    }

    pub fn picture(&self, name: &str) -> Picture {
        files::read_picture(&self.folder.join(name)).unwrap()
    }

    pub fn table_from(&self, picture: Picture, bare: bool) -> Table {
        let corner = point(&self.truth["size_mm"]);
        let counters_mm = vec![self.truth["counter_mm"].as_f64().unwrap()];
        let setup = Setup { bare, counters_mm, ..Setup::new(TableSize::new(corner.x, corner.y)) };
        calibrate(Arc::new(picture), &setup).unwrap().table
    }

    pub fn bare_table(&self) -> Table {
        self.table_from(self.picture("empty.jpg"), true)
    }

    pub fn counters(&self, picture: &str) -> Vec<Known> {
        let known = |counter: &Value| Known {
            at: point(&counter["mm"]),
            colour: Colour::from_name(counter["colour"].as_str().unwrap()).filter(|colour| *colour != Colour::Other),
            visible: counter["visible"].as_f64().unwrap(),
        };
        self.truth["pictures"][picture].as_array().unwrap().iter().map(known).collect()
    }

    pub fn stands(&self, picture: &str) -> Vec<TablePoint> {
        self.truth["stands_mm"][picture].as_array().unwrap().iter().map(point).collect()
    }

    /// Each thing in a club table's list of `stands` or `terrain`: where it is, and all else that is known of it.
    pub fn things(&self, list: &str, picture: &str) -> Vec<(TablePoint, &Value)> {
        self.truth[list][picture].as_array().unwrap().iter().map(|thing| (point(&thing["mm"]), thing)).collect()
    }
}

pub fn read(table: &Table, picture: &Picture) -> Reading {
    Detector::new(table).read(picture, &Aligner::new(table).align(picture).unwrap())
}

/// Every counter that is missed, misnamed, misplaced or made up. Those mostly covered may be reported or not.
pub fn faults(reading: &Reading, known: &[Known]) -> Vec<String> {
    let mut faults = Vec::new();
    for counter in known.iter().filter(|counter| counter.visible >= 0.7) {
        match reading.sure_counters().find(|found| found.seen.at.distance(counter.at) < 3.5) {
            None => faults.push(format!("missed {:?} at {:.0?}", counter.colour, counter.at)),
            Some(found) if counter.colour.is_some_and(|colour| colour != found.seen.colour.likeliest()) => {
                faults.push(format!("{:?} read as {}", counter.colour, found.seen.colour.likeliest()));
            }
            Some(_) => {}
        }
    }
    let made_up =
        reading.sure_counters().filter(|found| known.iter().all(|counter| counter.at.distance(found.seen.at) > 11.0));
    faults.extend(made_up.map(|found| format!("false counter at {:.0?}", found.seen.at)));
    faults
}
