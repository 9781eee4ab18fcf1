//! A move as unit steps, and the choice between shortest paths.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::geometry::{Hex, HexVector, Position};

/// A list of unit steps, each kept as its index in [`HexVector::UNITS`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<HexVector>", into = "Vec<HexVector>")]
pub struct Path(Vec<u8>);

impl Path {
    /// # Errors
    /// The first step that is not a unit step.
    pub fn from_steps(steps: impl IntoIterator<Item = HexVector>) -> Result<Self, HexVector> {
        let index = |step| HexVector::UNITS.iter().position(|unit| *unit == step).map(|i| i as u8).ok_or(step);
        steps.into_iter().map(index).collect::<Result<_, _>>().map(Self)
    }

    /// The shortest path that keeps nearest to the straight course. Between hex centres that is the first line.
    pub fn straight(from: Position, to: Position) -> Self {
        let (mut hex, course) = (from.hex(), to - from);
        let mut legs = (to.hex() - hex).legs();
        let stray = |next: Hex| (course.cross(Position::from(next) - from).abs(), next.r, next.q);
        let steps = std::iter::from_fn(|| {
            let (step, left) = legs.iter_mut().filter(|leg| leg.1 > 0).min_by_key(|leg| stray(hex + leg.0))?;
            *left -= 1;
            hex = hex + *step;
            Some(*step)
        });
        Self::from_steps(steps).unwrap_or_default()
    }

    /// Of all shortest paths, one whose hexes after the first have the least total `cost`.
    fn cheapest(from: Hex, to: Hex, cost: impl Fn(Hex) -> i64) -> Self {
        let legs = (to - from).legs();
        let mut best = BTreeMap::from([(from, (0, HexVector::ZERO))]);
        for hex in Self::choices(from, to).skip(1) {
            let arrivals = legs.iter().filter_map(|&(step, _)| Some((best.get(&(hex + -step))?.0 + cost(hex), step)));
            if let Some(cheapest) = arrivals.min() {
                best.insert(hex, cheapest);
            }
        }
        let mut hex = to;
        let back = std::iter::from_fn(|| {
            let step = if hex == from { return None } else { best.get(&hex)?.1 };
            hex = hex + -step;
            Some(step)
        });
        let mut path = Self::from_steps(back).unwrap_or_default();
        path.0.reverse();
        path
    }

    /// Whether some shortest path steps into none of the `barred` hexes.
    pub(super) fn exists_around(from: Hex, to: Hex, barred: &BTreeSet<Hex>) -> bool {
        let [(first, first_count), (second, second_count)] = (to - from).legs();
        let mut reached = vec![false; second_count as usize + 1];
        reached[0] = true;
        for i in 0..=first_count {
            for j in usize::from(i == 0)..reached.len() {
                let led_to = reached[j] || (j > 0 && reached[j - 1]);
                reached[j] = led_to && !barred.contains(&(from + first * i + second * j as i32));
            }
        }
        reached[second_count as usize]
    }

    /// Every hex that lies on some shortest path, each after those that lead to it.
    pub fn choices(from: Hex, to: Hex) -> impl Iterator<Item = Hex> {
        let [(first, first_count), (second, second_count)] = (to - from).legs();
        (0..=first_count).flat_map(move |i| (0..=second_count).map(move |j| from + first * i + second * j))
    }

    /// This path changed as little as it takes to pass through `via`, if a shortest path can.
    pub fn bent_through(&self, from: Hex, via: Hex) -> Option<Self> {
        let to = from + self.displacement();
        if from.distance(via) + via.distance(to) != from.distance(to) {
            return None;
        }
        let stray = self.stray(from);
        Some(Self([Self::cheapest(from, via, &stray).0, Self::cheapest(via, to, &stray).0].concat()))
    }

    /// This path changed as little as it takes to step into as few of the `barred` hexes as a shortest path can.
    pub(super) fn bent_around(&self, from: Hex, barred: &BTreeSet<Hex>) -> Self {
        let (stray, worse_than_any_stray) = (self.stray(from), (self.0.len() as i64).pow(2));
        let cost = |hex| stray(hex) + if barred.contains(&hex) { worse_than_any_stray } else { 0 };
        Self::cheapest(from, from + self.displacement(), cost)
    }

    /// How far a hex is from where this path is after as many steps.
    fn stray(&self, from: Hex) -> impl Fn(Hex) -> i64 + use<> {
        let hexes: Vec<Hex> = std::iter::once(from).chain(self.hexes(from)).collect();
        move |hex| hexes.get(from.distance(hex) as usize).map_or(0, |own| own.distance(hex).into())
    }

    pub fn steps(&self) -> impl ExactSizeIterator<Item = HexVector> + '_ {
        self.0.iter().map(|index| HexVector::UNITS[usize::from(*index)])
    }

    /// The hexes that the steps lead into.
    pub fn hexes(&self, from: Hex) -> impl Iterator<Item = Hex> + '_ {
        self.steps().scan(from, |hex, step| {
            *hex = *hex + step;
            Some(*hex)
        })
    }

    pub fn displacement(&self) -> HexVector {
        self.steps().fold(HexVector::ZERO, |sum, step| sum + step)
    }

    /// Whether another path as short joins the same two hexes.
    pub fn has_alternatives(&self) -> bool {
        self.0.windows(2).any(|pair| pair[0] != pair[1])
    }
}

impl From<Path> for Vec<HexVector> {
    fn from(path: Path) -> Self {
        path.steps().collect()
    }
}

impl TryFrom<Vec<HexVector>> for Path {
    type Error = String;
    fn try_from(steps: Vec<HexVector>) -> Result<Self, String> {
        Self::from_steps(steps).map_err(|step| format!("The path holds {step}, which is not a unit step."))
    }
}
