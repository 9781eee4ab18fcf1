//! When each cell of the table changed. A piece whose ground has not changed has not moved.

use std::collections::BTreeSet;

use crate::geometry::{TablePoint, TableVector};
use crate::sighting::{Changes, Ground, GroundMap};

/// A piece's ground is taken to reach this far from its middle, and from its stalk.
const FOOTPRINT_MM: f64 = 10.0;
/// A piece is still there if less than this share of its ground has changed.
pub const UNTOUCHED_SHARE: f64 = 0.1;
/// At least this share changes when a piece comes or goes.
pub const REPLACED_SHARE: f64 = 0.55;
/// Each cell remembers so many of its changes.
const MOST_CHANGES: usize = 12;

/// Puts sightings in order. The first is 1, so that 0 comes before all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub(super) u32);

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
        self.offset_to(at).length()
    }

    fn offset_to(self, at: TablePoint) -> TableVector {
        let stalk = self.hull - self.base;
        let along = ((at - self.base).dot(stalk) / stalk.dot(stalk).max(1.0)).clamp(0.0, 1.0);
        at - (self.base + stalk * along)
    }

    /// The column and row of each cell of the ground map that it covers.
    pub fn cells(self) -> impl Iterator<Item = [u16; 2]> {
        self.cells_within(FOOTPRINT_MM)
    }

    pub fn cells_within(self, reach_mm: f64) -> impl Iterator<Item = [u16; 2]> {
        let span = |a: f64, b: f64| {
            let cell = |mm: f64| (mm / GroundMap::CELL_MM) as u16;
            cell(a.min(b) - reach_mm)..=cell(a.max(b) + reach_mm)
        };
        let columns = span(self.base.x, self.hull.x);
        span(self.base.y, self.hull.y).flat_map(move |row| columns.clone().map(move |column| [column, row])).filter(
            move |cell| {
                let off = self.offset_to(GroundMap::centre_of(*cell));
                off.dot(off) <= reach_mm * reach_mm
            },
        )
    }
}

/// From 1 for ground that has not changed at all, to 0 for ground that has changed as it does when a model comes or
/// goes. Ground of which nothing is known gives 0.
pub fn sameness(changed: Option<f64>) -> f64 {
    changed.map_or(0.0, |share| (1.0 - share / REPLACED_SHARE).max(0.0))
}

#[derive(Clone, Debug, Default)]
pub struct ChangeLog {
    now: Moment,
    /// The last sighting that could not be compared with the one before.
    comparable_since: Moment,
    /// For each cell of the ground map.
    cells: Vec<CellLog>,
}

#[derive(Clone, Debug, Default)]
struct CellLog {
    /// The first and the last sighting, of those that can be compared, that had it in sight.
    in_sight: Option<(Moment, Moment)>,
    changes: Vec<CellChange>,
}

/// It came after one moment and by another, which are apart if the cell was hidden meanwhile.
#[derive(Clone, Copy, Debug)]
struct CellChange {
    after: Moment,
    by: Moment,
    /// Whether something other than mat and counters showed there then.
    is_occupied: bool,
}

/// Which changes are counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    All,
    /// Those that a model's coming would make, and not those that its leaving or a counter would.
    Occupying,
    /// All the others, which leave nothing solid behind.
    Baring,
}

impl Counting {
    fn counts(self, change: CellChange) -> bool {
        self == Self::All || change.is_occupied == (self == Self::Occupying)
    }
}

impl ChangeLog {
    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn comparable_since(&self) -> Moment {
        self.comparable_since
    }

    pub fn forget(&mut self) {
        self.cells.clear();
    }

    pub fn note(&mut self, changes: &Changes, ground: &GroundMap) {
        self.now.0 += 1;
        match changes {
            Changes::Cells(cells) if self.cells.len() == ground.count() => {
                for index in cells.iter().filter_map(|cell| ground.index(*cell)) {
                    let CellLog { in_sight, changes } = &mut self.cells[index];
                    changes.drain(..changes.len().saturating_sub(MOST_CHANGES));
                    let after = in_sight.map_or(self.comparable_since, |(_, last)| last);
                    changes.push(CellChange {
                        after,
                        by: self.now,
                        is_occupied: ground.as_slice()[index] == Ground::Cluttered,
                    });
                }
            }
            _ => (self.comparable_since, self.cells) = (self.now, vec![CellLog::default(); ground.count()]),
        }
        for (cell, ground) in self.cells.iter_mut().zip(ground.as_slice()) {
            if ground.is_in_sight() {
                cell.in_sight = Some((cell.in_sight.map_or(self.now, |(first, _)| first), self.now));
            }
        }
    }

    fn logs(&self, part: Footprint, ground: &GroundMap) -> impl Iterator<Item = Option<&CellLog>> {
        part.cells().map(|cell| self.cells.get(ground.index(cell)?))
    }

    /// How much of a footprint changed after `from` and by `to`, from 0 to 1, if that can be told. A dark base on a
    /// dark mat or a thin stalk may show nothing, so the part that has changed most speaks for the whole.
    pub fn share(
        &self,
        footprint: Footprint,
        [from, to]: [Moment; 2],
        counting: Counting,
        ground: &GroundMap,
    ) -> Option<f64> {
        let share_of = |part: Footprint| {
            let (mut cells, mut known, mut changed) = (0_u32, 0_u32, 0_u32);
            for log in self.logs(part, ground) {
                cells += 1;
                let Some(CellLog { in_sight: Some((first, last)), changes }) = log else { continue };
                let has_changed =
                    changes.iter().any(|change| change.after < to && change.by > from && counting.counts(*change));
                known += u32::from(*first <= from && (*last >= to || has_changed));
                changed += u32::from(*first <= from && has_changed);
            }
            (4 * known > 3 * cells).then(|| f64::from(changed) / f64::from(known))
        };
        let whole = share_of(footprint)?;
        if footprint.base == footprint.hull || whole == 0.0 || whole >= REPLACED_SHARE {
            return Some(whole);
        }
        Some(
            [footprint.base, footprint.hull]
                .into_iter()
                .filter_map(|end| share_of(Footprint::flat(end)))
                .fold(whole, f64::max),
        )
    }

    fn changes_in(&self, footprint: Footprint, ground: &GroundMap) -> impl Iterator<Item = &CellChange> {
        self.logs(footprint, ground).flatten().flat_map(|log| &log.changes)
    }

    pub fn moments_of_change(&self, footprint: Footprint, ground: &GroundMap) -> BTreeSet<Moment> {
        self.changes_in(footprint, ground).map(|change| change.by).collect()
    }

    pub fn last_sight_before(&self, footprint: Footprint, by: Moment, ground: &GroundMap) -> Option<Moment> {
        self.changes_in(footprint, ground).filter(|change| change.by == by).map(|change| change.after).min()
    }

    /// The last moment since which a third of a footprint has changed.
    pub fn last_change(&self, footprint: Footprint, ground: &GroundMap) -> Option<Moment> {
        let last = |log: Option<&CellLog>| Some(log?.changes.last()?.by);
        let mut moments: Vec<Option<Moment>> = self.logs(footprint, ground).map(last).collect();
        moments.sort_unstable();
        *moments.get(2 * moments.len() / 3)?
    }

    /// The middle of the cells within `reach_mm` of `at` that have changed after `since`.
    pub fn middle_of_change(&self, at: TablePoint, reach_mm: f64, since: Moment, ground: &GroundMap) -> TablePoint {
        let has_changed = |cell: &[u16; 2]| {
            let log = ground.index(*cell).and_then(|index| self.cells.get(index));
            log.and_then(|log| log.changes.last()).is_some_and(|change| change.by > since)
        };
        let offs =
            Footprint::flat(at).cells_within(reach_mm).filter(has_changed).map(|cell| GroundMap::centre_of(cell) - at);
        let (count, sum) = offs.fold((0.0, TableVector::default()), |(count, sum), off| (count + 1.0, sum + off));
        at + sum * (1.0 / f64::max(count, 1.0))
    }
}
