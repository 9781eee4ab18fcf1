//! What a fixed camera sees change, worked out from what lies on the table.

use std::collections::BTreeMap;

use driftwink::unstable::geometry::{TablePoint, TableVector};
use driftwink::unstable::sighting::{Changes, GroundMap};

/// Remembers what covered each cell when it was last in sight.
#[derive(Clone, Default)]
pub struct Memory(Option<BTreeMap<[u16; 2], u64>>);

impl Memory {
    /// Each thing is a disc, with its radius.
    pub fn compare(&mut self, things: impl Iterator<Item = (TablePoint, f64)>, ground: &GroundMap) -> Changes {
        let mut now: BTreeMap<[u16; 2], u64> = BTreeMap::new();
        for (middle, radius_mm) in things {
            let reach = TableVector::new(radius_mm, radius_mm);
            let [first, last] = [middle - reach, middle + reach].map(GroundMap::cell_at);
            let cells = (first[0]..=last[0]).flat_map(|column| (first[1]..=last[1]).map(move |row| [column, row]));
            for cell in cells.filter(|cell| GroundMap::centre_of(*cell).distance(middle) < radius_mm + 2.0) {
                let mark = now.entry(cell).or_default();
                *mark =
                    mark.wrapping_add(middle.x.to_bits() ^ middle.y.to_bits().rotate_left(21) ^ radius_mm.to_bits());
            }
        }
        let Some(then) = &mut self.0 else {
            self.0 = Some(now);
            return Changes::Unknown;
        };
        let differs = |cell: &&[u16; 2]| {
            now.get(*cell) != then.get(*cell) && ground.at(GroundMap::centre_of(**cell)).is_in_sight()
        };
        let changed: Vec<[u16; 2]> =
            now.keys().chain(then.keys().filter(|cell| !now.contains_key(*cell))).filter(differs).copied().collect();
        for cell in &changed {
            match now.get(cell) {
                Some(mark) => then.insert(*cell, *mark),
                None => then.remove(cell),
            };
        }
        Changes::Cells(changed)
    }
}
