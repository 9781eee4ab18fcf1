//! One position type for grid and gridless play.

use super::Hex;

/// A place in fixed-point axial coordinates. On the grid both are whole multiples of [`Self::ONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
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
}

impl From<Hex> for Position {
    fn from(hex: Hex) -> Self {
        Self { q: i64::from(hex.q) * Self::ONE, r: i64::from(hex.r) * Self::ONE }
    }
}
