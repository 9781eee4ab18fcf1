//! Turns the network's finds into ships' stands, rocks and planets.

use std::f64::consts::TAU;

use super::disc::Disc;
use super::network::{Find, Outputs, SPOT_CELLS, Sought, base_cells};
use super::numbers::chance;
use super::scene::Scene;
use super::settings::{SURE_ENOUGH, WORTH_A_DOUBT};
use crate::geometry::TableVector;
use crate::sighting::{SeenStand, SeenTerrain, TerrainKind};

/// The network gives sizes as logarithms, of so many cells.
const USUAL_TERRAIN_RADIUS_CELLS: f64 = 8.0;
/// Two bases cannot overlap, so finds nearer than this share of their width are one ship.
const SAME_SHIP: f64 = 0.68;
/// The mean distance of a round Gaussian from its middle, in standard deviations.
const MEAN_MISS: f64 = 1.25;

/// The network is a little too sure of its places on tables unlike its own.
const MODESTY: f64 = 1.15;

/// What each sign counts for in a ship's log odds.
const SURENESS_WEIGHT: f32 = 1.4;
const SUPPORT_WEIGHT: f32 = 0.2;
const USUAL_SUPPORT: f32 = 3.7;
/// A base or a hull changes at least this share of a patch of cells. A dim room's noise changes cells only here and there.
const SOLID_SHARE: f32 = 0.8;
const SOLID_RADIUS_CELLS: f64 = 2.0;
const SPARSENESS_WEIGHT: f32 = 6.5;
const HULL_HEIGHTS_CELLS: [f64; 9] = [0.0, 3.0, 6.0, 9.0, 12.0, 15.0, 18.0, 22.0, 26.0];

fn on_the_mat(scene: &Scene, outputs: &Outputs, sought: Sought) -> impl Iterator<Item = Find> {
    outputs.finds(sought).into_iter().filter(|find| find.confidence >= WORTH_A_DOUBT && scene.may_hold_a_piece(find.at))
}

/// Likeliest first.
pub fn stands(scene: &Scene, outputs: &Outputs, discs: &[Disc]) -> Vec<SeenStand> {
    let (cell_mm, mut stands) = (scene.cells.cell_mm, Vec::<SeenStand>::new());
    let judged = on_the_mat(scene, outputs, Sought::Ship).map(|find| (ship_chance(scene, &find), find));
    let mut finds: Vec<(f32, Find)> = judged.filter(|(confidence, _)| *confidence >= WORTH_A_DOUBT).collect();
    finds.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (confidence, Find { at, scatter_mm, details, .. }) in finds {
        let foreseen_mm = f64::from(details[0].exp()) * SPOT_CELLS as f64 * cell_mm / MEAN_MISS;
        let sigma_mm = (MODESTY * foreseen_mm.max(scatter_mm)).hypot(scene.placing_error_mm(at));
        let base_mm = base_cells(&details) * cell_mm;
        let stand = over_its_counter(SeenStand { at, sigma_mm, base_mm, confidence, hull: None }, discs);
        let is_apart =
            |other: &SeenStand| other.at.distance(stand.at) > SAME_SHIP * (other.base_mm + stand.base_mm) / 2.0;
        if stands.iter().all(is_apart) {
            stands.push(stand);
        }
    }
    stands
}

/// From how sure its best voters are, how many agree, and whether anything solid shows on it or above it.
fn ship_chance(scene: &Scene, find: &Find) -> f32 {
    let (eye, cell_mm) = (scene.source.view.eye, scene.cells.cell_mm);
    let changed_at = |height_cells: f64| {
        let seen_over = eye.behind(find.at, height_cells * cell_mm);
        1.0 - scene.shares(seen_over, 0.0, SOLID_RADIUS_CELLS * cell_mm).unchanged
    };
    let solidity = HULL_HEIGHTS_CELLS.map(changed_at).into_iter().fold(0.0, f32::max);
    let log_odds = SURENESS_WEIGHT * (find.confidence / (1.001 - find.confidence)).ln()
        + SUPPORT_WEIGHT * (find.support / USUAL_SUPPORT).ln()
        - SPARSENESS_WEIGHT * (SOLID_SHARE - solidity).max(0.0);
    // The game may expect a ship just here, so a weak find stays a doubtful one.
    chance(log_odds).max(0.45 * find.confidence)
}

/// A counter that shows through a clear base places the ship better than the base does.
fn over_its_counter(stand: SeenStand, discs: &[Disc]) -> SeenStand {
    /// How far players set a stand from the middle of its counter.
    const OFF_CENTRE_MM: f64 = 1.0;
    let is_beneath =
        |disc: &&Disc| disc.confidence >= SURE_ENOUGH && disc.at.distance(stand.at) < 0.4 * disc.diameter_mm;
    let Some(disc) = discs.iter().find(is_beneath) else { return stand };
    let by_counter_mm = disc.sigma_mm.hypot(OFF_CENTRE_MM);
    let share = stand.sigma_mm.powi(2) / (stand.sigma_mm.powi(2) + by_counter_mm.powi(2));
    SeenStand { at: stand.at.towards(disc.at, share), sigma_mm: stand.sigma_mm.min(by_counter_mm), ..stand }
}

/// Likeliest first.
pub fn terrain(scene: &Scene, outputs: &Outputs) -> Vec<SeenTerrain> {
    let mut pieces: Vec<(SeenTerrain, f64)> = Vec::new();
    for Find { at, confidence, details, .. } in on_the_mat(scene, outputs, Sought::Terrain) {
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
