//! An angle on the table, in whole numbers, so that the rules can compare two exactly.

use serde::{Deserialize, Serialize, Serializer};

use super::Offset;

/// In thousandths of a degree, clockwise as seen from above. It is written and read as degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Angle(i32);

impl Angle {
    const DEGREE: i32 = 1000;
    const FULL_TURN: Self = Self(360 * Self::DEGREE);

    /// From one direction round to another. The rounding puts a direction that lies exactly on an edge on that edge.
    pub fn between(from: Offset, to: Offset) -> Self {
        let radians = (3f64.sqrt() * from.cross(to) as f64).atan2(from.double_dot(to) as f64);
        Self((radians.to_degrees() * f64::from(Self::DEGREE)).round() as i32)
    }

    /// How far it is clockwise to `other`. Two names for one direction, such as 0° and 360°, are a full turn apart.
    pub fn sweep_to(self, other: Self) -> Self {
        match (other.0 - self.0).rem_euclid(Self::FULL_TURN.0) {
            0 if self != other => Self::FULL_TURN,
            sweep => Self(sweep),
        }
    }

    /// Whether it lies on the way clockwise from the first edge to the second, or on either.
    pub fn is_within(self, [first, second]: [Self; 2]) -> bool {
        (self.0 - first.0).rem_euclid(Self::FULL_TURN.0) <= first.sweep_to(second).0
    }

    pub fn degrees(self) -> f64 {
        f64::from(self.0) / f64::from(Self::DEGREE)
    }
}

impl TryFrom<f64> for Angle {
    type Error = String;
    fn try_from(degrees: f64) -> Result<Self, String> {
        if degrees.abs() <= Self::FULL_TURN.degrees() {
            Ok(Self((degrees * f64::from(Self::DEGREE)).round() as i32))
        } else {
            Err(format!("The edge of an arc is from -360 to 360 degrees, not {degrees}."))
        }
    }
}

impl Serialize for Angle {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0 % Self::DEGREE == 0 {
            out.serialize_i32(self.0 / Self::DEGREE)
        } else {
            self.degrees().serialize(out)
        }
    }
}
