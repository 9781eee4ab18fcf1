//! Which hex a ship on the table is in, on a grid that nobody can see.

use super::course::{Course, Landing};
use crate::follow::lengths::EDGE_MM;
use crate::follow::probability::{Estimate, Scatter, anywhere_in, cost_of};
use crate::geometry::Position;

/// One hex that a ship which was put down freely may be in.
struct Snap {
    to: Position,
    share: f64,
    /// The chance that the ship lies near enough to this hex for the players to accept it.
    fair: f64,
}

/// The chances of the ways in which a move may have been made, each with the hex that it ends in.
#[derive(Default)]
struct Ways(Vec<(Position, f64)>);

impl Ways {
    fn total(&self) -> f64 {
        self.0.iter().map(|(_, chance)| chance).sum()
    }

    fn ending_in(&self, hex: Position) -> f64 {
        self.0.iter().filter(|(to, _)| *to == hex).map(|(_, chance)| chance).sum()
    }
}

impl Course<'_> {
    /// The hexes that a ship put freely at `place` may be snapped to, each with its distance.
    fn snappable(&self, place: Estimate) -> Vec<(Position, f64)> {
        let here = self.grid.hex_at(place.at);
        // Thrust that is legal from where the marker lies, or should lie, goes to a hex that the rules allow.
        let reaches = |drift: Estimate| {
            let grace_mm = self.grid.hex_mm / 4.0 + 1.5 * place.sigma_mm.hypot(drift.sigma_mm);
            drift.at.distance(place.at) <= self.thrust_mm() + grace_mm
        };
        let mut hexes: Vec<Position> = here.within(1).map(Into::into).collect();
        if self.drifts().chain([Estimate::new(self.drift_target(), 0.0)]).any(reaches) {
            hexes.retain(|hex| self.allows(*hex));
        }
        if hexes.is_empty() {
            hexes = here.within(2).map(Into::into).filter(|hex| self.allows(*hex)).collect();
        }
        if hexes.is_empty() {
            hexes.push(here.into());
        }
        hexes.into_iter().map(|hex| (hex, self.grid.point_of(hex).distance(place.at))).collect()
    }

    /// Logistic curves stand in for the bell curve of the error in `place`.
    fn snaps(&self, place: Estimate) -> Vec<Snap> {
        let hexes = self.snappable(place);
        let nearest_mm = hexes.iter().map(|(_, off_mm)| *off_mm).fold(f64::INFINITY, f64::min);
        let beyond_the_edge_mm = |off_mm: f64| (off_mm * off_mm - nearest_mm * nearest_mm) / (2.0 * self.grid.hex_mm);
        let weight = |off_mm: f64| (-beyond_the_edge_mm(off_mm) / (0.6 * place.sigma_mm + 0.1)).exp();
        let total: f64 = hexes.iter().map(|(_, off_mm)| weight(*off_mm)).sum();
        let (slack_mm, blur_mm) = (2.0 * EDGE_MM, 1.15 * place.sigma_mm);
        let closeness = |off_mm: f64| ((nearest_mm - off_mm) / blur_mm).max(-30.0).exp();
        let all: f64 = hexes.iter().map(|(_, off_mm)| closeness(*off_mm)).sum();
        let snap = |&(to, off_mm): &(Position, f64)| {
            let unfair = (all / closeness(off_mm) - 1.0) * (-slack_mm / blur_mm).exp();
            Snap { to, share: weight(off_mm) / total, fair: 1.0 / (1.0 + unfair) }
        };
        // A hex that is neither likely nor acceptable adds nothing but work.
        hexes.iter().map(snap).filter(|snap| snap.share + snap.fair > 1e-5).collect()
    }

    pub fn land_on_hexes(&self, place: Estimate, marker: Option<Estimate>) -> Landing {
        let laid_at = |aim: Estimate| marker.map_or(1.0, |marker| Scatter::Laid.between(aim, marker));
        let at_target = |to: Position| laid_at(Estimate::new(self.target(to), 0.0));
        let by_tape = |to: Position| laid_at(self.taped(place, to));
        // In some ways of moving the player means one hex and no other. In the rest the ship is simply where it lies.
        let (mut meant, mut free) = (Ways::default(), Ways::default());
        let places_in_a_hex = 1.0 / anywhere_in(0.866 * self.grid.hex_mm.powi(2));
        let snaps = self.snaps(place);
        for &Snap { to, share, fair } in &snaps {
            let centred = places_in_a_hex * Scatter::Laid.between(Estimate::new(self.grid.point_of(to), 0.0), place);
            // Only the marker shows which hex was meant. Near an edge it may point to either.
            let (ways, share) = if marker.is_some() { (&mut meant, share.max(0.1 * fair)) } else { (&mut free, share) };
            ways.0.push((
                to,
                self.thrust_chance(to)
                    * (self.priors.thrusts_led * centred + self.priors.thrusts_snapped * share)
                    * at_target(to),
            ));
        }
        for (to, chance) in self.coast_and_formation(place).into_iter().filter(|(_, chance)| *chance > 1e-12) {
            meant.0.push((
                to,
                chance * ((1.0 - self.priors.coasts_taped) * at_target(to) + self.priors.coasts_taped * by_tape(to)),
            ));
        }
        let snaps = if marker.is_some() { self.snaps(self.with_marker(place, marker)) } else { snaps };
        let taped = |snap: &Snap| {
            (
                snap.to,
                (1.0 - self.priors.thrusts_led - self.priors.thrusts_snapped)
                    * self.thrust_chance(snap.to)
                    * snap.share
                    * by_tape(snap.to),
            )
        };
        free.0.extend(snaps.iter().map(taped));
        most_acceptable(&meant, &free, &snaps, self.announced)
    }
}

fn most_acceptable(meant: &Ways, free: &Ways, snaps: &[Snap], announced: Option<Position>) -> Landing {
    let fair = |hex: Position| snaps.iter().find(|snap| snap.to == hex).map_or(0.0, |snap| snap.fair);
    let accepted = |hex: Position| meant.ending_in(hex) + free.total() * fair(hex);
    let likely = |hex: Position| meant.ending_in(hex) + free.ending_in(hex);
    let hexes = || meant.0.iter().chain(&free.0).map(|(to, _)| *to);
    let most = |a: &(Position, f64), b: &(Position, f64)| a.1.total_cmp(&b.1);
    // Where two hexes would both do, the one that the players have been told is kept, and else the likelier is taken.
    let tie_break = |hex: Position| if Some(hex) == announced { 0.15 * accepted(hex) } else { 0.1 * likely(hex) };
    let best = hexes().map(|hex| (hex, accepted(hex) + tie_break(hex))).max_by(most);
    let to = best.map_or(Position::default(), |(to, _)| to);
    let second = hexes().filter(|hex| *hex != to).map(|hex| (hex, likely(hex))).max_by(most);
    let total = (meant.total() + free.total()).max(1e-30);
    Landing { to, cost: cost_of(total), second: second.map(|(hex, _)| hex), risk: 1.0 - accepted(to) / total }
}
