//! Which end of a move a place on the table means, and how likely a player is to choose it.

use std::f64::consts::PI;

use super::course::Course;
use crate::follow::priors::PRIORS;
use crate::follow::probability::{Estimate, Scatter, anywhere_in, cost_of};
use crate::geometry::Position;

/// What a place on the table means in the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    pub to: Position,
    /// The cost of a ship's choosing this place, and of its marker's lying where it does.
    pub cost: f64,
    /// On the grid, the next likeliest hex and how much more it costs.
    pub second: Option<(Position, f64)>,
    /// The chance that the players would not accept `to` for this place.
    pub risk: f64,
}

impl Course<'_> {
    /// How far from the truth a place may be read, which is more with a camera that measures poorly.
    pub fn tolerance_mm(&self) -> f64 {
        let usual =
            self.start.marker.map(|marker| marker.sigma_mm).or(self.start.model.map(|model| model.sigma_mm / 1.5));
        PRIORS.edge_mm * usual.unwrap_or(1.0).max(1.0)
    }

    /// Reads a ship at `place`, with its new marker at `marker` if that is known.
    pub fn land(&self, place: Estimate, marker: Option<Estimate>) -> Landing {
        if self.turn.rules().grid { self.land_on_hexes(place, marker) } else { self.land_by_tape(place, marker) }
    }

    /// The chances that a ship at `place` is on its own marker, and that it has not left its old place.
    pub fn coast_and_stop(&self, place: Estimate) -> [(Position, f64); 2] {
        let start = &self.ship.start;
        let on_marker = |drift: Estimate| match self.has_marker() {
            true => Scatter::Stacked.between(drift, place),
            false if drift.at.distance(place.at) < self.grid.hex_mm / 2.0 => Scatter::Laid.between(drift, place),
            false => 0.0,
        };
        let stopping = if self.allows(start.at) { PRIORS.stopping } else { 0.0 };
        [
            (
                start.marker(),
                PRIORS.coasting * self.drifts().map(on_marker).sum::<f64>() / self.drifts().count() as f64,
            ),
            (start.at, stopping * Scatter::Left.between(self.start.spot, place)),
        ]
    }

    /// The chance of a thrust that ends in one patch at `to`, or within a hex if `to` stands for one.
    pub fn thrust_chance(&self, to: Position) -> f64 {
        let (hex_mm, thrust) = (self.grid.hex_mm, f64::from(self.turn.thrust_available(&self.ship)));
        let hex_mm2 = 0.866 * hex_mm * hex_mm;
        if self.allows(to) {
            let fixed_speed = self.ship.profile.kind.fixed_speed().is_some();
            let hexes = if fixed_speed { 2.0 * thrust + 1.0 } else { 3.0 * thrust * (thrust + 1.0) + 1.0 };
            return (1.0 - PRIORS.coasting) * anywhere_in(hexes * hex_mm2);
        }
        let needs = self.turn.rules().length(to - self.ship.start.marker()).0 as f64 / Position::ONE as f64;
        let share = PRIORS.over_thrust.get((needs - thrust - 0.3).max(0.0) as usize).copied().unwrap_or(0.0);
        share * anywhere_in(2.0 * PI * (thrust + 1.0) * hex_mm2)
    }

    /// A taped marker is a second measurement of the same place, unless the two plainly disagree.
    pub fn with_marker(&self, place: Estimate, marker: Option<Estimate>) -> Estimate {
        let agrees =
            |halfway: &Estimate| halfway.at.distance(place.at) < 7.0 + 3.0 * halfway.sigma_mm.hypot(place.sigma_mm);
        marker.map(|marker| self.halfway_to(marker)).filter(agrees).map_or(place, |halfway| place.fused(halfway))
    }

    fn land_by_tape(&self, place: Estimate, marker: Option<Estimate>) -> Landing {
        let estimate = self.with_marker(place, marker);
        // A ship that coasts stands on its old marker, which was measured better than any stand.
        let [(_, coasting), _] = self.coast_and_stop(estimate);
        let estimate = match self.start.marker {
            Some(drift)
                if coasting > self.thrust_chance(self.ship.start.marker()) && place.sigma_mm > 1.5 * drift.sigma_mm =>
            {
                estimate.fused(drift)
            }
            _ => estimate,
        };
        let start = &self.ship.start;
        let near = |known: &Position| self.grid.point_of(*known).distance(estimate.at) < PRIORS.same_place_mm;
        let stopped =
            (marker.is_none() && self.start.spot.at.distance(place.at) < PRIORS.one_place_mm).then_some(start.at);
        let measured =
            stopped.or([start.marker(), start.at].into_iter().find(near)).unwrap_or(self.grid.position_at(estimate.at));
        // An excess within the error of measuring is given to the player.
        let doubt = estimate.at.towards(self.drift_target(), 2.0 * estimate.sigma_mm / self.thrust_mm().max(25.0));
        let to = [measured, self.grid.position_at(doubt)].into_iter().find(|to| self.allows(*to)).unwrap_or(measured);
        let chosen = self.thrust_chance(to) + self.coast_and_stop(place).iter().map(|(_, chance)| chance).sum::<f64>();
        let laid = marker.map_or(1.0, |marker| Scatter::Laid.between(self.taped(place, to), marker));
        Landing {
            to,
            cost: cost_of(chosen * laid),
            second: None,
            risk: (-2.0 * (self.tolerance_mm() / estimate.sigma_mm).powi(2)).exp(),
        }
    }
}
