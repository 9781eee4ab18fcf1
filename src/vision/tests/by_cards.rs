//! Calibrating by the corner cards.

use std::sync::Arc;

use crate::geometry::{ImagePoint, TablePoint, TableSize};
use crate::picture::Picture;
use crate::vision::{Advice, Area, CalibrationError, Setup, calibrate, find_markers};
use image::imageops;

use super::stills::{WIDE_LENS, WOOD, calibrated, covered, painted, worst_mm};

#[test]
fn a_wide_lens_is_allowed_for_and_the_estimate_covers_the_error() {
    let calibration = calibrated(WIDE_LENS.picture("empty.jpg"), &WIDE_LENS.setup());
    let error_mm = WIDE_LENS.error_mm("play-1.jpg", &calibration.table.view);
    assert!(error_mm < 1.0, "{error_mm}");
    assert!((error_mm..3.0).contains(&calibration.table.evidence.error_mm));
    assert_eq!(calibration.advice, []);
}

#[test]
fn three_cards_are_enough_with_a_warning() {
    // A mug stands on card 0, and an arm lies over the near edge.
    let calibration = calibrated(WOOD.picture("play-3.jpg"), &WOOD.setup());
    assert!(calibration.advice.contains(&Advice::MissingCard(0)));
    let error_mm = WOOD.error_mm("play-3.jpg", &calibration.table.view);
    assert!(error_mm < 2.0, "{error_mm}");
}

#[test]
fn two_cards_are_refused_by_name() {
    let table = WOOD.table();
    let picture = covered(WOOD.picture("empty.jpg"), &table.view, table.size, &[1, 2]);
    let error = calibrate(Arc::new(picture), &WOOD.setup()).unwrap_err();
    assert!(error.to_string().starts_with("only cards 0 and 3 were found"), "{error}");
}

#[test]
fn a_card_with_a_hull_over_its_edge_still_counts() {
    let hull = |at: TablePoint| (at.distance(TablePoint::new(80.0, 50.0)) < 24.0).then_some([120, 130, 160]);
    let picture = painted(WOOD.picture("empty.jpg"), &WOOD.table().view, hull);
    assert_eq!(find_markers(&picture).len(), 3);
    let table = calibrated(picture, &WOOD.setup()).table;
    assert_eq!(table.evidence.cards.len(), 4);
    assert!(WOOD.error_mm("play-1.jpg", &table.view) < 1.5);
}

#[test]
fn dim_and_bloomed_cards_are_found() {
    for gain in [0.25, 1.5] {
        let mut picture = imageproc::filter::gaussian_blur_f32(&WOOD.picture("empty.jpg"), 0.8);
        picture.iter_mut().for_each(|level| *level = (f32::from(*level) * gain) as u8);
        let table = calibrated(picture, &WOOD.setup()).table;
        assert_eq!(table.evidence.cards.len(), 4);
        assert!(WOOD.error_mm("play-1.jpg", &table.view) < 1.5, "at {gain}");
    }
}

#[test]
fn cards_half_in_shadow_are_found() {
    let table = WOOD.table();
    // In the deeper shadow one card is read only once the others have said where it lies.
    for (light, unaided) in [(0.6, 4), (0.45, 3)] {
        let mut picture = WOOD.picture("empty.jpg");
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let at = table.view.table_from_image(ImagePoint::new(x.into(), y.into()), 0.0);
            if !(50.0..550.0).contains(&at.y) {
                pixel.0 = pixel.0.map(|level| (f32::from(level) * light) as u8);
            }
        }
        assert!(find_markers(&picture).len() >= unaided, "at {light}");
        let table = calibrated(picture, &WOOD.setup()).table;
        assert!(table.evidence.cards.len() == 4 && WOOD.error_mm("play-1.jpg", &table.view) < 2.0, "at {light}");
    }
}

#[test]
fn cards_with_a_narrow_border_are_found_on_a_dark_mat() {
    let table = WIDE_LENS.table();
    let is_trimmed = |at: TablePoint, corner: usize| {
        let arm = at - table.area().card_at(corner).centre();
        (43.0..51.0).contains(&arm.x.abs().max(arm.y.abs()))
    };
    let trim = |at| (0..4).any(|corner| is_trimmed(at, corner)).then_some([35; 3]);
    let picture = painted(WIDE_LENS.picture("empty.jpg"), &table.view, trim);
    assert_eq!(find_markers(&picture).len(), 4);
    assert!(WIDE_LENS.error_mm("play-1.jpg", &calibrated(picture, &WIDE_LENS.setup()).table.view) < 2.0);
}

#[test]
fn a_mirrored_camera_is_recognised() {
    let calibration = calibrated(imageops::flip_horizontal(&WOOD.picture("empty.jpg")), &WOOD.setup());
    assert!(calibration.advice.contains(&Advice::Mirrored));
    let counters = WOOD.counters("play-1.jpg").into_iter().map(|(px, mm)| (ImagePoint::new(1279.0 - px.x, px.y), mm));
    assert!(worst_mm(&calibration.table.view, counters) < 1.5);
}

#[test]
fn a_wrong_size_is_questioned() {
    let advice =
        |width, height| calibrated(WOOD.picture("empty.jpg"), &Setup::new(TableSize::new(width, height))).advice;
    for (width, height) in [(600.0, 900.0), (900.0, 900.0), (900.0, 650.0)] {
        let Advice::OddShape { looks } = advice(width, height)[0] else { panic!("{width} × {height} passed") };
        assert!((looks.width_mm / looks.height_mm - 1.5).abs() < 0.06, "{width} × {height}: {looks:?}");
    }
    assert!(matches!(advice(1828.8, 1219.2)[0], Advice::OddScale { .. }));
}

#[test]
fn cards_may_mark_a_rectangle_of_a_table_that_is_partly_out_of_view() {
    let area = Area { origin: TablePoint::new(300.0, 0.0), size: WOOD.setup().size };
    let setup = Setup { size: TableSize::new(1830.0, 1220.0), area: Some(area), ..WOOD.setup() };
    let calibration = calibrated(WOOD.picture("empty.jpg"), &setup);
    let view = calibration.table.view;
    let counters = WOOD.counters("play-1.jpg").into_iter().map(|(px, mm)| (px, TablePoint::new(mm.x + 300.0, mm.y)));
    assert!(worst_mm(&view, counters) < 2.0);
    assert!(view.sees(area.centre()) && !view.sees(TablePoint::new(1500.0, 1100.0)));
    assert!(calibration.advice.iter().any(|advice| matches!(advice, Advice::PartialView { share } if *share < 0.7)));
}

#[test]
fn a_poor_view_gets_advice() {
    let advice = |picture: Picture| calibrated(picture, &WIDE_LENS.setup()).advice;
    let picture = WIDE_LENS.picture("empty.jpg");
    assert!(matches!(advice(imageops::thumbnail(&picture, 768, 432))[..], [.., Advice::TooFar { .. }]));
    assert!(advice(imageproc::filter::gaussian_blur_f32(&picture, 2.2)).contains(&Advice::OutOfFocus));

    let lamp = |at: TablePoint| (at.distance(TablePoint::new(1500.0, 600.0)) < 90.0).then_some([255; 3]);
    let glaring = painted(picture, &WIDE_LENS.table().view, lamp);
    assert!(matches!(advice(glaring)[..], [Advice::Glare { region: "right", .. }]));
    let mut low = calibrated(WOOD.picture("empty.jpg"), &WOOD.setup());
    assert_eq!(low.advice, [], "it is read well from there");
    low.table.view.eye.height_mm *= 0.6;
    assert!(matches!(crate::vision::inspect(&low.table)[..], [Advice::TooLow { .. }]));
}

#[test]
fn the_cards_give_the_size() {
    for still in [WOOD, WIDE_LENS] {
        let (found, size) = (crate::vision::sizes_by_cards(&still.picture("empty.jpg"))[0], still.setup().size);
        assert!((found.width_mm - size.width_mm).hypot(found.height_mm - size.height_mm) < 2.0, "{found:?}");
    }
    assert_eq!(crate::vision::sizes_by_cards(&Picture::new(640, 480)), []);
}

#[test]
fn pictures_of_nothing_are_refused() {
    let mut random = fastrand::Rng::with_seed(3);
    let noise = Picture::from_fn(400, 300, |_, _| image::Rgb([random.u8(..); 3]));
    assert_eq!(find_markers(&noise), []);
    assert_eq!(calibrate(Arc::new(noise), &WOOD.setup()).unwrap_err(), CalibrationError::TooFewCards(Vec::new()));
    for (width, height) in [(1, 1), (3, 900), (9000, 70)] {
        assert_eq!(find_markers(&Picture::new(width, height)), []);
        assert!(matches!(
            calibrate(Arc::new(Picture::new(width, height)), &WOOD.setup()),
            Err(CalibrationError::TinyPicture(_))
        ));
    }
}
