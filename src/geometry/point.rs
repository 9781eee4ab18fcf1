//! Points in the picture and on the table.

use std::ops::{Add, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

pub const MM_PER_INCH: f64 = 25.4;

/// A place in a picture, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ImagePoint {
    pub x: f64,
    pub y: f64,
}

impl ImagePoint {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn distance(self, other: Self) -> f64 {
        let (across, down) = (self.x - other.x, self.y - other.y);
        (across * across + down * down).sqrt()
    }
}

/// A place on the mat, in millimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TablePoint {
    pub x: f64,
    pub y: f64,
}

impl TablePoint {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The point `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

/// A displacement on the mat, in millimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableVector {
    pub x: f64,
    pub y: f64,
}

impl TableVector {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Turned clockwise as seen from above.
    pub fn turned(self, radians: f64) -> Self {
        // Most grids are not turned at all, and the follower crosses between hexes and millimetres all the time.
        if radians == 0.0 {
            return self;
        }
        let (sin, cos) = radians.sin_cos();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl Sub for TablePoint {
    type Output = TableVector;
    fn sub(self, other: Self) -> TableVector {
        TableVector::new(self.x - other.x, self.y - other.y)
    }
}

impl Add<TableVector> for TablePoint {
    type Output = Self;
    fn add(self, by: TableVector) -> Self {
        Self::new(self.x + by.x, self.y + by.y)
    }
}

impl Sub<TableVector> for TablePoint {
    type Output = Self;
    fn sub(self, by: TableVector) -> Self {
        self + -by
    }
}

impl Add for TableVector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for TableVector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for TableVector {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Mul<f64> for TableVector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// The size of the mat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableSize {
    pub width_mm: f64,
    pub height_mm: f64,
}

impl TableSize {
    pub const fn new(width_mm: f64, height_mm: f64) -> Self {
        Self { width_mm, height_mm }
    }

    pub fn centre(self) -> TablePoint {
        TablePoint::new(self.width_mm / 2.0, self.height_mm / 2.0)
    }

    /// Clockwise from the top left, which is the order of the corner cards.
    pub fn corners(self) -> [TablePoint; 4] {
        let (w, h) = (self.width_mm, self.height_mm);
        [(0.0, 0.0), (w, 0.0), (w, h), (0.0, h)].map(|(x, y)| TablePoint::new(x, y))
    }

    pub fn contains(self, point: TablePoint) -> bool {
        (0.0..=self.width_mm).contains(&point.x) && (0.0..=self.height_mm).contains(&point.y)
    }
}
