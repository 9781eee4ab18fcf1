//! Whole hexes in axial coordinates, and the lines between them.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

/// A place on the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    pub q: i32,
    pub r: i32,
}

/// A displacement on the grid. The six unit steps, on pointy-top hexes:
///
/// ```text
///     [0,-1]   [1,-1]
///           \ /
///   [-1,0] - * - [1,0]
///           / \
///     [-1,1]   [0,1]
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HexVector {
    pub q: i32,
    pub r: i32,
}

impl Hex {
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// From steps along [1, 0], [-1, 1] and [0, -1], in normal form or not.
    pub fn from_three_axis([x, y, z]: [i32; 3]) -> Self {
        Self::new(x - y, y - z)
    }

    /// The normal form: the three numbers less their median.
    pub fn three_axis(self) -> [i32; 3] {
        let axes = [self.q + self.r, self.r, 0];
        let mut sorted = axes;
        sorted.sort_unstable();
        axes.map(|steps| steps - sorted[1])
    }

    pub fn distance(self, other: Self) -> u32 {
        (other - self).length()
    }

    /// Every hex at most `radius` away, row by row.
    pub fn within(self, radius: u32) -> impl Iterator<Item = Self> {
        let n = radius as i32;
        (-n..=n).flat_map(move |r| ((-n).max(-n - r)..=n.min(n - r)).map(move |q| self + HexVector::new(q, r)))
    }

    /// Every hex exactly `radius` away, clockwise.
    pub fn ring(self, radius: u32) -> impl Iterator<Item = Self> {
        let side = move |i: usize| {
            let (corner, along) = (self + HexVector::UNITS[i] * radius as i32, HexVector::UNITS[(i + 2) % 6]);
            (0..radius as i32).map(move |steps| corner + along * steps)
        };
        (0..6).flat_map(side).chain((radius == 0).then_some(self))
    }

    /// Steps 1 to N towards `to`, each as `[first line, second line]`. The two differ only at a tie.
    pub fn lines_to(self, to: Self) -> impl ExactSizeIterator<Item = [Self; 2]> {
        let [(main, main_count), (side, side_count)] = (to - self).legs();
        let length = main_count + side_count;
        // `excess / length` is how far, in half steps, the true line lies to the side of `hex`.
        let (mut hex, mut excess) = (self, 0);
        (0..length).map(move |_| {
            excess += 2 * side_count;
            if excess > length {
                excess -= 2 * length;
                hex = hex + side;
            } else {
                hex = hex + main;
            }
            let other = if excess == length { hex + (side - main) } else { hex };
            if (hex.r, hex.q) <= (other.r, other.q) { [hex, other] } else { [other, hex] }
        })
    }
}

impl HexVector {
    pub const ZERO: Self = Self::new(0, 0);

    /// The six unit steps, clockwise.
    pub const UNITS: [Self; 6] =
        [Self::new(1, 0), Self::new(0, 1), Self::new(-1, 1), Self::new(-1, 0), Self::new(0, -1), Self::new(1, -1)];

    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    pub fn length(self) -> u32 {
        self.q.unsigned_abs().max(self.r.unsigned_abs()).max((self.q + self.r).unsigned_abs())
    }

    /// The two neighbouring unit steps that every shortest path is made of, and how many of each it takes.
    pub fn legs(self) -> [(Self, i32); 2] {
        let cross = |a: Self, b: Self| a.q * b.r - a.r * b.q;
        (0..6)
            .map(|i| (Self::UNITS[i], Self::UNITS[(i + 1) % 6]))
            .map(|(a, b)| [(a, cross(self, b)), (b, cross(a, self))])
            .find(|[(_, first), (_, second)]| *first > 0 && *second >= 0)
            .unwrap_or([(Self::UNITS[0], 0), (Self::UNITS[1], 0)])
    }
}

impl Sub for Hex {
    type Output = HexVector;
    fn sub(self, other: Self) -> HexVector {
        HexVector::new(self.q - other.q, self.r - other.r)
    }
}

impl Add<HexVector> for Hex {
    type Output = Self;
    fn add(self, by: HexVector) -> Self {
        Self::new(self.q + by.q, self.r + by.r)
    }
}

impl Add for HexVector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.q + other.q, self.r + other.r)
    }
}

impl Sub for HexVector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for HexVector {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i32> for HexVector {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.q * factor, self.r * factor)
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.q, self.r)
    }
}

impl fmt::Display for HexVector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.q, self.r)
    }
}
