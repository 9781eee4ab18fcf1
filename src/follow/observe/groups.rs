//! Patches of the ground map.

use crate::geometry::TablePoint;
use crate::sighting::GroundMap;

/// Splits cells of the map into groups that touch, and gives the centres of each group's cells.
pub fn touching_groups(cells: &[[u16; 2]]) -> Vec<Vec<TablePoint>> {
    let [columns, rows] = [0, 1].map(|axis| cells.iter().map(|cell| usize::from(cell[axis]) + 2).max().unwrap_or(0));
    let index = |[column, row]: [u16; 2]| usize::from(column) * rows + usize::from(row);
    let (mut is_left, mut in_order, mut groups) = (vec![false; columns * rows], cells.to_vec(), Vec::new());
    cells.iter().for_each(|cell| is_left[index(*cell)] = true);
    in_order.sort_unstable();
    let mut take = |cell: &[u16; 2]| std::mem::take(&mut is_left[index(*cell)]);
    for first in in_order {
        let (mut group, mut next) = (Vec::from_iter(take(&first).then_some(first)), 0);
        while let Some(&[column, row]) = group.get(next) {
            let beside = |cell: u16| cell.saturating_sub(1)..=cell.saturating_add(1);
            group.extend(beside(column).flat_map(|x| beside(row).map(move |y| [x, y])).filter(&mut take));
            next += 1;
        }
        groups.extend((next > 0).then(|| group.into_iter().map(GroundMap::centre_of).collect()));
    }
    groups
}
