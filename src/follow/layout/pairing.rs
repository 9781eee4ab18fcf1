//! Plain one-to-one pairing, for when no move is being read.

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

/// For each row its column, in the pairing of least cost. A row may stay unpaired at the cost `unpaired`.
pub fn pair(rows: usize, columns: usize, unpaired: f64, cost: impl Fn(usize, usize) -> f64) -> Vec<Option<usize>> {
    if rows == 0 {
        return Vec::new();
    }
    let whole = |(row, column): (usize, usize)| {
        let cost = if column < columns { cost(row, column).min(2.0 * unpaired) } else { unpaired };
        (cost * 1000.0) as i64
    };
    let (_, chosen) = kuhn_munkres_min(&Matrix::from_fn(rows, columns + rows, whole));
    chosen.into_iter().map(|column| (column < columns).then_some(column)).collect()
}
