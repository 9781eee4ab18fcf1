//! One ship's move, between the game and the table: where it may end, and which end a place on the table means.

use std::f64::consts::PI;

use super::odds::{Scatter, Spot, anywhere_in, cost_of};
use super::pose::ONE_PLACE_MM;
use crate::geometry::{Grid, Position, TablePoint, TableVector};
use crate::rules::{Markers, Order, Ship, Turn};

/// The shares of moves that coast, that stop, and that use a hex or two more thrust than the ship has.
const COASTING: f64 = 0.25;
const STOPPING: f64 = 0.04;
const OVER_THRUST: [f64; 2] = [0.03, 0.004];
/// The shares of moves on the grid that aim at the middle of a hex, that go anywhere but follow the app for the
/// marker, and that are taped throughout.
const LED: f64 = 0.55;
const SNAPPED: f64 = 0.25;
const TAPED: f64 = 0.2;
/// By tape, a ship this near its marker has coasted, and this near its old place has stopped.
const SAME_PLACE_MM: f64 = 3.5;

/// A place where a ship stands or may stand, with whatever is known of the pieces there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    /// Where the counter beneath the ship lies.
    pub spot: Spot,
    /// Where the model was last seen.
    pub model: Option<Spot>,
    /// Where the ship's drift marker was last seen.
    pub marker: Option<Spot>,
    /// Where that marker lies if it was taped, which matters for as long as it has not been seen.
    pub taped: Option<Spot>,
}

impl Place {
    pub fn bare(spot: Spot) -> Self {
        Self { spot, model: None, marker: None, taped: None }
    }
}

/// What a place on the table means in the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Landing {
    pub to: Position,
    /// The cost of a ship's choosing this place, and of its marker's lying where it does.
    pub cost: f64,
    /// On the grid, the next likeliest hex and how much more it costs.
    pub second: Option<(Position, f64)>,
}

pub(super) struct Course<'a> {
    pub turn: &'a Turn,
    pub grid: Grid,
    /// The ship before this move.
    pub ship: Ship,
    /// Where its pieces really lie, which is seldom quite where the game has them.
    pub start: Place,
}

/// Whether a ship's drift marker is a counter on the table. Craft with a fixed speed are a single counter.
pub(super) fn has_marker(turn: &Turn, ship: &Ship) -> bool {
    turn.rules().markers == Markers::Physical && ship.profile.kind.fixed_speed().is_none()
}

/// Whether a ship that coasts stays where it is, so that its move cannot be seen.
pub(super) fn is_at_rest(ship: &Ship) -> bool {
    (ship.start.marker() - ship.start.at).tape_length() < Position::ONE / 6
}

impl Course<'_> {
    pub fn has_marker(&self) -> bool {
        has_marker(self.turn, &self.ship)
    }

    pub fn allows(&self, to: Position) -> bool {
        self.turn.check_reach(&self.ship, to).is_ok()
    }

    /// Where the old drift marker belongs.
    pub fn drift_target(&self) -> TablePoint {
        self.grid.point_of(self.ship.start.marker())
    }

    /// Where the old drift marker lies.
    pub fn drift(&self) -> Spot {
        self.start.marker.unwrap_or(Spot::new(self.drift_target(), 3.0))
    }

    /// Every place where the old drift marker may lie.
    pub fn drifts(&self) -> impl Iterator<Item = Spot> {
        let taped = self
            .start
            .taped
            .filter(|taped| self.start.marker.is_none() && taped.at.distance(self.drift_target()) > 6.0);
        [Some(self.drift()), taped].into_iter().flatten()
    }

    fn thrust_mm(&self) -> f64 {
        f64::from(self.turn.thrust_available(&self.ship)) * self.grid.hex_mm
    }

    /// No move that could be read ends farther than this from the old marker.
    pub fn farthest_mm(&self) -> f64 {
        self.thrust_mm() + 2.5 * self.grid.hex_mm
    }

    /// How far gravity shifts the new marker of a move to `to`.
    fn pull(&self, to: Position) -> TableVector {
        let planned = self.turn.rules().gravity.then(|| self.turn.plan(&self.ship, &Order::to(to).overruled()).ok());
        planned.flatten().map_or(TableVector::default(), |made| self.grid.vector_of(made.end.pull.into()))
    }

    /// Where the game puts the new marker.
    pub fn target(&self, to: Position) -> TablePoint {
        self.grid.point_of(to + (to - self.ship.start.at)) + self.pull(to)
    }

    /// Where a tape puts the new marker.
    pub fn taped(&self, place: Spot, to: Position) -> Spot {
        let at = self.start.spot.at.towards(place.at, 2.0) + self.pull(to);
        Spot::new(at, (2.0 * place.sigma_mm).hypot(self.start.spot.sigma_mm.min(3.0)))
    }

    /// Where a ship stands if this is its new marker.
    pub fn halfway_to(&self, marker: Spot) -> Spot {
        let middle = self.start.spot.at.towards(marker.at, 0.5);
        Spot::new(
            middle - self.pull(self.grid.position_at(middle)) * 0.5,
            (marker.sigma_mm.hypot(self.start.spot.sigma_mm) / 2.0).hypot(2.0),
        )
    }

    /// Reads a ship at `place`, with its new marker at `marker` if that is known.
    pub fn land(&self, place: Spot, marker: Option<Spot>) -> Landing {
        if self.turn.rules().grid { self.land_on_hexes(place, marker) } else { self.land_by_tape(place, marker) }
    }

    /// The chances that a ship at `place` is on its own marker, and that it has not left its old place.
    fn coast_and_stop(&self, place: Spot) -> [(Position, f64); 2] {
        let start = &self.ship.start;
        let on_marker = |drift: Spot| match self.has_marker() {
            true => Scatter::STACKED.between(drift, place),
            false if drift.at.distance(place.at) < self.grid.hex_mm / 2.0 => Scatter::LAID.between(drift, place),
            false => 0.0,
        };
        let stopping = if self.allows(start.at) { STOPPING } else { 0.0 };
        [
            (start.marker(), COASTING * self.drifts().map(on_marker).sum::<f64>() / self.drifts().count() as f64),
            (start.at, stopping * Scatter::LEFT.between(self.start.spot, place)),
        ]
    }

    /// The chance of a thrust that ends in one patch at `to`, or within a hex if `to` stands for one.
    fn thrust_chance(&self, to: Position) -> f64 {
        let (hex_mm, thrust) = (self.grid.hex_mm, f64::from(self.turn.thrust_available(&self.ship)));
        let hex_mm2 = 0.866 * hex_mm * hex_mm;
        if self.allows(to) {
            let fixed_speed = self.ship.profile.kind.fixed_speed().is_some();
            let hexes = if fixed_speed { 2.0 * thrust + 1.0 } else { 3.0 * thrust * (thrust + 1.0) + 1.0 };
            return (1.0 - COASTING) * anywhere_in(hexes * hex_mm2);
        }
        let needs = self.turn.rules().length(to - self.ship.start.marker()).0 as f64 / Position::ONE as f64;
        let share = OVER_THRUST.get((needs - thrust - 0.3).max(0.0) as usize).copied().unwrap_or(0.0);
        share * anywhere_in(2.0 * PI * (thrust + 1.0) * hex_mm2)
    }

    fn land_by_tape(&self, place: Spot, marker: Option<Spot>) -> Landing {
        let estimate = marker.map_or(place, |marker| place.fused(self.halfway_to(marker)));
        let start = &self.ship.start;
        let near = |known: &Position| self.grid.point_of(*known).distance(estimate.at) < SAME_PLACE_MM;
        let stopped = (marker.is_none() && self.start.spot.at.distance(place.at) < ONE_PLACE_MM).then_some(start.at);
        let measured =
            stopped.or([start.marker(), start.at].into_iter().find(near)).unwrap_or(self.grid.position_at(estimate.at));
        // An excess within the error of measuring is given to the player.
        let doubt = estimate.at.towards(self.drift_target(), 2.0 * estimate.sigma_mm / self.thrust_mm().max(25.0));
        let to = [measured, self.grid.position_at(doubt)].into_iter().find(|to| self.allows(*to)).unwrap_or(measured);
        let chosen = self.thrust_chance(to) + self.coast_and_stop(place).iter().map(|(_, chance)| chance).sum::<f64>();
        let laid = marker.map_or(1.0, |marker| Scatter::LAID.between(self.taped(place, to), marker));
        Landing { to, cost: cost_of(chosen * laid), second: None }
    }

    /// The hexes that a ship put freely at `place` may be snapped to, each with its share.
    fn snaps(&self, place: Spot) -> Vec<(Position, f64)> {
        let hex_mm = self.grid.hex_mm;
        let here = self.grid.hex_at(place.at);
        // Thrust that is legal from where the marker really lies is legal, and goes to a hex that the rules allow.
        let reaches = |drift: Spot| {
            drift.at.distance(place.at) <= self.thrust_mm() + hex_mm / 4.0 + 1.5 * place.sigma_mm.hypot(drift.sigma_mm)
        };
        let legal_by_tape = self.drifts().any(reaches);
        let mut hexes: Vec<Position> = here.within(1).map(Into::into).collect();
        if legal_by_tape {
            hexes.retain(|hex| self.allows(*hex));
        }
        if hexes.is_empty() {
            hexes = here.within(2).map(Into::into).filter(|hex| self.allows(*hex)).collect();
        }
        if hexes.is_empty() {
            hexes.push(here.into());
        }
        let squared = |hex: Position| self.grid.point_of(hex).distance(place.at).powi(2);
        let nearest = hexes.iter().map(|hex| squared(*hex)).fold(f64::INFINITY, f64::min);
        // This blurs the edges between hexes by about the error of measuring.
        let softness = hex_mm * (place.sigma_mm + 1.0) * 1.2;
        let weights: Vec<f64> = hexes.iter().map(|hex| ((nearest - squared(*hex)) / softness).exp()).collect();
        let total: f64 = weights.iter().sum();
        hexes.into_iter().zip(weights).map(|(hex, weight)| (hex, weight / total)).collect()
    }

    fn land_on_hexes(&self, place: Spot, marker: Option<Spot>) -> Landing {
        let laid_at = |aim: Spot| marker.map_or(1.0, |marker| Scatter::LAID.between(aim, marker));
        let at_target = |to: Position| laid_at(Spot::new(self.target(to), 0.0));
        let either_way = |to: Position| SNAPPED * at_target(to) + TAPED * laid_at(self.taped(place, to));
        let mut chances: Vec<(Position, f64)> = Vec::new();
        let mut add = |to: Position, chance: f64| match chances.iter_mut().find(|(known, _)| *known == to) {
            Some((_, sum)) => *sum += chance,
            None => chances.push((to, chance)),
        };
        let patches_in_a_hex = 1.0 / anywhere_in(0.866 * self.grid.hex_mm.powi(2));
        for to in self.grid.hex_at(place.at).within(1).map(Position::from) {
            let centred = Scatter::LAID.between(Spot::new(self.grid.point_of(to), 0.0), place);
            add(to, LED * self.thrust_chance(to) * patches_in_a_hex * centred * at_target(to));
        }
        for (to, share) in self.snaps(place) {
            add(to, SNAPPED * self.thrust_chance(to) * share * at_target(to));
        }
        // A taped marker is a second measurement of the same place.
        let halfway =
            marker.map(|marker| self.halfway_to(marker)).filter(|halfway| halfway.at.distance(place.at) < 15.0);
        for (to, share) in self.snaps(halfway.map_or(place, |halfway| place.fused(halfway))) {
            add(to, TAPED * self.thrust_chance(to) * share * laid_at(self.taped(place, to)));
        }
        for (to, chance) in self.coast_and_stop(place) {
            add(to, chance * either_way(to) / (SNAPPED + TAPED));
        }
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (to, best) = chances[0];
        let second = chances.get(1).map(|&(to, chance)| (to, cost_of(chance) - cost_of(best)));
        Landing { to, cost: cost_of(chances.iter().map(|(_, chance)| chance).sum()), second }
    }
}
