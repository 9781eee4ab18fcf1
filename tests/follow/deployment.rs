//! Proposing a position from the table.

use driftwink::unstable::colour::Colour::{Blue, Red};
use driftwink::unstable::follow::{Deployment, DeploymentEdit};
use driftwink::unstable::geometry::{Hex, TablePoint, TableVector};
use driftwink::unstable::rules::{History, Markers, Scenario};
use driftwink::unstable::sighting::{SeenTerrain, TerrainKind};

use crate::pieces::{Pieces, at, grid};

fn empty_game() -> History {
    History::new(Scenario::default()).unwrap()
}

fn proposed(pieces: &mut Pieces) -> Deployment {
    Deployment::propose(&pieces.sighting(), grid(), empty_game().game().now())
}

#[test]
fn fleets_in_line_are_proposed_without_a_doubt_and_a_spare_marker_is_pointed_out() {
    let mut pieces = Pieces::default();
    for row in [-8, -4, 0, 4] {
        pieces.stand(at(-16 - row / 2, row)).counter(Red, at(-12 - row / 2, row));
        pieces.stand(at(16 - row / 2, row)).counter(Blue, at(12 - row / 2, row));
    }
    let deployment = proposed(pieces.counter(Red, at(-4, 16)));
    assert!(deployment.ships.iter().all(|ship| !ship.is_doubted() && ship.marker.unwrap().y == ship.at.y));
    assert_eq!(deployment.spare_markers().collect::<Vec<_>>(), [at(-4, 16)]);
}

/// Ten ships on black stands, anywhere in the middle of the mat and going any way.
#[test]
fn in_mid_battle_a_wrong_arrow_or_side_is_seldom_given_as_sure() {
    let (mut dice, mut wrong, mut wrong_but_sure, mut sure) = (fastrand::Rng::with_seed(17), 0, 0, 0);
    for _ in 0..60 {
        let (mut pieces, mut truth) = (Pieces::default(), Vec::new());
        while truth.len() < 10 {
            let stand = TablePoint::new(210.0 + 800.0 * dice.f64(), 210.0 + 500.0 * dice.f64());
            let marker = stand + TableVector::new(50.0 + 150.0 * dice.f64(), 0.0).turned(7.0 * dice.f64());
            let laid = pieces.stands.iter().chain(pieces.counters.iter().map(|(_, at)| at));
            if laid.clone().all(|other| other.distance(stand).min(other.distance(marker)) > 35.0) {
                let colour = [Red, Blue][truth.len() % 2];
                pieces.stand(stand).counter(colour, marker);
                truth.push((stand, Some(marker), colour));
            }
        }
        for ship in proposed(&mut pieces).ships {
            let is_wrong = !truth.contains(&(ship.at, ship.marker, ship.colour));
            wrong += usize::from(is_wrong);
            sure += usize::from(!ship.is_doubted());
            wrong_but_sure += usize::from(is_wrong && !ship.is_doubted());
        }
    }
    println!("of 600 ships, {wrong} wrong, {sure} sure, {wrong_but_sure} wrong but sure");
    assert!(wrong > 100 && wrong_but_sure <= 6 && sure > 0, "{wrong} wrong, {sure} sure, {wrong_but_sure} both");
}

#[test]
fn pointing_an_arrow_at_a_neighbours_marker_swaps_the_two_with_their_sides() {
    let mut pieces = Pieces::default();
    let mut deployment =
        proposed(pieces.stand(at(0, 0)).stand(at(0, 2)).counter(Red, at(4, 0)).counter(Blue, at(4, 2)));
    assert!(deployment.ships.iter().all(|ship| ship.doubts.marker && ship.doubts.side));
    deployment.edit(DeploymentEdit::Arrow(0, at(4, 2) + TableVector::new(6.0, 0.0)), empty_game().game().now());
    let ships: Vec<_> =
        deployment.ships.iter().map(|it| (it.at, it.marker.unwrap(), it.colour, it.is_doubted())).collect();
    assert_eq!(ships, [(at(0, 0), at(4, 2), Blue, false), (at(0, 2), at(4, 0), Red, false)]);
}

#[test]
fn a_rock_blocks_the_hexes_within_its_outline_and_a_planet_gets_its_size() {
    let seen = |kind, at: TablePoint, half_mm: [f64; 2]| {
        let corner = |step: u8| (f64::from(step) * std::f64::consts::TAU / 12.0).sin_cos();
        let outline = (0..12).map(corner).map(|(sin, cos)| at + TableVector::new(half_mm[0] * cos, half_mm[1] * sin));
        SeenTerrain { kind, at, outline: outline.collect(), confidence: 0.9 }
    };
    let mut sighting = Pieces::default().sighting();
    sighting.terrain =
        vec![seen(TerrainKind::Rock, at(-8, 0), [34.0, 14.0]), seen(TerrainKind::Planet, at(8, 2), [60.0; 2])];
    let mut history = empty_game();
    let commands = Deployment::propose(&sighting, grid(), history.game().now()).commands(history.game());
    history.apply_all(&commands).unwrap();
    let terrain = history.game().now().terrain();
    assert_eq!(terrain.hexes_of(driftwink::unstable::rules::Feature::Rock), [-9, -8, -7].map(|q| Hex::new(q, 0)));
    assert_eq!(
        terrain.planets.iter().map(|planet| (planet.centre, planet.radius)).collect::<Vec<_>>(),
        [(Hex::new(8, 2), 2)]
    );
}

#[test]
fn with_no_counters_there_are_two_sides_every_ship_has_an_arrow_and_names_outlast_a_drop() {
    let mut pieces = Pieces::default();
    for row in [-8, -4, 0, 4, 8] {
        pieces.stand(at(-16 - row / 2, row)).stand(at(16 - row / 2, row));
    }
    let mut deployment = proposed(&mut pieces);
    assert_eq!((deployment.markers, deployment.sides.len()), (Markers::Virtual, 2));
    let centre = at(0, 0);
    assert!(
        deployment.ships.iter().all(|ship| (ship.marker.unwrap().x - centre.x).abs() < (ship.at.x - centre.x).abs())
    );
    assert!(
        deployment
            .ships
            .iter()
            .all(|ship| (ship.colour == deployment.side_near(at(-16, 0)).unwrap()) == (ship.at.x < centre.x))
    );

    let before = deployment.clone();
    deployment.edit(DeploymentEdit::DropShip(0), empty_game().game().now());
    assert_eq!(deployment.ships, before.ships[1..]);
    deployment.edit(DeploymentEdit::Undo, empty_game().game().now());
    assert_eq!(deployment, before);
}
