//! Cases that no rendered table shows, painted on to plain felt.

use std::sync::Arc;

use driftwink::unstable::colour::Colour;
use driftwink::unstable::geometry::{Hex, ImagePoint, TablePoint, TableSize, TableVector};
use driftwink::unstable::picture::Picture;
use driftwink::unstable::sighting::Ground;
use driftwink::unstable::vision::{Clicks, Setup, Table, TaughtColour, calibrate};

use crate::painter::{BLUE, RED, paint_disc};
use crate::stills::{Known, faults, read};

const NONE: [String; 0] = [];

/// A felt of 300 by 200 mm that fills the picture.
fn felt(px_per_mm: f64, counters_mm: &[f64]) -> Table {
    let (width, height, mut random) = (300.0 * px_per_mm, 200.0 * px_per_mm, fastrand::Rng::with_seed(1));
    let picture = Picture::from_fn(width as u32, height as u32, |_, _| {
        image::Rgb([55, 120, 75].map(|level| level + random.u8(..6)))
    });
    let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|(x, y)| ImagePoint::new(x, y));
    let clicks = Some(Clicks { corners, edges: Vec::new() });
    let setup =
        Setup { clicks, bare: true, counters_mm: counters_mm.to_vec(), ..Setup::new(TableSize::new(300.0, 200.0)) };
    calibrate(Arc::new(picture), &setup).unwrap().table
}

fn laid(table: &Table, discs: &[(f64, f64, f64, [u8; 3])]) -> Picture {
    let mut picture = (*table.picture).clone();
    for &(x, y, diameter_mm, rgb) in discs {
        paint_disc(&mut picture, &table.view, TablePoint::new(x, y), diameter_mm, rgb);
    }
    picture
}

fn known(x: f64, y: f64, colour: Colour) -> Known {
    Known { at: TablePoint::new(x, y), colour: Some(colour), visible: 1.0 }
}

#[test]
fn counters_are_found_from_nine_pixels_across_to_a_hundred_and_fifty() {
    for across_px in [9.0, 20.0, 60.0, 150.0] {
        let table = felt(across_px / 22.0, &[22.0]);
        let reading = read(&table, &laid(&table, &[(80.0, 70.0, 22.0, RED), (210.3, 131.7, 22.0, BLUE)]));
        assert_eq!(
            faults(&reading, &[known(80.0, 70.0, Colour::Red), known(210.3, 131.7, Colour::Blue)]),
            NONE,
            "{across_px}"
        );
    }
}

#[test]
fn touching_and_overlapping_counters_of_one_colour_are_told_apart() {
    let table = felt(1.2, &[22.0]);
    let places = [(60.0, 60.0), (82.0, 60.0), (200.0, 120.0), (213.0, 133.0)];
    let reading = read(&table, &laid(&table, &places.map(|(x, y)| (x, y, 22.0, RED))));
    assert_eq!(faults(&reading, &places.map(|(x, y)| known(x, y, Colour::Red))), NONE);
}

#[test]
fn small_counters_count_only_when_the_player_says_so() {
    let discs =
        [(60.0, 60.0, 22.0, RED), (120.0, 140.0, 22.0, BLUE), (200.0, 60.0, 16.0, BLUE), (240.0, 150.0, 22.0, RED)];
    let sizes = |counters_mm: &[f64]| {
        let table = felt(1.2, counters_mm);
        let mut sizes: Vec<f64> =
            read(&table, &laid(&table, &discs)).sure_counters().map(|found| found.diameter_mm).collect();
        sizes.sort_by(f64::total_cmp);
        sizes
    };
    assert_eq!(sizes(&[22.0, 16.0]), [16.0, 22.0, 22.0, 22.0]);
    assert_eq!(sizes(&[22.0]), [22.0, 22.0, 22.0]);
}

#[test]
fn a_counter_by_a_hex_edge_is_marked() {
    let table = felt(1.2, &[22.0]);
    let (middle, edge) =
        (table.grid.centre_of(Hex::new(-2, 0)), table.grid.centre_of(Hex::new(2, 0)) + TableVector::new(11.5, 0.0));
    let reading = read(&table, &laid(&table, &[(middle.x, middle.y, 22.0, RED), (edge.x, edge.y, 22.0, BLUE)]));
    let marked = reading.sure_counters().filter(|found| found.is_near_hex_edge(&table.grid));
    assert_eq!(marked.map(|found| found.seen.colour.likeliest()).collect::<Vec<_>>(), [Colour::Blue]);
    assert_eq!(reading.sure_counters().count(), 2);
}

#[test]
fn teaching_one_counter_names_its_twin() {
    const TEAL: [u8; 3] = [40, 200, 190];
    let mut table = felt(1.2, &[22.0]);
    let picture = laid(&table, &[(60.0, 60.0, 22.0, TEAL), (200.0, 120.0, 22.0, TEAL.map(|level| level - 25))]);
    let untaught = read(&table, &picture).counters[0];
    assert_ne!(untaught.seen.colour.likeliest(), Colour::Other);
    table.taught.push(TaughtColour { name: Colour::Other, rgb: untaught.rgb });
    let names: Vec<Colour> =
        read(&table, &picture).sure_counters().map(|found| found.seen.colour.likeliest()).collect();
    assert_eq!(names, [Colour::Other; 2]);
}

#[test]
fn counters_are_found_when_the_table_s_size_is_stated_a_twelfth_out() {
    let table = felt(1.2, &[22.0]);
    for seen_mm in [22.0 * 0.92, 22.0 * 1.08] {
        let reading = read(&table, &laid(&table, &[(80.0, 70.0, seen_mm, RED), (210.0, 130.0, seen_mm, BLUE)]));
        assert_eq!(faults(&reading, &[known(80.0, 70.0, Colour::Red), known(210.0, 130.0, Colour::Blue)]), NONE);
    }
}

#[test]
fn orange_whose_red_has_burnt_out_is_not_yellow() {
    let table = felt(1.2, &[22.0]);
    let reading =
        read(&table, &laid(&table, &[(80.0, 70.0, 22.0, [255, 196, 60]), (210.0, 130.0, 22.0, [255, 240, 70])]));
    assert_eq!(faults(&reading, &[known(80.0, 70.0, Colour::Orange), known(210.0, 130.0, Colour::Yellow)]), NONE);
}

#[test]
fn a_crowd_of_counters_hides_no_ground() {
    let table = felt(1.2, &[22.0]);
    let piece =
        |i: u32| (70.0 + 22.5 * f64::from(i % 7), 45.0 + 22.5 * f64::from(i / 7), 22.0, [RED, BLUE][i as usize % 2]);
    let reading = read(&table, &laid(&table, &(0..42).map(piece).collect::<Vec<_>>()));
    assert_eq!((reading.sure_counters().count(), reading.ground.share(Ground::Hidden)), (42, 0.0));
}

#[test]
fn a_disc_of_the_wrong_size_is_turned_down_for_that() {
    let table = felt(1.2, &[22.0]);
    let reading = read(
        &table,
        &laid(
            &table,
            &[(60.0, 60.0, 22.0, RED), (60.0, 140.0, 22.0, RED), (240.0, 60.0, 22.0, RED), (200.0, 120.0, 28.5, BLUE)],
        ),
    );
    let reasons: Vec<&str> = reading
        .turned_down()
        .filter(|(at, _)| at.distance(TablePoint::new(200.0, 120.0)) < 8.0)
        .map(|each| each.1)
        .collect();
    assert!(reasons.iter().any(|reason| reason.contains("size")), "{reasons:?}");
}
