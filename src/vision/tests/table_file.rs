//! The table file and the points file.

use crate::colour::Colour;
use crate::formats::{is_table, read_points, read_table, write_table};
use crate::vision::{Aligner, CameraShift, Setup, TaughtColour, inspect};
use serde_json::{Value, json};

use super::stills::{WOOD, calibrated};
use crate::support::data;

fn version_1() -> Vec<u8> {
    std::fs::read(data("tables/version-1.table")).unwrap()
}

#[test]
fn a_table_comes_back_as_it_was_saved() {
    let setup = Setup { clicks: Some(WOOD.clicks()), flat_top: true, counters_mm: vec![22.0, 16.0], ..WOOD.setup() };
    let mut table = calibrated(WOOD.picture("empty.jpg"), &setup).table;
    table.taught.push(TaughtColour { name: Colour::Other, rgb: [200, 120, 160] });
    let bytes = write_table(&table).unwrap();
    assert!(is_table(&bytes));
    let back = read_table(&bytes).unwrap();
    assert_eq!(
        (back.size, back.grid, back.view, back.bare, back.has_cards),
        (table.size, table.grid, table.view, true, true)
    );
    assert_eq!((&back.evidence, &back.taught, &back.counters_mm), (&table.evidence, &table.taught, &table.counters_mm));
    // Each new game loads the table and saves it again.
    let back = (0..6).fold(back, |table, _| read_table(&write_table(&table).unwrap()).unwrap());
    let lost: u64 = back.picture.iter().zip(table.picture.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
    assert!(lost < table.picture.len() as u64, "{lost}");
}

#[test]
fn a_version_1_file_loads_and_realigns_itself() {
    let table = read_table(&version_1()).unwrap();
    assert_eq!(table.counters_mm, [22.0, 16.0]);
    let found = Aligner::new(&table).align(&WOOD.picture("bumped.jpg")).unwrap();
    assert_eq!(found.camera, CameraShift::Knocked);
    assert!(WOOD.error_mm("bumped.jpg", &found.view) < 2.5);
}

/// Release 0.1.0 wrote it, by `calibrate` of the wooden desk's bare mat.
#[test]
fn a_version_2_file_loads_and_realigns_itself() {
    let bytes = std::fs::read(data("tables/version-2.table")).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&bytes).unwrap()["version"], 2);
    let table = read_table(&bytes).unwrap();
    assert_eq!((table.size.width_mm, table.size.height_mm, table.grid.hex_mm), (900.0, 600.0, 25.4));
    assert!(table.bare && table.has_cards && table.counters_mm == [22.0]);
    let found = Aligner::new(&table).align(&WOOD.picture("bumped.jpg")).unwrap();
    assert_eq!(found.camera, CameraShift::Knocked);
    assert!(WOOD.error_mm("bumped.jpg", &found.view) < 2.5);
}

#[test]
fn other_files_are_refused_with_the_reason() {
    let refusal = |bytes: &[u8]| read_table(bytes).unwrap_err().to_string();
    assert!(refusal(br#"{"format": "driftwink table", "version": 3, "new": 1}"#).contains("newer Driftwink"));
    assert!(refusal(br#"{"ships": []}"#).contains("not a table file"));
    assert!(refusal(&std::fs::read(WOOD.path("empty.jpg")).unwrap()).contains("not a table file"));
    assert!(refusal(&version_1()[..5000]).contains("ends too soon"));
}

/// The JSON pointer of every number in `value`.
fn numbers_in(value: &Value, at: &str) -> Vec<String> {
    match value {
        Value::Number(_) => vec![at.to_owned()],
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(i, item)| numbers_in(item, &format!("{at}/{i}"))).collect()
        }
        Value::Object(map) => map.iter().flat_map(|(key, item)| numbers_in(item, &format!("{at}/{key}"))).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn any_wild_number_is_refused_or_harmless() {
    let file: Value = serde_json::from_slice(&version_1()).unwrap();
    let (mut refused, mut loaded) = (0, 0);
    for pointer in numbers_in(&file, "").iter().filter(|at| !at.contains("/cards/") || at.contains("/cards/0")) {
        for wild in [0.0, -5000.0, 1e300] {
            let mut file = file.clone();
            *file.pointer_mut(pointer).unwrap() = json!(wild);
            let Ok(table) = read_table(file.to_string().as_bytes()) else {
                refused += 1;
                continue;
            };
            loaded += 1;
            inspect(&table);
            assert!(Aligner::new(&table).align(&table.picture).is_ok(), "{pointer} = {wild}");
        }
    }
    assert!(refused > 40 && loaded > 10, "{refused} refused, {loaded} loaded");
}

#[test]
fn points_need_four_corners_and_no_stray_keys() {
    let refusal = |text: &str| read_points(text.as_bytes()).unwrap_err().to_string();
    assert!(refusal(r#"{"corners": [[0,0],[9,0],[9,9]]}"#).contains("found 3"));
    assert!(refusal(r#"{"corners": [[0,0],[9,0],[9,9],[0,9]], "edge": []}"#).contains("\"edges\""));
    assert_eq!(read_points(br#"{"corners": [[0,0],[9,0],[9,9],[0,9]]}"#).unwrap().clicks.unwrap().edges, []);
    let only_hexes = read_points(br#"{"hex_centres": [[1,2],[3,4]]}"#).unwrap();
    assert!(only_hexes.clicks.is_none() && only_hexes.hex_centres.is_some_and(|[_, second]| second.y == 4.0));
    assert!(refusal(r#"{"hex_centres": [[1,2]]}"#).contains("hex_centres"));
}
