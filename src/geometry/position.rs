//! One position type for grid and gridless play.

use std::ops::{Add, Mul, Neg, Sub};

use super::{Hex, HexVector};

/// A place in fixed-point axial coordinates. On the grid both are whole multiples of [`Self::ONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub q: i64,
    pub r: i64,
}

/// A displacement between two [`Position`]s: a velocity, a thrust or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    pub q: i64,
    pub r: i64,
}

impl Position {
    /// Units to a hex.
    pub const ONE: i64 = 1 << 16;

    /// The hex that holds this place.
    pub fn hex(self) -> Hex {
        let (q0, r0) = (self.q.div_euclid(Self::ONE), self.r.div_euclid(Self::ONE));
        let squared_distance = |&(q, r): &(i64, i64)| {
            let (dq, dr) = (q * Self::ONE - self.q, r * Self::ONE - self.r);
            dq * dq + dq * dr + dr * dr
        };
        let around = [(q0, r0), (q0 + 1, r0), (q0, r0 + 1), (q0 + 1, r0 + 1)];
        let (q, r) = around.into_iter().min_by_key(squared_distance).unwrap_or((q0, r0));
        Hex::new(q as i32, r as i32)
    }

    /// The centre of the hex that holds this place.
    pub fn snapped(self) -> Self {
        self.hex().into()
    }

    /// Where two straight courses cross, if they do.
    pub fn crossing([start, end]: [Self; 2], [other_start, other_end]: [Self; 2]) -> Option<Self> {
        let (course, other, gap) = (end - start, other_end - other_start, other_start - start);
        let sign = course.cross(other).signum();
        let [whole, along, along_other] =
            [course.cross(other), gap.cross(other), gap.cross(course)].map(|it| it * sign);
        let part = |units: i64| (i128::from(units) * along / whole) as i64;
        (sign != 0 && (0..=whole).contains(&along) && (0..=whole).contains(&along_other))
            .then(|| start + Offset { q: part(course.q), r: part(course.r) })
    }

    /// Whether the straight course to `to` passes through the inside of `hex`. Running along an edge does not count.
    pub fn course_enters(self, to: Self, hex: Hex) -> bool {
        let (start, end) = (self - hex.into(), to - hex.into());
        let one = i128::from(Self::ONE);
        let beyond_an_edge = HexVector::UNITS
            .map(Offset::from)
            .iter()
            .any(|edge| start.double_dot(*edge).min(end.double_dot(*edge)) >= one * one);
        // A corner lies a third of the way along the sum of two neighbouring steps.
        let course = to - self;
        let corner_is_left = |i: usize| {
            let tripled_corner = Offset::from(HexVector::UNITS[i] + HexVector::UNITS[(i + 1) % 6]);
            course.cross(tripled_corner - start * 3).signum()
        };
        let sides: [i128; 6] = std::array::from_fn(corner_is_left);
        !beyond_an_edge && (course.is_zero() || (sides.contains(&1) && sides.contains(&-1)))
    }
}

impl Offset {
    pub const ZERO: Self = Self { q: 0, r: 0 };

    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// The nearest whole displacement.
    pub fn hexes(self) -> HexVector {
        (Position::default() + self).hex() - Hex::default()
    }

    /// The length as a tape measures it, in units of which a hex is [`Position::ONE`] across.
    pub fn tape_length(self) -> i64 {
        (self.double_dot(self) / 2).isqrt() as i64
    }

    /// The length counted in steps, in units of which a step is [`Position::ONE`].
    pub fn step_length(self) -> i64 {
        self.q.abs().max(self.r.abs()).max((self.q + self.r).abs())
    }

    /// Twice the dot product on the table, which is a whole number.
    pub fn double_dot(self, other: Self) -> i128 {
        let [q, r, other_q, other_r] = [self.q, self.r, other.q, other.r].map(i128::from);
        2 * q * other_q + q * other_r + r * other_q + 2 * r * other_r
    }

    /// In proportion to the cross product on the table: positive if `other` is clockwise of this.
    pub fn cross(self, other: Self) -> i128 {
        i128::from(self.q) * i128::from(other.r) - i128::from(self.r) * i128::from(other.q)
    }

    /// This times `numerator / denominator`, rounded towards zero.
    pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
        let scale = |units: i64| (i128::from(units) * i128::from(numerator) / i128::from(denominator.max(1))) as i64;
        Self { q: scale(self.q), r: scale(self.r) }
    }
}

impl From<Hex> for Position {
    fn from(hex: Hex) -> Self {
        Self { q: i64::from(hex.q) * Self::ONE, r: i64::from(hex.r) * Self::ONE }
    }
}

impl From<HexVector> for Offset {
    fn from(vector: HexVector) -> Self {
        Self { q: i64::from(vector.q) * Position::ONE, r: i64::from(vector.r) * Position::ONE }
    }
}

impl Sub for Position {
    type Output = Offset;
    fn sub(self, other: Self) -> Offset {
        Offset { q: self.q - other.q, r: self.r - other.r }
    }
}

impl Add<Offset> for Position {
    type Output = Self;
    fn add(self, by: Offset) -> Self {
        Self { q: self.q + by.q, r: self.r + by.r }
    }
}

impl Add for Offset {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { q: self.q + other.q, r: self.r + other.r }
    }
}

impl Sub for Offset {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Offset {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i64> for Offset {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self { q: self.q * factor, r: self.r * factor }
    }
}
