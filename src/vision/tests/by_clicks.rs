//! Calibrating by clicked corners and edge points.

use std::sync::Arc;

use crate::geometry::{ImagePoint, TablePoint, TableSize};
use crate::picture::Picture;
use crate::vision::{Advice, Aligner, Area, Calibration, CalibrationError, Clicks, Setup, calibrate, sketch_view};
use image::imageops;

use super::stills::{RenderedStill, WIDE_LENS, WOOD, calibrated, painted, worst_mm};

fn by(still: RenderedStill, clicks: Clicks) -> Setup {
    Setup { clicks: Some(clicks), ..still.setup() }
}

#[test]
fn four_corners_are_enough_where_the_edges_can_be_traced() {
    let setup = by(WIDE_LENS, Clicks { edges: Vec::new(), ..WIDE_LENS.clicks() });
    let traced = calibrated(WIDE_LENS.picture("empty.jpg"), &setup).table;
    assert!(WIDE_LENS.error_mm("play-1.jpg", &traced.view) < 1.2);
    assert!(traced.has_cards);

    let untraced = calibrated(WIDE_LENS.picture("empty.jpg"), &Setup { snap_to_edges: false, ..setup });
    assert!(WIDE_LENS.error_mm("play-1.jpg", &untraced.table.view) > 20.0);
    assert!(untraced.advice.iter().any(|advice| matches!(advice, Advice::Unsure { error_mm, .. } if *error_mm > 20.0)));
}

#[test]
fn edge_points_measure_the_lens_by_themselves() {
    let view = sketch_view(&WIDE_LENS.picture("empty.jpg"), &WIDE_LENS.setup(), &WIDE_LENS.clicks()).unwrap();
    assert!(WIDE_LENS.error_mm("play-1.jpg", &view) < 5.0);
}

#[test]
fn anticlockwise_corners_do_not_mirror_the_table() {
    let Clicks { corners: [a, b, c, d], edges } = WOOD.clicks();
    for corners in [[a, d, c, b], [d, c, b, a]] {
        let calibration = calibrated(WOOD.picture("empty.jpg"), &by(WOOD, Clicks { corners, edges: edges.clone() }));
        assert!(calibration.advice.contains(&Advice::Anticlockwise));
        assert!(WOOD.error_mm("play-1.jpg", &calibration.table.view) < 1.5);
    }
}

#[test]
fn width_and_height_swapped_are_questioned() {
    let setup = Setup { size: TableSize::new(600.0, 900.0), ..by(WOOD, WOOD.clicks()) };
    let (table, swapped) = (WOOD.table(), Some(WOOD.setup().size));
    assert_eq!(calibrated(WOOD.picture("empty.jpg"), &setup).advice[0], Advice::OddShape { looks: table.size });
    let no_cards = painted(WOOD.picture("empty.jpg"), &table.view, |at| {
        (0..4).any(|corner| table.area().card_at(corner).contains(at)).then_some([200, 150, 100])
    });
    assert_eq!(calibrated(no_cards, &setup).advice[0], Advice::OddPerspective { wider: true, swapped });
}

#[test]
fn faulty_clicks_say_which_to_move() {
    let picture = WOOD.picture("empty.jpg");
    let [a, b, c, d] = WOOD.clicks().corners;
    let between = |p: ImagePoint, q: ImagePoint| ImagePoint::new((p.x + q.x) / 2.0, (p.y + q.y) / 2.0);
    let cases = [
        ([a, b, d, c], vec![], CalibrationError::CornersCross(3, 4)),
        ([a, c, b, d], vec![], CalibrationError::CornersCross(2, 3)),
        ([a, between(a, c), c, d], vec![], CalibrationError::CornerInLine(2)),
        ([a, b, between(a, between(b, d)), d], vec![], CalibrationError::CornerInLine(3)),
        ([a, b, c, a], vec![], CalibrationError::CornersCoincide(1, 4)),
        ([a, ImagePoint::new(1e300, 0.0), c, d], vec![], CalibrationError::CornerOutside(2)),
        ([a, b, c, d], vec![between(a, b), between(a, c)], CalibrationError::EdgePointAstray(2)),
    ];
    for (corners, edges, expected) in cases {
        assert_eq!(sketch_view(&picture, &WOOD.setup(), &Clicks { corners, edges }), Err(expected));
    }
}

#[test]
fn the_pictures_own_corners_give_a_plain_scale() {
    let corners = [(0.0, 0.0), (399.0, 0.0), (399.0, 299.0), (0.0, 299.0)].map(|(x, y)| ImagePoint::new(x, y));
    let setup =
        Setup { clicks: Some(Clicks { corners, edges: Vec::new() }), ..Setup::new(TableSize::new(420.0, 300.0)) };
    let plain = |level| Picture::from_pixel(400, 300, image::Rgb([level; 3]));
    let Calibration { table, advice } = calibrated(plain(200), &setup);
    assert!(!table.has_cards && advice.contains(&Advice::Featureless));
    let mut aligner = Aligner::new(&table);
    assert!(aligner.align(&plain(180)).is_ok() && aligner.align(&plain(10)).is_err());
    let quarter = table.view.table_from_image(ImagePoint::new(99.75, 149.5), 0.0);
    assert!(quarter.distance(TablePoint::new(105.0, 150.0)) < 2.5, "{quarter:?}");
}

#[test]
fn a_camera_that_sees_part_of_the_table_is_calibrated_by_a_measured_rectangle() {
    let whole = WIDE_LENS.table().view;
    let area = Area { origin: TablePoint::new(400.0, 300.0), size: TableSize::new(1000.0, 600.0) };
    let (left, top) = (384, 216);
    let part = |name| imageops::crop_imm(&WIDE_LENS.picture(name), left, top, 1152, 648).to_image();
    let cropped = |px: ImagePoint| ImagePoint::new(px.x - f64::from(left), px.y - f64::from(top));
    let click = |at: TablePoint| cropped(whole.image_from_table(at, 0.0));
    let corners = area.corners();
    let edges = (0..4).map(|side| click(corners[side].towards(corners[(side + 1) % 4], 0.5))).collect();
    let setup = Setup { area: Some(area), ..by(WIDE_LENS, Clicks { corners: corners.map(click), edges }) };

    let calibration = calibrated(part("empty.jpg"), &setup);
    assert!(calibration.advice.iter().any(|advice| matches!(advice, Advice::PartialView { .. })));
    let view = calibration.table.view;
    assert!(!view.sees(TablePoint::new(50.0, 1150.0)));
    let seen = |name| {
        WIDE_LENS.counters(name).into_iter().filter(|(_, mm)| area.contains(*mm)).map(|(px, mm)| (cropped(px), mm))
    };
    assert!(worst_mm(&view, seen("play-1.jpg")) < 1.5);

    let knocked = Aligner::new(&calibration.table).align(&part("bumped.jpg")).unwrap();
    assert!(worst_mm(&knocked.view, seen("bumped.jpg")) < 2.0);
}

#[test]
fn clicks_anywhere_give_a_table_or_an_error() {
    let picture = Arc::new(imageops::thumbnail(&WOOD.picture("empty.jpg"), 160, 90));
    let (mut random, mut tables) = (fastrand::Rng::with_seed(7), 0);
    for case in 0..150 {
        let mut point = || ImagePoint::new(random.f64() * 240.0 - 40.0, random.f64() * 150.0 - 30.0);
        let clicks = Clicks { corners: [(); 4].map(|()| point()), edges: (0..case % 3).map(|_| point()).collect() };
        if let Ok(calibration) = calibrate(Arc::clone(&picture), &by(WOOD, clicks)) {
            assert!(calibration.table.evidence.error_mm.is_finite() && !calibration.table.view.is_mirrored());
            Aligner::new(&calibration.table).align(&picture).unwrap();
            tables += 1;
        }
    }
    assert!(tables >= 5, "only {tables} sets of clicks got as far as a table");
}
