//! Rocks, dust and planets.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use serde::{Deserialize, Serialize};

use crate::geometry::{Hex, HexVector, Position};

/// What can be painted on a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    /// Blocks shots.
    Rock,
    /// Gives cover.
    Dust,
}

/// Fills every hex within `radius` of its centre, so a radius of 0 is one hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planet {
    pub centre: Hex,
    pub radius: u32,
}

impl Planet {
    pub fn covers(&self, hex: Hex) -> bool {
        self.centre.distance(hex) <= self.radius
    }

    /// The hexes that touch it, each with the unit step along which it pulls.
    pub fn gravity_hexes(&self) -> impl Iterator<Item = (Hex, HexVector)> {
        let (centre, ring) = (self.centre, self.radius as i32 + 1);
        let side = move |i: usize| {
            let (corner, along) = (centre + HexVector::UNITS[i] * ring, HexVector::UNITS[(i + 2) % 6]);
            (0..ring).map(move |steps| corner + along * steps)
        };
        (0..6).flat_map(side).filter_map(move |hex| Some((hex, hex.lines_to(centre).next()?[0] - hex)))
    }

    /// Whether a straight course passes through the planet.
    pub(super) fn lies_across(&self, from: Position, to: Position) -> bool {
        self.may_meet(from, to) && self.centre.within(self.radius).any(|hex| from.course_enters(to, hex))
    }

    /// A quick test that rules out courses far from the planet and its gravity.
    fn may_meet(&self, from: Position, to: Position) -> bool {
        let (from, to) = (from.hex(), to.hex());
        self.centre.distance(from) + self.centre.distance(to) <= from.distance(to) + 2 * self.radius + 8
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terrain {
    painted: HexMap<Feature>,
    pub planets: Vec<Planet>,
}

impl Terrain {
    pub fn with_rocks(rocks: impl IntoIterator<Item = Hex>) -> Self {
        Self { painted: rocks.into_iter().map(|hex| (hex, Feature::Rock)).collect(), planets: Vec::new() }
    }

    /// `None` wipes the hex clean.
    pub fn paint(&mut self, hex: Hex, feature: Option<Feature>) {
        match feature {
            Some(feature) => self.painted.insert(hex, feature),
            None => self.painted.remove(&hex),
        };
    }

    pub fn feature_at(&self, hex: Hex) -> Option<Feature> {
        self.painted.get(&hex).copied()
    }

    pub fn planet_at(&self, hex: Hex) -> Option<&Planet> {
        self.planets.iter().find(|planet| planet.covers(hex))
    }

    /// Every hex that has this feature, sorted.
    pub fn hexes_of(&self, feature: Feature) -> Vec<Hex> {
        let mut hexes: Vec<Hex> =
            self.painted.iter().filter(|(_, each)| **each == feature).map(|(hex, _)| *hex).collect();
        hexes.sort_unstable();
        hexes
    }

    pub fn is_empty(&self) -> bool {
        self.painted.is_empty() && self.planets.is_empty()
    }

    pub(super) fn painted_hexes(&self) -> impl ExactSizeIterator<Item = Hex> + '_ {
        self.painted.keys().copied()
    }

    /// The sum of the pulls of the gravity hexes that a straight course enters.
    pub(super) fn pull_along(&self, from: Position, to: Position) -> HexVector {
        let near = self.planets.iter().filter(|planet| planet.may_meet(from, to));
        near.flat_map(Planet::gravity_hexes)
            .filter(|(hex, _)| *hex != from.hex() && from.course_enters(to, *hex))
            .fold(HexVector::ZERO, |sum, (_, pull)| sum + pull)
    }

    pub fn shifted(&self, by: HexVector) -> Self {
        Self {
            painted: self.painted.iter().map(|(hex, feature)| (*hex + by, *feature)).collect(),
            planets: self.planets.iter().map(|planet| Planet { centre: planet.centre + by, ..*planet }).collect(),
        }
    }
}

/// A turn's shots look up millions of hexes, and the standard hasher would take most of that time.
pub(super) type HexMap<T> = HashMap<Hex, T, BuildHasherDefault<HexHasher>>;

#[derive(Default)]
pub(super) struct HexHasher(u64);

impl Hasher for HexHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_i32(i32::from(*byte)));
    }

    fn write_i32(&mut self, number: i32) {
        self.0 = (self.0 ^ u64::from(number as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
