//! Reading a position off the table: which marker goes with which ship, and how sure that is.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::deployment::{Deployment, ProposedShip, ProposedTerrain};
use super::pairing::pair;
use super::sides::{self, Member};
use crate::colour::Colour;
use crate::follow::lengths::OVERLAP_MM;
use crate::geometry::{Grid, TablePoint, TableVector};
use crate::rules::{Markers, Turn};
use crate::sighting::Sighting;

const MOST_SHIPS: usize = 200;
/// What is less likely than this to be a piece is left out, and a ship below `SURE_SHIP` is doubted.
const LIKELY: f32 = 0.5;
const SURE_SHIP: f32 = 0.8;
/// One standard deviation of any ship's velocity, and of its difference from a fleet that flies together, in hexes.
const ANY_VELOCITY: f64 = 6.0;
const IN_FORMATION: f64 = 1.2;
/// The cost, in nats, of a ship with no marker: it is at rest, or its marker is hidden and another is spare.
const NO_MARKER: f64 = 8.8;
/// A pairing is doubted if another costs less than this more. Lowering it passes more wrong arrows as sure.
const SURE_MARGIN: f64 = 3.0;

/// The stands with the colour of any counter beneath, the other counters, and each colour's mean velocity.
struct Pieces {
    ships: Vec<(TablePoint, Option<Colour>)>,
    counters: Vec<(TablePoint, Colour)>,
    formations: BTreeMap<Colour, TableVector>,
    hex_mm: f64,
}

impl Deployment {
    /// The nearest counter is often a neighbour's, so all are paired at once, and fleets may be flying together.
    pub fn propose(sighting: &Sighting, grid: Grid, turn: &Turn) -> Self {
        let stands: Vec<_> =
            sighting.stands.iter().filter(|stand| stand.confidence >= LIKELY).take(MOST_SHIPS).collect();
        let counters = sighting.counters.iter().filter(|counter| counter.confidence >= LIKELY);
        let mut counters: Vec<_> = counters.map(|counter| (counter.at, counter.colour.likeliest())).collect();
        let laid = counters.len();
        let mut with_counter_beneath = |at: TablePoint| {
            let beneath = counters.iter().position(|(counter, _)| counter.distance(at) < OVERLAP_MM);
            beneath.map(|index| counters.swap_remove(index)).map_or((at, None), |(at, colour)| (at, Some(colour)))
        };
        let ships = stands.iter().map(|stand| with_counter_beneath(stand.at)).collect();
        // A die or two is no sign that the players use counters.
        let has_none = !turn.has_game_begun() && 4 * laid < stands.len();
        let markers = if has_none { Markers::Virtual } else { turn.rules().markers };
        if markers == Markers::Virtual {
            counters.clear();
        }
        let mut pieces = Pieces { ships, counters, formations: BTreeMap::new(), hex_mm: grid.hex_mm };
        let chosen = pieces.pair_up();
        let colours: Vec<Option<Colour>> = (0..chosen.len()).map(|ship| pieces.colour_of(ship, chosen[ship])).collect();
        let mut sides = sides::sides_of(turn, &colours.iter().flatten().copied().collect::<Vec<_>>());
        let member = |ship: usize| Member {
            at: pieces.ships[ship].0,
            paint: stands[ship].hull.map(|hull| hull.rgb),
            side: sides.iter().position(|side| Some(side.colour) == colours[ship]),
        };
        let members: Vec<Member> = (0..chosen.len()).map(member).collect();
        let grouped = sides::group(&members, &sides, turn, grid);
        let placed: Vec<_> = members.iter().zip(&grouped).map(|(member, (side, _))| (member.at, *side)).collect();
        sides::set_courses(&mut sides, &placed, turn, grid);
        let proposal = |(ship, (side, is_doubted)): (usize, (usize, bool))| {
            let mut proposed = pieces.proposal(ship, &chosen, sides[side].colour);
            proposed.doubts.exists = stands[ship].confidence < SURE_SHIP;
            proposed.doubts.side |= is_doubted;
            proposed
        };
        let mut ships: Vec<ProposedShip> = grouped.into_iter().enumerate().map(proposal).collect();
        ships.sort_by(|a, b| a.colour.cmp(&b.colour).then(a.at.y.total_cmp(&b.at.y)));
        let terrain = sighting.terrain.iter().filter(|seen| seen.confidence >= LIKELY);
        let terrain = terrain.map(|seen| ProposedTerrain::of(seen, grid)).collect();
        let mut proposed = Self { ships, sides, terrain, markers, counters: pieces.counters, grid, earlier: None };
        (0..proposed.ships.len()).for_each(|ship| proposed.christen(ship, turn));
        proposed
    }
}

impl Pieces {
    fn cost(&self, ship: usize, counter: Option<usize>) -> f64 {
        let ((at, own), Some((marker, colour))) = (self.ships[ship], counter.map(|index| self.counters[index])) else {
            return NO_MARKER;
        };
        if own.is_some_and(|own| own != colour) {
            return f64::INFINITY;
        }
        let density = |off: TableVector, sigma: f64| {
            (-0.5 * (off.length() / self.hex_mm / sigma).powi(2)).exp() / (TAU * sigma * sigma)
        };
        let together = self.formations.get(&colour).map_or(0.0, |usual| density(marker - at - *usual, IN_FORMATION));
        -f64::midpoint(density(marker - at, ANY_VELOCITY), together).ln()
    }

    /// Pairs, learns from that how each fleet flies, and pairs again.
    fn pair_up(&mut self) -> Vec<Option<usize>> {
        let mut chosen = Vec::new();
        for _ in 0..3 {
            self.formations = self.formations_in(&chosen);
            chosen =
                pair(self.ships.len(), self.counters.len(), NO_MARKER, |ship, counter| self.cost(ship, Some(counter)));
        }
        chosen
    }

    /// The mean velocity of each colour that has several ships, most of which keep to it.
    fn formations_in(&self, chosen: &[Option<usize>]) -> BTreeMap<Colour, TableVector> {
        let mut fleets: BTreeMap<Colour, Vec<TableVector>> = BTreeMap::new();
        for ((at, _), counter) in self.ships.iter().zip(chosen) {
            if let Some((marker, colour)) = counter.map(|index| self.counters[index]) {
                fleets.entry(colour).or_default().push(marker - *at);
            }
        }
        let formation = |(colour, velocities): (Colour, Vec<TableVector>)| {
            let sum = velocities.iter().fold(TableVector::default(), |sum, velocity| sum + *velocity);
            let mean = sum * (velocities.len() as f64).recip();
            let keeping = velocities.iter().filter(|each| (**each - mean).length() < 2.0 * IN_FORMATION * self.hex_mm);
            (3 * keeping.count() >= 2 * velocities.len().max(2)).then_some((colour, mean))
        };
        fleets.into_iter().filter_map(formation).collect()
    }

    /// The counters that `ship` could have instead at little cost, whose own ships then take the best that is left.
    fn rivals(&self, ship: usize, chosen: &[Option<usize>]) -> Vec<Option<usize>> {
        let options = || (0..self.counters.len()).map(Some).chain([None]);
        let owner = |counter: Option<usize>| counter.and_then(|_| chosen.iter().position(|other| *other == counter));
        let extra = |ship: usize, counter| self.cost(ship, counter) - self.cost(ship, chosen[ship]);
        let is_rival = |counter: &Option<usize>| {
            let own_extra = extra(ship, *counter);
            let left = options().filter(|left| *left == chosen[ship] || owner(*left).is_none());
            let others_extra = |other| left.map(|left| extra(other, left)).fold(f64::INFINITY, f64::min);
            own_extra < 2.0 * SURE_MARGIN && own_extra + owner(*counter).map_or(0.0, others_extra) < SURE_MARGIN
        };
        options().filter(|counter| *counter != chosen[ship]).filter(is_rival).collect()
    }

    fn colour_of(&self, ship: usize, counter: Option<usize>) -> Option<Colour> {
        self.ships[ship].1.or(counter.map(|index| self.counters[index].1))
    }

    fn proposal(&self, ship: usize, chosen: &[Option<usize>], side: Colour) -> ProposedShip {
        let (known, rivals) = (self.colour_of(ship, chosen[ship]), self.rivals(ship, chosen));
        let mut proposed = ProposedShip::new(self.ships[ship].0, side);
        proposed.marker = chosen[ship].map(|index| self.counters[index].0);
        // A counter that is missing is likelier than a ship at rest to be the camera's fault.
        proposed.doubts.marker =
            rivals.iter().any(Option::is_some) || chosen[ship].is_none() && !self.counters.is_empty();
        proposed.doubts.side = known != Some(side) && !self.counters.is_empty()
            || rivals.iter().any(|rival| rival.is_some() && self.colour_of(ship, *rival) != known);
        proposed
    }
}
