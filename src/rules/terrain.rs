//! Rocks, dust and planets.

use serde::{Deserialize, Serialize};

use super::painted::Painted;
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
        let centre = self.centre;
        centre.ring(self.radius + 1).filter_map(move |hex| Some((hex, hex.lines_to(centre).next()?[0] - hex)))
    }

    /// Whether a straight course passes through the planet.
    pub(super) fn lies_across(&self, from: Position, to: Position) -> bool {
        // A course can slip between two hexes of the rim along their edge, but then enters the ring within.
        let mut outer_rings = self.centre.ring(self.radius).chain(self.centre.ring(self.radius.saturating_sub(1)));
        let ends_deep = [from, to].iter().any(|end| self.centre.distance(end.hex()) + 1 < self.radius);
        ends_deep || (self.may_meet(from, to) && outer_rings.any(|hex| from.course_enters(to, hex)))
    }

    /// A quick test that rules out courses far from the planet and its gravity.
    fn may_meet(&self, from: Position, to: Position) -> bool {
        let (from, to) = (from.hex(), to.hex());
        self.centre.distance(from) + self.centre.distance(to) <= from.distance(to) + 2 * self.radius + 8
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terrain {
    painted: Painted<Feature>,
    pub planets: Vec<Planet>,
}

impl Terrain {
    pub fn with_rocks(rocks: impl IntoIterator<Item = Hex>) -> Self {
        let mut terrain = Self::default();
        for hex in rocks {
            terrain.paint(hex, Some(Feature::Rock));
        }
        terrain
    }

    /// `None` wipes the hex clean.
    pub fn paint(&mut self, hex: Hex, feature: Option<Feature>) {
        self.painted.set(hex, feature);
    }

    pub fn feature_at(&self, hex: Hex) -> Option<Feature> {
        self.painted.get(hex)
    }

    pub fn planet_at(&self, hex: Hex) -> Option<&Planet> {
        self.planets.iter().find(|planet| planet.covers(hex))
    }

    /// Every hex that has this feature, sorted.
    pub fn hexes_of(&self, feature: Feature) -> Vec<Hex> {
        let mut hexes: Vec<Hex> =
            self.painted.iter().filter(|(_, each)| *each == feature).map(|(hex, _)| hex).collect();
        hexes.sort_unstable();
        hexes
    }

    pub fn is_empty(&self) -> bool {
        self.painted_count() == 0 && self.planets.is_empty()
    }

    pub(super) fn painted_hexes(&self) -> impl Iterator<Item = Hex> + '_ {
        self.painted.iter().map(|(hex, _)| hex)
    }

    pub(super) fn painted_count(&self) -> usize {
        self.painted.count()
    }

    /// The sum of the pulls of the gravity hexes that a straight course enters, or of the one that it never leaves.
    pub(super) fn pull_along(&self, from: Position, to: Position) -> HexVector {
        let near = self.planets.iter().filter(|planet| planet.may_meet(from, to));
        let (start, end) = (from.hex(), to.hex());
        near.flat_map(Planet::gravity_hexes)
            .filter(|(hex, _)| if start == end { *hex == start } else { *hex != start && from.course_enters(to, *hex) })
            .fold(HexVector::ZERO, |sum, (_, pull)| sum + pull)
    }

    pub fn shifted(&self, by: HexVector) -> Self {
        Self {
            painted: self.painted.shifted(by),
            planets: self.planets.iter().map(|planet| Planet { centre: planet.centre + by, ..*planet }).collect(),
        }
    }
}
