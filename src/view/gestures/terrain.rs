//! From a stroke of the terrain brush to the commands that carry it out.

use std::collections::BTreeSet;

use crate::geometry::Hex;
use crate::rules::{Command, Feature, Planet, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pigment {
    Feature(Feature),
    Planet,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub struct Brush {
    pub paint: Pigment,
    pub radius: u32,
    pub planet_radius: u32,
}

/// A drag of the brush, which becomes one step when it ends.
#[derive(Clone, Debug)]
pub struct Stroke {
    last: Hex,
    pub covered: BTreeSet<Hex>,
}

impl Stroke {
    pub fn new(start: Hex) -> Self {
        Self { last: start, covered: BTreeSet::new() }
    }

    /// A quick hand skips hexes between frames, so the stroke follows the line between them.
    pub fn extend_to(&mut self, to: Hex, brush: Brush) {
        let centres = [self.last].into_iter().chain(self.last.lines_to(to).map(|[first, _]| first));
        self.covered.extend(centres.flat_map(|centre| centre.within(brush.radius)));
        self.last = to;
    }

    pub fn commands(self, brush: Brush, terrain: &Terrain) -> Vec<Command> {
        let feature = match brush.paint {
            Pigment::Feature(feature) => Some(feature),
            Pigment::Nothing => None,
            Pigment::Planet => {
                let others = terrain.planets.iter().copied().filter(|planet| planet.centre != self.last);
                let dropped = Planet { centre: self.last, radius: brush.planet_radius };
                return vec![Command::SetPlanets(others.chain([dropped]).collect())];
            }
        };
        let spared = |planet: &Planet| feature.is_some() || !self.covered.iter().any(|hex| planet.covers(*hex));
        let planets: Vec<Planet> = terrain.planets.iter().copied().filter(spared).collect();
        let hexes: Vec<Hex> = self.covered.into_iter().filter(|hex| terrain.feature_at(*hex) != feature).collect();
        let paint = (!hexes.is_empty()).then_some(Command::Paint { hexes, feature });
        paint.into_iter().chain((planets != terrain.planets).then_some(Command::SetPlanets(planets))).collect()
    }
}
