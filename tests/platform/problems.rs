//! Problem reports as test cases. Drop a report's folder into tests/data/problems, and put its expected.json right.

use std::fs;
use std::path::Path;

use driftwink::unstable::app::{App, Intent};
use driftwink::unstable::colour::Colour;
use driftwink::unstable::files::{self, DataFolder};
use driftwink::unstable::formats::{read_save, read_scenario};
use driftwink::unstable::geometry::TablePoint;
use driftwink::unstable::runtime::Source;
use driftwink::unstable::vision::Watcher;
use serde::Deserialize;
use tempfile::tempdir;

use crate::{data, desk, desk_table, no_wake};

/// Near enough for a place that was put right by eye, and too near for the next counter.
const WITHIN_MM: f64 = 8.0;

#[derive(Deserialize)]
struct Expected {
    counters: Vec<Counter>,
}

#[derive(Debug, Deserialize)]
struct Counter {
    colour: Colour,
    mm: [f64; 2],
}

/// Where today's reading of a case differs from what it expects.
fn mistakes_in(case: &Path) -> Vec<String> {
    if let Ok(game) = fs::read(case.join("game.driftwink")) {
        assert!(read_save(&game).unwrap().damage.is_none());
    }
    let mut watcher = Watcher::new(files::read_table(&case.join("game.driftwink.table")).unwrap());
    watcher.still(&files::read_picture(&files::pictures_in(case).unwrap()[0]).unwrap(), 0.0);
    let Some(reading) = watcher.reading() else { return vec![watcher.lost().unwrap().to_string()] };
    let mut found: Vec<_> = reading.sure_counters().map(|it| (it.seen.colour.likeliest(), it.seen.at)).collect();

    let expected: Expected = serde_json::from_slice(&fs::read(case.join("expected.json")).unwrap()).unwrap();
    let mut mistakes = Vec::new();
    for counter in expected.counters {
        let place = TablePoint::new(counter.mm[0], counter.mm[1]);
        match found.iter().position(|(colour, at)| *colour == counter.colour && at.distance(place) < WITHIN_MM) {
            Some(index) => drop(found.remove(index)),
            None => mistakes.push(format!("missed {counter:?}")),
        }
    }
    mistakes.extend(found.iter().map(|extra| format!("invented {extra:?}")));
    mistakes
}

#[test]
fn every_kept_report_is_read_as_expected() {
    let cases = files::entries_of(&data("problems")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        assert_eq!(mistakes_in(&case), [""; 0], "{}", case.display());
    }
}

#[test]
fn a_fresh_report_is_a_case_that_fails_once_it_is_corrected() {
    let root = tempdir().unwrap();
    let mut app = App::new(DataFolder::at(root.path()), no_wake());
    app.set_table(Some(desk_table()));
    let scenario = br#"{"ships": [{"name": "R1", "side": "red", "at": [0, 0]}]}"#;
    app.begin(read_scenario(scenario, Some(app.camera.mat())).unwrap(), "Duel".into());
    app.use_source(Source::Files(vec![desk("play-1.jpg")]));
    app.settle();
    app.apply(Intent::ReportProblem);
    app.host.saver.flush();

    let case = root.path().join("problems/Duel, turn 1");
    assert!(fs::read(case.join("picture.jpg")).unwrap() == fs::read(desk("play-1.jpg")).unwrap());
    assert!(fs::read_to_string(case.join("events.jsonl")).unwrap().contains(r#"{"event":{"sighting":"#));
    assert_eq!(mistakes_in(&case), [""; 0]);
    let corrected = fs::read_to_string(case.join("expected.json")).unwrap().replacen("green", "blue", 1);
    fs::write(case.join("expected.json"), corrected).unwrap();
    assert_eq!(mistakes_in(&case).len(), 2);
}
