//! Hexes and positions as they are serialised: `[q, r]` in hexes, with fractions between the centres.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Hex, HexVector, Offset, Position};

/// Beyond any place that a click can name, and near enough that no sum of a few such places overflows.
const FARTHEST_HEXES: f64 = 1e8;

impl Serialize for Offset {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let units = [self.q, self.r];
        if units.iter().all(|units| units % Position::ONE == 0) {
            units.map(|units| units / Position::ONE).serialize(out)
        } else {
            units.map(|units| units as f64 / Position::ONE as f64).serialize(out)
        }
    }
}

impl<'de> Deserialize<'de> for Offset {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let hexes = <[f64; 2]>::deserialize(input)?;
        if !hexes.iter().all(|hexes| hexes.abs() <= FARTHEST_HEXES) {
            return Err(D::Error::custom("This place is far beyond any table."));
        }
        let [q, r] = hexes.map(|hexes| (hexes * Position::ONE as f64).round() as i64);
        Ok(Self { q, r })
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (*self - Self::default()).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Offset::deserialize(input).map(|offset| Self::default() + offset)
    }
}

impl Serialize for HexVector {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        [self.q, self.r].serialize(out)
    }
}

impl<'de> Deserialize<'de> for HexVector {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let offset = Offset::deserialize(input)?;
        let whole = offset.hexes();
        if offset == whole.into() { Ok(whole) } else { Err(D::Error::custom("A hex is given in whole numbers.")) }
    }
}

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        [self.q, self.r].serialize(out)
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        HexVector::deserialize(input).map(|vector| Self::default() + vector)
    }
}
