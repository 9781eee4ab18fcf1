//! Patches of the ground map.

use std::collections::BTreeSet;

use crate::geometry::TablePoint;
use crate::sighting::GroundMap;

/// Splits cells into groups that touch, and gives the centres of each group's cells.
pub fn touching_groups(cells: &[[u16; 2]]) -> Vec<Vec<TablePoint>> {
    let (mut left, mut groups) = (BTreeSet::from_iter(cells.iter().copied()), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut group, mut next) = (vec![first], 0);
        while let Some(&[column, row]) = group.get(next) {
            let beside = |cell: u16| cell.saturating_sub(1)..=cell.saturating_add(1);
            group
                .extend(beside(column).flat_map(|x| beside(row).map(move |y| [x, y])).filter(|cell| left.remove(cell)));
            next += 1;
        }
        groups.push(group.into_iter().map(GroundMap::centre_of).collect());
    }
    groups
}
