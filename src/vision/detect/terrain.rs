//! Turns the network's finds into rocks and planets.

use std::f64::consts::TAU;

use super::network::{Find, Outputs, Sought};
use super::numbers::chance;
use super::scene::Scene;
use super::settings::WORTH_A_DOUBT;
use crate::geometry::TableVector;
use crate::sighting::{SeenStand, SeenTerrain, TerrainKind};

/// The network gives sizes as logarithms, of so many cells.
const USUAL_TERRAIN_RADIUS_CELLS: f64 = 8.0;

/// The odds of terrain are multiplied by this. A false rock is seen and dropped at deployment, whereas a missed one
/// leaves shots clear that are blocked.
const BOLDNESS: f32 = 2.0;

/// Likeliest first.
pub fn find(scene: &Scene, outputs: &Outputs) -> Vec<SeenTerrain> {
    let mut pieces: Vec<(SeenTerrain, f64)> = Vec::new();
    for Find { at, confidence, details, .. } in outputs.finds_on_the_mat(scene, Sought::Terrain) {
        let confidence = BOLDNESS * confidence / (1.0 + (BOLDNESS - 1.0) * confidence);
        let kind = if chance(details[0]) > 0.5 { TerrainKind::Planet } else { TerrainKind::Rock };
        let unit_mm = USUAL_TERRAIN_RADIUS_CELLS * scene.cells.cell_mm;
        let reaches_mm: Vec<f64> = details[1..].iter().map(|log| f64::from(*log).exp() * unit_mm).collect();
        let radius_mm = reaches_mm.iter().sum::<f64>() / reaches_mm.len() as f64;
        if pieces.iter().all(|(other, other_mm)| other.at.distance(at) > other_mm.max(radius_mm)) {
            let outline = outline(&reaches_mm).into_iter().map(|corner| at + corner).collect();
            pieces.push((SeenTerrain { kind, at, outline, confidence }, radius_mm));
        }
    }
    pieces.into_iter().map(|(piece, _)| piece).collect()
}

/// Where one thing has been found as both, the less likely is left as likely as the other is not.
pub fn tell_from_ships(terrain: &mut [SeenTerrain], stands: &mut [SeenStand]) {
    for piece in terrain.iter_mut() {
        let radius_mm = piece.outline.iter().map(|corner| corner.distance(piece.at)).fold(f64::MAX, f64::min);
        for stand in stands.iter_mut().filter(|stand| stand.at.distance(piece.at) < radius_mm) {
            let [ship, rock] = [stand.confidence, piece.confidence];
            let loser = if ship > rock { &mut piece.confidence } else { &mut stand.confidence };
            *loser = loser.min((1.0 - ship.max(rock)).max(WORTH_A_DOUBT));
        }
    }
    terrain.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    stands.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
}

/// The convex polygon that reaches so far in each of some evenly spaced directions, beginning with +x.
fn outline(reaches: &[f64]) -> Vec<TableVector> {
    let (count, step) = (reaches.len(), TAU / reaches.len() as f64);
    let mut reaches = reaches.to_vec();
    // A side that lies beyond the corner of its two neighbours would fold the outline over.
    for side in (0..count).cycle().take(4 * count) {
        let corner = (reaches[(side + count - 1) % count] + reaches[(side + 1) % count]) / (2.0 * step.cos());
        reaches[side] = reaches[side].min(corner);
    }
    let corner = |side: usize| {
        let (own, next) = (reaches[side], reaches[(side + 1) % count]);
        TableVector::new(own, (next - own * step.cos()) / step.sin()).turned(step * side as f64)
    };
    (0..count).map(corner).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_reaches_as_far_as_asked_unless_that_would_fold_it() {
        let farthest = |reaches: &[f64], towards: TableVector| {
            outline(reaches).iter().map(|corner| corner.dot(towards)).fold(f64::MIN, f64::max)
        };
        let oval = [20.0, 17.0, 12.0, 17.0, 20.0, 17.0, 12.0, 17.0];
        assert!((farthest(&oval, TableVector::new(1.0, 0.0)) - 20.0).abs() < 1e-9);
        assert!((farthest(&oval, TableVector::new(0.0, -1.0)) - 12.0).abs() < 1e-9);
        let spike = [50.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0];
        assert!((farthest(&spike, TableVector::new(1.0, 0.0)) - 200_f64.sqrt()).abs() < 1e-9);
    }
}
