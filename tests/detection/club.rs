//! A rendered club table: mixed fleets, rounded dice, terrain, a nebula with printed planets, and an arm.

use driftwink::unstable::geometry::{ImagePoint, TablePoint};
use driftwink::unstable::sighting::{Ground, TerrainKind};
use driftwink::unstable::vision::{Aligner, Detector, Reading};

use crate::painter::{BLUE, RED, paint_disc};
use crate::stills::{Still, faults, read};

const PLAYED: &str = "play-2.jpg";

fn club(bare: bool) -> (Still, Reading) {
    let still = Still::named("club-nebula");
    let table = still.table_from(still.picture(if bare { "empty.jpg" } else { PLAYED }), bare);
    let reading = read(&table, &still.picture(PLAYED));
    (still, reading)
}

#[test]
fn mixed_fleets_are_found_with_their_sizes_and_an_honest_uncertainty() {
    let (still, reading) = club(true);
    let is_right = |(at, truth): &&(TablePoint, &serde_json::Value)| {
        reading.sure_stands().any(|stand| {
            let size = stand.base_mm / truth["base_mm"].as_f64().unwrap();
            stand.at.distance(*at) < (3.5 * stand.sigma_mm).min(10.0) && (0.7..1.4).contains(&size)
        })
    };
    let right = still.things("stands", PLAYED).iter().filter(is_right).count();
    assert!(right >= 10 && reading.sure_stands().count() <= 13, "{right} of 12 in {:#?}", reading.stands);
}

#[test]
fn rounded_dice_and_round_hulls_are_not_counters() {
    let (still, reading) = club(true);
    let faults = faults(&reading, &still.counters(PLAYED));
    assert!(faults.len() <= 1, "{faults:?}");
}

#[test]
fn rocks_and_the_planet_are_outlined_and_printed_planets_are_not() {
    let (still, reading) = club(true);
    let known = still.things("terrain", PLAYED);
    assert_eq!(reading.sure_terrain().count(), known.len(), "{:#?}", reading.terrain);
    assert_eq!(reading.sure_terrain().filter(|piece| piece.kind == TerrainKind::Planet).count(), 1);
    for (at, truth) in known {
        let piece = reading.sure_terrain().find(|piece| piece.at.distance(at) < 12.0).unwrap();
        let (kind, radii_mm) =
            if truth["kind"] == "planet" { (TerrainKind::Planet, 34.0..56.0) } else { (TerrainKind::Rock, 6.0..40.0) };
        assert_eq!(piece.kind, kind);
        assert!(piece.outline.iter().all(|corner| radii_mm.contains(&corner.distance(piece.at))), "{piece:?}");
    }
}

#[test]
fn an_arm_hides_the_ground_with_or_without_a_bare_mat_and_a_capital_ship_does_not() {
    for bare in [true, false] {
        let (_, reading) = club(bare);
        let ground = |x: f64, y: f64| reading.ground.at(reading.view.table_from_image(ImagePoint::new(x, y), 0.0));
        assert_eq!(ground(1370.0, 850.0), Ground::Hidden, "the wrist, with bare {bare}");
        assert_eq!(ground(1612.0, 402.0), Ground::Cluttered, "a hull, with bare {bare}");
        assert_ne!(ground(1650.0, 410.0), Ground::Hidden, "the mat just beside it, with bare {bare}");
        assert!(reading.ground.share(Ground::Hidden) < 0.1);
    }
}

#[test]
fn the_next_frame_costs_only_the_ground_that_changed_and_is_read_alike() {
    let still = Still::named("club-nebula");
    let (table, mut picture) = (still.bare_table(), still.picture(PLAYED));
    let (alignment, mut detector) = (Aligner::new(&table).align(&picture).unwrap(), Detector::new(&table));
    let first = detector.read_next(&picture, &alignment);
    let whole = detector.share_searched();
    assert_eq!(detector.read_next(&picture, &alignment).stands, first.stands);
    assert_eq!(detector.share_searched(), 0.0);

    paint_disc(&mut picture, &table.view, TablePoint::new(760.0, 130.0), 19.0, BLUE);
    paint_disc(&mut picture, &table.view, TablePoint::new(810.0, 130.0), 9.0, RED);
    let next = detector.read_next(&picture, &alignment);
    assert!(detector.share_searched() > 0.0 && detector.share_searched() < whole / 5.0);
    // Each disc is judged beside the rest, so a new one shifts the others' confidence a little.
    let (new, old): (Vec<_>, Vec<_>) = next
        .counters
        .iter()
        .map(|each| each.seen)
        .partition(|seen| seen.at.distance(TablePoint::new(760.0, 130.0)) < 1.0);
    assert!(new.len() == 1 && new[0].confidence > 0.9 && old.len() == first.counters.len());
    assert!(old.iter().all(|now| {
        first.counters.iter().any(|was| was.seen.at == now.at && (was.seen.confidence - now.confidence).abs() < 0.03)
    }));
    let afresh = detector.read(&picture, &alignment);
    assert_eq!(next.sure_counters().count(), afresh.sure_counters().count());
    assert_eq!(next.sure_stands().count(), afresh.sure_stands().count());
    assert!(next.sure_stands().all(|stand| afresh.sure_stands().any(|same| same.at.distance(stand.at) < 0.5)));

    let bare = detector.read_next(&still.picture("empty.jpg"), &alignment);
    assert_eq!((bare.stands.len(), bare.terrain.len(), bare.ground.share(Ground::Hidden)), (0, 0, 0.0));
}
