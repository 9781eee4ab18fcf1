//! When each patch of the table last changed. A piece whose ground has not changed has not moved.

use std::collections::BTreeSet;

use crate::follow::priors::PRIORS;
use crate::geometry::{TablePoint, TableVector};
use crate::sighting::{Changes, GroundMap};

/// Puts sightings in order. Only which came first matters, never how many lie between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(u64);

/// The ground that a piece covers in the picture: its base, and the line from there to its hull.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    pub base: TablePoint,
    /// The same as `base` for a counter.
    pub hull: TablePoint,
}

impl Footprint {
    pub fn flat(at: TablePoint) -> Self {
        Self { base: at, hull: at }
    }

    pub fn distance(self, at: TablePoint) -> f64 {
        let stalk = self.hull - self.base;
        let along = ((at - self.base).dot(stalk) / stalk.dot(stalk).max(1.0)).clamp(0.0, 1.0);
        at.distance(self.base + stalk * along)
    }

    /// The column and row of each cell of the ground map that it covers.
    pub fn cells(self) -> impl Iterator<Item = [u16; 2]> {
        let span = |a: f64, b: f64| {
            let cell = |mm: f64| (mm / GroundMap::CELL_MM) as u16;
            cell(a.min(b) - PRIORS.footprint_mm)..=cell(a.max(b) + PRIORS.footprint_mm)
        };
        let columns = span(self.base.x, self.hull.x);
        span(self.base.y, self.hull.y)
            .flat_map(move |row| columns.clone().map(move |column| [column, row]))
            .filter(move |cell| self.distance(GroundMap::centre_of(*cell)) <= PRIORS.footprint_mm)
    }
}

#[derive(Clone, Debug, Default)]
pub struct ChangeLog {
    now: Moment,
    /// The last sighting that could not be compared with the one before.
    unknown: Moment,
    last_change: Moment,
    /// For each cell of the ground map.
    cells: Vec<CellLog>,
}

#[derive(Clone, Copy, Debug, Default)]
struct CellLog {
    /// The first sighting, of those that can be compared, that had it in sight.
    known_from: Option<Moment>,
    changed: Moment,
}

impl ChangeLog {
    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn comparable_since(&self) -> Moment {
        self.unknown
    }

    /// Whether every sighting that can be compared has shown the same.
    pub fn is_empty(&self) -> bool {
        self.last_change <= self.unknown
    }

    pub fn forget(&mut self) {
        self.cells.clear();
    }

    pub fn note(&mut self, changes: &Changes, ground: &GroundMap) {
        self.now.0 += 1;
        match changes {
            Changes::Cells(cells) if self.cells.len() == ground.count() => {
                for index in cells.iter().filter_map(|cell| ground.index(*cell)) {
                    (self.cells[index].changed, self.last_change) = (self.now, self.now);
                }
            }
            _ => (self.unknown, self.cells) = (self.now, vec![CellLog::default(); ground.count()]),
        }
        for (cell, ground) in self.cells.iter_mut().zip(ground.as_slice()) {
            if cell.known_from.is_none() && ground.is_in_sight() {
                cell.known_from = Some(self.now);
            }
        }
    }

    /// How much of a footprint has changed after `since`, from 0 to 1, if that can be told. A dark base on a dark mat
    /// or a thin stalk may show nothing, so the part that has changed most speaks for the whole.
    pub fn share(&self, footprint: Footprint, since: Moment, ground: &GroundMap) -> Option<f64> {
        let share_of = |part: Footprint| {
            let (mut cells, mut shown, mut changed) = (0_u32, 0_u32, 0_u32);
            for cell in part.cells() {
                let in_sight = ground.index(cell).filter(|&index| ground.as_slice()[index].is_in_sight());
                let log = in_sight.and_then(|index| self.cells.get(index));
                let log = log.filter(|log| log.known_from.is_some_and(|from| from <= since));
                cells += 1;
                shown += u32::from(log.is_some());
                changed += u32::from(log.is_some_and(|log| log.changed > since));
            }
            (4 * shown > 3 * cells).then(|| f64::from(changed) / f64::from(shown))
        };
        let whole = share_of(footprint)?;
        let ends = [footprint.base, footprint.hull].into_iter().filter(|_| footprint.base != footprint.hull);
        Some(ends.filter_map(|end| share_of(Footprint::flat(end))).fold(whole, f64::max))
    }
}

/// Splits changed cells into groups that touch, and gives the centres of each group's cells.
pub fn patches(cells: &[[u16; 2]]) -> Vec<Vec<TablePoint>> {
    let (mut left, mut patches) = (BTreeSet::from_iter(cells.iter().copied()), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut patch, mut next) = (vec![first], 0);
        while let Some(&[column, row]) = patch.get(next) {
            let beside = |cell: u16| cell.saturating_sub(1)..=cell.saturating_add(1);
            patch
                .extend(beside(column).flat_map(|x| beside(row).map(move |y| [x, y])).filter(|cell| left.remove(cell)));
            next += 1;
        }
        patches.push(patch.into_iter().map(GroundMap::centre_of).collect());
    }
    patches
}

pub fn middle_of(patch: &[TablePoint]) -> TablePoint {
    let sum = patch.iter().fold(TableVector::default(), |sum, at| sum + (*at - patch[0]));
    patch[0] + sum * (1.0 / patch.len() as f64)
}
