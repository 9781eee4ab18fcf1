//! Where a ship may go, and what follows from going there.

use super::{Kind, Length, Move, Order, Path, Planet, Refusal, Ship, State, Turn, limits};
use crate::geometry::{Hex, HexVector, Offset, Position};

impl Turn {
    /// The thrust that a ship has for this turn's move, in hexes: its engines' or its fuel's, whichever is less.
    pub fn thrust_available(&self, ship: &Ship) -> u32 {
        ship.profile.max_thrust.min(ship.start.fuel.unwrap_or(u32::MAX))
    }

    /// In steps on the grid, and by tape without it.
    pub fn speed(&self, ship: &Ship) -> Length {
        self.rules.length(ship.state().velocity)
    }

    /// Whether this turn's move may end at `to`. Coasting always may.
    ///
    /// # Errors
    /// The rule that the players would have to overrule.
    pub fn check_reach(&self, ship: &Ship, to: Position) -> Result<(), Refusal> {
        let name = || ship.name().to_owned();
        let needs = self.rules.length(to - ship.start.marker());
        let (grace, has) = (self.rules.grace().0, self.thrust_available(ship));
        if needs.0 > Length::of_hexes(has).0 + grace {
            return Err(if has < ship.profile.max_thrust {
                Refusal::NotEnoughFuel { ship: name(), has, needs }
            } else {
                Refusal::TooMuchThrust { ship: name(), has, needs }
            });
        }
        let flown = self.rules.length(to - ship.start.at);
        match ship.profile.kind.fixed_speed() {
            Some(speed) if needs.0 > grace && (flown.0 - Length::of_hexes(speed).0).abs() > grace => {
                Err(Refusal::FixedSpeed { ship: name(), speed, flown })
            }
            _ => Ok(()),
        }
    }

    /// Whether a ship has made a move that the players had to overrule. Nobody has overruled anything for a guess.
    pub fn is_overruled(&self, ship: &Ship) -> bool {
        ship.has_moved() && !ship.is_unsure() && self.check_reach(ship, ship.at()).is_err()
    }

    /// The hexes at whose centres this turn's move may end.
    pub fn reach(&self, ship: &Ship) -> Vec<Hex> {
        // By tape, a circle reaches past the corners of the ring of the same radius.
        let radius = self.thrust_available(ship) * 7 / 6 + 2;
        ship.start.marker().hex().within(radius).filter(|hex| self.check_reach(ship, (*hex).into()).is_ok()).collect()
    }

    /// The move that an order would be, counted from the start of the turn.
    ///
    /// # Errors
    /// Why the order cannot be carried out.
    pub fn plan(&self, ship: &Ship, order: &Order) -> Result<Move, Refusal> {
        limits::check_position(order.to)?;
        let (from, to) = (ship.start.at, self.rules.settle(order.to));
        if !order.overrule {
            self.check_reach(ship, to)?;
        }
        let mut end = self.arrival(ship, &ship.start, to);
        if let Some(marker) = order.marker {
            end = end.with_marker(self.rules.settle(marker));
        }
        limits::check_speed(to - from)?;
        limits::check_state(&end)?;
        limits::check_doubts(&order.doubts)?;
        let path = match &order.path {
            Some(path) => check_path(ship, to, path).map(|()| path.clone())?,
            None => Path::straight(from, to),
        };
        Ok(Move { end, path, doubts: order.doubts.clone() })
    }

    pub(super) fn arrival(&self, ship: &Ship, start: &State, to: Position) -> State {
        let thrust = to - start.marker();
        let beyond_grace = (self.rules.length(thrust).0 - self.rules.grace().0).max(0);
        let burnt = beyond_grace.unsigned_abs().div_ceil(Position::ONE as u64) as u32;
        // A craft at a fixed speed thrusts only sideways, and would otherwise fly sideways on.
        let points_along = if ship.profile.kind == Kind::Ship { thrust } else { to - start.at };
        State {
            at: to,
            velocity: to - start.at,
            pull: self.pull_on(ship.profile.kind, start.at, to),
            facing: if burnt > 0 && !points_along.is_zero() { Some(points_along) } else { start.facing },
            fuel: start.fuel.map(|fuel| fuel.saturating_sub(burnt)),
        }
    }

    /// How far gravity shifts the marker after a course. Craft that fly at a fixed speed feel none.
    pub fn pull_on(&self, kind: Kind, from: Position, to: Position) -> HexVector {
        if self.rules.gravity && kind == Kind::Ship { self.terrain.pull_along(from, to) } else { HexVector::ZERO }
    }

    /// The planet that a move would hit. With gravity any touch is a crash, and without it only ending inside.
    pub fn crash_between(&self, from: Position, to: Position) -> Option<&Planet> {
        let hits = |planet: &&Planet| planet.covers(to.hex()) || (self.rules.gravity && planet.lies_across(from, to));
        self.terrain.planets.iter().find(hits)
    }

    /// The planet that a ship has hit in this turn's move.
    pub fn crash(&self, ship: &Ship) -> Option<&Planet> {
        self.crash_between(ship.start.at, ship.moved.as_ref()?.end.at)
    }

    /// The velocity of a craft that flies at `speed` along `heading`, which is not zero.
    pub fn velocity_along(&self, heading: Offset, speed: u32) -> Offset {
        self.rules.settle_offset(heading.scaled(Length::of_hexes(speed).0, self.rules.length(heading).0))
    }
}

pub(super) fn check_path(ship: &Ship, to: Position, path: &Path) -> Result<(), Refusal> {
    let (from, to) = (ship.start.at.hex(), to.hex());
    let (ends, steps) = (from + path.displacement(), path.steps().len());
    if ends != to {
        Err(Refusal::PathEndsElsewhere { ship: ship.name().to_owned(), ends, to })
    } else if steps != from.distance(to) as usize {
        Err(Refusal::PathTooLong { ship: ship.name().to_owned(), steps, shortest: from.distance(to) })
    } else {
        Ok(())
    }
}
