//! Locking on to printed hexes.

use std::sync::Arc;

use crate::geometry::{Grid, Hex, TablePoint, TableSize, TableVector};
use crate::vision::{Advice, Area, COUNTER_HEIGHT_MM, CalibrationError, Clicks, Setup, calibrate};

use super::stills::{HEXES, WIDE_LENS, WOOD, calibrated, painted, pair};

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

/// The same for each hex or blotch, and unlike that of the next.
fn colour_of(a: i32, b: i32) -> [u8; 3] {
    let mut random = fastrand::Rng::with_seed((1000 * i64::from(a) + i64::from(b)).cast_unsigned());
    [(); 3].map(|()| random.u8(50..220))
}

#[test]
fn boards_with_tiles_artwork_or_few_hexes_are_locked_at_their_own_size() {
    type Board = fn(&Grid, TablePoint) -> [u8; 3];
    let tiles: Board = |grid, at| {
        let hex = grid.hex_at(at);
        let woods = [[90, 50, 40], [210, 160, 120], [225, 230, 225]];
        if grid.margin_mm(at) < 3.5 { [150, 125, 105] } else { woods[(hex.q - hex.r).rem_euclid(3) as usize] }
    };
    let artwork: Board = |grid, at| {
        let blotch = colour_of((at.x / 23.0 + (at.y / 9.0).sin()) as i32, (at.y / 31.0 + (at.x / 7.0).cos()) as i32);
        if grid.margin_mm(at) < 1.2 { [20; 3] } else { blotch }
    };
    let fills: Board = |grid, at| colour_of(grid.hex_at(at).q, grid.hex_at(at).r);
    let lines: Board = |grid, at| if grid.margin_mm(at) < 1.2 { [40; 3] } else { [200; 3] };
    let table = WOOD.table();
    for (board, hex_mm, hint_mm) in
        [(tiles, 40.0, 36.0), (artwork, 45.0, 25.4), (fills, 60.0, 50.0), (lines, 150.0, 100.0)]
    {
        let printed = Grid { origin: table.size.centre() + TableVector::new(6.0, 4.0), hex_mm, ..table.grid };
        let piece = |at: TablePoint| TableVector::new(at.x % 170.0 - 60.0, at.y % 130.0 - 60.0).length() < 16.0;
        let colour = |at| table.size.contains(at).then(|| if piece(at) { [200, 30, 30] } else { board(&printed, at) });
        let setup = Setup { clicks: Some(WOOD.clicks()), hex_mat: true, hex_mm: hint_mm, ..WOOD.setup() };
        let found = calibrated(painted(WOOD.picture("empty.jpg"), &table.view, colour), &setup).table.grid;
        assert!(worst_centre_mm(&found, &printed, (280.0 / hex_mm) as i32) < 2.5, "{found:?} for {printed:?}");
    }
}

#[test]
fn a_chequered_board_is_refused() {
    let table = WOOD.table();
    let square =
        |at: TablePoint| if ((at.x / 40.0) as i32 + (at.y / 40.0) as i32) % 2 == 0 { [40; 3] } else { [200; 3] };
    let picture = painted(WOOD.picture("empty.jpg"), &table.view, |at| table.size.contains(at).then(|| square(at)));
    let setup = Setup { clicks: Some(WOOD.clicks()), hex_mat: true, ..WOOD.setup() };
    assert_eq!(calibrate(Arc::new(picture), &setup).unwrap_err(), CalibrationError::NoPrintedHexes);
}

#[test]
fn two_clicks_start_a_print_that_is_not_found_unaided() {
    let table = WOOD.table();
    let printed = Grid { origin: table.size.centre() + TableVector::new(6.0, 4.0), hex_mm: 50.0, ..table.grid };
    let on_mat = |at| table.size.contains(at) && (0..4).all(|corner| !table.area().card_at(corner).contains(at));
    let picture =
        painted(WOOD.picture("empty.jpg"), &table.view, |at| (on_mat(at) && LINES(&printed, at)).then_some([30; 3]));
    let unaided = Setup { hex_mat: true, hex_mm: 5.0, ..WOOD.setup() };
    assert_eq!(calibrate(Arc::new(picture.clone()), &unaided).unwrap_err(), CalibrationError::NoPrintedHexes);

    let click = |q, r, slip_mm| {
        table.view.image_from_table(printed.centre_of(Hex::new(q, r)) + TableVector::new(slip_mm, 1.0), 0.0)
    };
    let setup = Setup { hex_centres: Some([click(2, 1, -1.5), click(2, 2, 1.5)]), ..unaided };
    let found = calibrated(picture, &setup).table;
    assert!(found.evidence.hex_mat && worst_centre_mm(&found.grid, &printed, 5) < 1.0, "{:?}", found.grid);

    let unprinted = calibrated(WOOD.picture("empty.jpg"), &setup);
    assert!(unprinted.advice.contains(&Advice::HexesByClicks) && !unprinted.table.evidence.hex_mat);
    let off_the_mat = Setup { hex_centres: Some([click(30, 0, 0.0); 2]), ..setup };
    assert_eq!(calibrate(table.picture, &off_the_mat).unwrap_err(), CalibrationError::HexCentresAstray);
}

#[test]
fn a_few_hexes_in_the_middle_of_a_mat_are_locked_at_their_own_size() {
    let (view, picture) =
        (calibrated(HEXES.picture("play-3.jpg"), &HEXES.setup()).table.view, HEXES.picture("play-3.jpg"));
    for (left, top, width, height) in [(400.0, 350.0, 230.0, 140.0), (600.0, 300.0, 200.0, 155.0)] {
        let area = Area { origin: TablePoint::new(left, top), size: TableSize::new(width, height) };
        let clicks = Clicks { corners: area.corners().map(|at| view.image_from_table(at, 0.0)), edges: Vec::new() };
        let setup = Setup { clicks: Some(clicks), hex_mat: true, ..Setup::new(area.size) };
        let grid = calibrated(picture.clone(), &setup).table.grid;
        assert!((grid.hex_mm - 38.1).abs() < 0.4 && !grid.flat_top, "{grid:?}");
    }
}
