//! Telling a player which way to shift a piece, as seen from where they stand.

use crate::follow::Guide;
use crate::geometry::{Mat, TableVector, Units};
use crate::rules::Game;

/// Less than this along one direction is not worth a mention.
const TRIFLE_MM: f64 = 3.0;

/// Each edge's name, and the way that a player standing there faces.
const EDGES: [(&str, TableVector); 4] = [
    ("left", TableVector::new(1.0, 0.0)),
    ("right", TableVector::new(-1.0, 0.0)),
    ("top", TableVector::new(0.0, 1.0)),
    ("bottom", TableVector::new(0.0, -1.0)),
];

/// A side's player is taken to stand at the edge nearest to where its fleet began.
pub fn edge_of(game: &Game, mat: &Mat, side: &str) -> (&'static str, TableVector) {
    let fleet = game.turn(1).into_iter().flat_map(|turn| turn.participants()).filter(|ship| ship.profile.side == side);
    let outwards =
        fleet.fold(TableVector::default(), |sum, ship| sum + (mat.grid.point_of(ship.start.at) - mat.size.centre()));
    let outwards = TableVector::new(outwards.x / mat.size.width_mm, outwards.y / mat.size.height_mm);
    EDGES.into_iter().min_by(|a, b| a.1.dot(outwards).total_cmp(&b.1.dot(outwards))).unwrap_or(EDGES[0])
}

/// The distance that is left, such as "From the left edge: 1 in towards you and ½ in to your right."
pub(super) fn way_to_go(guide: &Guide, game: &Game, mat: &Mat, units: Units) -> Option<String> {
    let (left_to_go, ship) = (guide.target - guide.seen?, game.now().ship(guide.ship)?);
    let (edge, ahead) = edge_of(game, mat, &ship.profile.side);
    let right = ahead.turned(std::f64::consts::FRAC_PI_2);
    let legs = [(ahead, ["towards you", "away from you"]), (right, ["to your left", "to your right"])];
    let in_words = |(way, words): (TableVector, [&str; 2])| {
        let mm = left_to_go.dot(way);
        (mm.abs() >= TRIFLE_MM).then(|| format!("{} {}", units.show(mm.abs()), words[usize::from(mm > 0.0)]))
    };
    Some(format!("From the {edge} edge: {}.", legs.into_iter().filter_map(in_words).collect::<Vec<_>>().join(" and ")))
}
