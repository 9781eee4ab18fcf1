//! Locking on to printed hexes.

use std::sync::Arc;

use driftwink::unstable::geometry::{Grid, Hex, TablePoint, TableVector};
use driftwink::unstable::vision::{COUNTER_HEIGHT_MM, CalibrationError, Clicks, Setup, calibrate};

use crate::stills::{HEXES, WIDE_LENS, WOOD, calibrated, painted, pair};

#[test]
fn printed_hexes_are_found_among_pieces_from_a_poor_hint() {
    let table = calibrated(HEXES.picture("play-3.jpg"), &Setup { hex_mat: true, ..HEXES.setup() }).table;
    assert!((table.grid.hex_mm - 38.1).abs() < 0.1 && !table.grid.flat_top, "{:?}", table.grid);
    let truth = HEXES.truth();
    for (counter, (px, _)) in
        truth["pictures"]["play-3.jpg"].as_array().unwrap().iter().zip(HEXES.counters("play-3.jpg"))
    {
        let [q, r] = pair(&counter["hex"]).map(|coordinate| coordinate as i32);
        let hex = table.grid.hex_at(table.view.table_from_image(px, COUNTER_HEIGHT_MM));
        assert!(hex == Hex::new(q, r) || counter["hex_margin_mm"].as_f64().unwrap() < 1.0);
    }
}

type Print = fn(&Grid, TablePoint) -> bool;

const LINES: Print = |grid, at| grid.margin_mm(at) < 1.2;
const CENTRE_DOTS: Print = |grid, at| grid.centre_of(grid.hex_at(at)).distance(at) < 3.0;
const CORNER_DOTS: Print = |grid, at| grid.corners_of(grid.hex_at(at)).iter().any(|corner| corner.distance(at) < 2.5);

fn worst_centre_mm(found: &Grid, printed: &Grid, reach: i32) -> f64 {
    let hexes = [(0, 0), (reach, 0), (-reach, 0), (0, reach), (0, -reach)].map(|(q, r)| Hex::new(q, r));
    hexes.map(|hex| found.centre_of(hex).distance(printed.centre_of(hex))).into_iter().fold(0.0, f64::max)
}

#[test]
fn lines_and_dots_are_found_pointy_or_flat_light_or_dark() {
    let table = WOOD.table();
    let cases =
        [(LINES, true, 25.4, [40, 25, 10]), (CENTRE_DOTS, false, 50.8, [255; 3]), (CORNER_DOTS, true, 32.0, [20; 3])];
    for (print, flat_top, hex_mm, ink) in cases {
        let origin = table.size.centre() + TableVector::new(7.0, -5.0);
        let printed = Grid { origin, hex_mm, flat_top, turn_radians: 0.02 };
        let is_mat = |at: TablePoint| {
            table.size.contains(at) && table.size.corners().iter().all(|corner| corner.distance(at) > 145.0)
        };
        let picture =
            painted(WOOD.picture("empty.jpg"), &table.view, |at| (is_mat(at) && print(&printed, at)).then_some(ink));
        let found = calibrated(picture, &Setup { hex_mat: true, ..WOOD.setup() }).table.grid;
        assert!(found.flat_top == flat_top && worst_centre_mm(&found, &printed, 6) < 1.0, "{found:?} for {printed:?}");
    }
}

#[test]
fn the_print_measures_a_lens_that_four_clicks_cannot() {
    let table = WIDE_LENS.table();
    let printed = Grid::centred(table.size, 50.8, false);
    let picture = painted(WIDE_LENS.picture("empty.jpg"), &table.view, |at| LINES(&printed, at).then_some([220; 3]));
    let clicks = Some(Clicks { edges: Vec::new(), ..WIDE_LENS.clicks() });
    let setup = Setup { clicks, snap_to_edges: false, hex_mat: true, hex_mm: 50.0, ..WIDE_LENS.setup() };
    let error_mm = WIDE_LENS.error_mm("play-1.jpg", &calibrated(picture, &setup).table.view);
    assert!(error_mm < 2.5, "{error_mm}");
}

#[test]
fn a_mat_without_hexes_is_refused() {
    for still in [WOOD, WIDE_LENS] {
        let outcome = calibrate(Arc::new(still.picture("empty.jpg")), &Setup { hex_mat: true, ..still.setup() });
        assert_eq!(outcome.unwrap_err(), CalibrationError::NoPrintedHexes);
    }
}
