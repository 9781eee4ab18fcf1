//! Which end of a move a place on the table means, and how likely a player is to choose it.

use std::f64::consts::PI;

use super::course::{Course, Landing};
use crate::follow::lengths::EDGE_MM;
use crate::follow::probability::{Estimate, Scatter, anywhere_in, cost_of};
use crate::geometry::Position;

/// By tape, a ship this near its marker has coasted.
const ON_ITS_MARKER_MM: f64 = 3.5;

impl Course<'_> {
    /// Reads a ship at `place`, with its new marker at `marker` if that is known.
    pub fn land(&self, place: Estimate, marker: Option<Estimate>) -> Landing {
        if let Some((.., landing)) = self.landings.borrow().iter().find(|known| (known.0, known.1) == (place, marker)) {
            return *landing;
        }
        let landing =
            if self.turn.rules().grid { self.land_on_hexes(place, marker) } else { self.land_by_tape(place, marker) };
        self.landings.borrow_mut().push((place, marker, landing));
        landing
    }

    /// The share of the moves that are the ship's own choice, and not its formation's.
    fn own_choice(&self) -> f64 {
        if self.in_formation.is_empty() { 1.0 } else { 1.0 - self.priors.in_formation }
    }

    /// The chance that it keeps its formation, and that this brings it to `to`.
    pub fn formation_chance(&self, to: Position) -> f64 {
        let leading_there = self.in_formation.iter().filter(|place| **place == to).count();
        self.priors.in_formation * leading_there as f64 / self.in_formation.len().max(1) as f64
    }

    /// The chances that a ship at `place` was put on its own marker, and then at each of its places in its formation.
    pub fn coast_and_formation(&self, place: Estimate) -> Vec<(Position, f64)> {
        let marker = self.ship.start.marker();
        let on_marker = |drift: Estimate| match self.has_marker() {
            true => Scatter::Stacked.between(drift, place),
            false if drift.at.distance(place.at) < self.grid.hex_mm / 2.0 => Scatter::Laid.between(drift, place),
            false => 0.0,
        };
        let coasting = if self.slack_hexes == 0 { self.own_choice() * self.priors.coasting } else { 0.0 };
        let coast = (marker, coasting * self.drifts().map(on_marker).sum::<f64>() / self.drifts().count() as f64);
        let keeping = |&to: &Position| {
            let share = self.priors.in_formation / self.in_formation.len() as f64;
            (to, share * Scatter::Laid.between(Estimate::new(self.grid.point_of(to), 0.0), place))
        };
        std::iter::once(coast).chain(self.in_formation.iter().map(keeping)).collect()
    }

    /// The chance of a thrust that ends at one place in the hex `to`, or at `to` itself by tape.
    pub fn thrust_chance(&self, to: Position) -> f64 {
        let (hex_mm, thrust) = (self.grid.hex_mm, f64::from(self.thrust_hexes()));
        let hex_mm2 = 0.866 * hex_mm * hex_mm;
        if self.allows(to) {
            let fixed_speed = self.ship.profile.kind.fixed_speed().is_some();
            let hexes = if fixed_speed { 2.0 * thrust + 1.0 } else { 3.0 * thrust * (thrust + 1.0) + 1.0 };
            return self.own_choice() * (1.0 - self.priors.coasting) * anywhere_in(hexes * hex_mm2);
        }
        let needs = self.turn.rules().length(to - self.ship.start.marker()).0 as f64 / Position::ONE as f64;
        let hexes_over = (needs - thrust - 0.3).max(0.0).floor() + 1.0;
        self.own_choice() * self.priors.over_thrust.powf(hexes_over) * anywhere_in(2.0 * PI * (thrust + 1.0) * hex_mm2)
    }

    /// The chance that a move on hexes ends anywhere in `to`.
    pub fn hex_chance(&self, to: Position) -> f64 {
        let coasting = if to == self.ship.start.marker() { self.own_choice() * self.priors.coasting } else { 0.0 };
        coasting + self.formation_chance(to) + self.thrust_chance(to) / anywhere_in(0.866 * self.grid.hex_mm.powi(2))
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
        let (_, coasting) = self.coast_and_formation(estimate)[0];
        let estimate = match self.start.marker {
            Some(drift)
                if coasting > self.thrust_chance(self.ship.start.marker()) && place.sigma_mm > 1.5 * drift.sigma_mm =>
            {
                estimate.fused(drift)
            }
            _ => estimate,
        };
        let has_coasted =
            self.drift_target().distance(estimate.at) < ON_ITS_MARKER_MM.min(2.0 * EDGE_MM - 2.0 * estimate.sigma_mm);
        let measured = if has_coasted { self.ship.start.marker() } else { self.grid.position_at(estimate.at) };
        // An excess within the error of measuring is given to the player.
        let doubt = estimate.at.towards(self.drift_target(), 2.0 * estimate.sigma_mm / self.thrust_mm().max(25.0));
        let to = [measured, self.grid.position_at(doubt)].into_iter().find(|to| self.allows(*to)).unwrap_or(measured);
        let chosen =
            self.thrust_chance(to) + self.coast_and_formation(place).iter().map(|(_, chance)| chance).sum::<f64>();
        let laid = marker.map_or(1.0, |marker| Scatter::Laid.between(self.taped(place, to), marker));
        Landing {
            to,
            cost: cost_of(chosen * laid),
            second: None,
            risk: (-2.0 * (EDGE_MM / estimate.sigma_mm).powi(2)).exp(),
        }
    }
}
