//! Staying right when the camera moves.

use std::sync::Arc;

use crate::files;
use crate::geometry::{ImagePoint, TableSize};
use crate::picture::Picture;
use crate::vision::{AlignError, Aligner, CameraShift, Clicks, Setup, find_markers, reseated, reseated_by_clicks};
use image::{Rgb, imageops};

use super::stills::{WIDE_LENS, WOOD, calibrated, covered, painted, worst_mm};
use crate::support::data;

/// Shifted right by half a pixel.
fn half_shifted(picture: &Picture) -> Picture {
    Picture::from_fn(picture.width(), picture.height(), |x, y| {
        let (left, here) = (picture[(x.saturating_sub(1), y)], picture[(x, y)]);
        Rgb([0, 1, 2].map(|channel| left[channel].midpoint(here[channel])))
    })
}

#[test]
fn an_arm_and_a_change_of_light_are_no_knock_but_half_a_pixel_is() {
    let table = WOOD.table();
    let (mut aligner, picture) = (Aligner::new(&table), WOOD.picture("play-3.jpg"));
    let steady = aligner.align(&picture).unwrap();
    assert_eq!((steady.camera, steady.view), (CameraShift::Steady, table.view));

    let shifted = aligner.align(&half_shifted(&picture)).unwrap();
    let [before, after] = [steady, shifted].map(|found| found.view.image_from_table(table.size.centre(), 0.0));
    assert_eq!(shifted.camera, CameraShift::Knocked);
    assert!(after.distance(ImagePoint::new(before.x + 0.5, before.y)) < 0.15, "{before:?} to {after:?}");
}

#[test]
fn a_knock_is_followed_and_leaves_no_trace_on_the_next_picture() {
    let table = WIDE_LENS.table();
    let mut aligner = Aligner::new(&table);
    let knocked = aligner.align(&WIDE_LENS.picture("bumped.jpg")).unwrap();
    assert!(knocked.camera == CameraShift::Knocked && knocked.same_print);
    assert!(WIDE_LENS.error_mm("bumped.jpg", &knocked.view) < 1.0);
    assert_eq!(aligner.align(&table.picture).unwrap().view, table.view);
    assert_eq!(aligner.align(&WIDE_LENS.picture("bumped.jpg")), Ok(knocked));
}

#[test]
fn a_knock_with_no_cards_in_view_is_followed_by_the_mat() {
    for still in [WOOD, WIDE_LENS] {
        let table = still.table();
        let mut aligner = Aligner::new(&table);
        let true_view = aligner.align(&still.picture("bumped.jpg")).unwrap().view;
        let picture = covered(still.picture("bumped.jpg"), &true_view, table.size, &[0, 1, 2, 3]);
        assert_eq!(find_markers(&picture), []);
        let knocked = aligner.align(&picture).unwrap();
        assert_eq!(knocked.camera, CameraShift::Knocked);
        assert!(still.error_mm("bumped.jpg", &knocked.view) < 1.6);
    }
}

#[test]
fn tracking_reports_each_move_once() {
    let mut aligner = Aligner::new(&WOOD.table());
    let names = ["play-1.jpg", "bumped.jpg", "bumped.jpg", "play-3.jpg", "play-1.jpg"];
    let tracked = names.map(|name| aligner.track(&WOOD.picture(name)).unwrap());
    assert_eq!(tracked.map(|step| step.moved), [false, true, false, true, false]);
    assert!(tracked[1].shift_px > 20.0 && tracked[1].alignment == tracked[2].alignment);
}

#[test]
fn another_resolution_needs_no_new_calibration() {
    let table = WIDE_LENS.table();
    let mut aligner = Aligner::new(&table);
    let smaller = |name| imageops::resize(&WIDE_LENS.picture(name), 1280, 720, imageops::Triangle);
    let steady = aligner.align(&smaller("empty.jpg")).unwrap();
    assert_eq!((steady.camera, steady.view), (CameraShift::Steady, table.view.resized([1280, 720])));
    let knocked = aligner.align(&smaller("bumped.jpg")).unwrap();
    assert!(WIDE_LENS.error_mm("bumped.jpg", &knocked.view.resized([1920, 1080])) < 1.2);
}

#[test]
fn a_photograph_is_aligned_any_way_up() {
    let mut aligner = Aligner::new(&WOOD.table());
    let found = aligner.align(&imageops::rotate90(&WOOD.picture("bumped.jpg"))).unwrap();
    assert_eq!(found.camera, CameraShift::Elsewhere);
    let counters = WOOD.counters("bumped.jpg").into_iter().map(|(px, mm)| (ImagePoint::new(719.0 - px.y, px.x), mm));
    assert!(worst_mm(&found.view, counters) < 1.6);
}

#[test]
fn a_photograph_from_another_side_through_another_lens_agrees_with_its_own_calibration() {
    let [empty, photo] =
        ["empty", "photo"].map(|name| files::read_picture(&data(&format!("hand-held/{name}.jpg"))).unwrap());
    let setup = Setup { bare: true, ..Setup::new(TableSize::new(1220.0, 915.0)) };
    let found = Aligner::new(&calibrated(empty, &setup).table).align(&photo).unwrap();
    assert_eq!(found.camera, CameraShift::Elsewhere);
    let own = calibrated(photo, &setup).table.view;
    let places = setup.size.corners().into_iter().chain([setup.size.centre()]);
    assert!(worst_mm(&found.view, places.map(|at| (own.image_from_table(at, 2.0), at))) < 2.5);
}

#[test]
fn another_mat_under_the_same_cards_is_noticed() {
    let table = WIDE_LENS.table();
    let mut aligner = Aligner::new(&table);
    let view = aligner.align(&WIDE_LENS.picture("bumped.jpg")).unwrap().view;
    let felt = |at| {
        (table.size.contains(at) && table.size.corners().iter().all(|corner| corner.distance(at) > 145.0))
            .then_some([20, 70, 30])
    };
    let found = aligner.align(&painted(WIDE_LENS.picture("bumped.jpg"), &view, felt)).unwrap();
    assert!(!found.same_print && WIDE_LENS.error_mm("bumped.jpg", &found.view) < 1.5);
}

#[test]
fn a_picture_of_something_else_is_refused() {
    let mut aligner = Aligner::new(&WOOD.table());
    let other = WIDE_LENS.table();
    let other_mat = covered(WIDE_LENS.picture("empty.jpg"), &other.view, other.size, &[0, 1, 2, 3]);
    for picture in [other_mat, Picture::new(1280, 720), Picture::new(16, 9), Picture::new(1, 1)] {
        assert_eq!(aligner.align(&picture), Err(AlignError::NoCardsNorPrint { cards: 0 }));
    }
}

#[test]
fn a_table_moves_to_a_new_picture_by_itself_or_by_clicks() {
    let table = WOOD.table();
    let moved = reseated(&table, Arc::new(WOOD.picture("bumped.jpg")), false).unwrap();
    assert!(moved.grid == table.grid && !moved.bare && WOOD.error_mm("bumped.jpg", &moved.view) < 1.5);

    let lost = imageops::rotate180(&covered(WOOD.picture("bumped.jpg"), &moved.view, table.size, &[0, 2]));
    assert_eq!(Aligner::new(&table).align(&lost), Err(AlignError::NoCardsNorPrint { cards: 2 }));
    let turned = |px: ImagePoint| ImagePoint::new(1279.0 - px.x, 719.0 - px.y);
    let click = |corner| turned(moved.view.image_from_table(corner, 0.0));
    let corners = table.size.corners().map(click).map(|px| ImagePoint::new(px.x + 1.5, px.y - 1.0));
    let found = reseated_by_clicks(&table, Arc::new(lost), &Clicks { corners, edges: Vec::new() }).unwrap();
    assert!(worst_mm(&found.view, WOOD.counters("bumped.jpg").into_iter().map(|(px, mm)| (turned(px), mm))) < 1.6);
}

#[test]
fn a_table_of_another_size_is_refused_though_its_cards_are_the_same() {
    assert_eq!(Aligner::new(&WOOD.table()).align(&WIDE_LENS.picture("bumped.jpg")), Err(AlignError::OtherTable));
}
