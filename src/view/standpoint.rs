//! Where a side's player stands.

use crate::geometry::{Mat, Orientation, TableVector};
use crate::rules::Game;

/// The table as that player sees it, from the edge nearest to where the fleet began.
pub fn standpoint_of(game: &Game, mat: &Mat, side: &str) -> Orientation {
    let fleet = game.turn(1).into_iter().flat_map(|turn| turn.participants()).filter(|ship| ship.profile.side == side);
    let outwards =
        fleet.fold(TableVector::default(), |sum, ship| sum + (mat.grid.point_of(ship.start.at) - mat.size.centre()));
    let outwards = TableVector::new(outwards.x / mat.size.width_mm, outwards.y / mat.size.height_mm);
    let edges = [0, 2, 1, 3].map(|turns| Orientation::default().turned(turns));
    edges.into_iter().max_by(|a, b| a.on_screen(outwards).y.total_cmp(&b.on_screen(outwards).y)).unwrap_or_default()
}
