//! Evidence that disagrees is named, and its mend gives a sound table.

use std::sync::Arc;

use crate::geometry::{ImagePoint, TablePoint, TableSize, TableVector};
use crate::picture::Picture;
use crate::vision::{Advice, Aligner, Calibration, Detector, Mend, Setup, Table, calibrate, remarks};
use image::imageops;

use super::stills::{WIDE_LENS, WOOD, calibrated, card_slid, copied, painted, worst_mm};

/// All the advice but that on the camera's place.
fn doubts(calibration: &Calibration) -> Vec<Advice> {
    calibration
        .advice
        .iter()
        .filter(|advice| !matches!(advice, Advice::TooLow { .. } | Advice::TooFar { .. }))
        .cloned()
        .collect()
}

#[test]
fn a_card_out_of_its_corner_is_named_and_moves_nothing() {
    for (still, corner, x, y) in [(WOOD, 2, -80.0, -48.0), (WOOD, 0, 15.0, 0.0), (WIDE_LENS, 3, 30.0, -40.0)] {
        let by = TableVector::new(x, y);
        let calibration = calibrated(card_slid(still.picture("empty.jpg"), &still.table(), corner, by), &still.setup());
        let [Advice::CardAstray { id, by_mm }] = doubts(&calibration)[..] else { panic!("{:?}", calibration.advice) };
        assert!(id == corner && (by_mm - by.length()).abs() < 4.0, "card {id} by {by_mm}");
        assert!(still.error_mm("play-1.jpg", &calibration.table.view) < 2.0);
    }
}

#[test]
fn cards_all_a_little_inside_are_not_flush_and_can_be_allowed_for() {
    let table = WOOD.table();
    let inwards = [(20.0, 20.0), (-20.0, 20.0), (-20.0, -20.0), (20.0, -20.0)].map(|(x, y)| TableVector::new(x, y));
    let picture = (0..4).fold(WOOD.picture("empty.jpg"), |picture, id| card_slid(picture, &table, id, inwards[id]));
    let calibration = calibrated(picture.clone(), &WOOD.setup());
    let [Advice::NotFlush { rectangle: Some(area), .. }] = doubts(&calibration)[..] else {
        panic!("{:?}", calibration.advice)
    };
    assert!(calibration.table.evidence.error_mm > WOOD.error_mm("play-1.jpg", &calibration.table.view));

    let too_large = calibrated(picture.clone(), &Setup::new(TableSize::new(1200.0, 600.0)));
    assert!(too_large.advice[0].doubts_the_size(), "{:?}", too_large.advice);

    let mended = calibrated(picture, &Setup { area: Some(area), ..WOOD.setup() });
    assert_eq!(doubts(&mended), []);
    assert!(WOOD.error_mm("play-1.jpg", &mended.table.view) < 3.0);
}

#[test]
fn cards_well_inside_a_larger_cloth_are_sound_and_its_edges_measure_the_lens() {
    let table = WIDE_LENS.table();
    let inwards = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, y)| TableVector::new(x, y) * 120.0);
    let picture =
        (0..4).fold(WIDE_LENS.picture("empty.jpg"), |picture, id| card_slid(picture, &table, id, inwards[id]));
    let size = TableSize::new(table.size.width_mm - 240.0, table.size.height_mm - 240.0);
    let calibration = calibrated(picture, &Setup::new(size));
    assert_eq!(doubts(&calibration), []);
    let counters = WIDE_LENS.counters("play-1.jpg").into_iter().map(|(px, mm)| (px, mm - inwards[0]));
    let error_mm = worst_mm(&calibration.table.view, counters.filter(|(_, mm)| size.contains(*mm)));
    assert!(error_mm < 2.0, "{error_mm}");
}

#[test]
fn the_cards_question_a_wrong_size_even_under_clicks() {
    let real = WOOD.setup().size;
    for (clicks, card_mm, factor) in
        [(true, None, 1.1), (true, None, 0.88), (false, None, 0.92), (false, Some(97.0), 1.04)]
    {
        let size = TableSize::new(real.width_mm * factor, real.height_mm * factor);
        let setup = Setup { size, card_mm, clicks: clicks.then(|| WOOD.clicks()), ..WOOD.setup() };
        let calibration = calibrated(WOOD.picture("empty.jpg"), &setup);
        let [Advice::OddScale { looks, .. }] = doubts(&calibration)[..] else { panic!("{:?}", calibration.advice) };
        assert!((looks.width_mm / real.width_mm - 1.0).abs() < 0.035, "{looks:?} at {factor}");
        assert!(calibration.table.evidence.error_mm > 20.0);
    }
}

#[test]
fn a_size_five_percent_too_small_gets_a_note_unless_the_card_was_measured() {
    let setup = Setup::new(TableSize::new(855.0, 570.0));
    let advice = |card_mm| doubts(&calibrated(WOOD.picture("empty.jpg"), &Setup { card_mm, ..setup.clone() }));
    assert!(matches!(advice(None)[..], [Advice::ShrunkCards { looks, .. }] if looks == WOOD.setup().size));
    assert!(matches!(advice(Some(100.0))[..], [Advice::OddScale { looks, .. }] if looks == WOOD.setup().size));
    assert_eq!(advice(Some(95.0)), []);
}

#[test]
fn inches_taken_for_millimetres_are_refused_with_the_mend() {
    for clicks in [None, Some(WOOD.clicks())] {
        let setup = Setup { clicks, ..Setup::new(TableSize::new(50.0, 30.0)) };
        let error = calibrate(Arc::new(WOOD.picture("empty.jpg")), &setup).unwrap_err();
        assert!(error.to_string().contains("write 50x30in or 50x30cm"), "{error}");
        assert_eq!(error.mends(), [TableSize::new(1270.0, 762.0), TableSize::new(500.0, 300.0)].map(Mend::Size));
    }
}

#[test]
fn a_click_that_misses_its_card_is_named() {
    let (table, mut clicks) = (WOOD.table(), WOOD.clicks());
    clicks.corners[1] = table.view.image_from_table(TablePoint::new(880.0, -15.0), 0.0);
    clicks.edges.clear();
    let advice =
        calibrated(WOOD.picture("empty.jpg"), &Setup { clicks: Some(clicks), snap_to_edges: false, ..WOOD.setup() })
            .advice;
    let misses: Vec<_> = advice.iter().filter(|advice| matches!(advice, Advice::ClickAstray { .. })).collect();
    assert!(matches!(misses[..], [Advice::ClickAstray { corner: 2, id: 1, .. }]), "{advice:?}");
}

fn remarks_on(table: &Table, picture: &Picture) -> Vec<Advice> {
    remarks(table, picture, &Detector::new(table).read(picture, &Aligner::new(table).align(picture).unwrap()))
}

#[test]
fn counters_of_another_size_are_measured() {
    let (table, picture) = (WOOD.table(), WOOD.picture("play-1.jpg"));
    assert_eq!(remarks_on(&table, &picture), []);
    for stated in [16.0, 30.0] {
        let advice = remarks_on(&Table { counters_mm: vec![stated], ..table.clone() }, &picture);
        assert!(matches!(advice[..], [Advice::OtherCounters { found_mm: 21.0..=23.0, .. }]), "{advice:?} at {stated}");
    }
}

#[test]
fn a_spare_card_is_passed_over_and_named() {
    let (table, empty) = (WOOD.table(), WOOD.picture("empty.jpg"));
    let spare = copied(empty.clone(), &empty, &table.view, table.area().card_at(1), TableVector::new(-250.0, 200.0));
    let calibration = calibrated(spare.clone(), &WOOD.setup());
    assert_eq!(doubts(&calibration), [Advice::SpareCard(1)]);
    assert!(WOOD.error_mm("play-1.jpg", &calibration.table.view) < 1.5);

    let turned = imageops::rotate180(&spare);
    let counters =
        WOOD.counters("play-1.jpg").into_iter().map(|(px, mm)| (ImagePoint::new(1279.0 - px.x, 719.0 - px.y), mm));
    assert!(worst_mm(&Aligner::new(&table).align(&turned).unwrap().view, counters) < 1.6);
    assert_eq!(remarks_on(&table, &turned), [Advice::SpareCard(1)]);
    assert_eq!(remarks_on(&table, &imageops::flip_horizontal(&empty)), [Advice::Mirrored]);
}

#[test]
fn stretched_hexes_are_named_and_still_followed() {
    let table = WOOD.table();
    let is_wall = |at: TablePoint| table.grid.margin_mm(TablePoint::new(at.x / 1.5, at.y / 1.53)) < 0.8;
    let on_mat = |at| table.size.contains(at) && (0..4).all(|corner| !table.area().card_at(corner).contains(at));
    let picture = painted(WOOD.picture("empty.jpg"), &table.view, |at| (on_mat(at) && is_wall(at)).then_some([40; 3]));
    let calibration = calibrated(picture, &Setup { hex_mat: true, hex_mm: 38.1, ..WOOD.setup() });
    let [Advice::StretchedHexes { ratio, .. }] = doubts(&calibration)[..] else { panic!("{:?}", calibration.advice) };
    assert!((ratio * 1.02 - 1.0).abs() < 0.004, "{ratio}");
    assert!(calibration.table.evidence.error_mm > WOOD.error_mm("play-1.jpg", &calibration.table.view));
}
