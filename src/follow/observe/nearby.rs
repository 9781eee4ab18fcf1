//! Finding what lies near a place without going through the whole table.

use crate::geometry::TablePoint;

pub trait Placed {
    fn at(&self) -> TablePoint;
}

impl Placed for TablePoint {
    fn at(&self) -> TablePoint {
        *self
    }
}

pub fn sort_by_x(things: &mut [impl Placed]) {
    things.sort_by(|a, b| a.at().x.total_cmp(&b.at().x));
}

/// The things within `within_mm` of `at`, each with its index. They must be sorted by [`sort_by_x`].
pub fn near<T: Placed>(things: &[T], at: TablePoint, within_mm: f64) -> impl Iterator<Item = (usize, &T)> {
    let first = things.partition_point(|thing| thing.at().x < at.x - within_mm);
    let strip = (first..).zip(&things[first..]).take_while(move |(_, thing)| thing.at().x <= at.x + within_mm);
    strip.filter(move |(_, thing)| {
        let off = thing.at() - at;
        off.dot(off) <= within_mm * within_mm
    })
}
