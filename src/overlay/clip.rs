//! Upright boxes, and cutting segments down to them.

use crate::geometry::ImagePoint;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub min: [f64; 2],
    pub max: [f64; 2],
}

impl Bounds {
    pub fn sized(size: [f64; 2]) -> Self {
        Self { min: [0.0; 2], max: size }
    }

    pub fn around(centre: ImagePoint, [half_width, half_height]: [f64; 2]) -> Self {
        Self {
            min: [centre.x - half_width, centre.y - half_height],
            max: [centre.x + half_width, centre.y + half_height],
        }
    }

    pub fn of(points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let empty = Self { min: [f64::INFINITY; 2], max: [f64::NEG_INFINITY; 2] };
        points.into_iter().fold(empty, |so_far, [x, y]| Self {
            min: [so_far.min[0].min(x), so_far.min[1].min(y)],
            max: [so_far.max[0].max(x), so_far.max[1].max(y)],
        })
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min.map(|edge| edge - by), max: self.max.map(|edge| edge + by) }
    }

    pub fn centre(self) -> ImagePoint {
        ImagePoint::new(f64::midpoint(self.min[0], self.max[0]), f64::midpoint(self.min[1], self.max[1]))
    }

    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis])
    }

    pub fn encloses(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
    }

    pub fn holds(self, point: ImagePoint) -> bool {
        self.encloses(Self::around(point, [0.0; 2]))
    }

    /// The shares of the way from `from` to `to` between which the segment is inside.
    pub fn span(self, from: [f64; 2], to: [f64; 2]) -> Option<[f64; 2]> {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let run = to[axis] - from[axis];
            if run == 0.0 {
                (self.min[axis]..=self.max[axis]).contains(&from[axis]).then_some(())?;
                continue;
            }
            let (a, b) = ((self.min[axis] - from[axis]) / run, (self.max[axis] - from[axis]) / run);
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
        }
        (enter < leave).then_some([enter, leave])
    }
}

/// The point `share` of the way from `from` to `to`.
pub(super) fn between(from: ImagePoint, to: ImagePoint, share: f64) -> ImagePoint {
    ImagePoint::new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
}
