//! Turns the network's finds into ships' stands.

use super::coarse::change::Change;
use super::disc::Disc;
use super::judge::{self, Hearing, Measurement, measures};
use super::network::{Cover, Find, Outputs, base_cells, expected_miss_cells};
use super::numbers::{chance, chroma};
use super::scene::Scene;
use super::settings::{SURE_ENOUGH, WORTH_A_DOUBT};
use crate::geometry::TablePoint;
use crate::sighting::SeenStand;

/// Two bases cannot overlap, so finds nearer than this share of their width are one ship.
const SAME_SHIP: f64 = 0.68;
/// The mean distance of a round Gaussian from its middle, in standard deviations.
const MEAN_MISS: f64 = 1.25;
/// The network is a little too sure of its places on tables unlike its own.
const MODESTY: f64 = 1.15;
/// A base or a hull changes a whole patch of cells, where a dim room's noise changes them only here and there.
const SOLID_RADIUS_CELLS: f64 = 2.0;
const HULL_HEIGHTS_CELLS: [f64; 9] = [0.0, 3.0, 6.0, 9.0, 12.0, 15.0, 18.0, 22.0, 26.0];

/// Likeliest first.
pub fn find(
    scene: &Scene,
    outputs: &Outputs,
    finds: &[Find],
    discs: &[Disc],
    hearings: &mut Vec<Hearing>,
) -> Vec<SeenStand> {
    let cell_mm = scene.cells.cell_mm;
    let mut judged = Vec::new();
    for (index, find @ Find { at, scatter_mm, details, .. }) in finds.iter().enumerate() {
        let measures = measure(scene, outputs, find, &finds[..index]);
        // The game may expect a ship just here, so a weak find stays a doubtful one.
        let confidence = chance(judge::SHIP.log_odds(&measures)).max(0.45 * find.confidence);
        hearings.push(Hearing { judge: "ship", at: *at, measures });
        let foreseen_mm = expected_miss_cells(details) * cell_mm / MEAN_MISS;
        let sigma_mm = (MODESTY * foreseen_mm.max(*scatter_mm)).hypot(scene.placing_error_mm(*at));
        let stand = SeenStand { at: *at, sigma_mm, base_mm: base_cells(details) * cell_mm, confidence, hull: None };
        judged.extend((confidence >= WORTH_A_DOUBT).then(|| over_its_counter(stand, discs)));
    }
    judged.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    let mut stands = Vec::<SeenStand>::new();
    for stand in judged {
        if stands.iter().all(|other| other.at.distance(stand.at) > SAME_SHIP * (other.base_mm + stand.base_mm) / 2.0) {
            stands.push(stand);
        }
    }
    stands
}

/// `surer` are the finds that the network is surer of.
fn measure(scene: &Scene, outputs: &Outputs, find: &Find, surer: &[Find]) -> Vec<Measurement> {
    let (eye, cell_mm) = (scene.source.view.eye, scene.cells.cell_mm);
    let stalk = HULL_HEIGHTS_CELLS.map(|height| eye.behind(find.at, height * cell_mm));
    let changed = stalk.map(|over| 1.0 - scene.shares(over, 0.0, SOLID_RADIUS_CELLS * cell_mm).unchanged);
    let on_stalk = |covers: &[Cover]| stalk[..6].iter().map(|over| outputs.share_at(*over, covers)).sum::<f32>() / 6.0;
    let widths_from = |other: &Find| {
        other.at.distance(find.at) / (cell_mm * f64::midpoint(base_cells(&other.details), base_cells(&find.details)))
    };
    // Parts of a large hull draw votes of their own, so it matters whether one runs from here to a surer ship.
    let hull_of = |find: &Find| eye.behind(find.at, base_cells(&find.details) * cell_mm);
    let distances = surer.iter().map(|other| (other, hull_of(other).distance(find.at)));
    let neighbour = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(other, _)| other);
    let joined_to = |other: &Find| {
        let way = [0.2, 0.4, 0.6, 0.8].map(|share| hull_of(find).towards(hull_of(other), share));
        way.map(|at| outputs.share_at(at, &[Cover::Ship])).into_iter().fold(other.confidence, f32::min)
    };
    let larger_by = |other: &Find| (base_cells(&other.details) / base_cells(&find.details)).ln() as f32;
    // Rocks are drab, and most ships are not.
    let paint_at = |over: &TablePoint| {
        let changed =
            scene.cells.disc(*over, 3.0 * cell_mm).flatten().filter(|cell| scene.changes[*cell] == Change::Body);
        changed.map(|cell| chroma(scene.colour(cell)) / 255.0).fold(0.0, f32::max)
    };
    let changed_round_about = || 1.0 - scene.shares(find.at, 15.0 * cell_mm, 30.0 * cell_mm).unchanged;
    let values = [
        ("sureness", (find.confidence / (1.001 - find.confidence)).ln()),
        ("turnout", find.turnout.ln()),
        ("base", base_cells(&find.details).ln() as f32),
        ("expected miss", expected_miss_cells(&find.details).ln() as f32),
        ("scatter", (find.scatter_mm / cell_mm).ln_1p() as f32),
        ("widths from a surer ship", surer.iter().map(widths_from).fold(2.0, f64::min) as f32),
        ("joined to a surer ship", neighbour.map_or(0.0, joined_to)),
        ("joined to a larger ship", neighbour.map_or(0.0, |other| joined_to(other) * larger_by(other))),
        ("ship all round", outputs.shares_round(find.at, 9.0 * cell_mm, &[Cover::Ship]).iter().sum::<f32>()),
        ("solidity", changed.into_iter().fold(0.0, f32::max)),
        ("busy print", if scene.bare.is_some() { 0.0 } else { changed_round_about() }),
        ("ship on the stalk", on_stalk(&[Cover::Ship])),
        ("terrain on the stalk", on_stalk(&[Cover::Terrain])),
        ("clutter on the stalk", on_stalk(&[Cover::SmallThing, Cover::LargeThing, Cover::Arm])),
        ("paint on the stalk", stalk[..6].iter().map(paint_at).fold(0.0, f32::max)),
        ("lean", (find.at.distance(eye.foot) / eye.height_mm) as f32),
        ("bare mat", f32::from(scene.bare.is_some())),
    ];
    measures("not a ship", values).collect()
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
