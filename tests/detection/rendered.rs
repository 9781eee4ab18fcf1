//! Whole rendered tables, with dice, ships, rocks, a mug, a tape and an arm among the counters.

use driftwink::unstable::geometry::ImagePoint;
use driftwink::unstable::picture::{self, Picture};
use driftwink::unstable::sighting::{ColourFault, Ground};
use driftwink::unstable::vision::{Aligner, Detector, Reading};
use image::imageops::{self, FilterType};

use crate::stills::{Still, faults, read};

const NONE: [String; 0] = [];

#[test]
fn a_nebula_is_read_without_a_fault_before_and_after_a_knock() {
    let still = Still::named("nebula-wide-lens");
    let table = still.bare_table();
    for name in ["play-1.jpg", "bumped.jpg"] {
        assert_eq!(faults(&read(&table, &still.picture(name)), &still.counters(name)), NONE, "{name}");
    }
}

#[test]
fn a_bare_mat_has_nothing_on_it_even_with_no_reference() {
    for (name, bare) in [("nebula-wide-lens", true), ("nebula-wide-lens", false), ("wood-desk-lamp", false)] {
        let still = Still::named(name);
        let reading = read(&still.table_from(still.picture("empty.jpg"), bare), &still.picture("empty.jpg"));
        assert_eq!((reading.sure_counters().count(), reading.sure_stands().count()), (0, 0), "{name}");
    }
}

#[test]
fn black_counters_are_found_on_a_black_mat_by_their_codes() {
    let still = Still::named("black-on-black");
    let reading = read(&still.table_from(still.picture("play-1.jpg"), false), &still.picture("play-1.jpg"));
    assert_eq!(faults(&reading, &still.counters("play-1.jpg")), NONE);
}

fn gained(picture: &Picture, gains: [f32; 3]) -> Picture {
    imageproc::map::map_pixels(picture, |pixel| image::Rgb([0, 1, 2].map(|c| (f32::from(pixel[c]) * gains[c]) as u8)))
}

#[test]
fn exposure_tint_blur_scale_turning_and_recompression_cost_at_most_one_fault() {
    let still = Still::named("nebula-wide-lens");
    let (table, plain) = (still.bare_table(), still.picture("play-1.jpg"));
    let variations = [
        ("darker", gained(&plain, [0.65; 3])),
        ("warm", gained(&plain, [1.0, 0.9, 0.72])),
        ("blurred", imageops::fast_blur(&plain, 1.0)),
        ("smaller", imageops::resize(&plain, 1280, 720, FilterType::Triangle)),
        ("turned", imageops::rotate90(&plain)),
        ("recompressed", picture::decode(&picture::encode_jpeg(&plain, 45).unwrap()).unwrap()),
    ];
    for (name, varied) in variations {
        let faults = faults(&read(&table, &varied), &still.counters("play-1.jpg"));
        assert!(faults.len() <= 1, "{name}: {faults:?}");
    }
}

/// The readings of a table with a deep shadow across it, with a bare mat and without.
fn in_deep_shadow(still: &Still) -> [Reading; 2] {
    let mut picture = still.picture("play-1.jpg");
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let inside = ((1.0 - ((x as f32 - 640.0) / 220.0).hypot((y as f32 - 420.0) / 280.0)) * 20.0).clamp(0.0, 1.0);
        pixel.0 = pixel.0.map(|level| (f32::from(level) * (1.0 - 0.6 * inside)) as u8);
    }
    [still.bare_table(), still.table_from(picture.clone(), false)].map(|table| read(&table, &picture))
}

#[test]
fn a_deep_shadow_changes_no_colour() {
    let still = Still::named("wood-desk-lamp");
    // Orange on this wood is faint even in full light, so one of those may go unseen, or two with no bare mat.
    for (reading, most) in in_deep_shadow(&still).iter().zip([1, 2]) {
        let faults = faults(reading, &still.counters("play-1.jpg"));
        assert!(faults.len() <= most && faults.iter().all(|fault| fault.starts_with("missed")), "{faults:?}");
    }
}

#[test]
fn a_deep_shadow_hides_no_ground() {
    for reading in in_deep_shadow(&Still::named("wood-desk-lamp")) {
        assert!(reading.ground.share(Ground::Hidden) < 0.03);
    }
}

#[test]
fn stands_are_placed_by_their_bases_and_not_under_their_hulls() {
    let still = Still::named("wood-desk-lamp");
    let (reading, known) = (read(&still.bare_table(), &still.picture("play-1.jpg")), still.stands("play-1.jpg"));
    let right = reading.sure_stands().filter(|stand| known.iter().any(|at| at.distance(stand.at) < 4.0)).count();
    assert!(right >= 11, "{right} of {} right", reading.sure_stands().count());
}

#[test]
fn nothing_but_a_ship_is_given_a_stand() {
    let still = Still::named("wood-desk-lamp");
    let (reading, known) = (read(&still.bare_table(), &still.picture("play-1.jpg")), still.stands("play-1.jpg"));
    assert!(reading.sure_stands().all(|stand| known.iter().any(|at| at.distance(stand.at) < 4.0)));
}

#[test]
fn a_covered_counter_is_on_ground_that_is_not_called_clear() {
    let still = Still::named("wood-desk-lamp");
    let table = still.bare_table();
    let reading = read(&table, &still.picture("play-3.jpg"));
    let covered: Vec<_> = still.counters("play-3.jpg").into_iter().filter(|counter| counter.visible < 0.1).collect();
    assert!(!covered.is_empty());
    assert!(covered.iter().all(|counter| reading.ground.at(counter.at) != Ground::Clear));
    let back_of_the_hand = table.view.table_from_image(ImagePoint::new(560.0, 410.0), 0.0);
    assert_eq!(reading.ground.at(back_of_the_hand), Ground::Hidden);
    assert!(reading.ground.share(Ground::Hidden) < 0.25);
}

#[test]
fn a_reading_does_not_depend_on_the_pictures_before_it() {
    let still = Still::named("wood-desk-lamp");
    let table = still.bare_table();
    let (mut aligner, mut detector) = (Aligner::new(&table), Detector::new(&table));
    let mut sighting = |name| {
        let picture = still.picture(name);
        detector
            .read(&picture, &aligner.align(&picture).unwrap())
            .sighting(0.0, driftwink::unstable::sighting::Footing::Steady)
    };
    let first = sighting("play-1.jpg");
    assert_ne!(sighting("bumped.jpg"), first);
    assert_eq!(sighting("play-1.jpg"), first);
}

#[test]
fn a_grey_or_overexposed_picture_says_so_and_an_ordinary_one_does_not() {
    let still = Still::named("wood-desk-lamp");
    let fault_if = |change: fn([u8; 3]) -> [u8; 3]| {
        let mut picture = still.picture("play-1.jpg");
        picture.pixels_mut().for_each(|pixel| pixel.0 = change(pixel.0));
        read(&still.bare_table(), &picture).colour_fault
    };
    assert_eq!(fault_if(|rgb| rgb), None);
    assert_eq!(fault_if(|[_, green, _]| [green; 3]), Some(ColourFault::Grey));
    assert_eq!(fault_if(|rgb| rgb.map(|level| level.saturating_mul(2))), Some(ColourFault::Overexposed));
}
