//! Medians and other quantiles, which a few wild measurements cannot sway.

use std::cmp::Ordering;

pub trait Ranked: Copy {
    fn order(&self, other: &Self) -> Ordering;
}

impl Ranked for f32 {
    fn order(&self, other: &Self) -> Ordering {
        self.total_cmp(other)
    }
}

impl Ranked for f64 {
    fn order(&self, other: &Self) -> Ordering {
        self.total_cmp(other)
    }
}

/// The value that `share` of them lie below, if there are any. Reorders `values`.
pub fn quantile_of<T: Ranked>(values: &mut [T], share: f32) -> Option<T> {
    let rank = ((values.len() as f32 * share) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable_by(rank, T::order).1)
}

pub fn quantile<T: Ranked>(values: impl IntoIterator<Item = T>, share: f32) -> Option<T> {
    quantile_of(&mut Vec::from_iter(values), share)
}

pub fn median<T: Ranked>(values: impl IntoIterator<Item = T>) -> Option<T> {
    quantile(values, 0.5)
}
