//! Asks for a second opinion on stands that are shaped like rocks.
//!
//! A hull overhangs a wide base, and a rock is one lump. But so is a wing of fighters, or a ship whose hull is as dark as
//! the mat, so the shape alone cannot decide. The network's two sets of weights are seldom fooled by the same rock.

use super::network::{Network, Outputs, Reuse, Sought};
use super::scene::Scene;
use super::settings::{SURE_ENOUGH, WORTH_A_DOUBT};
use super::stands;
use crate::sighting::SeenStand;

/// A small ship fits within its base anyway.
const LEAST_BASE_MM: f64 = 36.0;
/// Less than this share of the ground round a lump is covered.
const MOST_OVERHANG: f32 = 0.05;

/// Leaves each lump no surer than the other weights make it. Only against a bare mat is its outline known.
pub fn doubt(scene: &Scene, outputs: &Outputs, spare: &mut Option<Network>, stands: &mut [SeenStand]) {
    if scene.bare.is_none() {
        return;
    }
    let unaided = Scene { bare: None, cards: Vec::new(), ..*scene };
    for stand in stands.iter_mut().filter(|stand| stand.confidence >= SURE_ENOUGH && is_a_lump(scene, stand)) {
        let network = spare.get_or_insert_with(|| Network::new(scene.cells));
        let second = network.look(&unaided, outputs.tiles_round(stand.at), Reuse::Nothing);
        let seen = stands::find(scene, &second, &second.finds_on_the_mat(scene, Sought::Ship), &[], &mut Vec::new());
        let same = seen.iter().find(|other| other.at.distance(stand.at) < stand.base_mm / 2.0);
        stand.confidence = stand.confidence.min(same.map_or(WORTH_A_DOUBT, |same| same.confidence));
    }
}

fn is_a_lump(scene: &Scene, stand: &SeenStand) -> bool {
    let middle = scene.source.view.eye.behind(stand.at, 0.4 * stand.base_mm);
    let round_it = scene.shares(middle, 0.7 * stand.base_mm, 1.1 * stand.base_mm);
    stand.base_mm >= LEAST_BASE_MM && round_it.body + round_it.black < MOST_OVERHANG
}
