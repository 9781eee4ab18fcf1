//! The small values that scenarios and saves are made of, each checked as it is read.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::{quoted, suggestion};
use crate::colour::Colour;
use crate::geometry::{Hex, HexVector, Offset, Position};
use crate::rules::limits;

/// A number that is written without a decimal point when it is whole.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub(super) struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 && self.0.abs() < 1e15 {
            out.serialize_i64(self.0 as i64)
        } else {
            out.serialize_f64(self.0)
        }
    }
}

impl Number {
    pub fn rounded(number: f64, decimals: i32) -> Self {
        Self((number * 10f64.powi(decimals)).round() / 10f64.powi(decimals))
    }
}

/// A whole number that is not negative. `3.0` will do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Count(pub u32);

impl TryFrom<f64> for Count {
    type Error = String;
    fn try_from(number: f64) -> Result<Self, String> {
        match number {
            _ if number < 0.0 => Err(format!("{number:?} is negative. Write a whole number, 0 or more.")),
            _ if number > f64::from(u32::MAX) => Err(format!("{number:?} is far too large.")),
            _ if number.fract() != 0.0 => Err(format!("{number:?} is not a whole number.")),
            _ => Ok(Self(number as u32)),
        }
    }
}

/// A width, to the nearest millimetre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Millimetres(pub u32);

impl TryFrom<f64> for Millimetres {
    type Error = String;
    fn try_from(number: f64) -> Result<Self, String> {
        Count::try_from(number.round()).map(|count| Self(count.0))
    }
}

/// `[q, r]` or three-axis `[x, y, z]`, in hexes and their fractions. Writing and reading it loses nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axial(pub Offset);

impl Axial {
    pub fn position(self) -> Position {
        Position::default() + self.0
    }

    pub fn is_whole(self) -> bool {
        self.0 == self.0.hexes().into()
    }
}

impl From<Position> for Axial {
    fn from(position: Position) -> Self {
        Self(position - Position::default())
    }
}

impl Serialize for Axial {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        [self.0.q, self.0.r].map(|units| Number(units as f64 / Position::ONE as f64)).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Axial {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(AxialVisitor)
    }
}

struct AxialVisitor;

impl<'de> Visitor<'de> for AxialVisitor {
    type Value = Axial;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[q, r] or [x, y, z]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Axial, A::Error> {
        // A shift may span the whole map. The rules hold each kind of value to its own, lower limit.
        let farthest = 2.0 * f64::from(limits::COORDINATE);
        let (mut units, mut count) = ([0; 3], 0);
        while let Some(hexes) = list.next_element::<f64>()? {
            if hexes.abs() > farthest {
                let most = limits::COORDINATE;
                return Err(de::Error::custom(format!("{hexes:?} is too far. The limit is {most} hexes.")));
            }
            if let Some(slot) = units.get_mut(count) {
                *slot = (hexes * Position::ONE as f64).round() as i64;
            }
            count += 1;
        }
        match (count, units) {
            (2, [q, r, _]) => Ok(Axial(Offset { q, r })),
            (3, [x, y, z]) => Ok(Axial(Offset { q: x - y, r: y - z })),
            _ => Err(de::Error::invalid_length(count, &self)),
        }
    }
}

/// An [`Axial`] in whole hexes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Axial", into = "[i32; 2]")]
pub(super) struct Whole(pub HexVector);

impl Whole {
    pub fn hex(self) -> Hex {
        Hex::default() + self.0
    }
}

impl From<Hex> for Whole {
    fn from(hex: Hex) -> Self {
        Self(hex - Hex::default())
    }
}

impl From<Whole> for [i32; 2] {
    fn from(Whole(vector): Whole) -> Self {
        [vector.q, vector.r]
    }
}

impl TryFrom<Axial> for Whole {
    type Error = &'static str;
    fn try_from(axial: Axial) -> Result<Self, Self::Error> {
        axial.is_whole().then(|| Self(axial.0.hexes())).ok_or("A hex is given in whole numbers.")
    }
}

pub(super) fn wholes(hexes: impl IntoIterator<Item = Hex>) -> Vec<Whole> {
    hexes.into_iter().map(Whole::from).collect()
}

pub(super) fn hexes(wholes: &[Whole]) -> Vec<Hex> {
    wholes.iter().map(|whole| whole.hex()).collect()
}

/// A colour's name in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct ColourName(pub Colour);

impl TryFrom<String> for ColourName {
    type Error = String;
    fn try_from(name: String) -> Result<Self, String> {
        one_of("colour", &name, &Colour::ALL.map(|colour| (colour.name(), Self(colour))))
    }
}

/// The choice that `word` names, in any letter case.
pub(super) fn one_of<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    chosen.map(|(_, choice)| *choice).ok_or_else(|| {
        format!("Unknown {what} \"{}\". {}", quoted(word), suggestion(word, choices.iter().map(|(name, _)| *name)))
    })
}

/// A struct that must be written with its keys. Serde would also take a bare list, and `[]` would pass for anything.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Keys<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Keys<T> {
            type Value = T;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a map")
            }
            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }
        input.deserialize_map(Keys(PhantomData)).map(Self)
    }
}

/// An object whose keys are ships' names. It keeps their order, and any name that is given twice.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ByName<T>(pub Vec<(String, T)>);

impl<T> ByName<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for ByName<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Serialize> Serialize for ByName<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, entry)| (name, entry)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ByName<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = ByName<T>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object whose keys are ships' names")
            }
            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<ByName<T>, A::Error> {
                let mut entries = Vec::new();
                while let Some((name, Object(entry))) = map.next_entry()? {
                    entries.push((name, entry));
                }
                entries.shrink_to_fit();
                Ok(ByName(entries))
            }
        }
        input.deserialize_map(Entries(PhantomData))
    }
}

/// For an `Option<Option<T>>` field, tells `null` apart from a key that is left out.
pub(super) fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(input: D) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

/// For leaving a key out when it says nothing.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
