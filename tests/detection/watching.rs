//! A live camera, with timed frames.

use driftwink::unstable::geometry::TablePoint;
use driftwink::unstable::picture::Picture;
use driftwink::unstable::sighting::{Footing, Ground, Sighting};
use driftwink::unstable::vision::Watcher;
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp};

use crate::painter::{BLUE, paint_disc};
use crate::stills::Still;

/// Shows one picture ten times a second, for whole seconds.
fn show(watcher: &mut Watcher, picture: &Picture, seconds: std::ops::Range<u32>) -> Vec<Sighting> {
    (10 * seconds.start..10 * seconds.end).filter_map(|tenth| watcher.live(picture, f64::from(tenth) / 10.0)).collect()
}

#[test]
fn a_still_table_is_not_read_again_though_the_exposure_drifts() {
    let still = Still::named("wood-desk-lamp");
    let (mut watcher, picture) = (Watcher::new(still.bare_table()), still.picture("play-1.jpg"));
    assert!(!show(&mut watcher, &picture, 0..2).is_empty());
    let dimmer = imageproc::map::map_subpixels(&picture, |level| (f32::from(level) * 0.93) as u8);
    assert_eq!(show(&mut watcher, &dimmer, 2..4).len(), 0);
    assert!(watcher.still_for_secs(4.0) > 3.0);
}

#[test]
fn a_counter_just_laid_unsettles_only_its_own_spot_and_only_for_a_moment() {
    let (still, at) = (Still::named("wood-desk-lamp"), TablePoint::new(450.0, 300.0));
    let table = still.bare_table();
    let (mut picture, view) = (still.picture("empty.jpg"), table.view);
    let mut watcher = Watcher::new(table);
    show(&mut watcher, &picture, 0..2);
    paint_disc(&mut picture, &view, at, 22.0, BLUE);
    let sightings = show(&mut watcher, &picture, 2..4);
    let (first, last) = (&sightings[0], &sightings[sightings.len() - 1]);
    assert_eq!((first.ground.at(at), first.ground.at(TablePoint::new(650.0, 300.0))), (Ground::Moving, Ground::Clear));
    assert_eq!(last.ground.at(at), Ground::Clear);
    assert!(last.counters.len() == 1 && last.counters[0].at.distance(at) < 1.0, "{:?}", last.counters);
}

#[test]
fn a_knock_is_told_once_and_a_covered_lens_hides_everything() {
    let still = Still::named("wood-desk-lamp");
    let mut watcher = Watcher::new(still.bare_table());
    show(&mut watcher, &still.picture("play-1.jpg"), 0..1);
    let knocked = show(&mut watcher, &still.picture("bumped.jpg"), 1..3);
    assert_eq!(knocked.iter().filter(|sighting| sighting.footing == Footing::Realigned).count(), 1);
    let covered = show(&mut watcher, &Picture::new(1280, 720), 3..4);
    assert!(
        !covered.is_empty()
            && covered
                .iter()
                .all(|sighting| sighting.footing == Footing::Lost && sighting.ground.share(Ground::Hidden) == 1.0)
    );
    assert!(watcher.lost().is_some());
    let back = show(&mut watcher, &still.picture("bumped.jpg"), 4..6);
    assert!(back.last().unwrap().counters.len() > 20);
}

#[test]
fn a_counter_is_read_under_a_camera_that_sways_all_the_time() {
    let (still, at) = (Still::named("wood-desk-lamp"), TablePoint::new(450.0, 300.0));
    let table = still.bare_table();
    let (mut picture, view) = (still.picture("empty.jpg"), table.view);
    let (mut watcher, mut sightings) = (Watcher::new(table), Vec::new());
    for tenth in 0..30_u8 {
        if tenth == 12 {
            paint_disc(&mut picture, &view, at, 22.0, BLUE);
        }
        let by_px = 4.0 * (f32::from(tenth) / 5.0).sin();
        let swayed =
            warp(&picture, Projection::translate(by_px, by_px / 2.0), Interpolation::Bilinear, Border::Replicate);
        sightings.extend(watcher.live(&swayed, f64::from(tenth) / 10.0));
    }
    let last = sightings.last().unwrap();
    assert!(last.ground.share(Ground::Moving) < 0.01, "{}", last.ground.share(Ground::Moving));
    assert!(last.counters.len() == 1 && last.counters[0].at.distance(at) < 1.5, "{:?}", last.counters);
    assert!(sightings.iter().filter(|sighting| sighting.footing == Footing::Realigned).count() <= 1);
}
