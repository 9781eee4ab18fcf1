//! Maps where the table cannot be seen, so that hidden is never taken for gone.

use super::coarse::change::Change;
use super::coarse::overview::{Cells, Map};
use super::settings::{GLARE_LEVEL, LARGE_OBJECT_MM};
use crate::geometry::TableSize;
use crate::sighting::{Ground, GroundMap};

/// Fingers and a mug's handle are too thin to count as large, so cover is followed this many cells from a solid part.
const LIMB_CELLS: usize = 7;

/// Which overview cell stands for each cell of the ground map. It holds for as long as the camera stays put.
pub struct Survey {
    bare: GroundMap,
    columns: usize,
    probes: Vec<usize>,
}

impl Survey {
    pub fn new(size: TableSize, cells: Cells, map: &Map) -> Self {
        let mut bare = GroundMap::filled(size, Ground::Clear);
        for (_, ground) in bare.cells_mut().filter(|(centre, _)| !map.view.sees(*centre)) {
            *ground = Ground::OutOfView;
        }
        let probes = bare.cells().map(|(centre, _)| cells.index(centre)).collect();
        Self { columns: bare.columns(), bare, probes }
    }

    /// `rest` holds the changes that are left once the counters are taken out. `mat` holds the bare mat's colours.
    pub fn ground(&self, overview: &[u32], mat: &[u32], rest: &[Change]) -> GroundMap {
        let mut map = self.bare.clone();
        let grounds = map.as_mut_slice();
        let washed_out = |word: u32| word.to_le_bytes()[..3].iter().all(|level| *level >= GLARE_LEVEL);
        let mut covered: Vec<usize> = Vec::new();
        let mut cover = vec![0_u8; grounds.len()];
        for (cell, &probe) in self.probes.iter().enumerate() {
            if grounds[cell] != Ground::Clear {
                continue;
            }
            if matches!(rest[probe], Change::Body | Change::Black)
                || (washed_out(overview[probe]) && washed_out(mat[probe]))
            {
                (grounds[cell], cover[cell]) = (Ground::Cluttered, 2);
                covered.push(cell);
            } else if rest[probe] == Change::Shade {
                // Skin over wood, or a sleeve of the mat's colour, is partly taken for shade.
                cover[cell] = 1;
            }
        }
        let reach = (LARGE_OBJECT_MM / 2.0 / GroundMap::CELL_MM) as usize;
        let is_solid = |cell: &usize| {
            let (sum, count) = self
                .around(*cell, reach)
                .fold((0, 0), |(sum, count), near| (sum + usize::from(cover[near]), count + 1));
            sum * 10 >= count * 2 * 7
        };
        let mut front: Vec<usize> = covered.into_iter().filter(is_solid).collect();
        front.iter().for_each(|&cell| grounds[cell] = Ground::Hidden);
        for _ in 0..LIMB_CELLS {
            for near in std::mem::take(&mut front).into_iter().flat_map(|cell| self.around(cell, 1)) {
                if grounds[near] == Ground::Cluttered {
                    front.push(near);
                }
                if grounds[near] != Ground::OutOfView {
                    grounds[near] = Ground::Hidden;
                }
            }
        }
        map
    }

    fn around(&self, cell: usize, reach: usize) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.columns, self.probes.len() / self.columns);
        let span = move |at: usize, count: usize| at.saturating_sub(reach)..(at + reach + 1).min(count);
        let across = span(cell % columns, columns);
        span(cell / columns, rows).flat_map(move |row| row * columns + across.start..row * columns + across.end)
    }
}
