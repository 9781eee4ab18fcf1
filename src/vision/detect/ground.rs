//! Maps where the table cannot be seen, so that hidden is never taken for gone.

use super::coarse::change::Change;
use super::coarse::overview::{Cells, Map};
use super::network::{Cover, Outputs};
use super::scene::Scene;
use super::settings::{GLARE_LEVEL, LARGE_OBJECT_MM};
use crate::geometry::TableSize;
use crate::sighting::{Ground, GroundMap};

/// Fingers and a mug's handle are too thin to count as large, so cover is followed this many cells from a solid part.
const LIMB_CELLS: usize = 7;
/// An arm is at most this many cells wide.
const ARM_CELLS: usize = 7;

/// A patch is solid if this much of it is covered.
const SOLID_SHARE: f64 = 0.7;

/// No shadow in a room dims the mat's levels to this share. Someone in a dark shirt who leans over it does, and is so
/// wide that they are taken for the light.
const DEEPEST_SHADOW: f32 = 0.25;

/// What keeps the mat from view at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Blocked {
    No,
    /// A ship, a rock, a die or the like, however large or however crowded.
    ByPiece,
    /// An arm, glare or anything else.
    ByUnknown,
}

impl Blocked {
    fn at(scene: &Scene, outputs: &Outputs, index: usize, change: Change, least_gain: Option<f32>) -> Self {
        let washed_out = |word: u32| word.to_le_bytes()[..3].iter().all(|level| *level >= GLARE_LEVEL);
        if washed_out(scene.overview[index]) && washed_out(scene.mat.0[index])
            || least_gain.is_some_and(|least| scene.light.gain(index)[1] < least)
        {
            return Self::ByUnknown;
        }
        if scene.bare.is_none() && scene.is_on_card(scene.cells.point(index)) {
            return Self::No;
        }
        let Some(covers) = outputs.covers(index) else { return Self::No };
        let (pieces, large) =
            (covers.of(&[Cover::Ship, Cover::Terrain, Cover::SmallThing]), covers.of(&[Cover::LargeThing, Cover::Arm]));
        // Against a bare mat a change of colour is something, whether or not the network knows what.
        let is_counter = covers.of(&[Cover::Counter]);
        let recoloured = scene.bare.is_some() && change == Change::Body && is_counter < 0.3;
        // The light is known only block by block, so the edge of a deep shadow is left over, in the mat's own hue.
        let is_edge_of_shadow =
            || scene.bare.is_some() && scene.light.is_at_an_edge(index) && scene.has_mats_hue(index);
        if pieces > 0.4 && pieces > large {
            Self::ByPiece
        } else if (large > 0.4 || recoloured) && is_edge_of_shadow() {
            Self::No
        } else if large > 0.4 || recoloured && large > is_counter {
            Self::ByUnknown
        } else if recoloured {
            Self::ByPiece
        } else {
            Self::No
        }
    }
}

/// Which overview cell stands for each cell of the ground map. It holds for as long as the camera stays put.
pub struct GroundCells {
    bare: GroundMap,
    columns: usize,
    probes: Vec<usize>,
}

impl GroundCells {
    pub fn new(size: TableSize, cells: Cells, map: &Map) -> Self {
        let mut bare = GroundMap::filled(size, Ground::Clear);
        for (_, ground) in bare.cells_mut().filter(|(centre, _)| !map.view.sees(*centre)) {
            *ground = Ground::OutOfView;
        }
        let probes = bare.cells().map(|(centre, _)| cells.index(centre)).collect();
        Self { columns: bare.columns(), bare, probes }
    }

    /// `rest` holds the changes that are left once the counters are taken out.
    pub fn ground(&self, scene: &Scene, outputs: &Outputs, rest: &[Change]) -> GroundMap {
        let mut map = self.bare.clone();
        let grounds = map.as_mut_slice();
        let mut blocked = vec![Blocked::No; grounds.len()];
        // Mostly no block is so dark, and then no cell's light need be looked up.
        let least_gain =
            Some(DEEPEST_SHADOW * scene.light.gains.ranked(0.7)).filter(|least| scene.light.gains.ranked(0.0) < *least);
        for (cell, &probe) in self.probes.iter().enumerate() {
            if grounds[cell] == Ground::Clear {
                blocked[cell] = Blocked::at(scene, outputs, probe, rest[probe], least_gain);
                if blocked[cell] != Blocked::No {
                    grounds[cell] = Ground::Cluttered;
                }
            }
        }
        if scene.bare.is_none() {
            for cell in self.between_an_arms_edges(outputs, &blocked) {
                if grounds[cell] != Ground::OutOfView {
                    (blocked[cell], grounds[cell]) = (Blocked::ByUnknown, Ground::Cluttered);
                }
            }
        }
        let reach = (LARGE_OBJECT_MM / 2.0 / GroundMap::CELL_MM) as usize;
        let is_solid = |cell: &usize| {
            let count =
                |(covered, all), near: usize| (covered + u32::from(blocked[near] == Blocked::ByUnknown), all + 1);
            let (covered, all) = self.around(*cell, reach).fold((0, 0), count);
            f64::from(covered) >= SOLID_SHARE * f64::from(all)
        };
        let unknown = (0..grounds.len()).filter(|&cell| blocked[cell] == Blocked::ByUnknown);
        let mut front: Vec<usize> = unknown.filter(is_solid).collect();
        for &cell in &front {
            grounds[cell] = Ground::Hidden;
        }
        for _ in 0..LIMB_CELLS {
            for near in std::mem::take(&mut front).into_iter().flat_map(|cell| self.around(cell, 1)) {
                if grounds[near] == Ground::Cluttered && blocked[near] == Blocked::ByUnknown {
                    front.push(near);
                }
                if grounds[near] != Ground::OutOfView {
                    grounds[near] = Ground::Hidden;
                }
            }
        }
        map
    }

    /// With no bare mat, the middle of an arm is taken for the mat's own colour, and only its edges are looked at.
    fn between_an_arms_edges(&self, outputs: &Outputs, blocked: &[Blocked]) -> Vec<usize> {
        let is_arm = |cell: usize| {
            blocked.get(cell) == Some(&Blocked::ByUnknown)
                && outputs.covers(self.probes[cell]).is_some_and(|covers| covers.of(&[Cover::Arm]) > 0.4)
        };
        let across = |first: usize, step: usize| {
            let most = if step == 1 { ARM_CELLS.min(self.columns - 1 - first % self.columns) } else { ARM_CELLS };
            let width = (2..=most).rfind(|width| is_arm(first + width * step)).unwrap_or(0);
            (1..width).map(move |along| first + along * step)
        };
        let edges = (0..blocked.len()).filter(|cell| is_arm(*cell));
        edges.flat_map(|first| across(first, 1).chain(across(first, self.columns))).collect()
    }

    fn around(&self, cell: usize, reach: usize) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.columns, self.probes.len() / self.columns);
        let span = move |at: usize, count: usize| at.saturating_sub(reach)..(at + reach + 1).min(count);
        let across = span(cell % columns, columns);
        span(cell / columns, rows).flat_map(move |row| row * columns + across.start..row * columns + across.end)
    }
}
