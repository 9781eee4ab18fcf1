//! Lines measured between any two places.

use std::collections::HashSet;

use crate::geometry::{Hex, Position};
use crate::rules::Path;

/// The hexes that a ship flying this line would pass through, the first included.
pub fn course_along([from, to]: [Position; 2]) -> Vec<Hex> {
    [from.hex()].into_iter().chain(Path::straight(from, to).hexes(from.hex())).collect()
}

/// The hexes that two ships flying these lines would both pass through, in the first's order.
pub fn crossing(first: [Position; 2], second: [Position; 2]) -> Vec<Hex> {
    let second: HashSet<Hex> = course_along(second).into_iter().collect();
    course_along(first).into_iter().filter(|hex| second.contains(hex)).collect()
}
