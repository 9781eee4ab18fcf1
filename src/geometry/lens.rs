//! Lens bend. Lengths count in half diagonals of the picture, from its centre, so they hold at any resolution.

/// Beyond this squared radius, which is outside the picture, the polynomial was never fitted and is held level.
const FITTED_RADIUS_SQUARED: f64 = 1.15;

/// A bent point at radius `r` from `centre` belongs at `r · (1 + k1·r² + k2·r⁴)`. Barrel bend has `k1 > 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub k1: f64,
    pub k2: f64,
    /// Where the optical axis meets the picture.
    pub centre: [f64; 2],
    pub focal: f64,
}

impl Default for Lens {
    /// A webcam with a diagonal field of view of 77°, and no bend.
    fn default() -> Self {
        Self { k1: 0.0, k2: 0.0, centre: [0.0; 2], focal: 1.25 }
    }
}

impl Lens {
    fn gain(&self, radius_squared: f64) -> f64 {
        let radius_squared = radius_squared.min(FITTED_RADIUS_SQUARED);
        1.0 + radius_squared * (self.k1 + radius_squared * self.k2)
    }

    /// How fast the unbent radius grows with the bent one.
    fn slope(&self, radius_squared: f64) -> f64 {
        if radius_squared > FITTED_RADIUS_SQUARED {
            return self.gain(radius_squared);
        }
        1.0 + radius_squared * (3.0 * self.k1 + 5.0 * self.k2 * radius_squared)
    }

    /// Whether the bend can be undone everywhere, as that of a real lens can.
    pub fn is_plausible(&self) -> bool {
        let slopes_fit =
            (0..=10).all(|i| (0.2..8.0).contains(&self.slope(FITTED_RADIUS_SQUARED * f64::from(i) / 10.0)));
        slopes_fit && self.centre.iter().all(|offset| offset.abs() < 0.5) && (0.1..50.0).contains(&self.focal)
    }

    pub fn unbend(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (dx, dy) = (x - self.centre[0], y - self.centre[1]);
        let gain = self.gain(dx * dx + dy * dy);
        [self.centre[0] + dx * gain, self.centre[1] + dy * gain]
    }

    pub fn bend(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (dx, dy) = (x - self.centre[0], y - self.centre[1]);
        let unbent_squared = dx * dx + dy * dy;
        // Newton's method on the ratio of the two radii, which needs no square root.
        let mut ratio = 1.0 / self.gain(unbent_squared);
        for _ in 0..12 {
            let bent_squared = unbent_squared * ratio * ratio;
            let step = (ratio * self.gain(bent_squared) - 1.0) / self.slope(bent_squared);
            ratio -= step;
            if step.abs() < 1e-4 {
                break;
            }
        }
        [self.centre[0] + dx * ratio, self.centre[1] + dy * ratio]
    }
}
