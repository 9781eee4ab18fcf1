//! Finds a ship that has just been put down beside others, by showing the network only what has changed.
//!
//! In a clump the network finds the front ship and loses the rest, or finds one ship between two. With the rest of the
//! table painted out as bare mat, the newcomer stands alone.

use super::coarse::change::Change;
use super::network::{Network, Reuse, Sought, TILE_CELLS, TileSet, row_starts};
use super::numbers::pack;
use super::scene::Scene;
use super::{Detector, PixelSource, stands};
use crate::geometry::TablePoint;
use crate::picture::Picture;
use crate::sighting::SeenStand;
use crate::vision::Alignment;

/// A find this near another is the same ship, and the better measured of the two counts for most.
const SAME_SHIP_MM: f64 = 14.0;
/// A base wider than this has a hull that, turned where it stands, changes enough ground to pass for another ship.
const WIDEST_BASE_MM: f64 = 38.0;
const LEAST_CONFIDENCE: f32 = 0.5;

impl Detector {
    /// The ships that show in the last picture that was read if only the `changed` points of the table are looked at.
    pub fn newcomers(&mut self, picture: &Picture, alignment: &Alignment, changed: &[TablePoint]) -> Vec<SeenStand> {
        let source = PixelSource::new(picture, alignment.view, &self.scenes.table);
        let Some(whole) = self.scenes.last(&source).filter(|scene| scene.bare.is_some()) else { return Vec::new() };
        let cells = whole.cells;
        let (mut is_new, mut new_changes) = (vec![false; cells.count()], vec![Change::None; cells.count()]);
        // A rim that is half mat does not count as changed, so the mask is grown by a cell.
        for index in changed.iter().flat_map(|at| cells.disc(*at, 1.3 * cells.cell_mm)).flatten() {
            (is_new[index], new_changes[index]) = (true, whole.changes[index]);
        }
        let scene = Scene { changes: &new_changes, ..whole };
        let (tiles, mut alone) = (TileSet::worth_a_look(&scene, &new_changes), scene.overview.to_vec());
        let shown = tiles.iter().flat_map(|tile| row_starts(cells, tile)).flat_map(|first| first..first + TILE_CELLS);
        for index in shown.filter(|index| !is_new[*index]) {
            alone[index] = pack(scene.mat_colour(index));
        }
        let scene = Scene { overview: &alone, ..scene };
        let outputs =
            self.second_network.get_or_insert_with(|| Network::new(cells)).look(&scene, tiles, Reuse::Nothing);
        stands::find(&scene, &outputs, &outputs.finds_on_the_mat(&scene, Sought::Ship), &[], &mut Vec::new())
            .into_iter()
            .filter(|stand| stand.confidence >= LEAST_CONFIDENCE)
            .collect()
    }
}

/// Adds a newcomer to the stands that were found in the whole picture.
pub fn add_newcomer(stands: &mut Vec<SeenStand>, newcomer: SeenStand) {
    let apart_mm = |stand: &SeenStand| stand.at.distance(newcomer.at);
    match stands.iter_mut().min_by(|a, b| apart_mm(a).total_cmp(&apart_mm(b))) {
        Some(same) if apart_mm(same) < SAME_SHIP_MM => {
            // Both come from one picture, so the two together are no surer than the better.
            let [known, new] = [same.sigma_mm, newcomer.sigma_mm].map(|sigma_mm| sigma_mm.powi(4));
            let better = if new < known { newcomer } else { *same };
            let at = same.at.towards(newcomer.at, known / (known + new));
            *same = SeenStand { at, hull: same.hull, confidence: same.confidence.max(newcomer.confidence), ..better };
        }
        Some(large) if large.base_mm > WIDEST_BASE_MM && apart_mm(large) < large.base_mm => {}
        _ => stands.push(newcomer),
    }
}
